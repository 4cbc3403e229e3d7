#pragma once

#include "engine/image/image.hpp"
#include "ui/shell/files/side_files.hpp"

#include <functional>

namespace tuff {

/// `renderToImage` draws the active view at a multiple of its size, with or without its background. A clip is
/// drawn from the same view, on a worker.
void addScreenshotCommand(const SideFileHost& host,
                          const std::function<Result<Image>(int scale, bool transparent)>& renderToImage);

} // namespace tuff
