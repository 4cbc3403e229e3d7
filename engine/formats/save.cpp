#include "engine/formats/save.hpp"

#include "engine/asset/parts.hpp"
#include "engine/core/task.hpp"
#include "engine/core/text.hpp"
#include "engine/document/export_tree.hpp"
#include "engine/document/extras.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/document/placement.hpp"
#include "engine/formats/export_settings.hpp"
#include "engine/formats/linked_pictures.hpp"
#include "engine/formats/magica/render_settings.hpp"
#include "engine/formats/side_files.hpp"
#include "engine/platform/file_versions.hpp"
#include "engine/volume/measure.hpp"

#include <set>

namespace tuff {
namespace {

bool usesSurfaces(const std::vector<PlacedVolume>& shown, const Palette& palette) {
    const auto special = [](const PaletteEntry& entry) { return entry.surface != Surface(); };
    return std::ranges::any_of(palette.entries, special) &&
           std::ranges::any_of(shown, [&](const PlacedVolume& placed) {
               return std::ranges::any_of(distinctVoxels(placed.volume), [&](Voxel voxel) {
                   return special(palette.entries[voxel.material()]);
               });
           });
}

bool holdsBlocks(const Document& document) {
    const BlockTable& table = document.palette->blocks;
    return !table.empty() && std::ranges::any_of(countVoxels(document), [&](const auto& counted) {
        return table.find(Voxel::fromBits(counted.first)) != nullptr;
    });
}

/// The layers as they would be with every frame on show.
LayerList withoutFlipbooks(LayerList layers) {
    for (Shared<Layer>& layer : layers) {
        Layer plain = *layer;
        plain.content = plain.asGroup() ? GroupContent() : plain.content;
        plain.children() = withoutFlipbooks(layer->children());
        layer = Shared(std::move(plain));
    }
    return layers;
}

void addTreeLosses(const Document& document, Warnings& losses) {
    std::size_t groups = 0;
    std::size_t links = 0;
    forEachLayer(document.layers, [&](const Layer& layer) {
        groups += layer.asGroup() ? 1 : 0;
        links += layer.asLink() ? 1 : 0;
    });
    if (groups > 0) {
        losses.push_back(fmt::format("ungrouped {}", countOf(groups, "group")));
    }
    if (links > 0) {
        losses.push_back(fmt::format("unlinked {}", countOf(links, "linked layer")));
    }
    if (const std::size_t children = countAttached(document); children > 0) {
        losses.push_back(fmt::format("left out the parent of {}", countOf(children, "layer")));
    }
}

Warnings gameDataLosses(const Document& document) {
    std::size_t markers = 0;
    std::size_t described = 0;
    forEachLayer(document.layers, [&](const Layer& layer) {
        markers += isMarker(layer) ? 1 : 0;
        described += !isMarker(layer) && !extrasOf(layer).empty() ? 1 : 0;
    });
    Warnings losses;
    if (markers > 0) {
        losses.push_back(fmt::format("left out {}", countOf(markers, "marker")));
    }
    if (described > 0) {
        losses.push_back(fmt::format("left out the game properties of {}", countOf(described, "layer")));
    }
    return losses;
}

/// What follows from the format's declaration.
Warnings declaredLosses(Document document, const Keeps& keeps) {
    Warnings losses;
    if (!keeps.clips && !document.clips.empty()) {
        losses.push_back(fmt::format("left out {}", countOf(document.clips.size(), "clip")));
    }
    if (keeps.layers && keeps.hiddenLayers && keeps.tree && keeps.surfaces) {
        return losses;
    }
    for (const LayerId id : keeps.clips ? layersShownByKeys(document) : std::set<LayerId>()) {
        document.changeLayer(id, [](Layer& layer) { layer.visible = true; });
    }
    document.layers = keeps.frames ? withoutFlipbooks(document.layers) : document.layers;
    std::vector<PlacedVolume> shown = placeVisibleLayers(document);
    std::erase_if(shown, [](const PlacedVolume& placed) { return placed.volume.empty(); });
    std::set<LayerId> hidden;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (layer.asVolume() && !layer.asVolume()->volume.empty()) {
            hidden.insert(layer.id);
        }
    });
    for (const PlacedVolume& placed : shown) {
        hidden.erase(placed.owner);
    }

    if (!keeps.layers && shown.size() > 1) {
        losses.push_back(fmt::format("merged {} into one", countOf(shown.size(), "layer")));
    }
    if (keeps.layers && !keeps.tree) {
        addTreeLosses(document, losses);
    }
    if (keeps.hiddenLayers && !keeps.frames && longestFlipbook(document) > 1) {
        losses.emplace_back("kept the frames of the animation only as hidden layers");
    }
    if (!keeps.hiddenLayers && !hidden.empty()) {
        losses.push_back(fmt::format("left out {} that {} hidden or not the current frame",
                                     countOf(hidden.size(), "layer"), hidden.size() == 1 ? "is" : "are"));
    }
    if (!keeps.surfaces && usesSurfaces(shown, *document.palette)) {
        losses.emplace_back("left out roughness, metal, glow and glass");
    }
    return losses;
}

const ReadAs* inputReplacedBy(const SaveRequest& request) {
    const auto found = std::ranges::find_if(
        request.inputs, [&](const ReadAs& input) { return sameFile(input.path, request.path); });
    return found == request.inputs.end() ? nullptr : &*found;
}

Status checkNotPoorer(const Document& document, const SaveRequest& request, Warnings losses) {
    const ReadAs* input = inputReplacedBy(request);
    if (!input) {
        return {};
    }
    if (input->format->assetKind) {
        return wouldReplaceInput(request.path, "its mesh would be made again from voxels");
    }
    if (input->format->name != request.format->name) {
        return wouldReplaceInput(request.path, fmt::format("the {} would become a {}", input->format->title,
                                                           request.format->title));
    }
    if (!input->leftOut.empty()) {
        return wouldReplaceInput(request.path, "reading it " + joinText(input->leftOut, "; "));
    }
    // A file that cannot hold groups or links came with none.
    Warnings ofTree;
    addTreeLosses(document, ofTree);
    std::erase_if(losses, [&](const std::string& loss) { return std::ranges::count(ofTree, loss) > 0; });
    return losses.empty() ? Status()
                          : wouldReplaceInput(request.path, "that would have " + joinText(losses, "; "));
}

using Replacements = std::vector<FileReplacement*>;

/// An edit in place must not seem to work where the file cannot hold its result.
Status addUnstoredWork(const Document& document, const SaveRequest& request, const Replacements& files,
                       Warnings& losses, Progress& progress) {
    if (!inputReplacedBy(request) || request.format->name == nativeFormat || files.size() != 1 ||
        !losses.empty()) {
        return {};
    }
    TUFF_TRY(bytes, readFile(files.front()->pending()));
    Warnings unused;
    TUFF_TRY(read, request.format->read({Source(request.path, bytes), progress, unused, {}}));
    TUFF_CHECK(validate(read));
    TUFF_TRY(missing, whatIsMissing(document, read, progress, request.readBackPivots));
    if (!missing.empty()) {
        losses.push_back(fmt::format("left out what only a .tuff file keeps: {}", joinText(missing, ", ")));
    }
    return {};
}

Status checkSideFiles(const Document& document, const SaveRequest& request, const Replacements& files,
                      Progress& progress) {
    std::vector<Path> foreign;
    for (const FileReplacement* file : files) {
        const Path& path = file->path();
        if (path != request.path && pathExists(path)) {
            TUFF_CHECK(checkNotLinked(document, path));
            if (!sameBytes(path, file->pending()) && !isOwnSideFile(path, request.path)) {
                foreign.push_back(path);
            }
        }
    }
    if (!foreign.empty() && !request.agreeToReplace) {
        std::vector<std::string> names(foreign.size());
        std::ranges::transform(foreign, names.begin(),
                               [](const Path& path) { return cleanText(utf8Of(path.filename())); });
        return fail("not written, because it would replace {}, which Tuff did not write or which someone has "
                    "changed; move that away, or choose another name",
                    joinText(names, ", "));
    }
    if (!foreign.empty() && !request.agreeToReplace(foreign)) {
        progress.cancel();
    }
    return progress.status();
}

/// A write that changes nothing pushes no older version out.
Status keepOldContent(const SaveRequest& request, const FileReplacement& file) {
    const bool versioned = request.keepVersion && file.path() == request.path;
    const bool changes = (versioned || request.keepBackup) && !sameBytes(file.path(), file.pending());
    Status added = versioned && changes ? addToHistory(file.path(), *request.keepVersion) : Status();
    if (request.keepBackup && (changes || !pathExists(backupOf(file.path())))) {
        TUFF_CHECK(keepBackup(file.path()));
    }
    return added;
}

Result<Warnings> save(const Document& document, const SaveRequest& request, Progress& progress,
                      const AgreeToLosses& agree) {
    TUFF_CHECK(checkNotLinked(document, request.path));
    TUFF_CHECK(checkNotPoorer(document, request, {}));
    progress.start("Writing");
    Sink sink(request.path);
    TUFF_CHECK(sink.main().status());
    const Format& format = *request.format;
    const Keeps keeps = format.keepsWith ? format.keepsWith(request.arguments) : format.keeps;
    Document written = format.name == nativeFormat ? document : withoutReferences(document);
    Warnings losses;
    if (format.name != nativeFormat && !keeps.gameData) {
        losses = keeps.onlyImage ? Warnings() : gameDataLosses(written);
        written = withoutMarkers(std::move(written));
    }
    if (format.name != nativeFormat && !format.assetKind && !keeps.onlyImage && !keeps.blocks &&
        holdsBlocks(written)) {
        losses.emplace_back("left out which of Minecraft's blocks the voxels are");
    }
    // A game lights its assets itself, and the settings that a .vox came with are no work of the user's.
    if (format.name != nativeFormat && !format.assetKind && !keeps.onlyImage && !keeps.stage &&
        magica::hasOwnStage(written)) {
        losses.emplace_back("left out the stage's light and cameras");
    }
    addNewLines(losses, keeps.onlyImage ? Warnings() : declaredLosses(written, keeps));
    const Document movable = withExportRelativeTo(withLinksRelativeTo(written, request.path), request.path);
    TUFF_CHECK(format.write({movable, sink, progress, losses}, request.arguments));
    TUFF_CHECK(checkNotPoorer(written, request, losses));
    TUFF_CHECK(progress.status());
    TUFF_TRY(files, sink.sync());
    TUFF_CHECK(addUnstoredWork(document, request, files, losses, progress));
    if (request.strict && !losses.empty()) {
        return prefixed({joinText(losses, "; ")}, "not written, because it would have ");
    }
    if (agree && !losses.empty() && !progress.cancelled() && !agree(losses)) {
        progress.cancel();
    }
    TUFF_CHECK(progress.status());
    std::vector<Path> paths(files.size());
    std::ranges::transform(files, paths.begin(), &FileReplacement::path);
    TUFF_CHECK(request.mayReplace ? request.mayReplace(paths) : Status());
    TUFF_CHECK(checkSideFiles(document, request, files, progress));
    for (const FileReplacement* file : files) {
        // The new work matters more than the old.
        if (const Status kept = keepOldContent(request, *file); !kept) {
            losses.push_back(fmt::format("kept no backup ({})", kept.error().asWarning()));
        }
    }
    TUFF_CHECK(sink.commit());
    return losses;
}

} // namespace

Result<Warnings> saveDocument(const Document& document, const SaveRequest& request, Progress& progress,
                              const AgreeToLosses& agree) {
    TUFF_ASSERT(request.format && request.format->write);
    return inFile(utf8Of(request.path),
                  catchingExceptions([&] { return save(document, request, progress, agree); }));
}

bool replacesWork(const SaveRequest& request) {
    return extensionOf(request.path) == ".tuff" || inputReplacedBy(request);
}

Failure wouldReplaceInput(const Path& path, std::string_view reason) {
    return Failure(Error{.cause = fmt::format("it is not written over, because {}", reason),
                         .file = utf8Of(path),
                         .remedy = "choose another name for the output"});
}

Result<const Format*> formatForWriting(const FormatRegistry& registry, const Path& path,
                                       const Document& document) {
    const Format* chosen = nullptr;
    std::vector<std::string> extensions;
    for (const Format& format : registry) {
        if (!format.write) {
            continue;
        }
        if (format.extension == extensionOf(path) &&
            (!chosen || (format.preferredFor && format.preferredFor(document)))) {
            chosen = &format;
        }
        if (std::ranges::count(extensions, format.extension) == 0) {
            extensions.push_back(format.extension);
        }
    }
    if (!chosen) {
        return inFile<const Format*>(utf8Of(path),
                                     failUsage("the name must end in one of {}", joinText(extensions, ", ")));
    }
    return chosen;
}

} // namespace tuff
