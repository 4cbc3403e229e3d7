#include "engine/asset/node_namer.hpp"

#include "engine/core/text.hpp"

#include <fmt/format.h>

namespace tuff {

NodeNamer::NodeNamer(const Conventions& conventions, const std::vector<Part>& parts)
    : conventions_(conventions), unique_(conventions.collidersInMeshes) {
    survey(parts);
    taken_ = reserved_;
}

void NodeNamer::survey(const std::vector<Part>& parts) {
    for (const Part& part : parts) {
        unique_ = unique_ || part.motion.animated() || part.motion.rig;
        if (!part.motion.bone.empty()) {
            reserved_.insert(conventions_.nodeName(part.motion.bone));
        }
        layerNames_.insert(asciiLower(conventions_.nodeName(part.name)));
        survey(part.children);
    }
}

std::string NodeNamer::nameOf(const Part& part) {
    const bool bone = !part.motion.bone.empty();
    const std::string wanted = conventions_.nodeName(bone ? part.motion.bone : part.name);
    return bone && reserved_.erase(wanted) > 0 ? wanted : unused(wanted);
}

std::string NodeNamer::colliderNameOf(const std::string& node, NodeRole role, std::size_t& number) const {
    // Unreal would give UBX_Wall_01 to a mesh Wall_01, and not to Wall.
    while (conventions_.collidersInMeshes &&
           layerNames_.contains(asciiLower(fmt::format("{}_{:02}", node, number)))) {
        ++number;
    }
    return conventions_.colliderName(node, role, number++);
}

std::string NodeNamer::unused(const std::string& wanted) {
    std::string name = wanted;
    while (unique_ && !taken_.insert(name).second) {
        name = fmt::format("{}-{}", wanted, ++repeats_[wanted] + 1);
    }
    return name;
}

} // namespace tuff
