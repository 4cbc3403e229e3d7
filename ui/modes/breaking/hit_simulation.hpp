#pragma once

#include "engine/asset/breakable/breakable.hpp"
#include "engine/fracture/hits.hpp"
#include "engine/fracture/wounds.hpp"

#include <glm/mat4x4.hpp>

// What test hits do to a broken model. All of it is worked out beforehand, so that showing it takes only the
// time. Lengths are the world's metres.
namespace tuff {

struct TestHit {
    /// It is nothing if the test is a bore.
    std::optional<Hit> hit;
    /// The number of that bore among the model's.
    int bore = 0;
    double threshold = 0;
    /// Scales the speed of its droplets. There are none at 0.
    double spray = 0;
    Rgb colour;
};

/// A loose island on its way to the ground.
struct Flight {
    std::vector<int> leaves;
    Real3 centre{0};
    Real3 velocity{0};
    /// The angular velocity, in radians a second.
    Real3 spin{0, 1, 0};
    double seconds = 0;

    glm::dmat4 poseAfter(double time) const;
};

/// A stain on a piece with sharp cuts.
struct Spot {
    std::array<Real3, 4> corners{};
    /// The piece's index in the bond graph.
    int place = 0;
};

struct Drop {
    Droplet droplet;
    /// These are in seconds after the hit.
    double thrown = 0;
    double landed = 0;
    /// Nothing if it falls to the ground.
    std::optional<Landing> landing;
    std::optional<Spot> spot;
};

/// What one test hit did.
struct Effect {
    double severity = 0;
    Rgb colour;
    std::vector<Flight> flights;
    std::vector<Drop> drops;
    /// How long it takes until all is at rest.
    double seconds = 0;
};

struct HitSimulation {
    struct Request {
        std::shared_ptr<const BrokenModel> model;
        /// The bores that the model was broken with, in voxels.
        std::vector<Bore> bores;
        int granularity = 1;
        std::vector<std::shared_ptr<const TestHit>> blows;

        bool operator==(const Request&) const = default;
    };

    std::shared_ptr<const BrokenModel> model;
    BondGraph graph;
    /// The index in the graph of each piece of the tree, as `PieceTree::placesIn` gives them.
    std::vector<int> places;
    /// Whether each bond is broken, and whether each piece of the graph has fallen.
    std::vector<bool> broken;
    std::vector<bool> fallen;
    /// The voxels that are still in their places.
    Volume standing;
    std::vector<Effect> effects;

    static Result<HitSimulation> of(const Request& request, Progress& progress);

    double edge() const { return model->whole.voxelSize.metres(); }
    Aabb extent() const;
    /// The diagonal of the model's box.
    double size() const { return glm::distance(extent().low, extent().high); }
};

} // namespace tuff
