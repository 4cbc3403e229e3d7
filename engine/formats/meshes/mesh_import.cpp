#include "engine/formats/meshes/mesh_import.hpp"

#include "engine/formats/z_up.hpp"
#include "engine/voxelize/voxelize.hpp"

namespace tuff {
namespace {

struct MeshReadOptions : VoxelizeOptions {
    UpAxis sourceUp = UpAxis::Y;
    ColourSpace materialColours = ColourSpace::Srgb;
};

using ReadMesh = std::function<Result<TriangleMesh>(const ReadContext&, ColourSpace)>;

/// A source keeps this, so that other options cost only the voxelizing.
struct ParsedMesh {
    ColourSpace space{};
    Shared<TriangleMesh> mesh;
    Warnings warnings;
};

Result<ParsedMesh> parseOnce(const ReadContext& context, const ReadMesh& read, ColourSpace space) {
    if (const auto* kept = std::any_cast<ParsedMesh>(&context.source.cache()); kept && kept->space == space) {
        return *kept;
    }
    Warnings warnings;
    TUFF_TRY(mesh, read({context.source, context.progress, warnings, context.arguments}, space));
    TUFF_CHECK(context.progress.status());
    return context.source.cache().emplace<ParsedMesh>(ParsedMesh{space, Shared(std::move(mesh)), warnings});
}

ParameterTable<MeshReadOptions> meshReadTable() {
    using Options = MeshReadOptions;
    return ParameterTable<Options>()
        .add(&Options::resolution, {.name = "resolution",
                                    .help = "Voxels along the mesh's longest side",
                                    .minimum = 1,
                                    .maximum = highestResolution,
                                    .sliderMaximum = 512,
                                    .unit = "voxels",
                                    .excludes = {"voxel_size"}})
        .add(&Options::voxelSize, {.name = "voxel_size",
                                   .help = "The edge of a voxel, in place of a resolution",
                                   .minimum = smallestVoxelSize.metres(),
                                   .maximum = largestVoxelSize.metres(),
                                   .sliderMinimum = 0.01,
                                   .sliderMaximum = 1,
                                   .unit = "m",
                                   .excludes = {"resolution"}})
        .add(&Options::fill, {.name = "fill",
                              .help = "All that the mesh encloses, or a shell one voxel thick",
                              .choices = {"solid", "surface"}})
        .add(&Options::sourceUp, {.name = "source_up",
                                  .help = "The file's axis that points up, which for STL is z",
                                  .choices = {"y", "z"}})
        .add(&Options::sampling,
             {.name = "sampling",
              .help = "The average colour over a voxel, or that at its centre, which mixes no new colours",
              .choices = {"average", "centre"}})
        .add(&Options::objects, {.name = "objects",
                                 .help = "A layer for each named object, or one for all",
                                 .choices = {"separate", "merged"}});
}

Format withVoxelizer(Format format, UpAxis usualUp, const ParameterTable<MeshReadOptions>& table,
                     ReadMesh read) {
    format.readParameters = table.parameters();
    std::ranges::find(format.readParameters, "source_up", &Parameter::name)->defaultValue =
        std::string(usualUp == UpAxis::Z ? "z" : "y");
    format.read = [table, usualUp, read = std::move(read)](const ReadContext& context) -> Result<Document> {
        TUFF_TRY(options, table.bind(context.arguments));
        if (options.voxelSize && context.arguments.contains("resolution")) {
            context.warnings.push_back(
                fmt::format("ignored the resolution of {}, as a voxel size of {} m is given too",
                            options.resolution, *options.voxelSize));
        }
        options.prefersLattice = !context.arguments.contains("resolution");
        const UpAxis up = context.arguments.contains("source_up") ? options.sourceUp : usualUp;
        options.axes = up == UpAxis::Z ? fromZUp.axes : AxisMap();
        TUFF_TRY(parsed, parseOnce(context, read, options.materialColours));
        std::ranges::copy(parsed.warnings, std::back_inserter(context.warnings));
        return voxelize(*parsed.mesh, options, cleanText(utf8Of(context.source.path().stem())),
                        context.warnings, context.progress);
    };
    return format;
}

} // namespace

Format withMeshReader(Format format, UpAxis usualUp, Result<TriangleMesh> (*read)(const ReadContext&)) {
    return withVoxelizer(std::move(format), usualUp, meshReadTable(),
                         [read](const ReadContext& context, ColourSpace) { return read(context); });
}

Format withMeshReader(Format format, UpAxis usualUp,
                      Result<TriangleMesh> (*read)(const ReadContext&, ColourSpace)) {
    return withVoxelizer(std::move(format), usualUp,
                         meshReadTable().add(&MeshReadOptions::materialColours,
                                             {.name = "material_colours",
                                              .help = "How the MTL file's plain colours are meant. Blender "
                                                      "writes linear ones, which look too dark as sRGB",
                                              .choices = {"srgb", "linear"},
                                              .label = "MTL colours",
                                              .choiceLabels = {{"srgb", "sRGB"}}}),
                         read);
}

} // namespace tuff
