#include "engine/generate/world/route_planner.hpp"

#include "engine/field/random.hpp"
#include "engine/generate/world/route_geometry.hpp"
#include "engine/generate/world/survey.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

constexpr double steepestPassage = 0.45;
constexpr double steepestTrail = 0.3;

/// A stratum as a route meets it.
struct Storey {
    Survey survey;
    /// Where a route may begin or end, the best first. The last are not natural floors, and get a platform or
    /// a chamber.
    std::vector<Real3> hubs;

    bool isNatural(Real3 place) const {
        return std::ranges::any_of(survey.footholds(), [&](const Survey::Foothold& own) {
            return glm::distance(own.feet, place) < 1e-3;
        });
    }
};

struct RouteCandidate {
    Polyline course;
    double cost = 0;
};

/// The first few that are not too close to one that was taken.
template <class Item, class Place>
std::vector<Item> spreadOut(const std::vector<Item>& ranked, Place placeOf, std::size_t most, double apart) {
    std::vector<Item> taken;
    for (const Item& item : ranked) {
        if (taken.size() < most && std::ranges::none_of(taken, [&](const Item& other) {
                return levelDistance(placeOf(item), placeOf(other)) +
                           std::abs(placeOf(item).y - placeOf(other).y) <
                       apart;
            })) {
            taken.push_back(item);
        }
    }
    return taken;
}

/// Plans one route: a trail over the floor of the upper stratum, and from its end a passage down.
class RoutePlanner {
public:
    RoutePlanner(const WorldLayout& world, std::size_t upper, const std::vector<Route>& earlier)
        : world_(world), earlier_(earlier), kind_(world.strata[upper].settings.passage),
          shape_(shapeOf(world, upper)), unit_(shape_.headroom() / 4) {}

    Storey storeyOf(const StratumLayout& stratum, Survey survey, Real3 anchor) const {
        std::vector<Survey::Foothold> ranked = survey.footholds();
        std::erase_if(ranked, [&](const Survey::Foothold& place) { return !inside(place.feet, 2 * unit_); });
        // A roomy floor, near the anchor and low in its stratum.
        std::ranges::stable_sort(ranked, {}, [&](const Survey::Foothold& place) {
            return 0.1 * levelDistance(place.feet, anchor) / unit_ +
                   8 * place.feet.y / stratum.site.metres().y - place.company;
        });
        Storey storey{std::move(survey)};
        for (const Survey::Foothold& place :
             spreadOut(ranked, std::mem_fn(&Survey::Foothold::feet), 12, 6 * unit_)) {
            storey.hubs.push_back(place.feet);
        }
        anchor.y = std::min(Length{(stratum.content.low + stratum.content.high) / 2}.metres(),
                            Length{stratum.content.high}.metres() - shape_.headroom());
        anchor.y = std::max(anchor.y, Length{stratum.pool.high}.metres() + shape_.thickness / 2);
        std::ranges::copy(placesAround(anchor), std::back_inserter(storey.hubs));
        return storey;
    }

    std::optional<Route> plan(const Survey& upper, Real3 hub, const Storey& lower,
                              const Progress& progress) const {
        const std::vector<RouteCandidate> trails = trailsFrom(upper, hub);
        for (const Real3& arrival : lower.hubs) {
            std::vector<RouteCandidate> candidates;
            for (std::size_t i = 0; i < trails.size() && !progress.cancelled(); ++i) {
                addPassages(trails[i], arrival, upper, lower.survey, candidates);
            }
            std::ranges::stable_sort(candidates, {}, &RouteCandidate::cost);
            for (const RouteCandidate& candidate : candidates) {
                if (Route route = routeAlong(candidate.course); !progress.cancelled() && isClear(route)) {
                    return route;
                }
            }
        }
        return std::nullopt;
    }

    /// In which a route is sure to find room.
    double narrowestWorld() const { return std::ceil(8 * turningRadius()); }

private:
    /// The margins allow for voxels as large as a step, so that the size of voxels changes no route.
    static Route shapeOf(const WorldLayout& world, std::size_t upper) {
        const WorldSettings& player = world.settings;
        const StratumSettings& stratum = world.strata[upper].settings;
        return {.upperStratum = upper,
                .halfWidth = std::max(stratum.passageWidth, player.playerWidth + 3 * player.step) / 2,
                .wallHeight = player.playerHeight + player.step,
                .thickness = 2 * player.step,
                .colour = stratum.passageColour};
    }

    double turningRadius() const { return std::max(2.7 * shape_.halfWidth, 0.62 * shape_.clearance()); }
    double landing() const { return 1.3 * shape_.halfWidth; }

    bool inside(Real3 point, double spare = 0) const {
        const double margin = shape_.halfWidth + shape_.reach() + spare;
        return std::min({point.x, point.z, world_.settings.width - point.x,
                         world_.settings.depth - point.z}) >= margin;
    }

    std::vector<Real3> placesAround(Real3 middle) const {
        std::vector<Real3> places;
        forEachCell({{-1, 0, -1}, {2, 1, 2}}, [&](Int3 way) {
            if (const Real3 place = middle + Real3(way) * (4 * landing()); way != Int3(0) && inside(place)) {
                places.push_back(place);
            }
        });
        return places;
    }

    Route routeAlong(const Polyline& course) const {
        Route route = shape_;
        // Short stretches have tight boxes.
        route.points = subdivided(course, 4 * unit_);
        std::ranges::transform(route.points, route.points.begin(),
                               [](Real3 point) { return Real3(micrometres(point)) / 1e6; });
        return route;
    }

    bool isClear(const Route& route) const {
        return !collide(route, route) &&
               std::ranges::none_of(earlier_, [&](const Route& other) { return collide(route, other); });
    }

    /// Those that keep closest to the ground come first.
    std::vector<RouteCandidate> trailsFrom(const Survey& survey, Real3 hub) const {
        std::vector<RouteCandidate> trails;
        const auto add = [&](Real3 end, double cost) {
            Polyline course = centreLineBetween(hub, end, landing(), steepestTrail);
            if (course.empty()) {
                return;
            }
            for (const Real3& pace : subdivided(course, unit_)) {
                const Survey::Stuff below = survey.at(pace - Real3(0, 0.75 * unit_, 0));
                cost += (survey.at(pace + Real3(0, 0.75 * unit_, 0)) == Survey::Stuff::Rock ? 1.5 : 0) +
                        (below == Survey::Stuff::Rock ? 0 : 2);
            }
            trails.push_back({std::move(course), cost});
        };
        for (const Survey::Foothold& place : survey.footholds()) {
            if (const double length = levelDistance(hub, place.feet) / unit_;
                length < 36 && inside(place.feet)) {
                add(place.feet, 0.15 * std::abs(length - 16) - 0.1 * place.company);
            }
        }
        std::ranges::stable_sort(trails, {}, &RouteCandidate::cost);
        trails =
            spreadOut(trails, [](const RouteCandidate& trail) { return trail.course.back(); }, 20, 4 * unit_);
        for (const Real3& place : placesAround(hub)) {
            add(place, 100);
        }
        return trails;
    }

    /// A passage should keep out of liquid, and out of the rooms of the stratum that it leaves.
    double costOf(const Polyline& course, const Survey& upper, const Survey& lower) const {
        double cost = 0;
        for (const Real3& pace : subdivided(course, 2 * unit_)) {
            const Real3 head = pace + Real3(0, unit_, 0);
            const bool wet =
                upper.at(head) == Survey::Stuff::Liquid || lower.at(head) == Survey::Stuff::Liquid;
            cost +=
                0.3 + (wet ? 12 : 0) + (upper.at(pace - Real3(0, unit_, 0)) == Survey::Stuff::Air ? 1 : 0);
        }
        return cost;
    }

    void addPassages(const RouteCandidate& trail, Real3 arrival, const Survey& upper, const Survey& lower,
                     std::vector<RouteCandidate>& out) const {
        const Real3 mouth = trail.course.back();
        const bool spiral = kind_ == PassageKind::Spiral;
        const double radius = turningRadius();
        const auto add = [&](const Loops& loops, double penalty) {
            const Polyline passage = centreLineBetween(mouth, arrival, landing(), steepestPassage, loops);
            if (!passage.empty() &&
                std::ranges::all_of(passage, [&](Real3 point) { return inside(point); })) {
                RouteCandidate& whole = out.emplace_back(trail);
                whole.course.insert(whole.course.end(), passage.begin() + 1, passage.end());
                whole.cost += penalty + costOf(passage, upper, lower);
            }
        };
        // The other kind will do where the one that is wanted does not fit.
        constexpr double wrongKind = 1e5;
        add({}, spiral ? wrongKind : 0);
        for (const double side : {radius, -radius}) {
            for (const double leadIn : {2 * radius, levelDistance(mouth, arrival) - radius}) {
                add({side, 0, leadIn, 1}, spiral ? 0 : wrongKind);
                for (const double flight :
                     spiral ? std::vector<double>() : std::vector{2 * radius, 5 * radius}) {
                    add({side, flight, leadIn, 1}, 10);
                }
            }
        }
    }

    const WorldLayout& world_;
    const std::vector<Route>& earlier_;
    PassageKind kind_;
    Route shape_;
    /// About a metre, for a player of the usual size.
    double unit_;
};

Failure noRoom(const WorldSettings& world, const StratumLayout& stratum, int fitted, double narrowest) {
    if (fitted > 0) {
        return stratum.refuse(
            "passages", fail("passages cannot be {}, as there is room for only {}; it takes up to that, "
                             "or make the world wider",
                             stratum.settings.passages, fitted));
    }
    return stratum.refuse("passages",
                          fail("there is no room for a passage down, in a world of {:g} by {:g} m; one needs "
                               "about {} m each way, so make it wider or set passages = 0",
                               world.width, world.depth, narrowest));
}

/// Routes with one number lie near one place in all strata. The first is near the middle.
Real3 anchorOf(const WorldLayout& world, int number) {
    const RandomStream chance = RandomStream{world.settings.seed}.branch(-12).branch(number);
    const Real3 offset = Real3(chance.unit(0), 0, chance.unit(1)) - 0.5;
    return Real3(world.size) / 1e6 * (0.5 + offset * (number == 0 ? 0.3 : 0.8));
}

} // namespace

Result<std::vector<Route>> planRoutes(const WorldLayout& world, const Field& strata,
                                      const std::vector<FieldPointer>& fields, const Progress& progress) {
    std::vector<Route> routes;
    const int most = std::ranges::max(world.strata, {}, [](const auto& stratum) {
                         return stratum.settings.passages;
                     }).settings.passages;
    for (int number = 0; number < most; ++number) {
        const Real3 anchor = anchorOf(world, number);
        // Where the route from above has ended.
        std::optional<Storey> reached;
        for (std::size_t upper = 0; upper + 1 < world.strata.size(); ++upper) {
            const StratumLayout& stratum = world.strata[upper];
            if (number >= stratum.settings.passages) {
                reached.reset();
                continue;
            }
            const RoutePlanner planner(world, upper, routes);
            const auto storeyAt = [&](std::size_t i) {
                return planner.storeyOf(
                    world.strata[i], {world, world.strata[i], strata, *fields[i], anchor, progress}, anchor);
            };
            const Storey from = reached ? std::move(*reached) : storeyAt(upper);
            reached = storeyAt(upper + 1);
            std::optional<Route> route;
            for (auto hub = from.hubs.begin(); !route && hub != from.hubs.end(); ++hub) {
                route = planner.plan(from.survey, *hub, *reached, progress);
            }
            TUFF_CHECK(progress.status());
            if (!route) {
                return noRoom(world.settings, stratum, number, planner.narrowestWorld());
            }
            route->makeshift = {!from.isNatural(route->points.front()),
                                !reached->isNatural(route->points.back())};
            // Only the first route must go on from there.
            reached->hubs.insert(reached->hubs.begin(), route->points.back());
            reached->hubs.resize(number == 0 ? 1 : reached->hubs.size());
            routes.push_back(std::move(*route));
        }
    }
    return routes;
}

} // namespace tuff
