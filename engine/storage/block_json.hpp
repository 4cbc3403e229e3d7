#pragma once

#include "engine/storage/container.hpp"
#include "engine/storage/json.hpp"

namespace tuff::native {

/// The blocks' data goes into one new blob.
Json blocksToJson(const BlockTable& table, Blobs& blobs);
/// Throws as the readers in json.hpp do. If `data` is null, the blob is missing and the blocks get none.
BlockTable jsonBlockTable(const Json& json, const Bytes* data);

} // namespace tuff::native
