#include "engine/edit/stroke.hpp"

#include "engine/blocks/turning.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/oklab.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/per_cell.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

constexpr Rgb white{255, 255, 255};
constexpr Rgb black{};
/// How far one stroke at full opacity lightens or darkens, and how far full jitter does.
constexpr double shadeStep = 0.25;
constexpr double widestJitter = 0.4;

// This runs for every cell, and the compiler would not inline it by itself.
[[gnu::always_inline]] inline Voxel applied(const StrokeStyle& style, Voxel old, Voxel touch) {
    if (!touch.solid() || old.solid() == (style.mode == PaintMode::Add)) {
        return old;
    }
    const MaterialId material = style.voxel.value_or(touch).material();
    const double weight = style.opacity * (style.voxel ? touch.material() / 255.0 : 1);
    switch (style.mode) {
    case PaintMode::Add:
        return {material, touch.colour()};
    case PaintMode::Paint:
        if (style.materialOnly) {
            return {material, old.colour()};
        }
        return {weight >= 0.5 ? material : old.material(), mixColours(old.colour(), touch.colour(), weight)};
    case PaintMode::Lighten:
    case PaintMode::Darken:
        return {old.material(), mixColours(old.colour(), style.mode == PaintMode::Lighten ? white : black,
                                           shadeStep * weight)};
    default:
        return {};
    }
}

CombineRule ruleFor(const StrokeStyle& style) {
    return [style](const Node& base, const Node& mask) -> std::optional<Node> {
        if (mask.isAir() || (base.isUniform() && base.isAir() != (style.mode == PaintMode::Add))) {
            return base;
        }
        if (mask.isUniform() && style.mode == PaintMode::Erase) {
            return Node();
        }
        if (base.isAir() && mask.isChunk() && mask.values().size() == 1) {
            return Node::chunk(mask.occupancy(), applied(style, {}, mask.values().front()));
        }
        return combineCells(base, mask, [&](Voxel old, Voxel touch) { return applied(style, old, touch); });
    };
}

StrokeMask::Turn turnFor(const StrokeStyle& style) {
    return [style](const Volume& touched, const AxisMap& axes, const Progress& progress) -> Result<Volume> {
        if (!style.voxel) {
            return withTurnedBlocks(touched, axes, style.blocks, progress);
        }
        const Rgb own = style.voxel->colour();
        const Rgb turned = turnedVoxel(*style.voxel, axes, style.blocks).colour();
        const auto ink = [&](Voxel weight) {
            return weight.colour() == own ? Voxel(weight.material(), turned) : weight;
        };
        return turned == own ? touched : mapVoxels(touched, ink, progress);
    };
}

} // namespace

Stroke::Stroke(const VolumeContent& base, const Selection& selection, const StrokeStyle& style)
    : base_(base.volume), style_(style),
      mask_(editableCells(base, selection), style.symmetry, turnFor(style)), applyMode_(ruleFor(style)) {}

Status Stroke::add(const Selection& region, Progress& progress) {
    TUFF_TRY(weights, mapVoxels(region.cells(), [](Voxel) { return Voxel(255, {}); }, progress));
    return addWeights(weights, progress);
}

Status Stroke::addWeights(const Volume& weights, Progress& progress) {
    const auto inked = [this](Int3 cell, Voxel weight) { return Voxel(weight.material(), colourAt(cell)); };
    if ((style_.jitter == 0 && !style_.gradient) ||
        (style_.mode != PaintMode::Add && style_.mode != PaintMode::Paint)) {
        TUFF_TRY(plain, mapVoxels(weights, [&](Voxel weight) { return inked({}, weight); }, progress));
        return mask_.add(plain, progress);
    }
    // Varying colour costs time for every cell, so a large region is first cut to where paint can land.
    Box reach;
    for (const GridTransform& image : style_.symmetry.images()) {
        reach = reach.joined(image.box(base_.bounds()));
    }
    TUFF_TRY(varied,
             mapCells(style_.mode == PaintMode::Paint ? cropped(weights, reach) : weights, inked, progress));
    return mask_.add(varied, progress);
}

Rgb Stroke::colourAt(Int3 cell) const {
    Rgb colour = style_.voxel.value_or(Voxel()).colour();
    if (style_.gradient && style_.gradient->start != style_.gradient->end) {
        const Real3 line = style_.gradient->end - style_.gradient->start;
        const double along = glm::dot(Real3(cell - style_.gradient->start), line) / glm::dot(line, line);
        colour = mixColours(colour, style_.gradient->colour, std::clamp(along, 0.0, 1.0));
    }
    if (style_.jitter > 0) {
        // Nine shades keep the number of colours, and so the size of files, small.
        const double shade =
            static_cast<double>(BytewiseHash()(std::array{cell.x, cell.y, cell.z}) % 9) / 4 - 1;
        colour =
            mixColours(colour, shade > 0 ? white : black, std::abs(shade) * style_.jitter * widestJitter);
    }
    return colour;
}

} // namespace tuff
