#include "engine/edit/lasso.hpp"
#include "engine/edit/regions.hpp"
#include "engine/operations/builtin/operand.hpp"
#include "engine/volume/islands.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace tuff {
namespace {

enum class Combine { Replace, Add, Subtract, Intersect };

struct CombineParameters {
    Combine combine = Combine::Replace;
};

/// `find` gives cells from (context, the voxels on show, parameters).
template <class Struct, class Find>
Operation selecting(Operation operation, const ParameterTable<Struct>& table, Find find) {
    return defineOperation(std::move(operation), table,
                           [find](OperationContext& context, const Struct& given) -> Status {
                               TUFF_TRY(shown, shownVoxels(context));
                               TUFF_TRY(found, Result<Selection>(find(context, shown, given)));
                               Selection& selection = context.document.selection;
                               // Even an empty result replaces the selection of another layer.
                               context.document.selectionLayer = context.layer;
                               context.extent = found.cells().bounds();
                               Combine combine = Combine::Replace;
                               if constexpr (std::is_base_of_v<CombineParameters, Struct>) {
                                   combine = given.combine;
                               }
                               switch (combine) {
                               case Combine::Replace:
                                   selection = found;
                                   break;
                               case Combine::Add:
                                   selection = selection.united(found);
                                   break;
                               case Combine::Subtract:
                                   selection = selection.without(found);
                                   break;
                               case Combine::Intersect:
                                   selection = selection.intersected(found);
                               }
                               return {};
                           });
}

template <class Struct>
ParameterTable<Struct>& withCombine(ParameterTable<Struct>& table) {
    return table.add(&Struct::combine, {.name = "combine",
                                        .help = "What to do with the present selection",
                                        .choices = {"replace", "add", "subtract", "intersect"}});
}

struct BoxParameters : CombineParameters {
    Int3 start{0};
    Int3 end{0};
};

Selection findBox(OperationContext& context, const Volume&, const BoxParameters& box) {
    return Selection(Box::spanning(box.start, box.end).clipped(context.clip));
}

struct LassoParameters : CombineParameters {
    std::vector<double> outline;
    std::vector<double> projection;
    bool through = true;
};

Result<Selection> findInLasso(OperationContext& context, const Volume& volume, const LassoParameters& given) {
    if (given.projection.size() != 16 || given.outline.size() % 2 != 0) {
        return failUsage("<projection> needs 16 numbers, and <outline> two for each corner");
    }
    Lasso outline{glm::make_mat4(given.projection.data())};
    for (std::size_t i = 0; i < given.outline.size(); i += 2) {
        outline.corners.emplace_back(given.outline[i], given.outline[i + 1]);
    }
    return cellsInLasso(volume, outline, given.through, context.progress,
                        context.document.palette->transparentMaterials());
}

struct CellParameters : CombineParameters {
    Int3 cell{0};
    double tolerance = 0;
    bool connected = false;
};

Result<Selection> findConnected(OperationContext& context, const Volume& volume,
                                const CellParameters& given) {
    TUFF_TRY(solid, occupancyOf(volume, context.progress));
    return connectedTo(solid, given.cell, context.progress, Connectivity::Corners);
}

Result<Selection> findColour(OperationContext& context, const Volume& volume, const CellParameters& given) {
    const Voxel voxel = volume.at(given.cell);
    TUFF_TRY(alike, cellsOfColour(voxel.solid() ? volume : Volume(), voxel.colour(), given.tolerance,
                                  context.progress));
    return given.connected ? connectedTo(alike, given.cell, context.progress) : alike;
}

Result<Selection> findAll(OperationContext& context, const Volume& volume, const NoParameters&) {
    return occupancyOf(volume, context.progress);
}

Result<Selection> findOthers(OperationContext& context, const Volume& volume, const NoParameters&) {
    TUFF_TRY(solid, occupancyOf(volume, context.progress));
    return solid.without(context.document.selection);
}

struct StepParameters {
    int steps = 1;
    bool intoAir = false;
};

Result<Selection> findGrown(OperationContext& context, const Volume& volume, const StepParameters& given) {
    TUFF_TRY(open, given.intoAir ? Selection(context.clip) : occupancyOf(volume, context.progress));
    Selection cells = context.document.selection;
    for (int step = 0; step < given.steps; ++step) {
        TUFF_TRY(wider, dilated(cells, 1, context.progress));
        cells = cells.united(wider.intersected(open));
    }
    return cells;
}

Result<Selection> findShrunk(OperationContext& context, const Volume& volume, const StepParameters& given) {
    const Selection& cells = context.document.selection;
    TUFF_TRY(solid, occupancyOf(volume, context.progress));
    TUFF_TRY(wider, dilated(cells, 1, context.progress));
    Selection others = wider.intersected(solid).without(cells);
    if (others.empty() || !cells.without(solid).empty()) {
        return eroded(cells, given.steps, context.progress);
    }
    for (int step = 0; step < given.steps; ++step) {
        TUFF_TRY(reach, dilated(others, 1, context.progress));
        others = others.united(reach.intersected(cells));
    }
    return cells.without(others);
}

} // namespace

void addSelectionOperations(OperationRegistry& registry) {
    const auto anyNumbers = [](const char* name, const char* help) {
        return Parameter{.name = name, .help = help, .minimum = -1e30, .maximum = 1e30, .required = true};
    };
    registry.add(
        selecting({"select-box", "Select box", "Selects the cells of a box, empty ones too."},
                  withCombine(ParameterTable<BoxParameters>()
                                  .add(&BoxParameters::start, required("start", "One corner cell"))
                                  .add(&BoxParameters::end, required("end", "The opposite corner cell"))),
                  findBox));
    registry.add(selecting(
        {"select-outline", "Select outline", "Selects the voxels that show inside an outline on a picture."},
        withCombine(
            ParameterTable<LassoParameters>()
                .add(&LassoParameters::outline, anyNumbers("outline", "X and Y of each corner"))
                .add(&LassoParameters::projection,
                     anyNumbers("projection",
                                "The 4 by 4 matrix from the layer's grid to the picture, column by column"))
                .add(&LassoParameters::through,
                     {.name = "through", .help = "Also select voxels that are behind others"})),
        findInLasso));
    registry.add(
        selecting({"select-connected", "Select connected", "Selects the voxels that are joined to one."},
                  withCombine(ParameterTable<CellParameters>().add(&CellParameters::cell,
                                                                   required("cell", "Where it starts"))),
                  findConnected));
    registry.add(selecting(
        {"select-colour", "Select by colour", "Selects the voxels that have the colour of one."},
        withCombine(ParameterTable<CellParameters>()
                        .add(&CellParameters::cell, required("cell", "The voxel whose colour is wanted"))
                        .add(&CellParameters::tolerance,
                             shareParameter("tolerance", "How different a colour may look and still match"))
                        .add(&CellParameters::connected,
                             {.name = "connected", .help = "Only voxels that are joined to the first"})),
        findColour));
    registry.add(selecting({"select-all", "Select all", "Selects all voxels of a layer."},
                           ParameterTable<NoParameters>(), findAll));
    registry.add(defineOperation(
        {"select-none", "Select none", "Drops the selection, so that it masks nothing.", Target::Document},
        ParameterTable<NoParameters>(), [](OperationContext& context, const NoParameters&) {
            context.document.selection = {};
            return Status();
        }));
    registry.add(
        selecting({"invert-selection", "Invert selection", "Selects the voxels that are not selected."},
                  ParameterTable<NoParameters>(), findOthers));
    const Parameter steps = voxelCount("steps", "How far", 256, 16);
    registry.add(
        selecting({"grow-selection", "Grow selection", "Adds the voxels that touch the selection."},
                  ParameterTable<StepParameters>()
                      .add(&StepParameters::steps, steps)
                      .add(&StepParameters::intoAir, {.name = "into_air", .help = "Add empty cells too"}),
                  findGrown));
    registry.add(selecting({"shrink-selection", "Shrink selection",
                            "Drops the voxels that touch unselected ones. A whole part, or a selection with "
                            "empty cells, loses its outside."},
                           ParameterTable<StepParameters>().add(&StepParameters::steps, steps), findShrunk));
}

} // namespace tuff
