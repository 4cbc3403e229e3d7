#include "engine/trace/geometry/geometry.hpp"

#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"

#include <map>
#include <numeric>

namespace tuff::trace {
namespace {

/// `splitItems` gives a side at most seven eighths, so this holds a path through a million instances.
constexpr int deepestHierarchy = 128;

Status checkSpan(const std::vector<PlacedVolume>& volumes, const WorldBox& box) {
    double coarsest = 0;
    int longest = 0;
    for (const PlacedVolume& placed : volumes) {
        const Int3 size = placed.volume.bounds().size();
        coarsest = std::max(coarsest, glm::length(placed.placement.toWorldMap().matrix[0]));
        longest = std::max({longest, size.x, size.y, size.z});
    }
    if (std::max<double>(longest, peakOf(box.max - box.min) / coarsest) > VoxelTree::longestSide) {
        return fail("the scene spans more than {} voxels, which is too far to trace; hide the farthest parts",
                    groupDigits(VoxelTree::longestSide));
    }
    return {};
}

} // namespace

Result<Geometry> Geometry::of(const std::vector<PlacedVolume>& volumes, const MaterialSet& clear,
                              VoxelTree::Cache& cache, const Progress& progress) {
    Geometry geometry;
    geometry.clear_ = clear;
    const WorldBox box = WorldBox::of(volumes);
    if (box.empty()) {
        return geometry;
    }
    TUFF_CHECK(checkSpan(volumes, box));
    geometry.origin_ = box.centre();
    geometry.unit_ = finestVoxelSize(volumes).metres();
    geometry.bounds_ = {geometry.toScene(box.min), geometry.toScene(box.max)};
    // Some tens of a float's steps at the far side of a tree.
    geometry.epsilon_ = std::max(geometry.epsilon_, 2e-6F * glm::length(geometry.bounds_.size()));

    std::map<std::pair<std::uint64_t, int>, std::shared_ptr<const VoxelTree>> trees;
    for (const PlacedVolume& placed : volumes) {
        if (placed.volume.empty()) {
            continue;
        }
        std::shared_ptr<const VoxelTree>& tree =
            trees[{placed.volume.root().identity(), placed.volume.level()}];
        tree = tree ? tree : std::make_shared<const VoxelTree>(placed.volume, cache, progress);
        TUFF_CHECK(progress.status());
        const glm::dmat3 linear = placed.placement.toWorldMap().matrix / geometry.unit_;
        const WorldBox own = WorldBox::of(placed.volume.bounds(), placed.placement);
        geometry.instances_.push_back({placed.volume, tree, linear, glm::inverse(linear),
                                       geometry.toScene(placed.placement.toWorld(tree->corner())),
                                       Bounds{geometry.toScene(own.min) - geometry.epsilon_,
                                              geometry.toScene(own.max) + geometry.epsilon_}});
    }
    std::vector<int> members(geometry.instances_.size());
    std::iota(members.begin(), members.end(), 0);
    geometry.addNode(members);
    return geometry;
}

void Geometry::addNode(std::span<int> members) {
    const std::size_t node = nodes_.size();
    nodes_.emplace_back();
    for (const int member : members) {
        nodes_[node].bounds.include(instances_[member].bounds);
    }
    if (members.size() == 1) {
        nodes_[node].instance = members.front();
        return;
    }
    const std::size_t split =
        splitItems(members, [&](int member) { return instances_[member].bounds.centre(); });
    addNode(members.first(split));
    nodes_[node].second = static_cast<int>(nodes_.size());
    addNode(members.subspan(split));
}

void Geometry::crossInstance(int index, const Ray& ray, Crossing& nearest) const {
    const Instance& instance = instances_[index];
    const bool rival = nearest.instance >= 0;
    // Faces within this of each other coincide. The error grows with the length of the ray.
    const float tolerance = rival ? epsilon_ / 4 + 1e-6F * nearest.distance : 0;
    CellCrossing own;
    if (!instance.tree->cross(instance.toTree * (ray.origin - instance.offset),
                              instance.toTree * ray.direction, nearest.distance + tolerance, clear_, own)) {
        return;
    }
    const auto rankOf = [&](Voxel voxel, int place) {
        return std::tuple(!isOpaque(voxel), !voxel.solid(), place);
    };
    if (!rival || own.distance < nearest.distance - tolerance ||
        rankOf(own.voxel, index) < rankOf(nearest.voxel, nearest.instance)) {
        nearest = {own, index};
    }
}

bool Geometry::cross(const Ray& ray, float limit, Crossing& nearest) const {
    nearest.distance = limit;
    nearest.instance = -1;
    // Most rays from the ground or to the sky end here.
    if (nodes_.empty() || nodes_.front().bounds.isMissedBy(ray)) {
        return false;
    }
    nodes_.size() == 1 ? crossInstance(0, ray, nearest) : crossHierarchy(ray, nearest);
    return nearest.instance >= 0;
}

[[gnu::noinline]] void Geometry::crossHierarchy(const Ray& ray, Crossing& nearest) const {
    const Vector inverse = 1.0F / (ray.direction + 1e-20F);
    struct Waiting {
        int node;
        float entry;
    };
    std::array<Waiting, deepestHierarchy> stack;
    stack[0] = {0, nodes_[0].bounds.entry(ray.origin, inverse)};
    for (int size = 1; size > 0;) {
        const auto [index, entry] = stack[--size];
        const BvhNode& node = nodes_[index];
        if (entry >= farAway || entry > nearest.distance + epsilon_) {
            continue;
        }
        if (node.instance >= 0) {
            crossInstance(node.instance, ray, nearest);
            continue;
        }
        const Waiting first{index + 1, nodes_[index + 1].bounds.entry(ray.origin, inverse)};
        const Waiting second{node.second, nodes_[node.second].bounds.entry(ray.origin, inverse)};
        const int nearer = static_cast<int>(first.entry < second.entry);
        stack[size + nearer] = first;
        stack[size + 1 - nearer] = second;
        size += 2;
    }
}

FacePoint Geometry::faceOf(const Ray& ray, const Crossing& crossing) const {
    const Instance& instance = instances_[crossing.instance];
    const int axis = crossing.axis;
    const Vector across(instance.toTree[0][axis], instance.toTree[1][axis], instance.toTree[2][axis]);
    const bool rising = glm::dot(across, ray.direction) >= 0;
    // The point is put back on its face, and off that face's rim, where the next ray could start inside a
    // wall.
    const float margin = std::min(epsilon_, 0.25F);
    Vector inCell =
        glm::clamp(instance.toTree * (ray.at(crossing.distance) - instance.offset) - Vector(crossing.cell),
                   margin, 1 - margin);
    inCell[axis] = rising ? 0 : 1;
    return {instance.toScene * (Vector(crossing.cell) + inCell) + instance.offset,
            across * ((rising ? -1.0F : 1.0F) / glm::length(across)), inCell};
}

Voxel Geometry::voxelAt(Vector point) const {
    Voxel found;
    int foundIn = 0;
    std::array<int, deepestHierarchy> stack;
    stack[0] = 0;
    for (int size = nodes_.empty() ? 0 : 1; size > 0;) {
        const int index = stack[--size];
        const BvhNode& node = nodes_[index];
        if (!node.bounds.contains(point)) {
            continue;
        }
        if (node.instance < 0) {
            stack[size++] = index + 1;
            stack[size++] = node.second;
            continue;
        }
        const Instance& instance = instances_[node.instance];
        const Voxel voxel = instance.tree->at(glm::floor(instance.toTree * (point - instance.offset)));
        if (voxel.solid() && (!found.solid() || std::pair(!isOpaque(voxel), node.instance) <
                                                    std::pair(!isOpaque(found), foundIn))) {
            found = voxel;
            foundIn = node.instance;
        }
    }
    return found;
}

} // namespace tuff::trace
