#include "engine/asset/options.hpp"

#include "engine/asset/conventions.hpp"
#include "engine/core/length.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/parameters/parameter_table.hpp"
#include "engine/volume/chunk.hpp"

#include <bit>

namespace tuff {
namespace {

using Table = ParameterTable<AssetOptions>;

constexpr const char* colourGroup = "Colour and light";

bool isSmooth(const Values& values) {
    return isChosen(values, "topology", "smooth");
}

/// What most exports need. These come first, under no heading.
void addEssentials(Table& table, AssetKind kind) {
    if (kind == AssetKind::Scene) {
        table
            .add(&AssetOptions::preset,
                 {.name = "preset",
                  .help = "The program whose names and defaults to follow",
                  .choices = {"none", "godot", "unity", "unreal", "blender", "threejs"},
                  .label = "Engine",
                  .choiceLabels = {{"none", "Any"}, {"threejs", "three.js"}}})
            .add(&AssetOptions::collider,
                 {.name = "collider",
                  .help =
                      "What suits each layer, boxes that fill the voxels exactly, a triangle mesh, or one "
                      "box around each mesh. For Godot, a level with a start point defaults to auto",
                  .choices = {"none", "auto", "boxes", "mesh", "box"},
                  .choiceLabels = {{"auto", "Automatic"}, {"boxes", "Fitted boxes"}, {"box", "One box"}}})
            .add(&AssetOptions::colliderSurface,
                 {.name = "collider_surface",
                  .help = "Whether a mesh collider has the voxels' steps, or slopes that a player can walk "
                          "up. With auto, it is smooth on a level",
                  .choices = {"auto", "exact", "smooth"},
                  .label = "Surface",
                  .choiceLabels = {{"auto", "Automatic"}},
                  .showsWhen = [](const Values& values) {
                      return isChosen(values, "collider", "mesh") || isChosen(values, "collider", "auto");
                  }});
    }
    table
        .add(&AssetOptions::pivot, {.name = "pivot",
                                    .help = "What becomes the origin: the document's, a point of the model's "
                                            "box, or the top layer's pivot",
                                    .choices = {"authored", "bottom-centre", "centre", "layer"},
                                    .choiceLabels = {{"authored", "As modelled"}}})
        .add(&AssetOptions::voxelSize,
             {.name = "voxel_size",
              .help = "The edge of the finest layer's voxels; the document's if left out",
              .minimum = 0.0001,
              .maximum = largestVoxelSize.metres(),
              .unit = "m"});
    if (kind != AssetKind::Scene) {
        table.add(&AssetOptions::up,
                  {.name = "up", .help = "The axis that points up", .choices = {"y", "z"}});
    }
}

void addGeometry(Table& table, AssetKind kind) {
    table.add(&AssetOptions::topology, {.name = "topology",
                                        .help = "The fewest triangles without cracks, merged rectangles, a "
                                                "square for each face, or marching cubes",
                                        .choices = {"polygons", "quads", "cubes", "smooth"},
                                        .group = "Geometry"});
    if (kind <= AssetKind::Textured) {
        table.add(&AssetOptions::merge,
                  {.name = "merge", .help = "Merge the layers into one mesh, with no animation"});
    }
    if (kind == AssetKind::Scene) {
        const auto animates = [](const Values& values) {
            return isOn(values, "animation") && !isOn(values, "merge");
        };
        table
            .add(&AssetOptions::animation, {.name = "animation",
                                            .help = "Write the clips and flipbooks, not only the rest pose",
                                            .showsWhen = unlessOn("merge")})
            .add(&AssetOptions::rig,
                 {.name = "rig",
                  .help = "A node for each moving part, or one skinned mesh for each character. Godot, Unity "
                          "and Unreal default to skinned, as FBX does",
                  .choices = {"nodes", "skinned"},
                  .choiceLabels = {{"nodes", "Moving nodes"}, {"skinned", "Skinned mesh"}},
                  .showsWhen = animates});
    }
    table
        .add(&AssetOptions::splitLayers, {.name = "split_layers",
                                          .help = "Write a file for each layer, as NAME_LAYER",
                                          .showsWhen = unlessOn("merge"),
                                          .droppedWhenHidden = true})
        .add(&AssetOptions::skipCavities,
             {.name = "skip_cavities", .help = "Leave out the faces inside sealed spaces"})
        .add(&AssetOptions::skipSides, {.name = "skip_sides",
                                        .help = "Leave out the faces that point these ways",
                                        .choices = {sideNames.begin(), sideNames.end()}})
        .add(&AssetOptions::lods, {.name = "lods",
                                   .help = "Further levels of detail, each half as fine",
                                   .minimum = 0,
                                   .maximum = 6,
                                   .label = "LODs"});
    if (kind <= AssetKind::Textured) {
        table.add(&AssetOptions::tileSize, {.name = "tile_size",
                                            .help = "Split each mesh into cubes of this edge",
                                            .minimum = 1,
                                            .maximum = 65536,
                                            .unit = "voxels",
                                            .placeholder = "None"});
    }
}

void addRings(Table& table) {
    const auto hasRings = [](const Values& values) { return isSmooth(values) && isOn(values, "rings"); };
    table
        .add(&AssetOptions::rings,
             {.name = "rings",
              .help = "Of a smooth world: rings around a point, each half as fine as the last",
              .minimum = 0,
              .maximum = 6,
              .showsWhen = isSmooth,
              .droppedWhenHidden = true})
        .add(&AssetOptions::ringRadius,
             {.name = "ring_radius",
              .help = "How far full detail reaches. Each ring reaches twice as far",
              .minimum = 0,
              .maximum = 1e6,
              .sliderMaximum = 128,
              .unit = "m",
              .showsWhen = hasRings})
        .add(&AssetOptions::ringCentre,
             {.name = "ring_centre",
              .help = "X,Y,Z in metres of the world; where its first passage begins if left out",
              .showsWhen = hasRings});
}

void addColour(Table& table, AssetKind kind) {
    if (kind <= AssetKind::Textured) {
        table.add(
            &AssetOptions::colour,
            {.name = "colour",
             .help = "A picture of the faces, a texture with a swatch of each colour, or vertex colours",
             .choices = {"atlas", "palette", "vertex"},
             .group = colourGroup});
    }
    if (kind != AssetKind::Bare) {
        table.add(
            &AssetOptions::occlusion,
            {.name = "occlusion", .help = "Bake ambient occlusion into the colours", .group = colourGroup});
    }
    if (kind <= AssetKind::Textured) {
        const auto hasAtlas = [](const Values& values) {
            return isChosen(values, "colour", "atlas") && !isSmooth(values);
        };
        table
            .add(
                &AssetOptions::bakeLight,
                {.name = "bake_light",
                 .help = "Trace the stage's light and shadows into the texture, for an unlit game or the web",
                 .showsWhen = hasAtlas,
                 .droppedWhenHidden = true})
            .add(&AssetOptions::texels, {.name = "texels",
                                         .help = "Texture pixels along a voxel's edge. With 4 or 8, colours "
                                                 "survive an engine's compression",
                                         .minimum = 1,
                                         .maximum = 8,
                                         .showsWhen = hasAtlas})
            .add(&AssetOptions::padding, {.name = "padding",
                                          .help = "The margin that keeps colours from bleeding",
                                          .minimum = 0,
                                          .maximum = 16,
                                          .unit = "texels",
                                          .showsWhen = unlessChosen("colour", "vertex")})
            .add(&AssetOptions::pageEdge,
                 {.name = "texture_size",
                  .help = "The longest side of a texture, rounded down to a power of two",
                  .minimum = 32,
                  .maximum = 4096,
                  .unit = "texels",
                  .showsWhen = unlessChosen("colour", "vertex")});
    }
    if (kind == AssetKind::Scene) {
        table.add(&AssetOptions::lightmap, {.name = "lightmap",
                                            .help = "Add a second UV set, without overlaps, for baked light",
                                            .showsWhen = unlessChosen("topology", "smooth"),
                                            .droppedWhenHidden = true});
    }
}

/// In the order of a form. A row shows or hides only for those above it, so none slides under the pointer.
Table tableOf(AssetKind kind) {
    Table table;
    addEssentials(table, kind);
    addGeometry(table, kind);
    addRings(table);
    addColour(table, kind);
    return table;
}

/// The defaults that are not the table's own.
Values defaultsFor(AssetKind kind, SceneFormat format, AssetOptions asked) {
    asked.format = format;
    const Conventions conventions = conventionsOf(asked);
    Values defaults;
    if (kind == AssetKind::Bare) {
        defaults = {{"pivot", std::string("bottom-centre")}, {"up", std::string("z")}};
    }
    if (conventions.needsLightmapUvs && asked.topology != Topology::Smooth) {
        defaults["lightmap"] = true;
    }
    if (conventions.prefersSkins) {
        defaults["rig"] = std::string("skinned");
    }
    // An OBJ may go to any engine.
    if (conventions.halfPrecisionUvs || conventions.shrinksLargeTextures || kind == AssetKind::Textured) {
        defaults["texture_size"] = std::int64_t{2048};
    }
    return defaults;
}

Status checkTogether(const AssetOptions& options) {
    if (options.rings > 0 && options.topology != Topology::Smooth) {
        return failUsage("<rings> needs <topology> smooth; flat meshes have <lods>");
    }
    if (options.ringCentre && options.ringCentre->size() != 3) {
        return failUsage("<ring_centre> takes X,Y,Z in metres");
    }
    if (options.merge && options.splitLayers) {
        return failUsage("<merge> and <split_layers> cannot go together");
    }
    if (options.lightmap && options.topology == Topology::Smooth) {
        return failUsage("<lightmap> needs flat faces; let the engine unwrap a smooth mesh");
    }
    if (options.bakeLight && !options.bakesFaces()) {
        return failUsage("<bake_light> needs flat faces and <colour> atlas");
    }
    if (options.kind == AssetKind::Textured && options.textured() && options.shadesVertices()) {
        return failUsage(
            "this format cannot shade a texture by vertex; with <occlusion>, choose vertex colours");
    }
    // The export takes another way if the usual texels do not fit, and the last of those is one texel.
    AssetOptions sparest = options;
    sparest.texels = options.bakesFaces() && !options.texelsGiven && !options.occlusion ? 1 : options.texels;
    if (!sparest.fitsPage()) {
        return failUsage("a texture of {} texels is too small for that padding and those texels",
                         options.pageEdge);
    }
    return {};
}

} // namespace

bool AssetOptions::fitsPage() const {
    return !textured() || longestChart() >= (bakesFaces() ? chunkEdge : 1);
}

std::vector<Parameter> assetParameters(AssetKind kind, const Values& given, SceneFormat format) {
    const Table table = tableOf(kind);
    const Values defaults = defaultsFor(kind, format, table.bind(given).value_or(AssetOptions()));
    std::vector<Parameter> parameters = table.parameters();
    for (Parameter& parameter : parameters) {
        if (const auto found = defaults.find(parameter.name); found != defaults.end()) {
            parameter.defaultValue = found->second;
        }
    }
    return parameters;
}

Result<AssetOptions> assetOptions(AssetKind kind, const Values& given, SceneFormat format) {
    const Table table = tableOf(kind);
    TUFF_TRY(asked, table.bind(given));
    Values values = given;
    values.merge(defaultsFor(kind, format, asked));
    TUFF_TRY(options, table.bind(values));
    options.kind = kind;
    options.format = format;
    options.texelsGiven = given.contains("texels");
    options.enlargeAtlas = (kind == AssetKind::Textured || format == SceneFormat::Fbx) &&
                           options.colour == Colouring::Atlas && !options.texelsGiven;
    // A swatch always fills a block.
    options.texels = options.bakesFaces() ? options.texels : compressionBlockEdge;
    // Traced light has its own occlusion.
    options.occlusion = options.occlusion && !options.bakeLight;
    options.flatFaces = !options.bakeLight && (!options.occlusion || options.shadesVertices());
    options.pageEdge = static_cast<int>(std::bit_floor(static_cast<unsigned>(options.pageEdge)));
    options.animation = options.animation && kind == AssetKind::Scene;
    if (kind >= AssetKind::Coloured) {
        options.colour = kind == AssetKind::Bare ? Colouring::None : Colouring::Vertex;
        options.merge = !options.splitLayers;
    }
    TUFF_CHECK(checkTogether(options));
    return options;
}

} // namespace tuff
