#pragma once

#include "engine/document/document.hpp"

#include <glm/mat3x3.hpp>

#include <vector>

// Keeps keys true to their layers while those are moved, copied and deleted.

namespace tuff {

/// Whether any clip has a track for a layer.
bool hasKeys(const ClipList& clips, LayerId layer);

/// The nearest map that only turns and mirrors.
glm::dmat3 withoutScale(const glm::dmat3& linear);

/// How the values of a track change with their layer: each key departs from the new rest pose as it did from
/// the old one, along axes that have turned with the layer.
struct TrackChange {
    Pose from;
    Pose to;
    /// From the old parent's axes to the new one's, with no scale. It may mirror.
    glm::dmat3 turn{1};
    /// The same for positions, from the old voxels to the new.
    glm::dmat3 stretch{1};

    /// For a layer that has been given another grid, pose or voxel size, and has the same voxels.
    static TrackChange between(const Layer& before, const Layer& after);

    Track operator()(Track track) const;
};

/// A layer, and a copy that was made of it with the same tree of children.
struct LayerCopy {
    LayerId original = LayerId::None;
    LayerId copy = LayerId::None;
};

/// Gives copies in `to` the tracks of their originals in `from`. Clips are matched by name and length, and
/// added if need be. Call it once the copies are in their places.
void copyTracks(Document& to, const Document& from, const std::vector<LayerCopy>& copies);

/// For a layer whose voxels, with those of all in it if it is a group, have been resampled through a linear
/// map of the world, or have taken in their poses. The motion goes through that map too.
void resampleTracks(const Document& before, Document& after, LayerId layer, const glm::dmat3& linear);

/// Every operation ends with this. Tracks of deleted layers go, frame keys follow their frames, and keys
/// follow a layer that has another rest pose or parent and the same content. A track that the operation
/// changed stays as it is.
void settleClips(const Document& before, Document& after);

} // namespace tuff
