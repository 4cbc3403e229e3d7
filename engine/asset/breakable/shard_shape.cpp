#include "engine/asset/breakable/shard_shape.hpp"

#include "engine/asset/conventions.hpp"
#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/fracture/cap_colours.hpp"
#include "engine/fracture/relief.hpp"
#include "engine/fracture/rounding.hpp"
#include "engine/fracture/stitching.hpp"
#include "engine/generate/play/player.hpp"
#include "engine/mesh/flat/flat_mesher.hpp"

#include <algorithm>
#include <iterator>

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
    bool cut = false;
};

struct Shard {
    Real3 centre{0};
    std::vector<Polygon> polygons;
    std::vector<Facet> facets;
    double volume = 0;

    /// Replaces each polygon by the parts that `partsOf(polygon, facet)` gives.
    template <class PartsOf>
    void subdivide(PartsOf partsOf) {
        const std::vector<Polygon> whole = std::exchange(polygons, {});
        const std::vector<Facet> looks = std::exchange(facets, {});
        for (std::size_t i = 0; i < whole.size(); ++i) {
            std::ranges::move(partsOf(whole[i], looks[i]), std::back_inserter(polygons));
            facets.resize(polygons.size(), looks[i]);
        }
    }
};

class ShardShape : public MeshShape {
public:
    ShardShape(std::vector<FacePlane> skin, const Fracture& fracture, double edge)
        : skin_(std::move(skin)), cuttable_(*fracture.cells), leaves_(fracture.tree.leaves()),
          places_(fracture.tree.placesIn(leaves_)), edge_(edge) {
        for (const int leaf : leaves_) {
            shards_.push_back(
                {.centre = fracture.tree.pieces[leaf].centre, .volume = fracture.tree.pieces[leaf].volume});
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
                    shards_[i].facets.push_back({.normal = glm::normalize(areaVectorOf(cap)),
                                                 .voxel = patch.voxel,
                                                 .interior = interior,
                                                 .cut = true});
                }
            }
        }));
        if (count > mostPatches) {
            return fail("the cuts would show more than {} voxels; choose a material as the interior",
                        groupDigits(mostPatches));
        }
        for (Shard& shard : shards_) {
            for (Facet& facet : shard.facets) {
                facet.chart = interior ? baker.swatchOf(facet.voxel.colour()) : baker.swatchOf(facet.voxel);
            }
        }
        return {};
    }

    /// Glass has faces of its own inside the model, so it breaks flat.
    Status chooseLooks(const Volume& volume, const BreakableOptions& options, const Palette& palette,
                       const Progress& progress) {
        rounding_ = options.rounding;
        if (options.relief > 0) {
            std::vector<Polygon> caps;
            for (const int leaf : leaves_) {
                caps.insert(caps.end(), cuttable_.capsOf(leaf).begin(), cuttable_.capsOf(leaf).end());
            }
            TUFF_TRY(opaque, obstaclesIn(volume, palette.transparentMaterials(), progress));
            relief_.emplace(opaque, options.cutting.bores, caps, options.relief, options.cutting.seed);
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
        return parallelFor("Building the mesh", shards_.size(), progress,
                           [&](std::size_t i) { writeShard(std::move(shards_[i]), baker, meshes[i]); });
    }

private:
    void writeShard(Shard shard, const MaterialBaker& baker, AssetMesh& mesh) const {
        std::optional<Rounding> rounding;
        if (rounding_ > 0) {
            const Rounding& own = rounding.emplace(shard.polygons, shard.volume, rounding_);
            shard.subdivide([&](const Polygon& polygon, const Facet&) { return own.facetsOf(polygon); });
        }
        if (relief_) {
            shard.subdivide([&relief = *relief_](const Polygon& polygon, const Facet& facet) {
                return facet.cut ? relief.facetsOf(polygon) : std::vector<Polygon>{polygon};
            });
        }
        stitch(shard.polygons);

        const GridToMesh toMesh{.edge = edge_, .shift = -shard.centre};
        for (std::size_t i = 0; i < shard.polygons.size(); ++i) {
            const Polygon& flat = shard.polygons[i];
            Facet& facet = shard.facets[i];
            if (flat.empty()) {
                continue;
            }
            const Polygon drawn = facet.cut ? warped(flat) : flat;
            if (const Real3 facing = areaVectorOf(drawn); relief_ && facet.cut && glm::length(facing) > 0) {
                facet.normal = glm::normalize(facing);
            }
            Primitive& out = mesh.primitiveOf(facet.material);
            write(drawn, facet, toMesh, baker, out);
            for (std::size_t corner = 0; rounding && corner < flat.size(); ++corner) {
                const Rounding::Vertex round = (*rounding)(flat[corner]);
                out.roundedPositions.push_back(toMesh(round.position + (drawn[corner] - flat[corner])));
                out.roundedNormals.emplace_back(
                    glm::normalize(Real3(facet.normal) * (1.1 - rounding_) + round.normal * (3 * rounding_)));
            }
        }
    }

    Polygon warped(Polygon polygon) const {
        for (Real3& corner : polygon) {
            corner = relief_ ? relief_->warp(corner) : corner;
        }
        return polygon;
    }

    int interiorMaterial(int chart, MaterialBaker& baker) {
        if (!interior_) {
            interior_ = static_cast<int>(baker.materials.size());
            baker.materials.push_back(
                {conventionsOf(baker.options()).materialName("Interior"),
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
    std::optional<Relief> relief_;
    double rounding_ = 0;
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
    TUFF_CHECK(shape->chooseLooks(volume, options, baker.palette(), progress));
    TUFF_CHECK(shape->addSkin(baker, progress));
    return shape;
}

} // namespace tuff
