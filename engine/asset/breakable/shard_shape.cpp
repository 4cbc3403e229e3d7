#include "engine/asset/breakable/shard_shape.hpp"

#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/fracture/cap_colours.hpp"
#include "engine/fracture/stitching.hpp"
#include "engine/mesh/flat/flat_mesher.hpp"

namespace tuff {
namespace {

constexpr std::size_t mostPatches = std::size_t{1} << 23;

/// How a polygon looks.
struct Facet {
    glm::vec3 normal{0};
    Voxel voxel;
    /// It has the interior material in place of its voxel's.
    bool interior = false;
    int chart = MaterialBaker::noChart;
    /// Of skin: the axes and the corner of its chart.
    Face face = Face::NegativeX;
    Int2 corner{0};
    std::optional<int> material;
};

struct Shard {
    Real3 centre{0};
    std::vector<Polygon> polygons;
    std::vector<Facet> facets;
};

class ShardShape : public MeshShape {
public:
    ShardShape(std::vector<FacePlane> skin, const Fracture& fracture, double edge)
        : skin_(std::move(skin)), cuttable_(*fracture.cells), leaves_(fracture.tree.leaves()),
          places_(fracture.tree.placesIn(leaves_)), edge_(edge) {
        for (const int leaf : leaves_) {
            shards_.push_back({fracture.tree.pieces[leaf].centre});
        }
    }

    Status addCaps(const Volume& volume, const BreakableOptions& options, MaterialBaker& baker,
                   Progress& progress) {
        const bool interior = options.interior == Interior::Material;
        std::atomic<std::size_t> count = 0;
        TUFF_CHECK(parallelFor("Colouring the cuts", shards_.size(), progress, [&](std::size_t i) {
            for (const Polygon& cap : cuttable_.capsOf(leaves_[i])) {
                std::vector<CapPatch> patches;
                if (interior) {
                    patches.push_back({cap, Voxel(1, options.interiorColour)});
                } else if (count <= mostPatches && !progress.cancelled()) {
                    addPatchesOf(cap, volume, patches);
                }
                count += patches.size();
                for (CapPatch& patch : patches) {
                    shards_[i].polygons.push_back(std::move(patch.polygon));
                    shards_[i].facets.push_back({glm::normalize(areaVectorOf(cap)), patch.voxel, interior});
                }
            }
        }));
        if (count > mostPatches) {
            return fail("the cuts would show more than {} voxels; choose a material as the interior",
                        groupDigits(mostPatches));
        }
        for (Shard& shard : shards_) {
            for (Facet& facet : shard.facets) {
                facet.chart = baker.swatchOf(facet.voxel.colour());
            }
        }
        return {};
    }

    Status addSkin(MaterialBaker& baker, Progress& progress) {
        progress.start("Cutting the skin", skin_.size());
        for (const FacePlane& plane : skin_) {
            TUFF_CHECK(progress.status());
            const FaceFrame frame = frameOf(plane.face);
            for (const FlatRegion& region : plane.regions) {
                const Facet facet{frame.normal(), region.voxel,     false, baker.chartOf(plane, region),
                                  plane.face,     region.bounds.min};
                const std::span corners = region.points.of(plane.points);
                for (std::size_t i = 0; i < corners.size(); i += 4) {
                    const Box voxels =
                        Box::spanning(plane.cellAt(corners[i]), plane.cellAt(corners[i + 2] - 1));
                    for (ConvexCuttable::Fragment& fragment :
                         cuttable_.shareOut(voxels, frame.axis, frame.sign)) {
                        Shard& shard = shards_[places_[fragment.piece]];
                        shard.polygons.push_back(std::move(fragment.polygon));
                        shard.facets.push_back(facet);
                    }
                }
            }
            progress.advance();
        }
        return {};
    }

    Status fill(MaterialBaker& baker, std::vector<AssetMesh>& meshes, Progress& progress) override {
        for (Shard& shard : shards_) {
            for (Facet& facet : shard.facets) {
                facet.material = facet.interior ? interiorMaterial(facet.chart, baker)
                                                : baker.materialOf(facet.voxel, facet.chart);
            }
        }
        return parallelFor("Building the mesh", shards_.size(), progress, [&](std::size_t i) {
            Shard shard = std::move(shards_[i]);
            stitch(shard.polygons);
            for (std::size_t polygon = 0; polygon < shard.polygons.size(); ++polygon) {
                if (const Facet& facet = shard.facets[polygon]; !shard.polygons[polygon].empty()) {
                    write(shard.polygons[polygon], facet, {.edge = edge_, .shift = -shard.centre}, baker,
                          meshes[i].primitiveOf(facet.material));
                }
            }
        });
    }

private:
    int interiorMaterial(int chart, MaterialBaker& baker) {
        if (!interior_) {
            interior_ = static_cast<int>(baker.materials.size());
            baker.materials.push_back(
                {"Interior",
                 {},
                 chart == MaterialBaker::noChart ? std::nullopt : std::optional(baker.atlas.pageOf(chart))});
        }
        return *interior_;
    }

    static void write(const Polygon& polygon, const Facet& facet, const GridToMesh& toMesh,
                      const MaterialBaker& baker, Primitive& out) {
        const auto first = static_cast<std::uint32_t>(out.positions.size());
        for (const std::uint32_t index : trianglesOf(polygon)) {
            out.indices.push_back(first + index);
        }
        for (const Real3 point : polygon) {
            out.positions.push_back(toMesh(point));
            out.normals.push_back(facet.normal);
            if (facet.chart != MaterialBaker::noChart) {
                out.uvs.emplace_back(uvOf(point, facet, baker.atlas));
            }
            if (baker.coloursVertices()) {
                out.colours.push_back(facet.voxel.colour());
            }
        }
    }

    /// The atlas answers only for whole points, between which it is linear.
    static glm::dvec2 uvOf(Real3 point, const Facet& facet, const Atlas& atlas) {
        const FaceFrame frame = frameOf(facet.face);
        const glm::dvec2 origin = atlas.uvOf(facet.chart, {0, 0});
        return origin +
               (glm::dvec2(atlas.uvOf(facet.chart, {1, 0})) - origin) * (point[frame.u] - facet.corner.x) +
               (glm::dvec2(atlas.uvOf(facet.chart, {0, 1})) - origin) * (point[frame.v] - facet.corner.y);
    }

    /// The atlas paints from its runs.
    std::vector<FacePlane> skin_;
    const ConvexCuttable& cuttable_;
    std::vector<int> leaves_;
    std::vector<int> places_;
    double edge_;
    std::vector<Shard> shards_;
    std::optional<int> interior_;
};

} // namespace

Result<std::unique_ptr<MeshShape>> makeShardShape(const Volume& volume, const Fracture& fracture,
                                                  const BreakableOptions& options, double edge,
                                                  MaterialBaker& baker, Progress& progress) {
    TUFF_TRY(skin, meshFlatRegions(volume,
                                   {.faces = {false, baker.palette().transparentMaterials()},
                                    .regions = baker.regionRules(),
                                    .tessellation = Tessellation::Rectangles,
                                    .mostVertices = baker.options().mostVertices},
                                   progress));
    auto shape = std::make_unique<ShardShape>(std::move(skin), fracture, edge);
    TUFF_CHECK(shape->addCaps(volume, options, baker, progress));
    TUFF_CHECK(shape->addSkin(baker, progress));
    return shape;
}

} // namespace tuff
