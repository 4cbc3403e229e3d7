#include "engine/document/linked_copies.hpp"

#include "engine/document/layer_motion.hpp"

namespace tuff {

LayerId takeContent(Layer& link, const Layer& source) {
    if (source.asGroup() && !link.attached.empty()) {
        LayerList children = std::exchange(link.attached, {});
        children.emplace(children.begin(), Layer{.id = source.id,
                                                 .name = source.name,
                                                 .content = source.content,
                                                 .voxelSize = source.voxelSize,
                                                 .pivot = source.pivot});
        link.content = GroupContent{std::move(children)};
        return source.id;
    }
    link.content = source.content;
    if (source.asVolume()) {
        setVoxelSizeInPlace(link, source.voxelSize);
    }
    return link.id;
}

} // namespace tuff
