#include "engine/core/parallel.hpp"
#include "engine/core/version.hpp"
#include "engine/formats/fbx/clips.hpp"
#include "engine/formats/fbx/materials.hpp"
#include "engine/formats/fbx/models.hpp"
#include "engine/formats/meshes/import_settings.hpp"
#include "engine/formats/meshes/mesh_file.hpp"
#include "engine/formats/side_files.hpp"

#include <map>

namespace tuff {
namespace fbx {
namespace {

void addHeader(Record& root) {
    const std::string creator = fmt::format("{}{}", fbxSignature, version());
    Record& header = root.add("FBXHeaderExtension");
    header.add("FBXHeaderVersion", 1003);
    header.add("FBXVersion", fileVersion);
    header.add("EncryptionType", 0);
    // A fixed time gives the same bytes at every export.
    Record& stamp = header.add("CreationTimeStamp");
    for (const auto& [field, value] : {std::pair("Version", 1000),
                                       {"Year", 1970},
                                       {"Month", 1},
                                       {"Day", 1},
                                       {"Hour", 10},
                                       {"Minute", 0},
                                       {"Second", 0},
                                       {"Millisecond", 0}}) {
        stamp.add(field, value);
    }
    header.add("Creator", creator);
    addFileIdentity(root);
    root.add("Creator", creator);
}

void addSettings(const Asset& asset, double unitsInMetre, Record& root) {
    static const std::map<int, int> timeModes{{120, 1}, {100, 2}, {60, 3},  {50, 4},
                                              {48, 5},  {30, 6},  {25, 10}, {24, 11}};
    constexpr int customTimeMode = 14;
    const AssetClip first = asset.clips.empty() ? AssetClip{.length = 1} : asset.clips.front();
    // Importers resample at the file's rate, and a flipbook's own would be too coarse for its steps.
    constexpr int lowestRate = 24;
    const int rate = first.frameRate * ((lowestRate + first.frameRate - 1) / first.frameRate);
    Record& settings = root.add("GlobalSettings");
    settings.add("Version", 1000);
    Properties properties(settings);
    for (const auto& [name, axis] :
         {std::pair("UpAxis", 1), {"FrontAxis", 2}, {"CoordAxis", 0}, {"OriginalUpAxis", 1}}) {
        properties.setInteger(name, axis);
        properties.setInteger(fmt::format("{}Sign", name), 1);
    }
    // In centimetres.
    properties.setReal("UnitScaleFactor", 100 / unitsInMetre);
    properties.setReal("OriginalUnitScaleFactor", 100 / unitsInMetre);
    properties.setChoice("TimeMode", timeModes.contains(rate) ? timeModes.at(rate) : customTimeMode);
    properties.setTime("TimeSpanStart", 0);
    properties.setTime("TimeSpanStop", ticksOf(first.length));
    properties.setReal("CustomFrameRate", rate);

    Record& documents = root.add("Documents");
    documents.add("Count", 1);
    Record& document = documents.add("Document", ObjectId{1}, "Scene", "Scene");
    Properties(document).setText("ActiveAnimStackName", cleanText(first.name));
    document.add("RootNode", ObjectId{0});
    root.add("References");
}

void addDefinitions(const Record& objects, Record& root) {
    std::map<std::string, std::int32_t> counts{{"GlobalSettings", 1}};
    for (const Record& object : objects.children()) {
        ++counts[object.name()];
    }
    Record& definitions = root.add("Definitions");
    definitions.add("Version", 100);
    definitions.add("Count", static_cast<std::int32_t>(objects.children().size()) + 1);
    for (const auto& [type, count] : counts) {
        definitions.add("ObjectType", type).add("Count", count);
    }
}

Result<std::vector<TextureFile>> textureFilesOf(const MeshFile& file) {
    std::vector<TextureFile> textures(file.asset.textures.size());
    TUFF_CHECK(parallelFor("Compressing", textures.size(), file.context.progress, [&](std::size_t i) {
        textures[i] = {
            fmt::format("{}{}{}.png", file.stem, fbxTextureMark, i == 0 ? "" : std::to_string(i + 1)),
            encodeTexturePng(file.asset.textures[i])};
    }));
    return textures;
}

} // namespace
} // namespace fbx

Status writeFbx(const MeshFile& file) {
    TUFF_TRY(textures, fbx::textureFilesOf(file));
    // Unreal and Mixamo would scale the root of a skeleton in metres, and Blender every root in centimetres.
    fbx::ObjectGraph graph{.unitsInMetre = file.options.preset == Preset::Blender ? 1.0 : 100.0};
    TUFF_CHECK(fbx::addModels(file.asset, fbx::addMaterials(file.asset, textures, graph), graph,
                              file.context.progress));

    fbx::Record root("");
    fbx::addHeader(root);
    fbx::addSettings(file.asset, graph.unitsInMetre, root);
    fbx::addDefinitions(graph.objects, root);
    root.adopt(std::move(graph.objects));
    root.adopt(std::move(graph.connections));
    root.adopt(fbx::takesOf(file.asset));
    TUFF_CHECK(fbx::writeRecords(root, file.out, file.context.progress));

    for (std::size_t i = 0; file.options.preset == Preset::Unity && i < textures.size(); ++i) {
        TUFF_CHECK(addTextureForUnity(file.context.sink, textures[i].name, textures[i].png));
    }
    return {};
}

} // namespace tuff
