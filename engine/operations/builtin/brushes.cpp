#include "engine/core/text.hpp"
#include "engine/edit/sculpt.hpp"
#include "engine/operations/added_operations.hpp"
#include "engine/operations/builtin/style.hpp"
#include "engine/parameters/arguments.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/volume/volume_writer.hpp"

namespace tuff {
namespace {

constexpr std::size_t mostDabs = 1'000'000;

enum class PressureUse { Size, Strength, Off };

struct PathParameters {
    std::vector<Int3> points;
    bool connect = true;
    std::optional<std::vector<double>> pressures;
    PressureUse pressure = PressureUse::Size;

    Result<std::vector<Dab>> dabs(ShapeKind shape, int size, double strength) const {
        if (pressures && pressures->size() != points.size()) {
            return failUsage("<pressures> needs one number for each point");
        }
        std::vector<Dab> all;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Int3 from = connect && i > 0 ? points[i - 1] : points[i];
            const Int3 steps = glm::abs(points[i] - from);
            if (all.size() + steps.x + steps.y + steps.z > mostDabs) {
                return fail("the stroke is more than {} voxels long", groupDigits(mostDabs));
            }
            const auto scale = [&](PressureUse use) {
                return pressures && pressure == use ? (*pressures)[i] : 1.0;
            };
            const int width = std::max(1, static_cast<int>(std::lround(size * scale(PressureUse::Size))));
            for (const Int3 centre : cellsAlong(from, points[i])) {
                all.push_back({Shape::around(shape, centre, width), strength * scale(PressureUse::Strength)});
            }
        }
        return all;
    }
};

template <class Struct>
ParameterTable<Struct>& withPath(ParameterTable<Struct>& table) {
    return table.add(&Struct::points, required("points", "The cells that the brush's centre visits"))
        .add(&Struct::connect, {.name = "connect", .help = "Join the points with straight lines"})
        .add(&Struct::pressures, shareParameter("pressures", "A pen's pressure at each point, from 0 to 1"))
        .add(&Struct::pressure, {.name = "pressure",
                                 .help = "What a pen's pressure sets",
                                 .choices = {"size", "strength", "off"}});
}

/// Gives dabs to a Stroke or a Sculpt, as the weights that `weigh` makes of them. A later run with the same
/// `tip` arguments and more dabs goes on from this one.
template <class Engine, class Style, class Weigh>
Status runDabs(OperationContext& context, const Style& style, std::vector<Dab> dabs, const Values& tip,
               Weigh weigh) {
    struct Memory {
        Style style;
        Values tip;
        Engine engine;
        std::vector<Dab> dabs;
    };
    TUFF_TRY(target, context.target());
    auto* memory = std::any_cast<Memory>(&context.memory);
    if (!memory || memory->style != style || memory->tip != tip ||
        std::ranges::mismatch(memory->dabs, dabs).in1 != memory->dabs.end()) {
        memory = &context.memory.emplace<Memory>(
            Memory{style, tip, Engine(target.content, context.document.selection, style)});
    }
    TUFF_TRY(weights, weigh(std::span<const Dab>(dabs).subspan(memory->dabs.size())));
    TUFF_CHECK(memory->engine.addWeights(weights, context.progress));
    memory->dabs = std::move(dabs);
    TUFF_TRY(volume, memory->engine.result(context.progress));
    context.document.setVolume(target.owner, volume);
    for (const Dab& dab : memory->dabs) {
        context.extent = context.extent.joined(dab.shape.box);
    }
    return {};
}

template <class Engine, class Style>
Status runDabs(OperationContext& context, const Style& style, std::vector<Dab> dabs, double softness) {
    return runDabs<Engine>(
        context, style, std::move(dabs), {{"softness", softness}},
        [&](std::span<const Dab> fresh) { return weighDabs(fresh, softness, context.progress); });
}

struct TipParameters : StyleParameters {
    ShapeKind shape = ShapeKind::Cube;
    int size = 1;
    double softness = 0;
};

template <class Struct>
ParameterTable<Struct>& withTip(ParameterTable<Struct>& table) {
    return withStyle(
        table
            .add(&Struct::shape,
                 {.name = "shape", .help = "The brush's shape", .choices = {"cube", "sphere"}})
            .add(&Struct::size, voxelCount("size", "The brush's width", 4096, 64))
            .add(&Struct::softness,
                 shownWhen(modeRecolours,
                           shareParameter("softness", "How much of the brush fades out when it recolours"))));
}

Status drawPath(OperationContext& context, const TipParameters& tip, const PathParameters& path) {
    TUFF_TRY(style, tip.style(context, tip.mode));
    TUFF_TRY(dabs, path.dabs(tip.shape, tip.size, 1));
    labelWithMode(context, tip.mode);
    return runDabs<Stroke>(context, style, std::move(dabs), style.recolours() ? tip.softness : 0);
}

struct BrushParameters : TipParameters, PathParameters {};

struct LineParameters : TipParameters {
    Int3 start{0};
    Int3 end{0};
};

/// One cell for each step along the longest axis, as pixel artists draw a line.
Status runLine(OperationContext& context, const LineParameters& line) {
    const Real3 span = line.end - line.start;
    const auto steps = static_cast<std::size_t>(std::abs(span[mainAxis(span)]));
    PathParameters path{.points = {line.start}, .connect = false};
    for (std::size_t i = 1; i <= std::min(steps, mostDabs + 1); ++i) {
        path.points.push_back(line.start +
                              Int3(glm::round(span * static_cast<double>(i) / static_cast<double>(steps))));
    }
    return drawPath(context, line, path);
}

struct SculptParameters : MirrorParameters, PathParameters {
    int radius = 4;
    double strength = 0.5;
    Int3 normal{0, 1, 0};
};

Status runSculpt(OperationContext& context, const SculptParameters& sculpt, SculptKind kind) {
    TUFF_CHECK(checkNormal(sculpt.normal));
    // The cost of a cell grows with the cube of its reach, except along a line.
    const int deepest =
        std::array{std::min(3, (sculpt.radius + 1) / 2), std::min(6, (sculpt.radius + 1) / 2),
                   std::min(6, (sculpt.radius + 1) / 2), 2 * sculpt.radius}[static_cast<int>(kind)];
    const int depth = std::max(1, static_cast<int>(std::ceil(deepest * sculpt.strength)));
    TUFF_TRY(dabs, sculpt.dabs(ShapeKind::Sphere, 2 * sculpt.radius + 1, sculpt.strength > 0 ? 1 : 0));
    const SculptStyle style{kind, depth, sculpt.symmetry(context),
                            sculpt.points.empty() ? Int3(0) : sculpt.points.front(), sculpt.normal};
    return runDabs<Sculpt>(context, style, std::move(dabs),
                           kind == SculptKind::Inflate || kind == SculptKind::Erode ? 0.7 : 0.3);
}

void addSculpt(OperationRegistry& registry, SculptKind kind, Operation operation) {
    ParameterTable<SculptParameters> table;
    withPath(table)
        .add(&SculptParameters::radius, voxelCount("radius", "The brush's radius", 128, 32))
        .add(&SculptParameters::strength, shareParameter("strength", "How deep one stroke goes"));
    if (kind == SculptKind::Flatten) {
        table.add(&SculptParameters::normal,
                  {.name = "normal", .help = "The side of the first point whose plane is flattened to"});
    }
    registry.add(defineOperation(std::move(operation), withMirrors(table),
                                 [kind](OperationContext& context, const SculptParameters& sculpt) {
                                     return runSculpt(context, sculpt, kind);
                                 }));
}

struct ShapedParameters : StyleParameters, PathParameters {
    int size = 1;
};

Result<Volume> weighShapedDabs(std::span<const Dab> dabs, const MakeTip& makeTip, const Values& arguments,
                               Progress& progress) {
    std::map<int, std::vector<Int3>> tips;
    VolumeWriter weights;
    for (const Dab& dab : dabs) {
        TUFF_CHECK(progress.status());
        const int size = dab.shape.box.size().x;
        if (!tips.contains(size)) {
            TUFF_TRY(cells, makeTip(size, arguments, progress));
            tips[size] = std::move(cells);
        }
        const Voxel weight(static_cast<MaterialId>(std::clamp(std::lround(dab.strength * 255), 1L, 255L)),
                           {});
        for (const Int3 offset : tips[size]) {
            if (const Int3 cell = dab.shape.box.min + offset;
                Box::everything().contains(cell) &&
                (dab.strength == 1 || weights.at(cell).bits() < weight.bits())) {
                weights.setSparingly(cell, weight);
            }
        }
    }
    return weights.commit();
}

} // namespace

Operation shapedBrush(Operation operation, int usualSize, MakeTip makeTip) {
    ParameterTable<ShapedParameters> table;
    withStyle(withPath(table).add(&ShapedParameters::size,
                                  voxelCount("size", "The brush's width", widestShapedBrush, 64)));
    const std::vector<Parameter> own = operation.parameters;
    operation.parameters.insert(operation.parameters.end(), table.parameters().begin(),
                                table.parameters().end());
    std::ranges::find(operation.parameters, "size", &Parameter::name)->defaultValue = std::int64_t{usualSize};
    operation.run = [=, all = operation.parameters,
                     makeTip = std::move(makeTip)](OperationContext& context, const Values& given) -> Status {
        TUFF_CHECK(checkArguments(all, given));
        const Values arguments = withDefaults(all, given);
        TUFF_TRY(brush, table.bind(valuesFor(table.parameters(), arguments)));
        TUFF_TRY(dabs, brush.dabs(ShapeKind::Cube, brush.size, 1));
        labelWithMode(context, brush.mode);
        const Values tip = valuesFor(own, arguments);
        TUFF_TRY(style, brush.style(context, brush.mode));
        return runDabs<Stroke>(context, style, std::move(dabs), tip, [&](std::span<const Dab> fresh) {
            return weighShapedDabs(fresh, makeTip, tip, context.progress);
        });
    };
    return operation;
}

std::vector<Parameter> tipParametersOf(const Operation& brush) {
    const std::ptrdiff_t common = std::ssize(shapedBrush({}, 1, {}).parameters);
    return {brush.parameters.begin(), brush.parameters.end() - common};
}

void addBrushOperations(OperationRegistry& registry) {
    ParameterTable<BrushParameters> brush;
    registry.add(defineOperation({"brush", "Brush", "Drags a cube or a sphere through a list of cells."},
                                 withTip(withPath(brush)),
                                 [](OperationContext& context, const BrushParameters& given) {
                                     return drawPath(context, given, given);
                                 }));
    registry.add(defineOperation({"line", "Line", "Draws a straight line."},
                                 withTip(ParameterTable<LineParameters>()
                                             .add(&LineParameters::start, required("start", "The first cell"))
                                             .add(&LineParameters::end, required("end", "The last cell"))),
                                 runLine));
    addSculpt(registry, SculptKind::Smooth,
              {"smooth", "Smooth", "Wears down bumps and fills dents along a stroke."});
    addSculpt(registry, SculptKind::Inflate, {"inflate", "Inflate", "Swells the surface along a stroke."});
    addSculpt(registry, SculptKind::Erode, {"erode", "Erode", "Wears the surface away along a stroke."});
    addSculpt(registry, SculptKind::Flatten,
              {"flatten", "Flatten", "Levels the surface along a stroke to the plane where it starts."});
}

} // namespace tuff
