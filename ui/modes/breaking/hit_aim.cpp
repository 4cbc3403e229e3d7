#include "ui/modes/breaking/hit_aim.hpp"

#include "engine/parameters/forms.hpp"

namespace tuff {
namespace {

ParameterTable<TestOptions> makeTestTable() {
    const auto hitting = unlessChosen("hit", "none");
    const auto boring = whileChosen("hit", "bore");
    const auto hasFalloff = [=](const Values& values) {
        return hitting(values) && !boring(values) && !isChosen(values, "hit", "swept_triangle");
    };
    Parameter explode{
        .name = "explode", .help = "How far apart the pieces are shown", .minimum = 0, .maximum = 2};
    ParameterTable<TestOptions> table;
    table
        .add(&TestOptions::granularity,
             {.name = "granularity",
              .help = "The same cuts, stopped once there are this many pieces. Apply takes the step on show",
              .minimum = 1,
              .group = "Try it"})
        .add(&TestOptions::bonds, {.name = "bonds", .help = "Draw a line for each bond"})
        .add(&TestOptions::hit,
             {.name = "hit",
              .help = "Choose a kind, and then click or drag on the model. The document stays as it is",
              .choices = {"none", "radial", "capsule", "shear", "spread", "swept_triangle", "bore"}})
        .add(&TestOptions::explode, shownWhen(whileChosen("hit", "none"), std::move(explode)))
        .add(&TestOptions::reach,
             shownWhen(hasFalloff,
                       shareParameter("reach", "The outer radius, as a share of the model's size")))
        .add(&TestOptions::threshold,
             shownWhen(hasFalloff,
                       shareParameter("threshold", "A bond breaks if it is hit harder than this")));
    return withBoreShape(table)
        .add(&TestOptions::shatter,
             shownWhen(boring,
                       {.name = "shatter", .help = "The pieces of the plug", .minimum = 1, .maximum = 12}))
        .add(&TestOptions::spray,
             shownWhen(hitting, shareParameter("spray", "How fast droplets fly. There are none at 0")))
        .add(&TestOptions::droplets,
             shownWhen(hitting, {.name = "droplets", .help = "Paint, sap, dust or blood"}))
        .add(&TestOptions::shake,
             shownWhen(hitting, {.name = "shake", .help = "Freeze and shake the picture at each hit"}));
}

std::optional<Real3> firstOn(const HitSimulation& simulation, const Ray& ray) {
    const std::optional<RayHit> hit =
        castRay(simulation.standing, {ray.origin / simulation.edge(), ray.direction});
    return hit ? std::optional(ray.at(hit->distance * simulation.edge())) : std::nullopt;
}

/// Where the pointer first is over the model, on its way between two points.
std::optional<Real3> firstAlong(const HitSimulation& simulation, const HitAim& aim, Real2 start, Real2 end) {
    constexpr int steps = 200;
    std::optional<Real3> point;
    for (int step = 0; step <= steps && !point; ++step) {
        point = aim.pointOn(simulation, glm::mix(start, end, static_cast<double>(step) / steps));
    }
    return point;
}

} // namespace

const ParameterTable<TestOptions>& TestOptions::table() {
    static const ParameterTable<TestOptions> made = makeTestTable();
    return made;
}

std::vector<Parameter> TestOptions::parametersFor(int pieces) {
    std::vector<Parameter> all = table().parameters();
    // The granularity runs up to all the pieces.
    all.front().defaultValue = std::int64_t{pieces};
    all.front().maximum = std::max(pieces, 2);
    ParameterTable<BoreShape> bore;
    for (const Parameter& ofBore : withBoreShape(bore).parameters()) {
        std::ranges::find(all, ofBore.name, &Parameter::name)->showsWhen = whileChosen("hit", "bore");
    }
    return all;
}

const char* TestOptions::hint() const {
    return std::array{"Choose a hit to try the pieces",
                      "Click the model to hit it",
                      "Click to stab the model, or drag along it",
                      "Click the model to push it, or drag from it in a direction",
                      "Click the model to crack it",
                      "Drag across the model to slash it",
                      "Click the model to shoot through it"}[static_cast<int>(hit)];
}

Ray HitAim::rayAt(const HitSimulation& simulation, Real2 point) const {
    return view.rayAt(point, simulation.size());
}

std::optional<Real3> HitAim::pointOn(const HitSimulation& simulation, Real2 point) const {
    return firstOn(simulation, rayAt(simulation, point));
}

Real3 HitAim::exitOf(const HitSimulation& simulation, Real3 entry) const {
    const Real3 along = rayAt(simulation, from).direction;
    const Real3 exit = firstOn(simulation, {entry + along * (2 * simulation.size()), -along}).value_or(entry);
    return entry + along * std::max(glm::dot(exit - entry, along), simulation.edge());
}

std::optional<Hit> HitAim::hitOn(const HitSimulation& simulation, const TestOptions& options) const {
    if (options.hit == HitKind::SweptTriangle) {
        // The blade is so long that its tip and its root lie well outside the model.
        const double length = 100 * (simulation.size() + glm::distance(view.eye(), simulation.extent().low));
        const Ray first = rayAt(simulation, from);
        const Ray last = rayAt(simulation, to);
        const Real3 root = view.orthographic ? (first.at(-length) + last.at(-length)) / 2.0 : view.eye();
        const double widening = view.orthographic ? 0.5 : 0;
        const Real3 apart = (last.origin - first.origin) * widening;
        return dragged() ? std::optional<Hit>(
                               SweptTriangleHit{{root, first.at(length) - apart, last.at(length) + apart}})
                         : std::nullopt;
    }
    const std::optional<Real3> point =
        options.hit == HitKind::Capsule ? firstAlong(simulation, *this, from, to) : pointOn(simulation, from);
    if (!point) {
        return std::nullopt;
    }
    const Falloff falloff{0.4 * options.reach * simulation.size(), options.reach * simulation.size()};
    const Real2 drag = (to - from) * view.scaleAt(*point);
    const Real3 end = dragged() ? *point + view.axes * Real3(drag.x, -drag.y, 0) : exitOf(simulation, *point);
    switch (options.hit) {
    case HitKind::Capsule:
        return CapsuleHit{*point, dragged() ? pointOn(simulation, to).value_or(end) : end, falloff};
    case HitKind::Shear:
        return ShearHit{*point, end - *point, falloff};
    case HitKind::Spread:
        return SpreadHit{*point, falloff};
    default:
        return RadialHit{*point, falloff};
    }
}

std::optional<Bore> HitAim::boreThrough(const HitSimulation& simulation, const TestOptions& options) const {
    const std::optional<Real3> entry = pointOn(simulation, from);
    if (!entry) {
        return std::nullopt;
    }
    return Bore{static_cast<const BoreShape&>(options),
                *entry / simulation.edge(),
                exitOf(simulation, *entry) / simulation.edge(),
                simulation.effects.size(),
                options.exitRadius(),
                options.shatter};
}

} // namespace tuff
