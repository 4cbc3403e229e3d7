#include "engine/sprite/sources.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/task.hpp"
#include "engine/sprite/tidying.hpp"

#include <fstream>

namespace tuff {

PictureFile PictureFile::of(Picture picture, Path path, std::uint64_t fingerprint) {
    const std::optional<Rgb> background = tuff::likelyBackground(picture);
    const int enlargement = enlargementOf(picture);
    return {std::move(path), fingerprint, std::move(picture), background, enlargement};
}

Result<SpriteSources> loadSources(const SpriteFiles& files, const ForeignDecoder& foreign,
                                  Progress& progress) {
    progress.start("Reading");
    SpriteSources sources;
    for (const auto& [role, path] : files) {
        TUFF_TRY(bytes, readFile(path));
        TUFF_TRY(picture, inFile(utf8Of(path), catchingExceptions(
                                                   [&] { return decodePicture(bytes, foreign, progress); })));
        sources.emplace(role, PictureFile::of(std::move(picture),
                                              std::filesystem::absolute(path).lexically_normal(),
                                              hashBytes(bytes)));
    }
    return sources;
}

std::uint64_t fingerprintOf(const SpriteSources& sources) {
    std::vector<std::uint64_t> all;
    for (const auto& [role, file] : sources) {
        all.push_back(file->fingerprint);
    }
    return hashBytes(bytesOf(all));
}

bool isPictureFile(const Path& path) {
    std::error_code ignored;
    std::array<char, 32> start{};
    if (std::filesystem::is_regular_file(path, ignored)) {
        std::ifstream(path, std::ios::binary).read(start.data(), start.size());
    }
    return looksLikePicture(bytesOf(start)) || std::ranges::count(pictureExtensions(), extensionOf(path)) > 0;
}

} // namespace tuff
