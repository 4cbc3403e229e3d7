#include "ui/library/thumbnails.hpp"

#include "engine/core/hash.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/document/tile.hpp"
#include "engine/formats/load.hpp"
#include "engine/image/box_filter.hpp"
#include "engine/image/decoder_module.hpp"
#include "engine/platform/private_files.hpp"
#include "engine/platform/text_files.hpp"
#include "engine/sprite/sheets/sheet_drawing.hpp"

#include <map>
#include <optional>
#include <utility>

namespace tuff {
namespace {

/// Twice the usual size on the screen, which smooths edges or serves a dense display.
constexpr int libraryPictureEdge = 128;
/// Raise it when the drawing or the cached files change.
constexpr std::uint64_t thumbnailVersion = 2;
constexpr const char* thumbnailExtension = ".thumbnail";

Path cachedFileOf(const LibraryItem& item, const Path& cache) {
    const std::string key = fmt::format("{} {} {}", item.bytes, item.time, utf8Of(item.path));
    return cache / fmt::format("{:016x}{}", hashBytes(bytesOf(key), thumbnailVersion), thumbnailExtension);
}

/// A cached file is a hash of the rest, the members beside the image, and a PNG.
std::optional<Thumbnail> readCachedThumbnail(const Path& file) {
    const Bytes bytes = readFileUpTo(file, 1 << 20).value_or(Bytes());
    ByteReader reader(bytes);
    if (const std::uint64_t hash = reader.u64(); reader.overrun() || hash != hashBytes(reader.rest())) {
        return std::nullopt;
    }
    Thumbnail thumbnail{
        {}, reader.read<WorldBox>(), reader.read<Length>(), reader.u8() != 0, reader.read<Int3>()};
    thumbnail.image = decodePng(reader.rest()).value_or(Image());
    return thumbnail.image.pixels.empty() ? std::nullopt : std::optional(std::move(thumbnail));
}

Status writeCachedThumbnail(const Path& file, const Thumbnail& thumbnail) {
    TUFF_TRY(png, encodePng(thumbnail.image));
    Bytes body;
    appendValue(body, thumbnail.box);
    appendValue(body, thumbnail.voxelSize);
    body.push_back(thumbnail.statesVoxelSize ? 1 : 0);
    appendValue(body, thumbnail.tileSize);
    appendBytes(body, png);
    Bytes bytes;
    appendValue(bytes, hashBytes(body));
    appendBytes(bytes, body);
    TUFF_CHECK(makePrivateFolder(file.parent_path()));
    return replaceFile(file, bytes);
}

Result<Thumbnail> thumbnailOfPicture(const Path& path, Progress& progress) {
    TUFF_TRY(bytes, readFileUpTo(path, largestThumbnailedFile));
    TUFF_TRY(picture, decodePicture(bytes, decodeWithModule, progress));
    TUFF_TRY(image, reducedToFit(picture.frames.front().image, libraryPictureEdge, progress));
    return Thumbnail{std::move(image)};
}

Result<Thumbnail> drawLibraryItem(const Path& path, const FormatRegistry& formats, Progress& progress) {
    const Result<LoadedDocument> loaded = loadDocument(formats, path, progress);
    if (!loaded) {
        return loaded.error().kind == Error::Kind::NotAModel ? thumbnailOfPicture(path, progress)
                                                             : Failure(loaded.error());
    }
    const std::vector<PlacedVolume> placed = placeVisibleLayers(loaded->document);
    Thumbnail thumbnail{{}, tightBoundsOf(placed), finestVoxelSize(placed), loaded->statesVoxelSize};
    if (const LayerList& layers = loaded->document.layers; layers.size() == 1) {
        thumbnail.tileSize = tileBoxOf(*layers.front()).value_or(Box()).size();
    }
    // A model that is too large to merge can still be added.
    if (const Result<FlatModel> flat = flatten(loaded->document, progress); flat && !flat->volume.empty()) {
        thumbnail.image = drawThumbnail(flat->volume, libraryPictureEdge, progress).value_or(Image());
    }
    TUFF_CHECK(progress.status());
    return thumbnail;
}

} // namespace

Result<Thumbnail> thumbnailOf(const LibraryItem& item, const FormatRegistry& formats, const Path& cache,
                              Progress& progress) {
    if (item.bytes > largestThumbnailedFile) {
        return Thumbnail();
    }
    const Path file = cachedFileOf(item, cache);
    if (std::optional<Thumbnail> cached = isAbsolute(cache) ? readCachedThumbnail(file) : std::nullopt) {
        return std::move(*cached);
    }
    TUFF_TRY(thumbnail, drawLibraryItem(item.path, formats, progress));
    if (isAbsolute(cache) && !thumbnail.image.pixels.empty()) {
        [[maybe_unused]] const Status kept = writeCachedThumbnail(file, thumbnail);
    }
    return std::move(thumbnail);
}

void pruneThumbnails(const Path& cache, std::size_t most) {
    keepNewest(filesWithExtension(cache, thumbnailExtension), most);
}

} // namespace tuff
