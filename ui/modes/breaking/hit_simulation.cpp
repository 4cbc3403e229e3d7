#include "ui/modes/breaking/hit_simulation.hpp"

#include "engine/field/random.hpp"
#include "ui/modes/breaking/stains.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace tuff {
namespace {

/// More would only slow the picture.
constexpr std::size_t mostInFirstPulse = 1200;
constexpr std::size_t mostInLaterPulses = 160;

/// How long it takes to fall a height, after a start upwards.
double fallingTime(double height, double upwards) {
    return (upwards + std::sqrt(std::max(upwards * upwards + 2 * gravity * height, 0.0))) / gravity;
}

class Striker {
public:
    Striker(HitSimulation& simulation, const HitSimulation::Request& request)
        : simulation_(simulation), request_(request), tree_(simulation.model->asset.breakage->tree),
          nodes_(simulation.graph.pieces.size()), bottoms_(nodes_.size(), HUGE_VAL) {
        for (const AssetNode& node : simulation.model->asset.roots.front().children) {
            const int place = simulation.places[node.piece.value_or(0)];
            nodes_[place].push_back(&node);
            forEachVertex(node, [&](Real3 point) { bottoms_[place] = std::min(bottoms_[place], point.y); });
        }
    }

    Status strike(const TestHit& blow, Progress& progress) {
        effect_ = {.colour = blow.colour};
        gone_.clear();
        gushing_.clear();
        bursting_.clear();
        blow.hit ? breakBonds(*blow.hit, blow.threshold) : pushOutPlug(blow.bore);
        TUFF_TRY(standing, outside(simulation_.standing, selectionOf(gone_), progress));
        simulation_.standing = standing;
        bursting_.insert(bursting_.end(), gushing_.begin(), gushing_.end());
        for (const double time : blow.spray > 0 ? pulseTimes() : std::vector<double>()) {
            TUFF_CHECK(progress.status());
            pulse(time, blow.spray);
        }
        if (simulation_.model->fracture.cells) {
            TUFF_CHECK(findSpots(progress));
        }
        simulation_.effects.push_back(std::move(effect_));
        return {};
    }

private:
    template <class Visit>
    void forEachVertex(const AssetNode& node, Visit visit) const {
        for (const Primitive& primitive : simulation_.model->asset.meshes[node.mesh.value_or(0)].primitives) {
            for (const glm::vec3 position : primitive.positions) {
                visit(node.place(position));
            }
        }
    }

    Mass massOf(const std::vector<int>& island) const {
        Mass mass;
        for (const int place : island) {
            mass.add(tree_.pieces[simulation_.graph.pieces[place]].volume, simulation_.graph.centres[place]);
        }
        return mass;
    }

    void breakBonds(const Hit& hit, double threshold) {
        const BondGraph& graph = simulation_.graph;
        const std::vector<std::vector<int>> before = islands(graph, simulation_.broken);
        const std::vector<double> severities = severitiesOf(hit, graph);
        std::vector<std::size_t> snapped;
        for (std::size_t i = 0; i < severities.size(); ++i) {
            if (severities[i] > threshold && !simulation_.broken[i] &&
                !simulation_.fallen[graph.bonds[i].ends[0]]) {
                simulation_.broken[i] = true;
                snapped.push_back(i);
                effect_.severity = std::max(effect_.severity, severities[i]);
            }
        }
        const std::vector<std::vector<int>> after = islands(graph, simulation_.broken);
        for (const std::vector<int>& whole : before) {
            dropPartsOf(whole, after);
        }
        // A crack that stays shut throws nothing.
        for (const std::size_t i : snapped) {
            const Bond& bond = graph.bonds[i];
            const bool first = simulation_.fallen[bond.ends[0]];
            const bool second = simulation_.fallen[bond.ends[1]];
            if (first || second) {
                (first == second ? bursting_ : gushing_)
                    .push_back({bond.centroid, first ? -bond.normal : bond.normal, bond.area, severities[i]});
            }
        }
    }

    /// Of the parts that stand where the whole stood, the largest stays.
    void dropPartsOf(const std::vector<int>& whole, const std::vector<std::vector<int>>& all) {
        const auto bottomOf = [&](const std::vector<int>& island) {
            return bottoms_[std::ranges::min(island, {}, [&](int place) { return bottoms_[place]; })];
        };
        std::vector<std::vector<int>> parts;
        std::ranges::copy_if(all, std::back_inserter(parts), [&](const std::vector<int>& part) {
            return std::ranges::binary_search(whole, part.front());
        });
        const double ground = bottomOf(whole) + simulation_.edge() / 2;
        parts.erase(std::ranges::max_element(parts, {}, [&](const std::vector<int>& part) {
            return std::pair(bottomOf(part) < ground, massOf(part).volume);
        }));
        for (const std::vector<int>& part : parts) {
            launch(part, massOf(part).centre() - massOf(whole).centre());
        }
    }

    void pushOutPlug(int number) {
        const Bore& bore = request_.bores[number];
        for (int place = 0; place < std::ssize(simulation_.graph.pieces); ++place) {
            if (tree_.pieces[simulation_.graph.pieces[place]].plug == number) {
                launch({place}, bore.direction());
                effect_.severity = 1;
            }
        }
        const double edge = simulation_.edge();
        gushing_.push_back(
            {bore.to * edge, bore.direction(), bore.exitArea() * edge * edge, effect_.severity});
    }

    double lowestAtRest(const std::vector<int>& island, const Flight& flight) const {
        double lowest = HUGE_VAL;
        const glm::dmat4 last = flight.poseAfter(flight.seconds);
        for (const int place : island) {
            for (const AssetNode* node : nodes_[place]) {
                forEachVertex(
                    *node, [&](Real3 point) { lowest = std::min(lowest, (last * glm::dvec4(point, 1)).y); });
            }
        }
        return lowest;
    }

    /// Of some spins, the one that leaves the centre nearest to the ground, so that it seems to lie.
    Real3 flattestSpin(const std::vector<int>& island, Flight flight, RandomStream random) const {
        std::array<Real3, 24> spins{};
        std::array<double, spins.size()> lowest{};
        for (int i = 0; i < std::ssize(spins); ++i) {
            const RandomStream own = random.branch(i);
            flight.spin = spins[i] = glm::normalize(Real3(own.unit(0), own.unit(1), own.unit(2)) - 0.5) *
                                     ((1 + 2.5 * own.unit(3)) / flight.seconds);
            lowest[i] = lowestAtRest(island, flight);
        }
        return spins[std::ranges::max_element(lowest) - lowest.begin()];
    }

    /// Throws an island clear of the model, so that it comes to rest on the ground beside it.
    void launch(const std::vector<int>& island, Real3 away) {
        const RandomStream random = RandomStream{}.branch(simulation_.graph.pieces[island.front()]);
        const Real3 luck = Real3(random.unit(0), random.unit(1), random.unit(2)) - 0.5;
        const Aabb model = simulation_.extent();
        const Mass mass = massOf(island);
        const double radius = std::cbrt(mass.volume) * 0.7;
        Flight flight{.centre = mass.centre()};
        flight.seconds = fallingTime(std::max(flight.centre.y - model.low.y - radius, 0.0),
                                     std::sqrt(gravity * simulation_.size() * (0.12 + luck.y * 0.1)));
        flight.spin = flattestSpin(island, flight, random.branch(0));

        const Real3 heading =
            glm::normalize((away / (glm::length(away) + 1e-12) + luck * 0.5) * Real3(1, 0, 1));
        const Real3 toWalls =
            (glm::mix(model.low, model.high, glm::step(0.0, heading)) - flight.centre) / heading;
        const double distance =
            std::min(std::abs(toWalls.x), std::abs(toWalls.z)) + radius * (1.3 + random.unit(4));
        flight.velocity = heading * (distance / flight.seconds);

        flight.velocity.y = (model.low.y - lowestAtRest(island, flight)) / flight.seconds;
        for (const int place : island) {
            simulation_.fallen[place] = true;
            for (const AssetNode* node : nodes_[place]) {
                const CellRuns own = simulation_.model->fracture.cuttable->voxelsOf(
                    flight.leaves.emplace_back(node->piece.value_or(0)));
                gone_.insert(gone_.end(), own.begin(), own.end());
            }
        }
        effect_.seconds = std::max(effect_.seconds, flight.seconds);
        effect_.flights.push_back(std::move(flight));
    }

    /// The middle of a jagged wound may lie inside a voxel.
    Wound inTheOpen(Wound wound) const {
        for (int step = 0;
             step < 16 && simulation_.standing.at(glm::floor(wound.place / simulation_.edge())).solid();
             ++step) {
            wound.place += wound.normal * (simulation_.edge() / 2);
        }
        return wound;
    }

    void pulse(double time, double spray) {
        // Droplets carry about as far as the model is large.
        const double scale = spray * std::sqrt(gravity * simulation_.size()) / 16;
        std::vector<Droplet> droplets;
        for (const Wound& wound : time == 0 ? bursting_ : gushing_) {
            const std::vector<Droplet> own = dropletsOf(
                inTheOpen(wound), time == 0 ? scale : scale * flowAfter(time) / 2, std::llround(time * 1000));
            droplets.insert(droplets.end(), own.begin(), own.end());
        }
        const auto count = static_cast<std::size_t>(
            static_cast<double>(std::min(droplets.size(), time == 0 ? mostInFirstPulse : mostInLaterPulses)) *
            flowAfter(time));
        for (std::size_t i = 0; i < count; ++i) {
            Drop drop{droplets[i * droplets.size() / count], time};
            drop.landing = landingOf(drop.droplet, simulation_.standing, simulation_.edge());
            drop.landed =
                time + (drop.landing ? drop.landing->seconds
                                     : fallingTime(drop.droplet.place.y - simulation_.extent().low.y,
                                                   drop.droplet.velocity.y));
            effect_.seconds = std::max(effect_.seconds, drop.landed);
            effect_.drops.push_back(drop);
        }
    }

    Status findSpots(const Progress& progress) {
        const StandingSurface surface(simulation_);
        for (Drop& drop : effect_.drops) {
            TUFF_CHECK(progress.status());
            drop.spot = drop.landing ? surface.spotOf(drop.droplet, drop.landing->seconds) : std::nullopt;
        }
        return {};
    }

    HitSimulation& simulation_;
    const HitSimulation::Request& request_;
    const PieceTree& tree_;
    /// By the places of the graph.
    std::vector<std::vector<const AssetNode*>> nodes_;
    std::vector<double> bottoms_;

    // Of the blow in hand.
    Effect effect_;
    CellRuns gone_;
    /// The wounds that stay on the model and pulse, and all that throw droplets at first.
    std::vector<Wound> gushing_;
    std::vector<Wound> bursting_;
};

} // namespace

glm::dmat4 Flight::poseAfter(double time) const {
    const double flown = std::clamp(time, 0.0, seconds);
    const glm::dmat4 moved = glm::translate(glm::dmat4(1), Droplet{centre, velocity}.at(flown));
    return glm::translate(glm::rotate(moved, glm::length(spin) * flown, spin), -centre);
}

Result<HitSimulation> HitSimulation::of(const Request& request, Progress& progress) {
    const PieceTree& tree = request.model->asset.breakage->tree;
    HitSimulation simulation{request.model, tree.graphOf(tree.frontier(request.granularity))};
    simulation.places = tree.placesIn(simulation.graph.pieces);
    simulation.broken.resize(simulation.graph.bonds.size());
    simulation.fallen.resize(simulation.graph.pieces.size());
    simulation.standing = request.model->whole.volume;
    progress.start("Hitting");
    Striker striker(simulation, request);
    for (const std::shared_ptr<const TestHit>& blow : request.blows) {
        TUFF_CHECK(striker.strike(*blow, progress));
    }
    return simulation;
}

Aabb HitSimulation::extent() const {
    const Box box = model->whole.volume.bounds();
    return {Real3(box.min) * edge(), Real3(box.max) * edge()};
}

} // namespace tuff
