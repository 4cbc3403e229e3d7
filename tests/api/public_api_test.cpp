// A program that was written against the first release. Add to it, but never change what is here.
#include "tests/support/test_case.hpp"

#include <QTemporaryDir>
#include <QTest>
#include <tuff/api/meshing.hpp>
#include <tuff/api/model.hpp>
#include <tuff/formats/pvox/record.hpp>
#include <tuff/mesh/cubic_mesher.hpp>
#include <tuff/mesh/greedy_mesher.hpp>
#include <tuff/mesh/smooth/smooth_mesher.hpp>
#include <tuff/volume/volume_writer.hpp>

using namespace tuff;

namespace {

constexpr Voxel red(1, {255, 0, 0});
constexpr Voxel blue(1, {0, 0, 255});

/// Three red voxels along X from -1, with a blue one on the last.
Volume hook() {
    VolumeWriter writer;
    forEachCell({{-1, 0, 0}, {2, 1, 1}}, [&](Int3 cell) { writer.set(cell, red); });
    writer.set({1, 1, 0}, blue);
    return writer.commit();
}

bool says(const Result<Warnings>& result, std::string_view words) {
    return !result && result.error().message().find(words) != std::string::npos;
}

} // namespace

class PublicApiTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    std::filesystem::path file(const char* name) const { return folder_.filePath(name).toStdString(); }

private Q_SLOTS:
    static void anOperationChangesOnlyItsOwnCopy() {
        const Model first(hook());
        Model second = first;
        QVERIFY(second.apply(
            "box", {{"start", "5,0,0"}, {"end", "5,1,0"}, {"colour", "#0000ff"}, {"layer", "Layer 1"}}));
        QVERIFY(second.voxels()->at({5, 1, 0}) == blue && second.voxels()->solidCount() == 6);
        QVERIFY(first.voxels() == hook());
        QVERIFY(second.applyWith(first, "paste", {{"by", "0,0,4"}}));
        QVERIFY(second.voxels()->at({1, 1, 4}) == blue && second.voxels()->solidCount() == 10);
        QVERIFY(second.apply("set-layer", {{"voxel-size", "0.25"}}));
        QCOMPARE(second.voxelSize(), 0.25);
    }

    void filesGoByExtensionOrByOption() const {
        QVERIFY(Model(hook()).save(file("hook.bin"), {{"to", "tuff"}}));
        Model read;
        QVERIFY(read.load(file("hook.bin")));
        QVERIFY(read.voxels() == hook() && read.palette() == Palette::standard());
        QVERIFY(says(read.load(file("hook.bin"), {{"from", "magicavoxel-vox"}}), "hook.bin"));
        QVERIFY(read.voxels() == hook());
        QVERIFY(read.save(file("hook.glb"), {{"collider", "boxes"}}));
        QVERIFY(!read.save(file("hook.vxl"))->empty());
    }

    void mistakesAreErrorsThatChangeNothing() const {
        Model model(hook());
        QVERIFY(says(model.apply("melt"), "no operation \"melt\""));
        QCOMPARE(model.apply("hollow", {{"thik-ness", "1"}}).error().cause,
                 "thik-ness does not apply to hollow");
        QVERIFY(says(model.apply("paste"), "use applyWith"));
        QVERIFY(says(model.apply("clear", {{"layer", "Roof"}}), "Roof"));
        QVERIFY(says(model.load(file("gone.vox")), "gone.vox"));
        QVERIFY(says(model.save(file("a.vox"), {{"to", "slab6-vox"}}), "writes no format"));
        Progress cancelled;
        cancelled.cancel();
        QVERIFY(says(model.save(file("never.glb"), {}, &cancelled), "cancelled"));
        QVERIFY(!std::filesystem::exists(file("never.glb")) && model.voxels() == hook());
    }

    static void theMeshersCoverTheSameFaces() {
        PaddedChunk<Voxel> chunk;
        hook().read(Box{Int3(-9), Int3(9)}, chunk.values);
        // 4 cubes have 24 faces, of which 6 touch.
        QCOMPARE(CubicMesher<Voxel>().mesh(chunk).triangleCount(), 36U);
        const MeshBuffer merged = GreedyMesher<Voxel>({.occlusion = false}).mesh(chunk);
        QCOMPARE(merged.triangleCount(), 22U);
        QCOMPARE(merged.interleaved().size(), 44 * MeshBuffer::floatsPerVertex);

        const ColouredMesh whole = meshOf(hook()).value();
        QCOMPARE(whole.colours.size(), whole.buffer.vertexCount());
        QCOMPARE(std::ranges::count(whole.colours, blue.colour()), 20);
        QCOMPARE(std::ranges::min(whole.buffer.positions(), {}, [](glm::vec3 at) { return at.x; }).x, -1.0F);
        Progress progress;
        QVERIFY(!meshSmooth(hook(), {}, 1000, progress)->empty());
    }

    static void aChunkGoesThroughPvox() {
        Chunk<std::uint16_t> chunk;
        chunk[Int3(1, 2, 3)] = 500;
        Bytes bytes;
        pvox::appendRecord(bytes, chunk);
        QCOMPARE(bytes.size(), 13U + 3 * 4);
        ByteReader reader(bytes);
        QVERIFY(pvox::readRecord<std::uint16_t>(reader) == chunk);
    }
};

TUFF_TEST_CASE(PublicApiTest)
#include "public_api_test.moc"
