#include "tuff/asset/build.hpp"
#include "tuff/formats/builtin_formats.hpp"
#include "tuff/formats/meshes/mesh_file.hpp"

namespace tuff {
namespace {

using WriteMesh = Status (*)(const MeshFile&);

Status writeFiles(const WriteContext& context, const AssetOptions& options, WriteMesh write) {
    const Path name = context.sink.fileName();
    bool wroteMain = false;
    const auto take = [&](const std::string& suffix, const Asset& asset) -> Status {
        const std::string stem = name.stem().string() + suffix;
        wroteMain = wroteMain || suffix.empty();
        BufferedFile out(suffix.empty() ? context.sink.main()
                                        : context.sink.sibling(stem + name.extension().string()),
                         context.progress);
        context.progress.start("Writing");
        TUFF_CHECK(write({asset, options, stem, out, context}));
        return out.finish();
    };
    TUFF_CHECK(buildAssets(context.document, options, take, context.warnings, context.progress));
    if (!wroteMain) {
        context.sink.dropMain();
    }
    return {};
}

Format meshFormat(Format format, AssetKind kind, WriteMesh write) {
    format.keeps = {.layers = kind <= AssetKind::Textured,
                    .surfaces = kind <= AssetKind::Textured,
                    .frames = kind == AssetKind::Scene};
    format.keepsWith = [kind, usual = format.keeps](const Values& arguments) {
        const AssetOptions options = assetOptions(kind, arguments).value_or(AssetOptions());
        Keeps keeps = usual;
        keeps.layers = keeps.layers || options.splitLayers;
        keeps.frames = options.animation && !options.merge;
        return keeps;
    };
    format.assetKind = kind;
    format.writeParameters = assetParameters(kind);
    format.write = [kind, write](const WriteContext& context, const Values& arguments) -> Status {
        TUFF_TRY(options, assetOptions(kind, arguments));
        return writeFiles(context, options, write);
    };
    return format;
}

} // namespace

void addMeshFormats(FormatRegistry& registry) {
    registry.add(
        meshFormat({"glb", "glTF binary", ".glb", {}, startingWith("glTF")}, AssetKind::Scene, writeGlb));
    registry.add(meshFormat({"gltf", "glTF text", ".gltf"}, AssetKind::Scene, writeGltf));
    registry.add(meshFormat({"obj", "Wavefront OBJ", ".obj"}, AssetKind::Textured, writeObj));
    registry.add(meshFormat({"ply", "PLY", ".ply"}, AssetKind::Coloured, writePly));
    registry.add(meshFormat({"stl", "STL", ".stl"}, AssetKind::Bare, writeStl));
}

} // namespace tuff
