#pragma once

#include "ui/render/scene.hpp"
#include "ui/render/voxel_pass.hpp"

namespace tuff {

/// Draws the meshes of an export where their voxels are.
class AssetPass {
public:
    enum class Part { Opaque, Glass, Wireframe, Colliders };

    /// Sends them to the graphics card, unless they are there already. Null frees them.
    void upload(const std::shared_ptr<const std::vector<Asset>>& assets);
    void draw(Part part, const Scene& scene, const Lens& lens, Programs& programs) const;

private:
    struct Uploaded {
        GlBuffer vertices;
        GlBuffer indices;
        std::vector<GlTexture> textures;
        /// For each primitive of each mesh, where its vertices and its indices begin, in bytes.
        std::vector<std::vector<std::pair<std::size_t, std::size_t>>> starts;
    };

    static Uploaded send(const Asset& asset);
    static void drawMesh(const Asset& asset, const Uploaded& uploaded, int mesh, Part part,
                         const Program& program);

    std::shared_ptr<const std::vector<Asset>> assets_;
    std::vector<Uploaded> uploaded_;
    GlVertexArray layout_;
};

} // namespace tuff
