#pragma once

#include "engine/asset/asset.hpp"
#include "engine/formats/format.hpp"
#include "engine/formats/z_up.hpp"
#include "engine/platform/buffered_file.hpp"

#include <glm/geometric.hpp>

namespace tuff {

/// One of the files of an export, and the way to those that go with it.
struct MeshFile {
    const Asset& asset;
    const AssetOptions& options;
    /// The file's name without its extension.
    std::string stem;
    BufferedFile& out;
    const WriteContext& context;

    /// These take a node's mesh to the file's axes, for formats that have no nodes.
    auto normalPlacer(const AssetNode& node) const {
        return [matrix = node.normalMatrix(), up = upright()](glm::vec3 normal) {
            return glm::vec3(up(glm::normalize(matrix * Real3(normal))));
        };
    }
    glm::vec3 pointOf(const AssetNode& node, glm::vec3 position) const {
        return upright()(node.place(position));
    }

private:
    AxisMap upright() const { return options.up == UpAxis::Z ? toZUp.axes : AxisMap(); }
};

/// Visits each triangle's three indices, counter-clockwise from outside once the node has placed them.
template <class Visit>
void forEachTriangle(const AssetNode& node, const Primitive& primitive, Visit visit) {
    const std::size_t second = node.mirrors() ? 2 : 1;
    for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
        visit(std::array{primitive.indices[i], primitive.indices[i + second],
                         primitive.indices[i + 3 - second]});
    }
}

Status writeFbx(const MeshFile& file);
Status writeGlb(const MeshFile& file);
Status writeGltf(const MeshFile& file);
Status writeObj(const MeshFile& file);
Status writePly(const MeshFile& file);
Status writeStl(const MeshFile& file);

} // namespace tuff
