#pragma once

#include "engine/mesh/remesher.hpp"
#include "ui/workspace/clipping.hpp"
#include "ui/workspace/layer_filter.hpp"

#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace tuff {

/// The meshes that all views of a document share: one for each layer, and for each distinct clipping one for
/// the selection and one for each layer that it cuts.
class DocumentMeshes {
public:
    /// One for each view, in a fixed order, and nothing for a view that is not shown.
    using Clippings = std::vector<std::optional<Clipping>>;

    DocumentMeshes(DocumentStore& store, Wake wake) : wake_(std::move(wake)), remesher_(store, wake_) {}

    /// Says what the views show. If that is new, it asks for a wake.
    void setViews(Clippings clippings, LayerFilter filter, std::optional<ClipTime> moment);
    /// Says where the meshes are seen from, by all views together, which decides their level of detail.
    void setViewpoints(Viewpoints viewpoints);

    /// Takes in what the workers have meshed. Call it after each wake.
    Status poll();
    bool upToDate() const { return remesher_.upToDate(); }
    const Progress* progress() const { return remesher_.progress(); }
    /// The changes since the last call, for the one copy on the graphics card.
    std::vector<MeshUpdate> takeUpdates() { return std::exchange(updates_, {}); }

    /// Points the `owner` of each of LayerFilter::volumes at its mesh under a clipping.
    void assignMeshes(std::vector<PlacedVolume>& volumes, const Clipping& clipping) const;
    LayerId selectionMesh(const Clipping& clipping) const;

private:
    /// The first view that has this clipping. Its number is part of the meshes' ids.
    std::size_t slotOf(const Clipping& clipping) const;

    Wake wake_;
    Remesher remesher_;
    Clippings clippings_;
    LayerFilter filter_;
    std::optional<ClipTime> moment_;
    std::vector<MeshUpdate> updates_;
    /// What each mesh was last made from.
    std::map<LayerId, MeshSource> sources_;
};

} // namespace tuff
