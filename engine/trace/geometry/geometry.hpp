#pragma once

#include "engine/document/world_box.hpp"
#include "engine/trace/geometry/bounds.hpp"
#include "engine/trace/geometry/voxel_tree.hpp"

#include <glm/mat3x3.hpp>

#include <vector>

namespace tuff::trace {

/// Where a ray crosses a face of one instance.
struct Crossing : CellCrossing {
    int instance = 0;
};

/// That face, in the scene.
struct FacePoint {
    Vector point{0};
    /// It points back at the ray.
    Vector normal{0, 1, 0};
    /// The point within the cell that is entered, from 0 to 1 along the axes of its grid.
    Vector inCell{0};
};

/// The voxels of a scene, as instances of trees in a bounding volume hierarchy. Lengths are in its finest
/// voxels, from the middle of its bounds, so that floats stay exact enough anywhere in the world.
class Geometry {
public:
    struct Instance {
        Volume volume;
        std::shared_ptr<const VoxelTree> tree;
        /// The tree's point p lies at toScene * p + offset.
        glm::mat3 toScene{1};
        glm::mat3 toTree{1};
        Vector offset{0};
        Bounds bounds;
    };

    /// The first of the volumes wins where faces coincide. Equal volumes share a tree. `clear` are the
    /// materials that rays can be inside of.
    static Result<Geometry> of(const std::vector<PlacedVolume>& volumes, const MaterialSet& clear,
                               VoxelTree::Cache& cache, const Progress& progress);

    const std::vector<Instance>& instances() const { return instances_; }
    const MaterialSet& clearMaterials() const { return clear_; }
    /// A point at the origin if there are no voxels.
    const Bounds& bounds() const { return bounds_; }
    /// How far a ray must start from a face to be sure of its side.
    float epsilon() const { return epsilon_; }
    /// In metres.
    double unit() const { return unit_; }
    Vector toScene(Real3 metres) const { return (metres - origin_) / unit_; }

    /// The nearest place within `limit` at which a ray leaves the run of cells that it starts in, in any
    /// instance. See VoxelTree::cross.
    bool cross(const Ray& ray, float limit, Crossing& nearest) const;
    FacePoint faceOf(const Ray& ray, const Crossing& crossing) const;
    /// The voxel at a point. An opaque one wins, and then the first instance's.
    Voxel voxelAt(Vector point) const;

private:
    /// An inner node's children are the next node and the node `second`. A leaf has an instance.
    struct BvhNode {
        Bounds bounds;
        int second = 0;
        int instance = -1;
    };

    void addNode(std::span<int> members);
    /// These improve on `nearest`, whose distance is the limit and whose instance is -1 until there is a
    /// crossing.
    void crossInstance(int index, const Ray& ray, Crossing& nearest) const;
    void crossHierarchy(const Ray& ray, Crossing& nearest) const;
    bool isOpaque(Voxel voxel) const { return voxel.solid() && !clear_[voxel.material()]; }

    std::vector<Instance> instances_;
    std::vector<BvhNode> nodes_;
    MaterialSet clear_;
    Real3 origin_{0};
    double unit_ = defaultVoxelSize.metres();
    Bounds bounds_{Vector(0), Vector(0)};
    float epsilon_ = 2e-3F;
};

} // namespace tuff::trace
