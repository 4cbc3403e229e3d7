#pragma once

#include "engine/formats/format.hpp"
#include "engine/formats/fraction.hpp"
#include "engine/voxelize/triangle_mesh.hpp"

// All are safe on untrusted bytes, and give a mesh in the file's own axes.
namespace tuff {

/// Reads both the binary and the text form.
Result<TriangleMesh> readGltf(const ReadContext& context);
/// An MTL file does not say which of these its colours are in.
enum class ColourSpace { Srgb, Linear };
Result<TriangleMesh> readObj(const ReadContext& context, ColourSpace materials);
Result<TriangleMesh> readPly(const ReadContext& context);
Result<TriangleMesh> readStl(const ReadContext& context);

bool looksLikeGltf(const Source& source);
bool looksLikeObj(const Source& source);
bool looksLikePly(const Source& source);
bool looksLikeStl(const Source& source);

/// Decodes each of a model's textures once, within one limit for them all.
class TextureLoader {
public:
    static constexpr std::uint64_t mostTexels = std::uint64_t{1} << 29;

    explicit TextureLoader(const ReadContext& context) : context_(context) {}

    /// A texture that cannot be had gives a warning, and nothing. `read` is called once for each name.
    std::optional<Shared<Image>> load(const std::string& name, const std::function<Result<Bytes>()>& read);
    /// Whether a texture that was loaded is transparent in places. One that is so everywhere has no real
    /// alpha.
    bool cutsOut(const Image& texture);

private:
    Result<Image> decode(const std::function<Result<Bytes>()>& read);

    const ReadContext& context_;
    std::map<std::string, std::optional<Shared<Image>>> known_;
    std::map<const Image*, bool> cutsOut_;
    std::uint64_t texels_ = 0;
};

/// Opaque linear light, from channels of 0 to 1.
glm::vec4 fromSrgb(Real3 colour);

/// A voxel glows in its own colour, so a black material that glows takes the glow's. Returns whether it did.
bool takeGlowIfBlack(MeshMaterial& material, Real3 glow);

/// The inverse of `opacityOf`.
float transparencyOf(double opacity);

} // namespace tuff
