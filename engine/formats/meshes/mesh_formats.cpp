#include "engine/asset/breakable/breakable.hpp"
#include "engine/asset/build.hpp"
#include "engine/asset/skinning.hpp"
#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/meshes/breakable_formats.hpp"
#include "engine/formats/meshes/import_settings.hpp"
#include "engine/formats/meshes/mesh_file.hpp"
#include "engine/formats/meshes/mesh_import.hpp"
#include "engine/parameters/forms.hpp"

namespace tuff {
namespace {

using WriteMesh = Status (*)(const MeshFile&);

Status writeFile(const WriteContext& context, const std::string& suffix, const Asset& asset,
                 const AssetOptions& options, WriteMesh write) {
    const Path name = context.sink.fileName();
    const std::string stem = utf8Of(name.stem()) + suffix;
    BufferedFile out(suffix.empty() ? context.sink.main()
                                    : context.sink.sibling(stem + utf8Of(name.extension())),
                     context.progress);
    context.progress.start("Writing");
    TUFF_CHECK(write({asset, options, stem, out, context}));
    if (options.preset == Preset::Godot) {
        addGodotImportSettings(context.sink, stem + utf8Of(name.extension()),
                               asset.breakage || options.format == SceneFormat::Fbx);
    }
    return out.finish();
}

Status writeFiles(const WriteContext& context, const AssetOptions& options, WriteMesh write) {
    bool wroteMain = false;
    const auto take = [&](const std::string& suffix, Asset asset) -> Status {
        wroteMain = wroteMain || suffix.empty();
        TUFF_CHECK(joinSkins(asset, options, context.progress));
        return writeFile(context, suffix, asset, options, write);
    };
    TUFF_CHECK(buildAssets(context.document, options, take, context.warnings, context.progress));
    if (!wroteMain) {
        context.sink.dropMain();
    }
    return {};
}

Format withMeshWriter(Format format, AssetKind kind, WriteMesh write, const GeneratorRegistry& generators) {
    format.keeps = {.layers = kind <= AssetKind::Textured,
                    .surfaces = kind <= AssetKind::Textured,
                    .frames = kind == AssetKind::Scene,
                    .tree = kind == AssetKind::Scene,
                    .colours = kind == AssetKind::Bare ? "None" : "The surface's",
                    .clips = kind == AssetKind::Scene,
                    .gameData = kind == AssetKind::Scene};
    format.keepsWith = [kind, usual = format.keeps](const Values& arguments) {
        const AssetOptions options = assetOptions(kind, arguments).value_or(AssetOptions());
        Keeps keeps = usual;
        keeps.layers = keeps.layers || options.splitLayers;
        // Merging or splitting that was asked for is no loss.
        keeps.tree = keeps.tree || options.merge || options.splitLayers;
        keeps.frames = keeps.clips = options.animated();
        return keeps;
    };
    format.assetKind = kind;
    format.writeParameters = assetParameters(kind, {}, format.sceneFormat);
    format.write = [kind, scene = format.sceneFormat, write, &generators](const WriteContext& context,
                                                                          Values arguments) -> Status {
        // Only Godot makes a level's collider work with no further step.
        if (isChosen(arguments, "preset", "godot") && isPlayable(context.document)) {
            arguments.emplace("collider", std::string("auto"));
        }
        TUFF_TRY(options, assetOptions(kind, arguments, scene));
        options.generators = &generators;
        return writeFiles(context, options, write);
    };
    return format;
}

Format breakableTwin(const Format& plain, WriteMesh write) {
    Format format{breakableName(plain.name),
                  "Breakable " + plain.title,
                  plain.extension,
                  {.surfaces = true, .colours = "The surface's and the cuts'", .gameData = true}};
    format.writeParameters = breakableParameters();
    format.write = [write, scene = plain.sceneFormat](const WriteContext& context,
                                                      const Values& arguments) -> Status {
        TUFF_CHECK(checkArguments(breakableParameters(), arguments));
        TUFF_TRY(options, breakableOptions(arguments, scene));
        TUFF_TRY(model, buildBreakable(context.document, options, context.progress));
        context.warnings.insert(context.warnings.end(), model.warnings.begin(), model.warnings.end());
        return writeFile(context, "", model.asset, options.asset, write);
    };
    return format;
}

} // namespace

void addMeshFormats(FormatRegistry& registry, const GeneratorRegistry& generators) {
    using enum AssetKind;
    const auto meshFormat = [&](Format format, AssetKind kind, WriteMesh write) {
        return withMeshWriter(std::move(format), kind, write, generators);
    };
    registry.add(
        withMeshReader(meshFormat({"glb", "glTF binary", ".glb", {}, startingWith("glTF")}, Scene, writeGlb),
                       UpAxis::Y, readGltf));
    registry.add(
        withMeshReader(meshFormat({"gltf", "glTF text", ".gltf", {}, looksLikeGltf}, Scene, writeGltf),
                       UpAxis::Y, readGltf));
    registry.add(
        meshFormat({.name = "fbx", .title = "FBX", .extension = ".fbx", .sceneFormat = SceneFormat::Fbx},
                   Scene, writeFbx));
    registry.add(
        withMeshReader(meshFormat({"obj", "Wavefront OBJ", ".obj", {}, looksLikeObj}, Textured, writeObj),
                       UpAxis::Y, readObj));
    registry.add(withMeshReader(meshFormat({"ply", "PLY", ".ply", {}, looksLikePly}, Coloured, writePly),
                                UpAxis::Y, readPly));
    registry.add(withMeshReader(meshFormat({"stl", "STL", ".stl", {}, looksLikeStl}, Bare, writeStl),
                                UpAxis::Z, readStl));
    registry.add(breakableTwin(*registry.find("glb"), writeGlb));
    registry.add(breakableTwin(*registry.find("gltf"), writeGltf));
    registry.add(breakableTwin(*registry.find("fbx"), writeFbx));
}

} // namespace tuff
