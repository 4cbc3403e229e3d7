#pragma once

#include "ui/render/view.hpp"
#include "ui/viewport/breaking/trial.hpp"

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
    /// Whether a parameter changes anything, given the others.
    bool uses(std::string_view parameter) const;
    /// How to give such a hit with the mouse.
    const char* hint() const;
};

/// A click or a drag in the picture.
struct Aim {
    View view;
    Real2 from{0};
    Real2 to{0};

    bool dragged() const { return glm::distance(from, to) > 6; }
    /// Where the ray through a point meets what still stands.
    std::optional<Real3> pointOn(const Trial& trial, Real2 point) const;
    /// These give nothing for a miss.
    std::optional<Hit> hitOn(const Trial& trial, const TestOptions& options) const;
    std::optional<Bore> boreThrough(const Trial& trial, const TestOptions& options) const;

private:
    Ray rayAt(const Trial& trial, Real2 point) const;
    /// Where a ray through the model leaves it for the last time.
    Real3 exitOf(const Trial& trial, Real3 entry) const;
};

} // namespace tuff
