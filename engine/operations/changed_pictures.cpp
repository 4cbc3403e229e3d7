#include "engine/operations/changed_pictures.hpp"

#include "engine/document/layer_arranging.hpp"
#include "engine/image/decoder_module.hpp"

namespace tuff {

bool mayFollowUnasked(const Path& document, const SpriteFiles& pictures) {
    return !document.empty() && std::ranges::all_of(pictures, [&](const auto& picture) {
        return inOneProject(document, picture.second);
    });
}

Result<PictureUpdates> followChangedPictures(Document& document, const Path& file,
                                             const OperationRegistry& operations, Progress& progress) {
    PictureUpdates updates;
    for (const LayerId id : linkedLayers(document)) {
        const Layer* layer = document.find(id);
        const std::optional<SpriteLink> link = layer ? SpriteLink::of(*layer) : std::nullopt;
        if (!link) {
            continue;
        }
        const std::string name = layer->name;
        const std::string picture = cleanText(utf8Of(link->files.at(PictureRole::Main)));
        const auto keepOldArt = [&](const std::string& reason) {
            updates.losses.push_back(fmt::format("kept the old art of \"{}\", as {}", name, reason));
        };
        const Result<SpriteSources> sources = loadSources(link->files, decodeWithModule, progress);
        TUFF_CHECK(progress.status());
        if (!sources) {
            // A model is often handed on without its picture, so that is no loss.
            if (pathExists(sources.error().file)) {
                keepOldArt(cleanText(sources.error().message()));
            } else {
                updates.remarks.push_back(fmt::format("\"{}\" stays as it was saved, as {} is missing", name,
                                                      cleanText(sources.error().file)));
            }
        } else if (fingerprintOf(*sources) == link->fingerprint) {
            continue;
        } else if (layer->asGroup() ? !checkUnlocked(*layer) : layer->locked) {
            updates.remarks.push_back(
                fmt::format("\"{}\" is locked, so it does not follow {}", name, picture));
        } else if (!mayFollowUnasked(file, link->files)) {
            keepOldArt(fmt::format("{} is outside the model's project (rebuild-sprite takes it)", picture));
        } else {
            const Result<Outcome> outcome = runOperation(
                operations,
                {"rebuild-sprite", {id}, link->options, Shared(OperationInput{.pictures = *sources})},
                document, progress);
            TUFF_CHECK(progress.status());
            if (!outcome) {
                keepOldArt(fmt::format("{} cannot be used: {}", picture, outcome.error().asWarning()));
                continue;
            }
            document = outcome->document;
            updates.remarks.push_back(fmt::format("updated \"{}\", as {} has changed", name, picture));
            updates.losses.insert(updates.losses.end(), outcome->warnings.begin(), outcome->warnings.end());
        }
    }
    return updates;
}

} // namespace tuff
