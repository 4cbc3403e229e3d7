#pragma once

#include "engine/trace/geometry/geometry.hpp"
#include "engine/trace/lights/glowing_faces.hpp"
#include "engine/trace/lights/light_sample.hpp"

namespace tuff::trace {

/// A place that is to be lit. One in mid-air has a normal of zero.
struct Receiver {
    Vector point{0};
    Vector normal{0};
};

/// The glowing faces of a scene, in a hierarchy that picks each by what it is likely to give a receiver. So
/// noise follows the lights that are near, however many there are. See Conty Estevez and Kulla, "Importance
/// Sampling of Many Lights with Adaptive Tree Splitting" (2018); flux by side takes the place of their cones
/// of normals.
class LightTree {
public:
    static constexpr std::size_t mostLights = 4'000'000;

    static Result<LightTree> of(const Geometry& geometry, const Palette& palette, const Progress& progress);

    bool empty() const { return lights_.empty(); }
    LightSample sample(const Receiver& receiver, float choice, glm::vec2 u) const;
    /// The density with which `sample` finds a face that a ray from the receiver has met.
    float density(const Receiver& receiver, const Geometry& geometry, const Crossing& crossing,
                  const FacePoint& face) const;

private:
    struct Rectangle {
        Vector corner;
        Vector u;
        Vector v;
        /// Its length is the area.
        Vector normal;
        Spectrum radiance;
        int instance;
    };
    /// Its children are the next node and the node `second`, which has the lights from `split` on in
    /// `order_`.
    struct Cluster {
        Bounds bounds;
        /// The flux towards each end of each axis.
        Vector rising{0};
        Vector falling{0};
        std::uint32_t second = 0;
        std::uint32_t split = 0;

        float importance(const Receiver& receiver) const;
    };
    struct InstanceLights {
        std::shared_ptr<const GlowingFaces> faces;
        std::size_t first = 0;
    };

    void addLights(const Geometry::Instance& instance, const GlowingFaces& faces, const Palette& palette);
    void addCluster(std::span<std::uint32_t> members);
    /// The chance of a node's first child. It is -1 if neither can give anything.
    float chanceOfFirst(std::uint32_t node, const Receiver& receiver) const;
    static LightSample towards(const Rectangle& light, Vector point, Vector from);

    std::vector<InstanceLights> instances_;
    std::vector<Rectangle> lights_;
    std::vector<Cluster> clusters_;
    /// The lights in the order of the leaves, and each light's place in that.
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> places_;
};

} // namespace tuff::trace
