#include "engine/mesh/remesher.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

using namespace tuff;
using namespace tuff::test;

namespace {

/// Keeps meshes as a viewport would.
struct Follower {
    DocumentStore store;
    Remesher remesher{store, [] {}};
    std::map<ChunkId, VoxelQuads> meshes;

    /// Returns how many chunks were meshed.
    std::size_t poll() {
        std::size_t meshed = 0;
        const std::vector<MeshUpdate> updates = remesher.poll().value();
        for (MeshUpdate update : updates) {
            if (update.reset) {
                meshes.clear();
            }
            for (const ChunkMesh& mesh : update.chunks[0]) {
                meshes[mesh.chunk] = mesh.quads;
            }
            meshed += update.chunks[0].size();
        }
        return meshed;
    }

    std::size_t catchUp() {
        std::size_t meshed = poll();
        while (!remesher.upToDate()) {
            std::this_thread::yield();
            meshed += poll();
        }
        return meshed;
    }

    bool equalsFreshMesh() {
        catchUp();
        std::vector<ChunkMesh> kept;
        for (const auto& [chunk, quads] : meshes) {
            if (!quads.empty()) {
                kept.push_back({chunk, quads});
            }
        }
        Progress progress;
        return meshVolume(volumeIn(store.shown()),
                          {.transparent = store.shown().palette->transparentMaterials()}, progress) == kept;
    }

    void fill(const Box& box, Voxel value, bool commit = true) {
        auto transaction = store.begin();
        transaction->document.setVolume(firstLayer, filled(volumeIn(store.current()), box, value));
        transaction->preview();
        if (commit) {
            REQUIRE(transaction->commit("Fill"));
        } else {
            REQUIRE(equalsFreshMesh());
        }
    }

    void toggleGlass() {
        auto transaction = store.begin();
        Palette palette = *store.current().palette;
        float& transparency = palette.entries[blue.material()].surface.transparency;
        transparency = 0.5F - transparency;
        transaction->document.palette = Shared(palette);
        REQUIRE(transaction->commit("Glass"));
    }
};

} // namespace

class RemesherTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void meshesKeptFromEventsEqualAFreshMesh() {
        QVERIFY(holds([] {
            Follower follower{
                DocumentStore(Document::withVolume(PlainGrid::drawn({Int3(-20), Int3(20)}).toVolume()))};
            for (int steps = draw(1, 12); steps > 0; --steps) {
                const int action = draw(0, 8);
                if (action < 5) {
                    const int grain = draw(0, 1) == 0 ? 1 : 32;
                    const Box box = drawBox({Int3(-64 / grain), Int3(40 / grain)});
                    follower.fill({box.min * grain, box.max * grain}, drawVoxel(), action > 0);
                } else if (action < 8) {
                    std::ignore = action < 7 ? follower.store.undo() : follower.store.redo();
                } else {
                    follower.toggleGlass();
                }
                follower.poll();
                REQUIRE(draw(0, 1) == 0 || follower.equalsFreshMesh());
            }
            REQUIRE(follower.equalsFreshMesh());
        }));
    }

    static void onlyAffectedChunksAreMeshedAgain() {
        Follower follower{DocumentStore(Document::withVolume(filled({}, {Int3(0), {128, 8, 128}}, red)))};
        const auto meshedAfter = [&](Int3 cell, Voxel value) {
            follower.fill(Box::spanning(cell, cell), value);
            return follower.catchUp();
        };
        QCOMPARE(follower.catchUp(), 64U);
        QCOMPARE(meshedAfter({40, 8, 40}, red), 1U);
        QCOMPARE(meshedAfter({47, 8, 40}, red), 2U);
        QCOMPARE(meshedAfter({47, 8, 47}, red), 4U);
        QCOMPARE(meshedAfter({47, 8, 47}, green), 1U);
    }
};

TUFF_TEST_CASE(RemesherTest)
#include "remesher_test.moc"
