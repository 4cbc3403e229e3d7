#pragma once

#include "engine/formats/minecraft/build.hpp"
#include "engine/formats/minecraft/build_reader.hpp"

// The reader and the writer of each of Minecraft's files. A reader gets the file's outermost compound.
namespace tuff::minecraft {

/// The order of cells in most of them: x fastest, then z, then y.
inline constexpr Int3 layerOrder{0, 2, 1};

struct SpongeOptions : BlockMatching {
    enum class Version { Two, Three };
    Version spongeVersion = Version::Two;
};

struct StructureOptions : BlockMatching {
    bool air = true;
};

struct DataPackOptions : BlockMatching {
    bool air = false;
};

Result<Document> readSponge(BuildReader& reader, const nbt::Tag& root);
Status writeSponge(const WriteContext& context, const SpongeOptions& options);

Result<Document> readMcEdit(BuildReader& reader, const nbt::Tag& root);
Status writeMcEdit(const WriteContext& context, const BlockMatching& options);

Result<Document> readLitematic(BuildReader& reader, const nbt::Tag& root);
Status writeLitematic(const WriteContext& context, const BlockMatching& options);

Result<Document> readStructure(BuildReader& reader, const nbt::Tag& root);
Status writeStructure(const WriteContext& context, const StructureOptions& options);

Result<Document> readBedrockStructure(BuildReader& reader, const nbt::Tag& root);
Status writeBedrockStructure(const WriteContext& context, const BlockMatching& options);

Status writeDataPack(const WriteContext& context, const DataPackOptions& options);

} // namespace tuff::minecraft
