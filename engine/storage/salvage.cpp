#include "engine/storage/salvage.hpp"

#include "engine/storage/manifest.hpp"

#include <set>

namespace tuff {
namespace {

using namespace native;

Result<Document> readRemains(const IntactSections& remains, const SortedSections& parts, Missing& missing,
                             Progress& progress) {
    if (!parts.manifest) {
        return fail("nothing can be salvaged, as its list of layers is lost");
    }
    TUFF_TRY(text, parts.manifest->unpack());
    TUFF_TRY(blobs, unpackBlobs(parts.blobs));
    TUFF_TRY(nodes, NodeTable::read(remains.sections, NodeTable::Damage::Tolerate, progress));
    TUFF_TRY(document, readManifest(text, {nodes, blobs, nullptr, &missing}));
    if (missing.blobsWritten <= blobs.size()) {
        return document;
    }
    // Blobs go by their order, so those after a lost one would be taken for others.
    const auto certain =
        std::ranges::count(std::span(remains.sections).first(remains.beforeDamage), blobTag, &Section::tag);
    blobs.erase(blobs.begin() + certain, blobs.end());
    missing = {};
    return readManifest(text, {nodes, blobs, nullptr, &missing});
}

LayerList withDamageMarked(LayerList layers, const std::set<LayerId>& damaged) {
    for (Shared<Layer>& layer : layers) {
        Layer marked = *layer;
        marked.name += damaged.contains(marked.id) ? " (damaged)" : "";
        marked.children() = withDamageMarked(marked.children(), damaged);
        layer = Shared(std::move(marked));
    }
    return layers;
}

void addLoss(Warnings& losses, std::string_view what, std::vector<std::string> names) {
    constexpr std::size_t mostNamed = 5;
    if (const std::size_t count = names.size(); count > mostNamed) {
        names.resize(mostNamed);
        names.back() = fmt::format("and {} more", groupDigits(count - mostNamed + 1));
    }
    if (!names.empty()) {
        losses.push_back(fmt::format("lost {} of {}", what, joinText(names, ", ")));
    }
}

void addLosses(Warnings& losses, const Document& document, const Missing& missing) {
    const std::map<LayerId, const Layer*> layers = document.index();
    const auto nameOf = [&](LayerId id) {
        return id == LayerId::None ? "the document" : fmt::format("\"{}\"", layers.at(id)->name);
    };
    std::vector<std::string> emptied;
    std::vector<std::string> holed;
    for (const LayerId id : missing.voxels) {
        (layers.at(id)->asVolume()->volume.empty() ? emptied : holed).push_back(nameOf(id));
    }
    std::vector<std::string> detached;
    std::ranges::transform(std::set(missing.attachments.begin(), missing.attachments.end()),
                           std::back_inserter(detached), nameOf);
    addLoss(losses, "all voxels", emptied);
    addLoss(losses, "some voxels", holed);
    addLoss(losses, "the stored source (sprite, generator or map)", detached);
    if (missing.selection) {
        losses.emplace_back("lost the selection");
    }
}

} // namespace

Result<Document> salvageBytes(ByteView file, Warnings& warnings, Progress& progress) {
    TUFF_TRY(remains, findSections(file));
    const SortedSections parts = sortSections(remains.sections, warnings);
    if (parts.unreadable) {
        warnings.push_back(fmt::format("lost a part (\"{}\") that this Tuff cannot read", *parts.unreadable));
    }
    Missing missing;
    TUFF_TRY(document, readRemains(remains, parts, missing, progress));
    TUFF_CHECK(validate(document));
    bool anyVoxels = false;
    forEachLayer(document.layers, [&](const Layer& layer) {
        anyVoxels = anyVoxels || (layer.asVolume() && !layer.asVolume()->volume.empty());
    });
    if (!anyVoxels && !missing.voxels.empty()) {
        return fail("nothing can be salvaged, as all of its voxels are lost");
    }
    addLosses(warnings, document, missing);
    document.layers = withDamageMarked(document.layers, {missing.voxels.begin(), missing.voxels.end()});
    return document;
}

} // namespace tuff
