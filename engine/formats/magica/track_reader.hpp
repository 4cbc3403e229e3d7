#pragma once

#include "engine/document/clip.hpp"
#include "engine/formats/magica/scene.hpp"

#include <optional>

namespace tuff::magica {

/// A mirror along X. No pose can mirror, so an object whose keys do is a flipbook of itself and this image.
inline constexpr AxisMap mirrorImage{.sign = {-1, 1, 1}};

/// Where a transform node starts, in Tuff's frame.
GridTransform restPlaceOf(const SceneNode& transform);

/// Whether some keys of a transform node are mirrored and others are not.
bool changesHandedness(const SceneNode& transform);

/// Gathers the keys of a scene's nodes into one clip, with their loops written out to its end.
class TrackReader {
public:
    explicit TrackReader(const Scene& scene);

    /// For a layer at `restPlaceOf`, whose pivot is its origin.
    Status addPlaces(LayerId layer, const SceneNode& transform);
    /// For a flipbook that has a frame for each key.
    Status addModels(LayerId flipbook, const SceneNode& shape);

    bool moves(LayerId layer) const { return clip_ && clip_->tracks.contains(layer); }
    ClipList clips() const { return clip_ ? ClipList{Shared(*clip_)} : ClipList(); }

private:
    template <class T>
    Result<std::map<int, T>> played(const std::map<int, T>& keys, bool loops);

    std::optional<Clip> clip_;
    std::size_t keyCount_ = 0;
};

} // namespace tuff::magica
