#include "ui/render/asset_pass.hpp"

#include <span>

namespace tuff {
namespace {

/// In the order of the shader's inputs. The last two stand in for the first two while a piece is loose.
std::array<ByteView, 6> attributesOf(const Primitive& primitive) {
    return {
        bytesOf(primitive.positions), bytesOf(primitive.normals),          bytesOf(primitive.uvs),
        bytesOf(primitive.colours),   bytesOf(primitive.roundedPositions), bytesOf(primitive.roundedNormals)};
}

std::size_t alignedSize(ByteView bytes) {
    return (bytes.size() + 3) / 4 * 4;
}

void fillBuffer(const GlBuffer& buffer, const std::vector<ByteView>& pieces, std::size_t size) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.name());
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(size), nullptr, GL_STATIC_DRAW);
    std::size_t offset = 0;
    for (const ByteView piece : pieces) {
        glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), std::ssize(piece), piece.data());
        offset += alignedSize(piece);
    }
}

void pointAtVertices(const Primitive& primitive, std::size_t offset, bool loose) {
    constexpr GLuint uvs = 2;
    constexpr GLuint colours = 3;
    GLuint input = 0;
    const std::array all = attributesOf(primitive);
    for (const ByteView attribute :
         std::span(all).first(loose && !primitive.roundedPositions.empty() ? 6 : 4)) {
        if (attribute.empty()) {
            glDisableVertexAttribArray(input);
            glVertexAttrib3f(input, 0.8F, 0.8F, 0.8F);
        } else {
            glEnableVertexAttribArray(input);
            glVertexAttribPointer(input, input == uvs ? 2 : 3, input == colours ? GL_UNSIGNED_BYTE : GL_FLOAT,
                                  GL_TRUE, 0, bufferOffset(offset));
        }
        offset += alignedSize(attribute);
        input = (input + 1) % 4;
    }
    if (!primitive.uvs.empty()) {
        glVertexAttrib3f(colours, 1, 1, 1);
    }
}

} // namespace

struct AssetPass::Uploads {
    std::shared_ptr<const std::vector<Asset>> assets;
    std::vector<Uploaded> each;
};

void AssetPass::upload(const std::shared_ptr<const std::vector<Asset>>& assets, Cache& cache) {
    if (uploads_ && uploads_->assets == assets) {
        return;
    }
    uploads_.reset();
    std::erase_if(cache, [](const std::weak_ptr<const Uploads>& entry) { return entry.expired(); });
    for (const std::weak_ptr<const Uploads>& entry : cache) {
        uploads_ = entry.lock()->assets == assets ? entry.lock() : uploads_;
    }
    if (assets && !uploads_) {
        Uploads fresh{assets};
        std::ranges::transform(*assets, std::back_inserter(fresh.each), send);
        uploads_ = std::make_shared<const Uploads>(std::move(fresh));
        cache.push_back(uploads_);
    }
}

AssetPass::Uploaded AssetPass::send(const Asset& asset) {
    Uploaded uploaded;
    std::vector<ByteView> vertices;
    std::vector<ByteView> indices;
    std::pair<std::size_t, std::size_t> sizes;
    for (const AssetMesh& mesh : asset.meshes) {
        uploaded.starts.emplace_back();
        for (const Primitive& primitive : mesh.primitives) {
            uploaded.starts.back().push_back(sizes);
            for (const ByteView attribute : attributesOf(primitive)) {
                sizes.first += alignedSize(vertices.emplace_back(attribute));
            }
            sizes.second += indices.emplace_back(bytesOf(primitive.indices)).size();
        }
    }
    fillBuffer(uploaded.vertices, vertices, sizes.first);
    fillBuffer(uploaded.indices, indices, sizes.second);
    for (const Image& page : asset.textures) {
        uploadImage(uploaded.textures.emplace_back(), page);
    }
    return uploaded;
}

void AssetPass::draw(Part part, const Scene& scene, const PassCamera& camera, Programs& programs) const {
    const int level = scene.assetDisplay.level;
    const bool lines = part >= Part::Wireframe;
    const Program program =
        programs.use(Shader::Asset, std::array{"", "", "WIREFRAME", "COLLIDER"}[static_cast<int>(part)]);
    program.set(scene.lighting);
    glBindVertexArray(layout_.name());
    glEnable(GL_CULL_FACE);
    glPolygonMode(GL_FRONT_AND_BACK, lines ? GL_LINE : GL_FILL);
    // Faces step back, so that the lines on them show.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    for (std::size_t i = 0; uploads_ && i < uploads_->each.size(); ++i) {
        const Asset& asset = (*uploads_->assets)[i];
        glBindBuffer(GL_ARRAY_BUFFER, uploads_->each[i].vertices.name());
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, uploads_->each[i].indices.name());
        forEachPlacedMesh(asset.roots, [&](const AssetNode& node, int mesh) {
            if (node.role == NodeRole::Visible ? part == Part::Colliders || node.level != level
                                               : part != Part::Colliders) {
                return;
            }
            glm::dmat4 toWorld(node.matrix / asset.scale);
            toWorld[3] = glm::dvec4(node.origin / asset.scale + asset.worldOrigin, 1);
            const glm::dmat4 pose =
                node.piece && !scene.poses.empty() ? scene.poses[*node.piece] : glm::dmat4(1);
            program.set("uToClip", glm::mat4(camera.toClip * pose * toWorld));
            program.set("uToWorld", glm::mat3(glm::dmat3(pose) * node.normalMatrix()));
            glFrontFace(node.mirrors() ? GL_CW : GL_CCW);
            drawMesh(asset, uploads_->each[i], mesh, part, program, pose != glm::dmat4(1));
        });
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDisable(GL_CULL_FACE);
}

void AssetPass::drawMesh(const Asset& asset, const Uploaded& uploaded, int mesh, Part part,
                         const Program& program, bool loose) {
    static const AssetMaterial plain;
    auto start = uploaded.starts[mesh].begin();
    for (const Primitive& primitive : asset.meshes[mesh].primitives) {
        const auto [firstVertex, firstIndex] = *start++;
        const AssetMaterial& material = primitive.material ? asset.materials[*primitive.material] : plain;
        if (part == (material.surface.transparency > 0 ? Part::Opaque : Part::Glass)) {
            continue;
        }
        if (material.texture) {
            bindTexture(0, uploaded.textures[*material.texture]);
        }
        program.set("uUnlit", material.unlit ? 1 : 0);
        program.set("uTextured", material.texture ? 1 : 0);
        program.set("uSurface", glm::vec2(material.surface.glowShare(), opacityOf(material.surface)));
        pointAtVertices(primitive, firstVertex, loose);
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(primitive.indices.size()), GL_UNSIGNED_INT,
                       bufferOffset(firstIndex));
    }
}

} // namespace tuff
