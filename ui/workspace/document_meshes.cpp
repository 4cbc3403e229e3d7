#include "ui/workspace/document_meshes.hpp"

#include "engine/animation/evaluation.hpp"
#include "engine/volume/fill.hpp"

#include <algorithm>

namespace tuff {
namespace {

/// Ids that no layer has, counted down from the highest. Index 0 is the selection, and volumes follow.
LayerId derivedMeshId(std::size_t slot, std::size_t index) {
    return static_cast<LayerId>(UINT32_MAX - slot * (mostLayers + 1) - index);
}

void addClippedSources(std::map<LayerId, MeshSource>& sources, const Document& document,
                       const LayerFilter& filter, const Clipping& clipping, std::size_t slot) {
    const auto clipped = [&](const Volume& volume, const Placement& grid) {
        return MeshSource{cropped(volume, clipping.visibleCells(grid, volume.bounds())), grid.voxelSize};
    };
    if (!document.selectionIn(filter.active).empty()) {
        sources[derivedMeshId(slot, 0)] =
            clipped(document.selection.cells(), placementOf(document, filter.active));
    }
    if (clipping.clips()) {
        std::size_t index = 0;
        for (const PlacedVolume& placed : filter.volumes(document)) {
            sources[derivedMeshId(slot, ++index)] = clipped(placed.volume, placed.placement);
        }
    }
}

} // namespace

void DocumentMeshes::setViews(Clippings clippings, LayerFilter filter, std::optional<ClipTime> moment) {
    bool anyClips = false;
    for (auto view = clippings.begin(); view != clippings.end(); ++view) {
        const std::optional<Clipping> own = *view;
        const bool repeated = own && std::find(clippings.begin(), view, own->effective()) != view;
        *view = own && !repeated ? std::optional(own->effective()) : std::nullopt;
        anyClips = anyClips || (own && own->clips());
    }
    // Whole layers are meshed whether they show or not, so playing them needs no worker.
    filter = anyClips ? filter : LayerFilter{filter.active};
    moment = anyClips ? moment : std::nullopt;
    if (clippings == clippings_ && filter == filter_ && moment == moment_) {
        return;
    }
    clippings_ = clippings;
    filter_ = filter;
    moment_ = moment;
    remesher_.setDerived([clippings = std::move(clippings), filter, moment](const Document& rest) {
        const Document document = documentAt(rest, moment);
        std::map<LayerId, MeshSource> sources;
        for (std::size_t slot = 0; slot < clippings.size(); ++slot) {
            if (const std::optional<Clipping>& clipping = clippings[slot]) {
                addClippedSources(sources, document, filter, *clipping, slot);
            }
        }
        return sources;
    });
    wake_();
}

void DocumentMeshes::setViewpoints(Viewpoints viewpoints) {
    if (remesher_.setViewpoints(std::move(viewpoints))) {
        wake_();
    }
}

Status DocumentMeshes::poll() {
    TUFF_TRY(updates, remesher_.poll());
    for (MeshUpdate& update : updates) {
        sources_[update.layer] = update.source;
        updates_.push_back(std::move(update));
    }
    return {};
}

std::size_t DocumentMeshes::slotOf(const Clipping& clipping) const {
    return std::ranges::find(clippings_, std::optional(clipping.effective())) - clippings_.begin();
}

void DocumentMeshes::assignMeshes(std::vector<PlacedVolume>& volumes, const Clipping& clipping) const {
    const std::size_t slot = slotOf(clipping);
    std::size_t index = 0;
    for (PlacedVolume& placed : volumes) {
        placed.owner = clipping.clips() ? derivedMeshId(slot, ++index) : placed.owner;
        // A volume whose voxel size has changed shows as it was until its new meshes are there.
        const auto found = sources_.find(placed.owner);
        if (!upToDate() && found != sources_.end() && !found->second.volume.empty() &&
            found->second.voxelSize != placed.placement.voxelSize) {
            placed.volume = found->second.volume;
            placed.placement.voxelSize = found->second.voxelSize;
        }
    }
}

LayerId DocumentMeshes::selectionMesh(const Clipping& clipping) const {
    return derivedMeshId(slotOf(clipping), 0);
}

} // namespace tuff
