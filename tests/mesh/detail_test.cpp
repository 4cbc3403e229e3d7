#include "engine/mesh/remesher.hpp"
#include "engine/volume/downsample.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// It lies across the corner where eight tiles of every level meet.
constexpr Box site{{-20, -12, -12}, {76, 12, 12}};

Volume withBoxes(Volume volume, int count) {
    for (; count > 0; --count) {
        const Int3 corner = drawCell(site);
        volume = filled(volume, Box{corner, corner + drawCell({Int3(1), {60, 20, 20}})}.clipped(site),
                        drawVoxel());
    }
    return volume;
}

/// A speck far away gives it levels up to 3.
Volume wideVolume() {
    return withBoxes(filled({}, {{900, 0, 0}, {901, 1, 1}}, red), 12);
}

Viewpoints from(Real3 eye, double pixels) {
    // With that matrix everything is in view.
    glm::dmat4 everything(0);
    everything[3][3] = 1;
    return {{firstLayer, {{everything, eye, pixels}}}};
}

/// Keeps meshes as a viewport would.
struct DetailFollower {
    DocumentStore store;
    Remesher remesher;
    int rootLevel = 0;
    std::set<LodTile> refined;
    std::map<std::pair<int, ChunkId>, VoxelQuads> meshes;

    explicit DetailFollower(const Document& document, std::size_t mostQuads = SIZE_MAX)
        : store(document), remesher(store, [] {}, mostQuads) {}

    void take(const MeshUpdate& update) {
        if (update.reset) {
            refined.clear();
            meshes.clear();
        }
        rootLevel = update.rootLevel;
        for (const auto& [level, chunks] : update.chunks) {
            for (const ChunkMesh& mesh : chunks) {
                meshes[{level, mesh.chunk}] = mesh.quads;
            }
        }
        refined.insert(update.refined.begin(), update.refined.end());
        for (const LodTile& tile : update.coarsened) {
            refined.erase(tile);
        }
        std::erase_if(meshes, [&](const auto& mesh) {
            return mesh.second.empty() || !has(LodTile::holding(mesh.first.second, mesh.first.first));
        });
    }

    void look(const Viewpoints& viewpoints) {
        remesher.setViewpoints(viewpoints);
        do {
            std::this_thread::yield();
            const std::vector<MeshUpdate> updates = remesher.poll().value();
            std::ranges::for_each(updates, std::bind_front(&DetailFollower::take, this));
        } while (!remesher.upToDate());
    }

    bool has(const LodTile& tile) const { return tile.level == rootLevel || refined.contains(tile.parent()); }

    /// Of the finest tile that it has there.
    int levelAt(Int3 voxel) const {
        int level = rootLevel;
        while (refined.contains({level, voxel >> (6 + level)})) {
            --level;
        }
        return level;
    }

    std::size_t quads() const {
        std::size_t all = 0;
        for (const auto& [place, own] : meshes) {
            all += own.size();
        }
        return all;
    }
};

Document withGlass(const Volume& volume) {
    Document document = Document::withVolume(volume);
    Palette palette = *document.palette;
    palette.entries[blue.material()].surface.transparency = 0.5F;
    document.palette = Shared(palette);
    return document;
}

bool isOpaque(Voxel voxel) {
    return voxel.solid() && voxel.material() != blue.material();
}

/// The voxel faces that the opaque quads of the finest tiles cover, as cell and face.
std::set<std::array<int, 4>> coveredFaces(const DetailFollower& follower) {
    std::set<std::array<int, 4>> faces;
    for (const auto& [place, quads] : follower.meshes) {
        const int level = place.first;
        for (const Quad<Voxel>& quad : quads) {
            const FaceFrame frame = frameOf(quad.shape.face());
            const Int3 first = (place.second.origin() + cellOfIndex(quad.shape.cell())) * (1 << level);
            Box cells{first, first + (unitStep(frame.axis) + unitStep(frame.u) * quad.shape.width() +
                                      unitStep(frame.v) * quad.shape.height()) *
                                         (1 << level)};
            const int outer = frame.sign > 0 ? cells.max[frame.axis] - 1 : cells.min[frame.axis];
            cells = isOpaque(quad.voxel) && follower.levelAt(first) == level
                        ? cells.slab(frame.axis, outer, outer + 1)
                        : Box();
            forEachCell(cells, [&](Int3 cell) {
                faces.insert({cell.x, cell.y, cell.z, static_cast<int>(quad.shape.face())});
            });
        }
    }
    return faces;
}

} // namespace

class DetailTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aHalvedCellHasOneOfItsVoxelsAndFollowsEdits() {
        const MaterialSet weak = MaterialSet().set(blue.material());
        QVERIFY(holds(
            [&] {
                const Volume first = withBoxes({}, 6);
                const Volume second = withBoxes(first, 2);
                const Volume half = downsampled(second, weak, {}, Progress()).value();
                REQUIRE(downsampled(second, weak, {first, downsampled(first, weak, {}, Progress()).value()},
                                    Progress()) == half);
                forEachCell(Box{site.min / 2, site.max / 2}.grown(1), [&](Int3 cell) {
                    std::vector<Voxel> voxels(8);
                    second.read({2 * cell, 2 * cell + 2}, voxels);
                    REQUIRE(std::ranges::count(voxels, half.at(cell)) > 0);
                    REQUIRE(half.at(cell).solid() == std::ranges::any_of(voxels, &Voxel::solid));
                    REQUIRE(isOpaque(half.at(cell)) == std::ranges::any_of(voxels, isOpaque));
                });
            },
            20));
    }

    static void aCoatOfPaintStaysOnTop() {
        for (int height = 14; height < 19; ++height) {
            const Box coat{{0, height, 0}, {64, height + 1, 64}};
            const Volume half =
                downsampled(filled(filled({}, {Int3(0), coat.max}, red), coat, green), {}, {}, Progress())
                    .value();
            forEachCell({{0, height / 2, 0}, {32, height / 2 + 1, 32}},
                        [&](Int3 cell) { QVERIFY(half.at(cell) == green); });
        }
    }

    static void noHoleOpensBetweenLevels() {
        std::set<std::pair<int, int>> meetings;
        const auto property = [&] {
            const Volume volume = wideVolume();
            DetailFollower follower(withGlass(volume));
            follower.look(from(drawCell({{-90, -30, -30}, {150, 30, 30}}), draw(1, 40)));
            // What is drawn solid: each voxel's cell at the level of its tile.
            const Box around = site.grown(9);
            std::vector<bool> drawn(static_cast<std::size_t>(around.cellCount()));
            const auto indexOf = [&](Int3 cell) {
                cell -= around.min;
                return cell.x + around.size().x * (cell.y + around.size().y * cell.z);
            };
            forEachCell(site, [&](Int3 cell) {
                if (isOpaque(volume.at(cell)) && !drawn[indexOf(cell)]) {
                    const int edge = 1 << follower.levelAt(cell);
                    forEachCell({cell & -edge, (cell & -edge) + edge},
                                [&](Int3 part) { drawn[indexOf(part)] = true; });
                }
            });
            const std::set<std::array<int, 4>> covered = coveredFaces(follower);
            forEachCell(site.grown(8), [&](Int3 cell) {
                for (int face = 0; face < faceCount && drawn[indexOf(cell)]; ++face) {
                    if (const Int3 next = cell + frameOf(static_cast<Face>(face)).normal();
                        !drawn[indexOf(next)]) {
                        REQUIRE(covered.contains({cell.x, cell.y, cell.z, face}));
                        meetings.emplace(follower.levelAt(cell), follower.levelAt(next));
                    }
                }
            });
        };
        QVERIFY(holds(property, 40));
        QVERIFY(meetings.contains({1, 0}) && meetings.contains({0, 1}) && meetings.contains({2, 1}));
    }

    static void everyLevelFollowsEdits() {
        QVERIFY(holds(
            [] {
                DetailFollower follower(withGlass(wideVolume()));
                const Viewpoints view = from(drawCell(site), draw(5, 200));
                follower.look(view);
                for (int step = 0; step < 4; ++step) {
                    auto transaction = follower.store.begin();
                    transaction->document.setVolume(firstLayer,
                                                    withBoxes(volumeIn(follower.store.current()), 1));
                    REQUIRE(transaction->commit("Fill"));
                    follower.look(view);
                }
                DetailFollower fresh(follower.store.current());
                fresh.look(view);
                REQUIRE(fresh.rootLevel == 3 && fresh.meshes == follower.meshes);
            },
            30));
    }

    static void detailThatIsLeftBehindMakesRoom() {
        // A chessboard of two colours, whose quads do not merge.
        VolumeWriter board;
        forEachCell({Int3(0), {2048, 1, 16}},
                    [&](Int3 cell) { board.set(cell, (cell.x + cell.z) % 2 == 0 ? red : green); });
        constexpr std::size_t budget = 20'000;
        DetailFollower follower(Document::withVolume(board.commit()), budget);
        for (int x = 0; x < 2048; x += 200) {
            follower.look(from({x, 4, 0}, 60));
            QCOMPARE(follower.levelAt({x, 0, 0}), 0);
            // The tile that was refined last may go beyond it.
            QVERIFY(follower.quads() < budget + 2 * 128 * 18);
        }
        QVERIFY(follower.levelAt(Int3(0)) > 0);
    }
};

TUFF_TEST_CASE(DetailTest)
#include "detail_test.moc"
