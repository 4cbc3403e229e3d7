#include "tuff/core/text.hpp"
#include "tuff/document/layer_tree.hpp"
#include "tuff/edit/shape.hpp"
#include "tuff/edit/stroke.hpp"
#include "tuff/operations/builtin/builtin.hpp"

namespace tuff {
namespace {

constexpr std::size_t mostDabs = 1'000'000;
const std::vector<std::string> modeNames{"add", "erase", "paint"};

struct StyleParameters {
    PaintMode mode = PaintMode::Add;
    std::optional<int> material;
    std::optional<Rgb> colour;
    bool mirrorX = false;
    bool mirrorY = false;
    bool mirrorZ = false;
    Int3 mirrorPlanes{0};

    StrokeStyle style(const Palette& palette) const {
        const auto id = static_cast<MaterialId>(material.value_or(palette.defaultMaterial));
        return {mode,
                Voxel(id, colour.value_or(palette.entries[id].colour)),
                {{mirrorX, mirrorY, mirrorZ}, mirrorPlanes}};
    }
    std::string label(std::string_view tool) const {
        return fmt::format("{}: {}", tool, modeNames[static_cast<int>(mode)]);
    }
};

template <class Struct>
ParameterTable<Struct>& withStyle(ParameterTable<Struct>& table) {
    return table
        .add(&Struct::mode, {.name = "mode",
                             .help = "Fill empty cells, remove voxels, or recolour voxels",
                             .choices = modeNames})
        .add(&Struct::material, {.name = "material",
                                 .help = "Palette entry; the document's default if left out",
                                 .minimum = 1,
                                 .maximum = 255})
        .add(&Struct::colour, {.name = "colour", .help = "Colour; the palette entry's if left out"})
        .add(&Struct::mirrorX, {.name = "mirror_x", .help = "Repeat in a mirror across X"})
        .add(&Struct::mirrorY, {.name = "mirror_y", .help = "Repeat in a mirror across Y"})
        .add(&Struct::mirrorZ, {.name = "mirror_z", .help = "Repeat in a mirror across Z"})
        .add(&Struct::mirrorPlanes,
             {.name = "mirror_planes", .help = "Where the mirrors stand, in half voxels"});
}

struct BrushParameters : StyleParameters {
    std::vector<Int3> points;
    ShapeKind shape = ShapeKind::Cube;
    int size = 1;
    bool connect = true;
};

/// A stroke so far. A later run with more points goes on from it.
struct BrushMemory {
    StrokeStyle style;
    Shape dab;
    Stroke stroke;
    std::vector<Int3> dabs;
};

Result<std::vector<Int3>> dabCentres(const BrushParameters& brush) {
    if (!brush.connect || brush.points.empty()) {
        return brush.points;
    }
    std::vector<Int3> dabs{brush.points.front()};
    for (const Int3 point : brush.points) {
        const Int3 steps = glm::abs(point - dabs.back());
        if (dabs.size() + steps.x + steps.y + steps.z > mostDabs) {
            return fail("the stroke is more than {} voxels long", groupDigits(mostDabs));
        }
        const std::vector<Int3> line = cellsAlong(dabs.back(), point);
        dabs.insert(dabs.end(), line.begin() + 1, line.end());
    }
    return dabs;
}

Status runBrush(OperationContext& context, const BrushParameters& brush) {
    TUFF_TRY(target, editTarget(context.document, context.layer));
    TUFF_TRY(dabs, dabCentres(brush));
    const StrokeStyle style = brush.style(*context.document.palette);
    const Shape dab = Shape::around(brush.shape, Int3(0), brush.size);

    auto* memory = std::any_cast<BrushMemory>(&context.memory);
    if (!memory || memory->style != style || memory->dab != dab ||
        std::ranges::mismatch(memory->dabs, dabs).in1 != memory->dabs.end()) {
        memory = &context.memory.emplace<BrushMemory>(
            BrushMemory{style, dab, Stroke(target.content, context.document.selection, style)});
    }

    Selection region;
    context.progress.start("Drawing", dabs.size() - memory->dabs.size());
    for (const Int3 centre : std::span(dabs).subspan(memory->dabs.size())) {
        TUFF_CHECK(context.progress.status());
        TUFF_TRY(grown, withShape(region, {dab.kind, dab.box.moved(centre)}, context.progress));
        region = grown;
        context.progress.advance();
    }
    TUFF_CHECK(memory->stroke.add(region, context.progress));
    memory->dabs = std::move(dabs);

    TUFF_TRY(volume, memory->stroke.result(context.progress));
    context.document.setVolume(target.owner, volume);
    context.label = brush.label("Brush");
    return {};
}

Status strokeRegion(OperationContext& context, const Selection& region, const StrokeStyle& style) {
    TUFF_TRY(target, editTarget(context.document, context.layer));
    Stroke stroke(target.content, context.document.selection, style);
    TUFF_CHECK(stroke.add(region, context.progress));
    TUFF_TRY(volume, stroke.result(context.progress));
    context.document.setVolume(target.owner, volume);
    return {};
}

struct BoxParameters : StyleParameters {
    Int3 start{0};
    Int3 end{0};
};

Status runBox(OperationContext& context, const BoxParameters& box) {
    context.label = box.label("Box");
    return strokeRegion(context, Selection(Box::spanning(box.start, box.end)),
                        box.style(*context.document.palette));
}

Status runClear(OperationContext& context, const NoParameters&) {
    return strokeRegion(context, Selection(Box::everything()), {.mode = PaintMode::Erase});
}

} // namespace

void addDrawingOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"brush", "Brush", "Drags a cube or a sphere through a list of cells."},
        withStyle(
            ParameterTable<BrushParameters>()
                .add(&BrushParameters::points,
                     {.name = "points", .help = "The cells that the brush's centre visits", .required = true})
                .add(&BrushParameters::shape,
                     {.name = "shape", .help = "The brush's shape", .choices = {"cube", "sphere"}})
                .add(&BrushParameters::size, {.name = "size",
                                              .help = "The brush's width",
                                              .minimum = 1,
                                              .maximum = 4096,
                                              .sliderMaximum = 64,
                                              .unit = "voxels"})
                .add(&BrushParameters::connect,
                     {.name = "connect", .help = "Join the points with straight lines"})),
        runBrush));
    registry.add(defineOperation(
        {"box", "Box", "Adds, erases or paints a box."},
        withStyle(
            ParameterTable<BoxParameters>()
                .add(&BoxParameters::start, {.name = "start", .help = "One corner cell", .required = true})
                .add(&BoxParameters::end,
                     {.name = "end", .help = "The opposite corner cell", .required = true})),
        runBox));
    registry.add(defineOperation({"clear", "Clear", "Erases a layer's voxels, or only the selected ones."},
                                 ParameterTable<NoParameters>(), runClear));
}

} // namespace tuff
