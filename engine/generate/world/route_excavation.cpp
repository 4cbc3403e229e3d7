#include "engine/generate/world/route_excavation.hpp"

#include "engine/field/random.hpp"
#include "engine/generate/ramp.hpp"

#include <glm/geometric.hpp>

namespace tuff {

RouteExcavation::RouteExcavation(const WorldLayout& layout) {
    for (const Route& route : layout.routes) {
        const Real3 aside = horizontalAxes * (route.halfWidth + route.reach()) + 0.01;
        const Real3 below(0, route.thickness + route.reach(), 0);
        const Real3 above(0, route.headroom() + route.reach(), 0);
        double along = 0;
        for (std::size_t i = 1; i < route.points.size(); ++i) {
            const Real3 from = route.points[i - 1];
            const Real3 to = route.points[i];
            stretches_.push_back({&route,
                                  from,
                                  to,
                                  along,
                                  {micrometres(glm::min(from, to) - aside - below),
                                   micrometres(glm::max(from, to) + aside + above)}});
            along += glm::length((to - from) * horizontalAxes);
        }
    }
    for (const StratumLayout& stratum : layout.strata) {
        if (!stratum.pool.empty()) {
            linedBands_.push_back(
                stratum.pool.grown(Length::fromMetres(layout.settings.step / 2).micrometres));
        }
    }
}

bool RouteExcavation::mayCut(const Extent& box) const {
    return std::ranges::any_of(stretches_,
                               [&](const Stretch& stretch) { return stretch.reach.overlaps(box); });
}

RouteExcavation::Cut RouteExcavation::cutAt(const Nearness& near, std::int64_t height) const {
    const Route& route = *near.route;
    const double up = Length{height}.metres() - near.floor;
    const double arch = std::max(up - route.wallHeight, 0.0);
    const double wall = std::sqrt(near.aside * near.aside + arch * arch) - route.halfWidth;
    const double lining = 0.7 * route.thickness;
    double masonry =
        std::max({near.aside - route.halfWidth - 0.25 * route.thickness, up, -up - route.thickness});
    for (const Band& band : linedBands_) {
        masonry = std::min(
            masonry, std::max({wall - lining, -up - route.thickness, double{band.distanceFrom(height)}}));
    }
    // The paving is laid in courses of three shades.
    const auto course = static_cast<std::uint64_t>(near.along / (1.5 * route.thickness));
    return {
        static_cast<float>(std::max(wall, -up)), static_cast<float>(masonry), static_cast<float>(lining),
        mixed(route.colour, {}, 0.06F * static_cast<float>(course % 2 + RandomStream().bits(course) % 2))};
}

void RouteExcavation::forEachCut(const Lattice& lattice,
                                 const std::function<void(int, const Cut&)>& visit) const {
    std::vector<const Stretch*> close;
    for (const Stretch& stretch : stretches_) {
        if (stretch.reach.overlaps(lattice.extent())) {
            close.push_back(&stretch);
        }
    }
    std::vector<Nearness> seen;
    forEachCell({Int3(0), {close.empty() ? 0 : lattice.size.x, 1, lattice.size.z}}, [&](Int3 column) {
        const Real3 place = Real3(lattice.at(column)) / 1e6;
        seen.clear();
        for (const Stretch* stretch : close) {
            const Real3 span = (stretch->to - stretch->from) * horizontalAxes;
            const Real3 offset = (place - stretch->from) * horizontalAxes;
            const double share = std::clamp(glm::dot(offset, span) / glm::dot(span, span), 0.0, 1.0);
            const double aside = glm::length(offset - span * share);
            if (aside < stretch->route->halfWidth + stretch->route->reach()) {
                seen.push_back({stretch->route, aside,
                                stretch->from.y + share * (stretch->to.y - stretch->from.y),
                                stretch->along + share * glm::length(span)});
            }
        }
        // Only the nearest stretch counts, so that none cuts into the floor of the next.
        std::ranges::stable_sort(seen, {},
                                 [](const Nearness& near) { return near.aside - near.route->halfWidth; });
        for (int y = 0; y < lattice.size.y && !seen.empty(); ++y) {
            const std::int64_t height = lattice.at(Int3(y)).y;
            const auto nearest =
                std::ranges::find_if(seen, [metres = Length{height}.metres()](const Nearness& near) {
                    const Route& route = *near.route;
                    return metres > near.floor - route.thickness - route.reach() &&
                           metres < near.floor + route.headroom() + route.reach();
                });
            if (nearest != seen.end()) {
                visit(column.x + (y + column.z * blockEdge) * blockEdge, cutAt(*nearest, height));
            }
        }
    });
}

} // namespace tuff
