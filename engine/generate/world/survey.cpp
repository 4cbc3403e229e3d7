#include "engine/generate/world/survey.hpp"

#include "engine/core/parallel.hpp"

#include <glm/geometric.hpp>

namespace tuff {

Survey::Survey(const WorldLayout& world, const StratumLayout& stratum, const Field& strata, const Field& own,
               Real3 around, const Progress& progress)
    : content_(stratum.content), pool_(stratum.pool) {
    constexpr int mostLevels = 512;
    constexpr int goodCompany = 12;
    constexpr int widestView = 16;
    const WorldSettings& settings = world.settings;
    const Real3 size = Real3(world.size) / 1e6;
    const double headroom = settings.playerHeight + settings.step;
    const double height = Length{content_.high - content_.low}.metres();
    const double rise = std::max(settings.step, height / mostLevels);
    levels_ = static_cast<int>(height / rise) + 1;
    densities_.resize(static_cast<std::size_t>(levels_) * across * across);

    const double usual = 2 * (settings.playerWidth + settings.step) * across;
    for (int view = 1; view <= widestView && !progress.cancelled(); view *= 2) {
        const Real3 window = glm::min(size, usual * view);
        step_ = {window.x / across, rise, window.z / across};
        first_ = glm::clamp(around - window / 2.0, Real3(0), size - window) + step_ / 2.0;
        first_.y = Length{content_.low}.metres() - rise / 2;
        probe(strata, progress);
        findFootholds(headroom, own);
        if (std::ranges::any_of(footholds_,
                                [](const Foothold& place) { return place.company >= goodCompany; }) ||
            usual * view >= std::max(size.x, size.z)) {
            break;
        }
    }
}

void Survey::probe(const Field& strata, const Progress& progress) {
    const Box all{Int3(0), {across, levels_, across}};
    std::vector<Int3> blocks;
    forEachCell({Int3(0), (all.max + blockEdge - 1) / blockEdge},
                [&](Int3 block) { blocks.push_back(block * blockEdge); });
    parallelFor(progress.cancelled() ? 0 : blocks.size(), [&](std::size_t i) {
        const Lattice lattice{micrometres(first_) + micrometres(step_) * Long3(blocks[i]), micrometres(step_),
                              glm::min(all.max - blocks[i], blockEdge)};
        Samples<float> found;
        strata.density(lattice, Precision::Exact, found);
        forEachCell({Int3(0), lattice.size},
                    [&](Int3 at) { sample(blocks[i] + at) = found.row(at.y, at.z)[at.x]; });
    });
}

std::vector<double> Survey::floorsIn(Int3 column, double headroom, const Field& own) const {
    const int needed = static_cast<int>(std::ceil(headroom / step_.y));
    std::vector<double> floors;
    for (int y = levels_ - 1, open = 0; y >= 0; --y) {
        const float here = sample({column.x, y, column.z});
        if (here <= 0 && open >= needed) {
            Real3 feet = first_ + step_ * Real3(column.x, y, column.z);
            feet.y += step_.y * here / (here - sample({column.x, y + 1, column.z}));
            const std::int64_t height = micrometres(feet).y;
            const std::int64_t slack = micrometres(step_).y;
            // A generator that knows its ground wants no mouths in the hollows beneath it.
            if ((pool_.empty() || height > pool_.high + slack) &&
                own.groundHeight(micrometres(feet)).value_or(Length{height}).micrometres <
                    height + 3 * slack) {
                floors.push_back(feet.y);
            }
        }
        open = here > 0 ? open + 1 : 0;
    }
    return floors;
}

void Survey::findFootholds(double headroom, const Field& own) {
    constexpr double easySlope = 0.35;
    const Box plan{Int3(0), {across, 1, across}};
    std::vector<std::vector<double>> floors;
    forEachCell(plan, [&](Int3 column) { floors.push_back(floorsIn(column, headroom, own)); });
    footholds_.clear();
    forEachCell(plan, [&](Int3 column) {
        for (const double floor : floors[column.x + across * column.z]) {
            Foothold& place = footholds_.emplace_back(Foothold{first_ + step_ * Real3(column)});
            place.feet.y = floor;
            forEachCell(Box::spanning(column, column).grown(2).clipped(plan), [&](Int3 other) {
                const double most = easySlope * glm::length(Real3(other - column) * step_);
                place.company += std::ranges::any_of(floors[other.x + across * other.z], [&](double height) {
                    return std::abs(height - floor) <= most;
                });
            });
        }
    });
}

Survey::Stuff Survey::at(Real3 point) const {
    const Int3 cell = glm::clamp(glm::round((point - first_) / step_), -1.0, 1e6);
    if (!Box{Int3(0), {across, levels_, across}}.contains(cell)) {
        return Stuff::Unseen;
    }
    const Stuff open = pool_.holds(micrometres(point).y) ? Stuff::Liquid : Stuff::Air;
    return sample(cell) > 0 ? open : Stuff::Rock;
}

} // namespace tuff
