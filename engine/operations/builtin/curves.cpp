#include "engine/edit/curve.hpp"
#include "engine/edit/sweep.hpp"
#include "engine/operations/builtin/style.hpp"

namespace tuff {
namespace {

constexpr int widestCurve = 256;
constexpr std::size_t mostCurvePoints = 10'000;

struct CurveParameters : StyleParameters {
    std::vector<Int3> points;
    SweepProfile profile = SweepProfile::Round;
    int size = 4;
    int endSize = 0;
    bool hollow = false;
    int thickness = 1;
    bool smooth = true;
    bool closed = false;
};

Status runCurve(OperationContext& context, const CurveParameters& given) {
    if (given.points.empty() || given.points.size() > mostCurvePoints) {
        return failUsage("<points> takes from 1 to {} cells", mostCurvePoints);
    }
    const SweepStyle sweep{.profile = given.profile,
                           .startSize = given.size,
                           .endSize = given.endSize == 0 ? given.size : given.endSize,
                           .hollow = given.hollow,
                           .thickness = given.thickness,
                           .up = context.toWorld().inverse()(unitStep(1))};
    const std::vector<Real3> line =
        curveThrough(given.points, given.smooth, given.closed,
                     given.profile == SweepProfile::Flat ? std::optional(mainAxis(sweep.up)) : std::nullopt);
    TUFF_TRY(region, sweptAlong(line, sweep, context.progress));
    labelWithMode(context, given.mode);
    TUFF_TRY(style, given.style(context, given.mode));
    return strokeOnce(context, region.cells(), style);
}

bool curveHasThickness(const Values& values) {
    return isOn(values, "hollow") || isChosen(values, "profile", "flat");
}

} // namespace

void addCurveOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"curve", "Curve", "Draws a tube or a flat road along a curve through a list of cells."},
        withStyle(
            ParameterTable<CurveParameters>()
                .add(&CurveParameters::points, required("points", "The cells that the curve runs through"))
                .add(&CurveParameters::profile, {.name = "profile",
                                                 .help = "Its cross-section. A flat one is a level strip",
                                                 .choices = {"round", "square", "flat"}})
                .add(&CurveParameters::size, voxelCount("size", "Its width", widestCurve, 32))
                .add(&CurveParameters::endSize,
                     {.name = "end_size",
                      .help = "Its width at the last point, for a branch that tapers; 0 keeps the width",
                      .minimum = 0,
                      .maximum = widestCurve,
                      .sliderMaximum = 32,
                      .unit = "voxels",
                      .zeroMeans = "Same"})
                .add(&CurveParameters::hollow, {.name = "hollow",
                                                .help = "A pipe with open ends",
                                                .showsWhen = unlessChosen("profile", "flat")})
                .add(&CurveParameters::thickness,
                     shownWhen(curveHasThickness,
                               voxelCount("thickness", "Of a pipe's wall, or of a flat strip", 64, 8)))
                .add(&CurveParameters::smooth,
                     {.name = "smooth",
                      .help = "Curve through the points; otherwise go straight between them"})
                .add(&CurveParameters::closed,
                     {.name = "closed", .help = "Join the last point to the first"})),
        runCurve));
}

} // namespace tuff
