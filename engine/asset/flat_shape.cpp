#include "engine/asset/shape.hpp"
#include "engine/core/parallel.hpp"
#include "engine/mesh/atlas/packer.hpp"
#include "engine/mesh/flat/flat_mesher.hpp"

namespace tuff {
namespace {

/// Around each region of a lightmap, in voxels.
constexpr int lightmapMargin = 1;

class FlatShape : public MeshShape {
public:
    FlatShape(ShapeRequest request, std::vector<FacePlane> planes, MaterialBaker& baker)
        : request_(std::move(request)), planes_(std::move(planes)), berths_(planes_.size()) {
        const int* mesh = nullptr;
        for (std::size_t i = 0; i < planes_.size(); ++i) {
            const FacePlane& plane = planes_[i];
            vertexCount += plane.points.size();
            berths_[i].reserve(plane.regions.size());
            for (const FlatRegion& region : plane.regions) {
                if (!mesh || request_.tiles.edge > 0) {
                    mesh = &meshOfTile[keyOf(request_.tiles.tileOf(plane.cellAt(region.bounds.min)))];
                }
                berths_[i].push_back(
                    {mesh, request_.bare ? MaterialBaker::noChart : baker.chartOf(plane, region)});
            }
        }
    }

    Status fill(MaterialBaker& baker, std::vector<AssetMesh>& meshes, Progress& progress) override {
        const bool lightmap = baker.options().lightmap && !request_.bare;
        // The atlas is painted, and the vertices can use this memory.
        for (FacePlane& plane : planes_) {
            plane.runs = std::vector<FaceRun>();
        }
        allot(baker, meshes, lightmap);
        if (lightmap) {
            layOutLightmaps();
        }
        return parallelFor("Building the mesh", planes_.size(), progress, [&](std::size_t i) {
            const FacePlane plane = std::move(planes_[i]);
            for (std::size_t region = 0; region < plane.regions.size(); ++region) {
                const Berth& berth = berths_[i][region];
                Primitive& primitive = meshes[*berth.mesh].primitives[berth.primitive];
                writeGeometry(plane, plane.regions[region], berth, primitive);
                writeLooks(plane, plane.regions[region], berth, baker, primitive);
            }
        });
    }

private:
    /// Where a region goes.
    struct Berth {
        const int* mesh = nullptr;
        int chart = MaterialBaker::noChart;
        int primitive = 0;
        std::uint32_t firstVertex = 0;
        std::uint32_t firstIndex = 0;
        Int2 lightmapCorner{0};
    };

    template <class Visit>
    void forEachRegion(Visit visit) {
        for (std::size_t i = 0; i < planes_.size(); ++i) {
            for (std::size_t region = 0; region < berths_[i].size(); ++region) {
                visit(planes_[i].regions[region], berths_[i][region]);
            }
        }
    }

    /// Gives each region its stretch of a primitive, so that threads can write side by side.
    void allot(MaterialBaker& baker, std::vector<AssetMesh>& meshes, bool lightmap) {
        struct Count {
            int primitive = 0;
            std::uint32_t vertices = 0;
            std::uint32_t indices = 0;
        };
        std::map<std::pair<int, std::optional<int>>, Count> counts;
        Count* current = nullptr;
        std::tuple<const int*, Voxel, int> currentLook;
        forEachRegion([&](const FlatRegion& region, Berth& berth) {
            if (const std::tuple look(berth.mesh, region.voxel, berth.chart);
                std::exchange(currentLook, look) != look) {
                const std::optional<int> material =
                    request_.bare ? std::nullopt : baker.materialOf(region.voxel, berth.chart);
                std::vector<Primitive>& primitives = meshes[*berth.mesh].primitives;
                current =
                    &counts.try_emplace({*berth.mesh, material}, Count{static_cast<int>(primitives.size())})
                         .first->second;
                if (current->vertices == 0) {
                    primitives.push_back({material});
                }
            }
            Count& count = *current;
            berth.primitive = count.primitive;
            berth.firstVertex = std::exchange(count.vertices, count.vertices + region.points.count);
            berth.firstIndex = std::exchange(count.indices, count.indices + region.indices.count);
        });
        for (const auto& [key, count] : counts) {
            Primitive& primitive = meshes[key.first].primitives[count.primitive];
            const std::uint32_t painted = request_.bare ? 0 : count.vertices;
            primitive.positions.resize(count.vertices);
            const bool mapped =
                baker.options().textured() || (key.second && baker.materials[*key.second].glowTexture);
            primitive.normals.resize(request_.collider ? 0 : count.vertices);
            primitive.uvs.resize(mapped ? painted : 0);
            primitive.colours.resize(baker.coloursVertices() ? painted : 0);
            primitive.lightmapUvs.resize(lightmap ? painted : 0);
            primitive.indices.resize(count.indices);
        }
    }

    void layOutLightmaps() {
        std::map<int, std::pair<std::vector<Int2>, std::vector<Berth*>>> byMesh;
        forEachRegion([&](const FlatRegion& region, Berth& berth) {
            auto& [sizes, berths] = byMesh[*berth.mesh];
            sizes.push_back(Chart{region.bounds}.size() + 2 * lightmapMargin);
            berths.push_back(&berth);
        });
        for (const auto& [mesh, regions] : byMesh) {
            const PackedSquare square = packIntoSquare(regions.first);
            lightmapEdges_[mesh] = static_cast<float>(square.edge);
            for (std::size_t i = 0; i < square.corners.size(); ++i) {
                regions.second[i]->lightmapCorner = square.corners[i] + lightmapMargin;
            }
        }
    }

    void writeGeometry(const FacePlane& plane, const FlatRegion& region, const Berth& berth,
                       Primitive& out) const {
        std::ranges::transform(region.points.of(plane.points), out.positions.begin() + berth.firstVertex,
                               [&](Int2 point) { return request_.toMesh(plane.pointAt(point)); });
        if (!out.normals.empty()) {
            std::fill_n(out.normals.begin() + berth.firstVertex, region.points.count,
                        glm::vec3(frameOf(plane.face).normal()));
        }
        const std::span indices = region.indices.of(plane.indices);
        const std::size_t second = plane.keepsWinding() ? 1 : 2;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            out.indices[berth.firstIndex + i] = berth.firstVertex + indices[i];
            out.indices[berth.firstIndex + i + 1] = berth.firstVertex + indices[i + second];
            out.indices[berth.firstIndex + i + 2] = berth.firstVertex + indices[i + 3 - second];
        }
    }

    void writeLooks(const FacePlane& plane, const FlatRegion& region, const Berth& berth,
                    const MaterialBaker& baker, Primitive& out) const {
        const auto write = [&](auto& attribute, auto valueAt) {
            if (!attribute.empty()) {
                std::ranges::transform(region.points.of(plane.points), attribute.begin() + berth.firstVertex,
                                       [&](Int2 point) { return valueAt(point - region.bounds.min); });
            }
        };
        write(out.uvs, [&](Int2 point) { return baker.atlas.uvOf(berth.chart, point); });
        write(out.lightmapUvs, [&](Int2 point) {
            return glm::vec2(berth.lightmapCorner + Chart{region.bounds}.oriented(point)) /
                   lightmapEdges_.at(*berth.mesh);
        });
        // Along an axis on which its shading changes, a region is one face wide.
        write(out.colours, [&](Int2 point) {
            const int light = cornerOcclusion(region.occlusion, std::min(point.x, 1), std::min(point.y, 1));
            return baker.vertexColour(region.voxel.colour(), static_cast<float>(light) / 3);
        });
    }

    ShapeRequest request_;
    std::vector<FacePlane> planes_;
    std::vector<std::vector<Berth>> berths_;
    std::map<int, float> lightmapEdges_;
};

} // namespace

Result<std::unique_ptr<MeshShape>> makeFlatShape(const ShapeRequest& request, MaterialBaker& baker,
                                                 Progress& progress) {
    FlatMeshOptions options{
        .faces = {.occlusion = false}, .skipped = request.skipped, .mostVertices = request.mostVertices};
    if (!request.bare) {
        options.faces = {baker.options().occlusion, baker.palette().transparentMaterials()};
        options.regions = baker.regionRules();
    }
    options.regions.tiles = request.tiles;
    if (request.topology != Topology::Polygons) {
        options.tessellation =
            request.topology == Topology::Quads ? Tessellation::Rectangles : Tessellation::Squares;
    }
    TUFF_TRY(planes, meshFlatRegions(request.volume, options, progress));
    return std::make_unique<FlatShape>(request, std::move(planes), baker);
}

} // namespace tuff
