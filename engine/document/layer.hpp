#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/grid_transform.hpp"
#include "engine/core/length.hpp"
#include "engine/core/shared.hpp"
#include "engine/document/pose.hpp"
#include "engine/parameters/value.hpp"
#include "engine/volume/volume.hpp"

#include <optional>

namespace tuff {

/// Data that another part of Tuff keeps with a layer or a document. This room stores it without reading it.
struct Attachment {
    int version = 1;
    Values values;
    std::optional<Shared<Bytes>> bytes;
    std::optional<Volume> volume;

    bool operator==(const Attachment&) const = default;
};
using Attachments = std::map<std::string, Attachment, std::less<>>;

/// Identifies a layer. An id is never reused within a document.
enum class LayerId : std::uint32_t { None = 0 };

struct Layer;
/// The top layer comes first, and wins where layers overlap.
using LayerList = std::vector<Shared<Layer>>;

struct VolumeContent {
    Volume volume;
    /// Clips every edit.
    std::optional<Box> bounds;

    bool operator==(const VolumeContent&) const = default;
};

struct GroupContent {
    LayerList children;
    /// A flipbook's children are frames, and only the current one is visible.
    bool flipbook = false;
    int currentFrame = 0;

    bool operator==(const GroupContent&) const = default;
};

/// Shows the content of a volume or group layer under the link's own transform and visibility.
struct LinkContent {
    LayerId source = LayerId::None;

    bool operator==(const LinkContent&) const = default;
};

struct Layer {
    LayerId id = LayerId::None;
    std::string name;
    std::variant<VolumeContent, GroupContent, LinkContent> content;
    bool visible = true;
    bool locked = false;
    /// The edge of this layer's voxels, and the unit of its translation.
    Length voxelSize = defaultVoxelSize;
    /// Where its grid lies in its parent's, before the pose.
    GridTransform transform;
    /// The point that the layer turns about, in half voxels of its own grid.
    Int3 pivot{0};
    /// How long the layer shows as a frame of a flipbook.
    int frameMilliseconds = 100;
    Attachments attachments;
    Pose pose;
    /// The user has put the pivot at (0, 0, 0), where it otherwise counts as never placed.
    bool pivotOnOrigin = false;
    /// The children of a layer that is no group. They follow its grid and its pose and are hidden with it,
    /// but its linked copies do not show them.
    LayerList attached;

    /// The layers that have this one as their parent.
    const LayerList& children() const { return asGroup() ? asGroup()->children : attached; }
    LayerList& children() { return asGroup() ? std::get<GroupContent>(content).children : attached; }
    bool isFlipbook() const { return asGroup() && asGroup()->flipbook; }
    bool pivotPlaced() const { return pivotOnOrigin || pivot != Int3(0); }

    const VolumeContent* asVolume() const { return std::get_if<VolumeContent>(&content); }
    const GroupContent* asGroup() const { return std::get_if<GroupContent>(&content); }
    const LinkContent* asLink() const { return std::get_if<LinkContent>(&content); }

    bool operator==(const Layer&) const = default;
};

/// Visits every layer, parents first and top first.
template <class Visit>
void forEachLayer(const LayerList& layers, Visit&& visit) {
    for (const Shared<Layer>& layer : layers) {
        visit(*layer);
        forEachLayer(layer->children(), visit);
    }
}

} // namespace tuff
