#include "engine/sprite/sources.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/task.hpp"
#include "engine/platform/text_files.hpp"
#include "engine/sprite/tidying.hpp"

namespace tuff {
namespace {

Result<std::string> readAtlasText(const Path& path) {
    constexpr int mostMebibytes = 16;
    return readTextFile(path, "list of frames", mostMebibytes);
}

/// A broken atlas fails only when it is used.
Result<PictureFile> readAtlasFile(const Path& path) {
    TUFF_TRY(text, readAtlasText(path));
    return PictureFile{.fingerprint = hashBytes(bytesOf(text)),
                       .atlas = inFile(utf8Of(path), parseAtlas(text))};
}

Result<PictureFile> readPictureFile(const Path& path, const ForeignDecoder& foreign,
                                    const Progress& progress) {
    TUFF_TRY(bytes, readFile(path));
    TUFF_TRY(picture, inFile(utf8Of(path),
                             catchingExceptions([&] { return decodePicture(bytes, foreign, progress); })));
    PictureFile file = PictureFile::of(std::move(picture), path, hashBytes(bytes));
    if (!file.picture.layers.empty()) {
        file.layered = std::move(bytes);
    }
    return file;
}

} // namespace

PictureFile PictureFile::of(Picture picture, Path path, std::uint64_t fingerprint) {
    const std::optional<Rgb> background = tuff::likelyBackground(picture);
    const int enlargement = enlargementOf(picture);
    const std::optional<SheetGuess> sheet = guessSheet(picture, background, enlargement);
    const bool magenta = hasMagentaKey(picture);
    return {std::move(path), fingerprint, std::move(picture), background, magenta, enlargement, sheet};
}

Result<SpriteSources> loadSources(const SpriteFiles& files, const ForeignDecoder& foreign,
                                  Progress& progress) {
    progress.start("Reading");
    SpriteSources sources;
    for (const auto& [role, path] : files) {
        TUFF_TRY(file,
                 role == PictureRole::Atlas ? readAtlasFile(path) : readPictureFile(path, foreign, progress));
        file.path = normalPath(absolutePath(path));
        sources.emplace(role, std::move(file));
    }
    return sources;
}

Path usualAtlasOf(const Path& picture) {
    const Path replaced = Path(picture).replace_extension(".json");
    const Path appended = Path(picture) += ".json";
    return pathExists(appended) ? appended : replaced;
}

bool isAtlasOf(const Path& atlas, const Path& picture) {
    const std::string text = readAtlasText(atlas).value_or("");
    if (!looksLikeAtlas(text) || extensionOf(picture).starts_with(".ase")) {
        return false;
    }
    // Files are renamed in pairs, so the name inside counts only if there is such a picture.
    const Path named = picture.parent_path() / parseAtlas(text).value_or(SheetAtlas()).imageName;
    return !isFile(named) || sameFile(named, picture);
}

SpriteFiles withAtlasBeside(SpriteFiles files) {
    const Path& picture = files.at(PictureRole::Main);
    if (const Path atlas = usualAtlasOf(picture); isAtlasOf(atlas, picture)) {
        files.emplace(PictureRole::Atlas, atlas);
    }
    return files;
}

std::uint64_t fingerprintOf(const SpriteSources& sources) {
    std::vector<std::uint64_t> all;
    for (const auto& [role, file] : sources) {
        all.push_back(file->fingerprint);
    }
    return hashBytes(bytesOf(all));
}

bool isPictureFile(const Path& path) {
    return looksLikePicture(readFileStart(path, 32)) ||
           std::ranges::count(pictureExtensions(), extensionOf(path)) > 0;
}

} // namespace tuff
