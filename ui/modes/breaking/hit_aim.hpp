#pragma once

#include "ui/modes/breaking/hit_simulation.hpp"
#include "ui/render/view.hpp"

namespace tuff {

enum class HitKind { None, Radial, Capsule, Shear, Spread, SweptTriangle, Bore };

/// What the Break panel shows and tests. None of it goes into the pieces.
struct TestOptions : BoreShape {
    double explode = 0.5;
    std::optional<int> granularity;
    bool bonds = false;
    HitKind hit = HitKind::None;
    double reach = 0.35;
    double threshold = 0.3;
    int shatter = 4;
    double spray = 0.5;
    Rgb droplets{0xB3, 0x1B, 0x1B};
    bool shake = true;

    static const ParameterTable<TestOptions>& table();
    /// The parameters as the panel shows them for that many pieces.
    static std::vector<Parameter> parametersFor(int pieces);
    /// How to give such a hit with the mouse.
    const char* hint() const;
};

/// A click or a drag in a view, which aims a test hit.
struct HitAim {
    View view;
    Real2 from{0};
    Real2 to{0};

    bool dragged() const { return glm::distance(from, to) > 6; }
    /// Where the ray through a point meets what still stands.
    std::optional<Real3> pointOn(const HitSimulation& simulation, Real2 point) const;
    /// The hit or the bore that the aim gives. Nothing for a miss.
    std::optional<Hit> hitOn(const HitSimulation& simulation, const TestOptions& options) const;
    std::optional<Bore> boreThrough(const HitSimulation& simulation, const TestOptions& options) const;

private:
    Ray rayAt(const HitSimulation& simulation, Real2 point) const;
    /// Where a ray through the model leaves it for the last time.
    Real3 exitOf(const HitSimulation& simulation, Real3 entry) const;
};

} // namespace tuff
