#include "engine/trace/lights/light_tree.hpp"

#include "engine/core/text.hpp"

#include <map>
#include <numeric>

namespace tuff::trace {

Result<LightTree> LightTree::of(const Geometry& geometry, const Palette& palette, const Progress& progress) {
    MaterialSet glowing;
    for (int id = 1; id <= Palette::size; ++id) {
        glowing[id] = palette.entries[id].surface.emission > 0;
    }
    LightTree tree;
    std::map<const VoxelTree*, std::shared_ptr<const GlowingFaces>> known;
    for (const Geometry::Instance& instance : geometry.instances()) {
        std::shared_ptr<const GlowingFaces>& faces = known[instance.tree.get()];
        if (!faces) {
            TUFF_TRY(found, GlowingFaces::of(instance.volume, glowing, geometry.clearMaterials(), progress));
            faces = std::make_shared<const GlowingFaces>(std::move(found));
        }
        if (tree.lights_.size() + faces->count() > mostLights) {
            return fail("the scene has more than {} glowing faces, which is too many to trace",
                        groupDigits(mostLights));
        }
        tree.addLights(instance, *faces, palette);
        tree.instances_.push_back({faces, tree.lights_.size() - faces->count()});
    }
    TUFF_CHECK(progress.status());
    if (!tree.empty()) {
        tree.order_.resize(tree.lights_.size());
        tree.places_.resize(tree.lights_.size());
        std::iota(tree.order_.begin(), tree.order_.end(), 0);
        tree.clusters_.reserve(2 * tree.lights_.size());
        tree.addCluster(tree.order_);
    }
    return tree;
}

void LightTree::addLights(const Geometry::Instance& instance, const GlowingFaces& faces,
                          const Palette& palette) {
    for (const ChunkMesh& mesh : faces.chunks()) {
        for (const auto& [shape, voxel] : mesh.quads) {
            const FaceFrame frame = frameOf(shape.face());
            const Int3 corner = mesh.chunk.origin() - instance.tree->corner() + cellOfIndex(shape.cell()) +
                                glm::max(frame.normal(), 0);
            const Vector u = instance.toScene[frame.u] * static_cast<float>(shape.width());
            const Vector v = instance.toScene[frame.v] * static_cast<float>(shape.height());
            const Vector normal = glm::cross(u, v);
            lights_.push_back(
                {instance.toScene * Vector(corner) + instance.offset, u, v,
                 glm::dot(normal, instance.toScene * Vector(frame.normal())) > 0 ? normal : -normal,
                 spectrumOf(voxel.colour()) * palette.entries[voxel.material()].surface.glow(),
                 static_cast<int>(instances_.size())});
        }
    }
}

void LightTree::addCluster(std::span<std::uint32_t> members) {
    const std::size_t node = clusters_.size();
    const auto start = static_cast<std::uint32_t>(members.data() - order_.data());
    clusters_.emplace_back();
    if (members.size() == 1) {
        const Rectangle& light = lights_[members.front()];
        Cluster& leaf = clusters_[node];
        for (const Vector corner : {Vector(0), light.u, light.v, light.u + light.v}) {
            leaf.bounds.include(light.corner + corner);
        }
        leaf.rising = glm::max(light.normal, 0.0F) * luminance(light.radiance);
        leaf.falling = glm::max(-light.normal, 0.0F) * luminance(light.radiance);
        leaf.split = places_[members.front()] = start;
        return;
    }
    const std::size_t split = splitItems(members, [&](std::uint32_t member) {
        return lights_[member].corner + (lights_[member].u + lights_[member].v) * 0.5F;
    });
    addCluster(members.first(split));
    const auto second = static_cast<std::uint32_t>(clusters_.size());
    addCluster(members.subspan(split));

    Cluster& cluster = clusters_[node] = clusters_[node + 1];
    cluster.bounds.include(clusters_[second].bounds);
    cluster.rising += clusters_[second].rising;
    cluster.falling += clusters_[second].falling;
    cluster.second = second;
    cluster.split = start + static_cast<std::uint32_t>(split);
}

/// Flux times both cosines over the squared distance. It is 0 only if no light of the cluster can arrive.
float LightTree::Cluster::importance(const Receiver& receiver) const {
    const Vector half = bounds.size() * 0.5F;
    const Vector away = receiver.point - bounds.centre();
    const float squared = glm::dot(away, away) + 0.5F * glm::dot(half, half);
    const float sent =
        glm::dot(rising, glm::max(half + away, 0.0F)) + glm::dot(falling, glm::max(half - away, 0.0F));
    const float taken =
        receiver.normal == Vector(0)
            ? std::sqrt(squared)
            : std::max(glm::dot(magnitudes(receiver.normal), half) - glm::dot(receiver.normal, away), 0.0F);
    return sent * taken / (squared * squared);
}

float LightTree::chanceOfFirst(std::uint32_t node, const Receiver& receiver) const {
    const float first = clusters_[node + 1].importance(receiver);
    const float both = first + clusters_[clusters_[node].second].importance(receiver);
    return both > 0 ? first / both : -1;
}

LightSample LightTree::towards(const Rectangle& light, Vector point, Vector from) {
    const float distance = glm::distance(point, from);
    const Vector direction = (point - from) / distance;
    const float seenArea = -glm::dot(light.normal, direction);
    return seenArea > 1e-12F ? LightSample{direction, light.radiance, distance * distance / seenArea,
                                           distance, light.instance}
                             : LightSample();
}

LightSample LightTree::sample(const Receiver& receiver, float choice, glm::vec2 u) const {
    // A float's digits would run out on the way down.
    double rest = choice + u.x * 0x1p-24;
    float chance = 1;
    std::uint32_t node = 0;
    while (clusters_[node].second != 0) {
        const float first = chanceOfFirst(node, receiver);
        if (first < 0) {
            return {};
        }
        const bool takesFirst = rest < first || first == 1;
        const float taken = takesFirst ? first : 1 - first;
        rest = (takesFirst ? rest : rest - first) / taken;
        chance *= taken;
        node = takesFirst ? node + 1 : clusters_[node].second;
    }
    const Rectangle& light = lights_[order_[clusters_[node].split]];
    LightSample found = towards(light, light.corner + light.u * u.x + light.v * u.y, receiver.point);
    found.density *= chance;
    return found;
}

float LightTree::density(const Receiver& receiver, const Geometry& geometry, const Crossing& crossing,
                         const FacePoint& face) const {
    const InstanceLights& own = instances_[crossing.instance];
    const std::optional<std::size_t> number =
        own.faces->find(crossing.cell + geometry.instances()[crossing.instance].tree->corner(),
                        static_cast<Face>(2 * crossing.axis + static_cast<int>(face.inCell[crossing.axis])));
    if (!number) {
        return 0;
    }
    const std::uint32_t place = places_[own.first + *number];
    float density = towards(lights_[own.first + *number], face.point, receiver.point).density;
    for (std::uint32_t node = 0; clusters_[node].second != 0;) {
        const float first = chanceOfFirst(node, receiver);
        if (first < 0) {
            return 0;
        }
        const bool inFirst = place < clusters_[node].split;
        density *= inFirst ? first : 1 - first;
        node = inFirst ? node + 1 : clusters_[node].second;
    }
    return density;
}

} // namespace tuff::trace
