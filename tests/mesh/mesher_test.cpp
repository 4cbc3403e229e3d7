#include "engine/mesh/cubic_mesher.hpp"
#include "engine/mesh/volume_mesher.hpp"
#include "engine/volume/fill.hpp"
#include "tests/support/plain_grid.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

#include <set>

using namespace tuff;
using namespace tuff::test;

namespace {

struct Block {
    std::uint16_t id = 0;

    bool solid() const { return id != 0; }
    std::uint16_t material() const { return id; }
    bool operator==(const Block&) const = default;
};

static_assert(Mesher<CubicMesher<Voxel>, Voxel> && Mesher<GreedyMesher<Voxel>, Voxel>);
static_assert(Mesher<CubicMesher<Block>, Block> && Mesher<GreedyMesher<Block>, Block>);
static_assert(!Mesher<GreedyMesher<Block>, Voxel> && !Mesher<CubicMesher<Voxel>, Block> &&
              !MeshableVoxel<int>);

PaddedChunk<Voxel> padded(const Volume& volume, Int3 chunk = Int3(0)) {
    PaddedChunk<Voxel> result;
    forEachCell({Int3(-1), Int3(chunkEdge + 1)},
                [&](Int3 cell) { result[cell] = volume.at(chunk * chunkEdge + cell); });
    return result;
}

/// Cell, face, voxel, and the light at the four corners.
using UnitFace = std::tuple<int, Face, std::uint32_t, std::array<double, 4>>;

/// Cuts quads into unit faces, with the light that interpolation gives each.
std::multiset<UnitFace> unitFaces(const VoxelQuads& quads) {
    std::multiset<UnitFace> faces;
    for (const auto& [shape, voxel] : quads) {
        const auto lightAt = [&, &quad = shape](double u, double v) {
            const auto at = [&](int corner) {
                return static_cast<double>(quad.occlusion() >> 2 * corner & 3);
            };
            return std::lerp(std::lerp(at(0), at(1), u / quad.width()),
                             std::lerp(at(2), at(3), u / quad.width()), v / quad.height());
        };
        const FaceFrame frame = frameOf(shape.face());
        for (int i = 0; i < shape.width() * shape.height(); ++i) {
            const int u = i % shape.width();
            const int v = i / shape.width();
            const Int3 cell = cellOfIndex(shape.cell()) + unitStep(frame.u) * u + unitStep(frame.v) * v;
            faces.emplace(
                cellIndex(cell), shape.face(), voxel.bits(),
                std::array{lightAt(u, v), lightAt(u + 1, v), lightAt(u, v + 1), lightAt(u + 1, v + 1)});
        }
    }
    return faces;
}

std::size_t cubicFaces(const Volume& volume, const MeshOptions& options = {}) {
    return CubicMesher<Voxel>(options).quads(padded(volume)).size();
}

/// The light at one vertex of the top of the voxel at (5, 5, 5).
int lightOnTop(const Volume& volume, Int3 vertex) {
    for (const Quad<Voxel>& quad : CubicMesher<Voxel>().quads(padded(volume))) {
        for (const QuadCorner& corner : quad.shape.corners()) {
            if (quad.shape.face() == Face::PositiveY && quad.shape.cell() == cellIndex(Int3(5)) &&
                corner.position == vertex) {
                return corner.occlusion;
            }
        }
    }
    return -1;
}

} // namespace

class MesherTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void cubicCountsFaces() {
        QCOMPARE(cubicFaces(volumeOf({{Int3(3), red}})), 6U);
        QCOMPARE(CubicMesher<Voxel>().mesh(padded(volumeOf({{Int3(3), red}}))).triangleCount(), 12U);
        QCOMPARE(cubicFaces(volumeOf({{{3, 3, 3}, red}, {{4, 3, 3}, blue}})), 10U);
        QCOMPARE(cubicFaces(filled({}, {Int3(2), Int3(5)}, red)), 54U);
        QCOMPARE(cubicFaces(volumeOf({{{15, 0, 0}, red}, {{16, 0, 0}, red}, {{15, -1, 0}, red}})), 4U);
    }

    static void trianglesFaceOutwards() {
        const PaddedChunk<Voxel> chunk =
            padded(volumeOf({{{3, 3, 3}, blue}, {{4, 4, 3}, blue}, {{4, 4, 4}, blue}}));
        for (const MeshBuffer& mesh : {CubicMesher<Voxel>().mesh(chunk), GreedyMesher<Voxel>().mesh(chunk)}) {
            QVERIFY(std::ranges::max(mesh.indices()) < mesh.vertexCount());
            QCOMPARE(std::ranges::count(mesh.materials(), blue.material()), std::ssize(mesh.positions()));
            for (std::size_t i = 0; i < mesh.indexCount(); i += 3) {
                const auto point = [&](int corner) { return mesh.positions()[mesh.indices()[i + corner]]; };
                const glm::vec3 normal = mesh.normals()[mesh.indices()[i]];
                QVERIFY(glm::normalize(glm::cross(point(1) - point(0), point(2) - point(0))) == normal);
                const glm::vec3 middle = point(0) * 0.31F + point(1) * 0.32F + point(2) * 0.37F;
                QVERIFY(chunk[Int3(glm::floor(middle - normal / 2.0F))].solid() &&
                        !chunk[Int3(glm::floor(middle + normal / 2.0F))].solid());
            }
        }
    }

    static void occlusionFollowsSidesAndCorner() {
        const Int3 vertex(6, 6, 6);
        const std::pair own(Int3(5), red);
        const std::pair side(Int3(6, 6, 5), red);
        const std::pair otherSide(Int3(5, 6, 6), red);
        const std::pair corner(Int3(6, 6, 6), red);
        QCOMPARE(lightOnTop(volumeOf({own, corner}), vertex), 2);
        QCOMPARE(lightOnTop(volumeOf({own, side}), vertex), 2);
        QCOMPARE(lightOnTop(volumeOf({own, side, corner}), vertex), 1);
        QCOMPARE(lightOnTop(volumeOf({own, side, otherSide}), vertex), 0);
        QCOMPARE(lightOnTop(volumeOf({own, side, otherSide}), {5, 6, 5}), 3);
        QCOMPARE(std::ranges::count(GreedyMesher<Voxel>().mesh(padded(volumeOf({own}))).occlusion(), 3), 24);
        const MeshBuffer unshaded =
            GreedyMesher<Voxel>({.occlusion = false}).mesh(padded(volumeOf({own, side})));
        QCOMPARE(std::ranges::min(unshaded.occlusion()), 3);
    }

    static void aDarkCornerIsNeverOnTheDiagonal() {
        for (int i = 0; i < faceCount * 4; ++i) {
            const auto corners =
                QuadShape(0, static_cast<Face>(i / 4), 1, 1, static_cast<FaceOcclusion>(~(3 << i % 4 * 2)))
                    .corners();
            QVERIFY(corners[quadIndices[3]].occlusion == 3 && corners[quadIndices[4]].occlusion == 3);
        }
    }

    static void greedyMergesACubeIntoSixQuads() {
        QCOMPARE(GreedyMesher<Voxel>().mesh(padded(filled({}, {Int3(0), Int3(16)}, red))).triangleCount(),
                 12U);
        PaddedChunk<Block> blocks;
        blocks[{1, 1, 1}] = blocks[{2, 1, 1}] = {700};
        const MeshBuffer mesh = GreedyMesher<Block>().mesh(blocks);
        QCOMPARE(mesh.triangleCount(), 12U);
        QCOMPARE(mesh.materials()[0], 700U);
    }

    static void greedyCoversTheCubicFacesWithTheSameShading() {
        QVERIFY(holds(
            [] {
                const Volume volume = PlainGrid::drawn({Int3(-18), Int3(3)}).toVolume();
                MeshOptions options{.occlusion = draw(0, 3) > 0};
                options.transparent[green.material()] = draw(0, 2) == 0;
                options.transparent[blue.material()] = draw(0, 2) == 0;
                const PaddedChunk<Voxel> chunk = padded(volume, Int3(-1));
                const VoxelQuads cubic = CubicMesher<Voxel>(options).quads(chunk);
                const VoxelQuads greedy = GreedyMesher<Voxel>(options).quads(chunk);
                REQUIRE(greedy.size() <= cubic.size() && unitFaces(greedy) == unitFaces(cubic));
                REQUIRE(GreedyMesher<Voxel>(options).mesh(chunk) == GreedyMesher<Voxel>(options).mesh(chunk));
                VoxelQuads fromVolume;
                VolumeMesher(options).mesh(volume, ChunkId(Int3(-1)), fromVolume);
                REQUIRE(fromVolume == greedy);
            },
            150));
    }

    static void aWholeVolumeHasThePlainCountOfFaces() {
        QVERIFY(holds(
            [] {
                const PlainGrid plain = PlainGrid::drawn({Int3(-35), Int3(20)});
                std::size_t expected = 0;
                forEachCell(plain.box(), [&](Int3 cell) {
                    for (int face = 0; face < faceCount && plain.at(cell).solid(); ++face) {
                        expected +=
                            plain.at(cell + frameOf(static_cast<Face>(face)).normal()).solid() ? 0 : 1;
                    }
                });
                Progress progress;
                const std::vector<ChunkMesh> meshes = meshVolume(plain.toVolume(), {}, progress).value();
                for (const ChunkMesh& mesh : meshes) {
                    expected -= unitFaces(mesh.quads).size();
                }
                REQUIRE(expected == 0);
            },
            25));
    }

    static void stoneBehindGlassKeepsItsFace() {
        MeshOptions options;
        options.transparent.set(blue.material()).set(green.material());
        QCOMPARE(cubicFaces(volumeOf({{{3, 3, 3}, red}, {{4, 3, 3}, blue}}), options), 12U);
        QCOMPARE(cubicFaces(volumeOf({{{3, 3, 3}, blue}, {{4, 3, 3}, blue}}), options), 10U);
        QCOMPARE(cubicFaces(volumeOf({{{3, 3, 3}, green}, {{4, 3, 3}, blue}}), options), 12U);
    }

    static void theBufferInterleavesNineFloats() {
        const MeshBuffer empty = GreedyMesher<Voxel>().mesh({});
        QVERIFY(empty.positions().empty() && empty.normals().empty() && empty.uvs().empty() &&
                empty.occlusion().empty());
        QVERIFY(empty.indices().empty() && empty.interleaved().empty() && empty.vertexCount() == 0);

        const MeshBuffer mesh =
            GreedyMesher<Voxel>().mesh(padded(filled({}, {Int3(1), Int3(3)}, red)), Lod{2});
        const std::vector<float> floats = mesh.interleaved();
        QCOMPARE(floats.size(), mesh.vertexCount() * 9);
        for (std::size_t i = 0; i < mesh.vertexCount(); ++i) {
            const glm::vec3 p = mesh.positions()[i];
            const glm::vec3 n = mesh.normals()[i];
            QVERIFY(std::ranges::equal(
                std::span(floats).subspan(9 * i, 9),
                std::array{p.x, p.y, p.z, n.x, n.y, n.z, mesh.uvs()[i].x, mesh.uvs()[i].y, 3.0F}));
            QVERIFY(p.x == 4 || p.x == 12);
        }
    }
};

TUFF_TEST_CASE(MesherTest)
#include "mesher_test.moc"
