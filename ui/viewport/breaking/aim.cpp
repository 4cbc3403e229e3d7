#include "ui/viewport/breaking/aim.hpp"

namespace tuff {
namespace {

ParameterTable<TestOptions> makeTable() {
    const auto share = [](const char* name, const char* help, double most = 1) {
        return Parameter{.name = name, .help = help, .minimum = 0, .maximum = most};
    };
    ParameterTable<TestOptions> table;
    table
        .add(&TestOptions::granularity,
             {.name = "granularity",
              .help = "The same cuts, stopped once there are this many pieces. Apply takes the step on show",
              .minimum = 1})
        .add(&TestOptions::bonds, {.name = "bonds", .help = "Draw a line for each bond"})
        .add(&TestOptions::hit,
             {.name = "hit",
              .help = "Choose a kind, and then click or drag on the model. The document stays as it is",
              .choices = {"none", "radial", "capsule", "shear", "spread", "swept_triangle", "bore"}})
        .add(&TestOptions::explode, share("explode", "How far apart the pieces are shown", 2))
        .add(&TestOptions::reach, share("reach", "The outer radius, as a share of the model's size"))
        .add(&TestOptions::threshold, share("threshold", "A bond breaks if it is hit harder than this"));
    return withBoreShape(table)
        .add(&TestOptions::shatter,
             {.name = "shatter", .help = "The pieces of the plug", .minimum = 1, .maximum = 12})
        .add(&TestOptions::spray, share("spray", "How fast droplets fly. There are none at 0"))
        .add(&TestOptions::droplets, {.name = "droplets", .help = "Paint, sap, dust or blood"})
        .add(&TestOptions::shake, {.name = "shake", .help = "Freeze and shake the picture at each hit"});
}

std::optional<Real3> firstOn(const Trial& trial, const Ray& ray) {
    const std::optional<RayHit> hit = castRay(trial.standing, {ray.origin / trial.edge(), ray.direction});
    return hit ? std::optional(ray.at(hit->distance * trial.edge())) : std::nullopt;
}

/// Where the pointer first is over the model, on its way between two points.
std::optional<Real3> firstAlong(const Trial& trial, const Aim& aim, Real2 start, Real2 end) {
    constexpr int steps = 200;
    std::optional<Real3> point;
    for (int step = 0; step <= steps && !point; ++step) {
        point = aim.pointOn(trial, glm::mix(start, end, static_cast<double>(step) / steps));
    }
    return point;
}

} // namespace

const ParameterTable<TestOptions>& TestOptions::table() {
    static const ParameterTable<TestOptions> made = makeTable();
    return made;
}

bool TestOptions::uses(std::string_view parameter) const {
    if (parameter == "granularity" || parameter == "bonds" || parameter == "hit") {
        return true;
    }
    if (parameter == "explode" || hit == HitKind::None) {
        return parameter == "explode" && hit == HitKind::None;
    }
    if (parameter == "reach" || parameter == "threshold") {
        return hit <= HitKind::Spread;
    }
    return parameter == "spray" || parameter == "droplets" || parameter == "shake" || hit == HitKind::Bore;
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

Ray Aim::rayAt(const Trial& trial, Real2 point) const {
    return view.rayAt(point, trial.size());
}

std::optional<Real3> Aim::pointOn(const Trial& trial, Real2 point) const {
    return firstOn(trial, rayAt(trial, point));
}

Real3 Aim::exitOf(const Trial& trial, Real3 entry) const {
    const Real3 along = rayAt(trial, from).direction;
    const Real3 exit = firstOn(trial, {entry + along * (2 * trial.size()), -along}).value_or(entry);
    return entry + along * std::max(glm::dot(exit - entry, along), trial.edge());
}

std::optional<Hit> Aim::hitOn(const Trial& trial, const TestOptions& options) const {
    if (options.hit == HitKind::SweptTriangle) {
        // The blade is so long that its tip and its root lie well outside the model.
        const double length = 100 * (trial.size() + glm::distance(view.eye(), trial.extent().low));
        const Ray first = rayAt(trial, from);
        const Ray last = rayAt(trial, to);
        const Real3 root = view.orthographic ? (first.at(-length) + last.at(-length)) / 2.0 : view.eye();
        const double widening = view.orthographic ? 0.5 : 0;
        const Real3 apart = (last.origin - first.origin) * widening;
        return dragged() ? std::optional<Hit>(
                               SweptTriangleHit{{root, first.at(length) - apart, last.at(length) + apart}})
                         : std::nullopt;
    }
    const std::optional<Real3> point =
        options.hit == HitKind::Capsule ? firstAlong(trial, *this, from, to) : pointOn(trial, from);
    if (!point) {
        return std::nullopt;
    }
    const Falloff falloff{0.4 * options.reach * trial.size(), options.reach * trial.size()};
    const Real2 drag = (to - from) * view.scaleAt(*point);
    const Real3 end = dragged() ? *point + view.axes * Real3(drag.x, -drag.y, 0) : exitOf(trial, *point);
    switch (options.hit) {
    case HitKind::Capsule:
        return CapsuleHit{*point, dragged() ? pointOn(trial, to).value_or(end) : end, falloff};
    case HitKind::Shear:
        return ShearHit{*point, end - *point, falloff};
    case HitKind::Spread:
        return SpreadHit{*point, falloff};
    default:
        return RadialHit{*point, falloff};
    }
}

std::optional<Bore> Aim::boreThrough(const Trial& trial, const TestOptions& options) const {
    const std::optional<Real3> entry = pointOn(trial, from);
    if (!entry) {
        return std::nullopt;
    }
    return Bore{static_cast<const BoreShape&>(options),
                *entry / trial.edge(),
                exitOf(trial, *entry) / trial.edge(),
                trial.effects.size(),
                options.exitRadius(),
                options.shatter};
}

} // namespace tuff
