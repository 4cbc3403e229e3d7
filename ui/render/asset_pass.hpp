#pragma once

#include "ui/render/scene.hpp"
#include "ui/render/voxel_pass.hpp"

namespace tuff {

/// Draws the meshes of an export where their voxels are.
class AssetPass {
public:
    enum class Part { Opaque, Glass, Wireframe, Colliders };

    struct Uploads;
    /// The uploads that any pass is using.
    using Cache = std::vector<std::weak_ptr<const Uploads>>;

    /// Sends the assets to the graphics card, unless some pass has them there already. Null lets them go.
    void upload(const std::shared_ptr<const std::vector<Asset>>& assets, Cache& cache);
    void draw(Part part, const Scene& scene, const PassCamera& camera, Programs& programs) const;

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
                         const Program& program, bool loose);

    std::shared_ptr<const Uploads> uploads_;
    GlVertexArray layout_;
};

} // namespace tuff
