#pragma once

#include "engine/document/document.hpp"

#include <map>

namespace tuff::magica {

/// What a layer shows from some frame on.
struct Shown {
    /// Null for nothing.
    const Layer* owner = nullptr;
    /// From the owner's grid to the layer's.
    GridTransform transform;

    bool operator==(const Shown&) const = default;
};

struct ShownKeys {
    /// By frame. There is at least one.
    std::map<int, Shown> keys;
    /// They come from a flipbook that loops by its own durations.
    bool cycles = false;
    /// Those durations had to be rounded.
    bool lostSpeed = false;

    bool haveOneOwner() const;
    bool haveOneTransform() const;
};

/// Gives MagicaVoxel's keys for the layers of a document, which has only groups as parents and at most one
/// clip. The document must outlive it.
class TrackWriter {
public:
    explicit TrackWriter(const Document& document);

    /// Whether keys can play the clip exactly, in a document of that one voxel size.
    bool holdsClip(Length voxelSize) const;

    /// Null if there is none.
    const Clip* clip() const { return clip_; }
    /// For a layer that is no linked copy. One that is no flipbook shows itself.
    ShownKeys shownIn(const Layer& owner) const;
    /// Whether the clip has keys for a layer's pose.
    bool moves(const Layer& layer) const;
    /// Where the point `origin` of what a layer shows lies in its parent, with the axes there, by frame.
    /// `inner` is a further transform within the layer.
    std::map<int, GridTransform> placesOf(const Layer& layer, const std::map<int, GridTransform>& inner,
                                          Int3 origin) const;

private:
    Shown shownAs(const Layer& frame) const;
    ShownKeys cycleOf(const GroupContent& flipbook) const;
    /// From a layer's voxels to its parent's.
    AffineMap poseAt(Layer layer, int frame) const;
    bool holdsTrack(const Layer& layer, const Track& track) const;
    bool isReachedByKeys(const Layer& layer) const;

    const Document& document_;
    const Clip* clip_;
    std::map<LayerId, const Layer*> index_;
};

} // namespace tuff::magica
