#pragma once

#include "engine/asset/conventions.hpp"
#include "engine/asset/parts.hpp"

#include <map>
#include <set>
#include <string>

namespace tuff {

/// Names the nodes of one file.
class NodeNamer {
public:
    NodeNamer(const Conventions& conventions, const std::vector<Part>& parts);

    /// A bone has its name in the rig's template, and any other part its layer's.
    std::string nameOf(const Part& part);
    /// For the node that holds the mesh of a joint or of a skin.
    std::string meshNameOf(const std::string& node) { return unused(node + "_Mesh"); }

    /// For a node that stands for no layer.
    std::string nameFor(const std::string& wanted) { return unused(conventions_.nodeName(wanted)); }
    /// `number` is the lowest that the collider may have, and is left at the next.
    std::string colliderNameOf(const std::string& node, NodeRole role, std::size_t& number) const;

private:
    void survey(const std::vector<Part>& parts);
    std::string unused(const std::string& wanted);

    Conventions conventions_;
    /// Engines find animated nodes by their names, and Unreal's colliders find their meshes that way.
    bool unique_;
    std::set<std::string> taken_;
    /// In lower case.
    std::set<std::string> layerNames_;
    /// Bones that are still to come. Their names are taken already, so that no other layer gets them.
    std::set<std::string> reserved_;
    std::map<std::string, int> repeats_;
};

} // namespace tuff
