#include "engine/document/flipbook.hpp"
#include "engine/document/placement.hpp"
#include "engine/volume/transform.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <set>

using namespace tuff;
using namespace tuff::test;

namespace {

enum Survives : unsigned {
    /// A map adds a floor, which is cut off again.
    OnAFloor = 1,
    Place = 2,
    OuterColours = 4,
    InnerColours = 8,
    Names = 16,
    Hidden = 32,
    Tree = 64,
    Frames = 128,
    Surfaces = 256,
    Colours = OuterColours | InnerColours,
};

/// What must come back from each format, besides the shape.
const std::map<std::string, unsigned> promises{
    {"tuff", Place | Colours | Names | Hidden | Tree | Frames | Surfaces},
    {"magicavoxel-vox", Place | Colours | Names | Hidden | Tree | Frames | Surfaces},
    {"goxel-gox", Place | Colours | Names | Hidden | Surfaces},
    {"qubicle-qb", Place | Colours | Names},
    {"qubicle-qbt", Place | Colours | Names},
    {"voxedit-vxm", Colours | Names | Hidden},
    {"binvox", Place},
    {"sponge-schem", 0},
    {"litematic", 0},
    {"minecraft-structure", 0},
    {"bedrock-structure", 0},
    {"mcedit-schematic", 0},
    {"pvox", Place | Colours | Surfaces},
    {"kv6", Colours},
    {"kvx", 0},
    {"voxel3d", 0},
    {"voxlap-vxl", OnAFloor | Colours},
    {"aos-vxl", OnAFloor | Colours},
    {"png-slices", Colours | Surfaces},
    {"glb", Place | OuterColours | Surfaces},
    {"gltf", Place | OuterColours | Surfaces},
    {"obj", Place | OuterColours | Surfaces},
    {"ply", Place | OuterColours},
    {"stl", 0}};

constexpr Surface glass{.roughness = 0.25F, .transparency = 0.5F};
constexpr Surface gold{.roughness = 0.5F, .metalness = 1};
constexpr Surface lamp{.emission = 0.75F};

struct Trip {
    Document back;
    Warnings losses;
};

/// The file is read under a name that says nothing of its format, unless it needs others beside it.
Trip roundTrip(const Document& document, const Format& format, const Values& arguments = {}) {
    const TemporaryFolder folder;
    const Path path =
        folder / ("Модель 1" + QString::fromStdString(format.extension).toUpper().toStdString());
    Progress progress;
    const Warnings losses = saveDocument(document, {path, &format, arguments}, progress).value();
    const Path misnamed = format.name == "pvox" ? path : folder / "misnamed.dat";
    std::filesystem::rename(path, misnamed);
    const auto atOwnSize = [](const Format& own) {
        return own.assetKind ? Values{{"voxel_size", 0.1}} : Values();
    };
    const LoadedDocument loaded = loadDocument(formats(), misnamed, progress, nullptr, atOwnSize).value();
    REQUIRE(loaded.format == &format &&
            (loaded.warnings.empty() || loaded.warnings == Warnings{"left out the animation"}));
    return {loaded.document, losses};
}

/// Compares cell by cell.
bool sameModel(const Document& before, const Document& after, unsigned promise) {
    const Volume wanted = merged(before);
    Volume found = merged(after);
    if ((promise & OnAFloor) != 0 && found.solidCount() != wanted.solidCount()) {
        found = cropped(found, found.bounds().slab(1, 1, coordinateLimit));
    }
    const Int3 shift = (promise & Place) != 0 ? Int3(0) : found.bounds().min - wanted.bounds().min;
    bool same = found.bounds() == wanted.bounds().moved(shift);
    forEachCell(wanted.bounds(), [&](Int3 cell) {
        const Voxel old = wanted.at(cell);
        const Voxel now = found.at(cell + shift);
        const bool outer =
            std::ranges::any_of(sixSteps, [&](Int3 step) { return !wanted.at(cell + step).solid(); });
        same = same && old.solid() == now.solid() &&
               ((promise & (outer ? OuterColours : InnerColours)) == 0 || old.colour() == now.colour()) &&
               ((promise & Surfaces) == 0 || !outer ||
                before.palette->entries[old.material()].surface ==
                    after.palette->entries[now.material()].surface);
    });
    return same;
}

Document withSurfaces(Document document) {
    Palette palette = *document.palette;
    palette.entries[red.material()].surface = gold;
    palette.entries[green.material()].surface = glass;
    palette.entries[blue.material()].surface = lamp;
    document.palette = Shared(palette);
    return document;
}

/// A flipbook, a group with a mirrored link to it, and a hidden layer, some of which overlap.
Document scene() {
    const auto id = [](std::uint32_t number) { return LayerId{number}; };
    const Layer arm{.id = id(1),
                    .name = "Arm \"木\"",
                    .content = VolumeContent{lopsided()},
                    .transform = {{{2, 0, 1}, {-1, 1, 1}}, {2, 1, 0}}};
    const Layer body{id(2), "Body", VolumeContent{filled({}, {{-2, 0, -1}, {3, 4, 3}}, blue)}};
    const Layer figure{.id = id(3),
                       .name = "Figure",
                       .content = GroupContent{{Shared(arm), Shared(body)}},
                       .transform = {.offset = {0, 0, 5}}};
    const Layer twin{.id = id(4),
                     .name = "Twin",
                     .content = LinkContent{id(3)},
                     .transform = {{.sign = {-1, 1, 1}}, {-9, 0, 0}}};
    const Layer unseen{.id = id(5),
                       .name = "Unseen",
                       .content = VolumeContent{volumeOf({{{20, 0, 0}, red}})},
                       .visible = false};
    const Layer one{.id = id(6),
                    .name = "Frame 1",
                    .content = VolumeContent{volumeOf({{{7, 0, 0}, red}})},
                    .frameMilliseconds = 200};
    const Layer two{.id = id(7),
                    .name = "Frame 2",
                    .content = VolumeContent{lopsided()},
                    .transform = {.offset = {8, 3, 0}},
                    .frameMilliseconds = 300};
    const Layer walk{id(8), "Walk", GroupContent{{Shared(one), Shared(two)}, true}};
    return {.layers = {Shared(walk), Shared(figure), Shared(unseen), Shared(twin)}, .nextLayerId = 9};
}

/// The tree as text.
std::string outline(const LayerList& layers) {
    std::string text;
    for (const Shared<Layer>& layer : layers) {
        text += layer->name + (layer->visible ? "" : "(hidden)") + (layer->asLink() ? "(link)" : "") +
                (layer->asGroup() ? "[" + outline(layer->asGroup()->children) + "]" : "") + " ";
    }
    return text;
}

bool mentions(const Warnings& losses, std::string_view words) {
    return joinText(losses, ";").find(words) != std::string::npos;
}

} // namespace

class RoundTripTest : public QObject {
    Q_OBJECT

    static void addFormats() {
        QTest::addColumn<QString>("name");
        for (const Format& format : formats()) {
            if (format.read && format.write) {
                QVERIFY2(promises.contains(format.name), format.name.c_str());
                QTest::newRow(format.name.c_str()) << QString::fromStdString(format.name);
            }
        }
    }
    static const Format& format() {
        QFETCH(QString, name);
        return *formats().find(name.toStdString());
    }
    static unsigned promise() { return promises.at(format().name); }
    static bool promised(Survives what) { return (promise() & what) != 0; }

private Q_SLOTS:
    static void anyModelComesBack_data() { addFormats(); }
    static void anyModelComesBack() {
        QVERIFY(holds(
            [] {
                PlainGrid grid =
                    PlainGrid::drawn(Box{Int3(0), {19, 9, 18}}.moved(drawCell({Int3(-40), Int3(40)})));
                grid.set(drawCell(grid.box()), Voxel(1, {0, 0, 0}));
                const Document document = Document::withVolume(grid.toVolume());
                REQUIRE(sameModel(document, roundTrip(document, format()).back, promise()));
            },
            format().name == "aos-vxl" ? 2 : 15));
    }

    static void aBarOf300ComesBack300Long_data() { addFormats(); }
    static void aBarOf300ComesBack300Long() {
        const Document bar = Document::withVolume(filled(lopsided(), {{-101, 0, 5}, {199, 2, 6}}, green));
        QVERIFY(sameModel(bar, roundTrip(bar, format()).back, promise()));
    }

    static void surfacesSurviveOrAreSaidToBeLost_data() { addFormats(); }
    static void surfacesSurviveOrAreSaidToBeLost() {
        const Document document = withSurfaces(Document::withVolume(lopsided()));
        const Trip trip = roundTrip(document, format());
        QVERIFY(sameModel(document, trip.back, promise()));
        QCOMPARE(mentions(trip.losses, "roughness"), !promised(Surfaces));
    }

    static void layersSurviveOrAreSaidToBeLost_data() { addFormats(); }
    static void layersSurviveOrAreSaidToBeLost() {
        Document document = scene();
        Trip trip = roundTrip(document, format());
        QVERIFY(sameModel(document, trip.back, promise()));
        const std::string found = outline(trip.back.layers);
        // A mesh file has its objects, which come back as layers in an order of their own.
        if (format().assetKind) {
            QCOMPARE(found.find("Body") != std::string::npos, promised(Surfaces));
        } else {
            QCOMPARE(found.find("Arm \"木\" Body") != std::string::npos, promised(Names));
        }
        QCOMPARE(found.find("Unseen(hidden)") != std::string::npos, promised(Hidden));
        QCOMPARE(mentions(trip.losses, "hidden or not the current frame"), !promised(Hidden));
        if (!format().assetKind) {
            QCOMPARE(mentions(trip.losses, "merged"), !promised(Names));
            QCOMPARE(mentions(trip.losses, "ungrouped 2 groups"), format().keeps.layers && !promised(Tree));
        }
        QCOMPARE(found.find("Walk[Frame 1 Frame 2 ]") != std::string::npos, promised(Frames));
        if (promised(Tree)) {
            QVERIFY(trip.losses.empty());
            QCOMPARE(found, outline(document.layers));
            for (Document* both : {&document, &trip.back}) {
                showFrames(*both, [](const GroupContent&) { return 1; });
                QCOMPARE(both->layers[0]->asGroup()->children[0]->frameMilliseconds, 200);
                QCOMPARE(both->layers[0]->asGroup()->children[1]->frameMilliseconds, 300);
            }
            QVERIFY(sameModel(document, trip.back, promise()));
        }
    }

    static void severalVoxelSizesAreResampled_data() { addFormats(); }
    static void severalVoxelSizesAreResampled() {
        Document document = scene();
        document.changeLayer(LayerId{2}, [](Layer& body) { body.voxelSize = {200'000}; });
        const Trip trip = roundTrip(document, format());
        QVERIFY(sameModel(document, trip.back, promise()));
        QVERIFY(format().assetKind || format().name == nativeFormat || mentions(trip.losses, "resampled"));
    }

    static void strictAndARefusalWriteNothing() {
        const TemporaryFolder folder;
        Progress progress;
        QVERIFY(failsWith(
            saveDocument(scene(), {folder / "a.qb", formats().find("qubicle-qb"), {}, true}, progress),
            "ungrouped"));
        Warnings asked;
        QVERIFY(failsWith(saveDocument(scene(), {folder / "a.kv6", formats().find("kv6")}, progress,
                                       [&](const Warnings& losses) {
                                           asked = losses;
                                           return false;
                                       }),
                          "cancelled"));
        QVERIFY(mentions(asked, "merged 5 layers") && folder.names().empty());
    }

    static void mergingOnRequestGivesOneLayer() {
        for (const char* name : {"magicavoxel-vox", "qubicle-qb", "goxel-gox"}) {
            const Trip trip = roundTrip(scene(), *formats().find(name), {{"merge", true}});
            QVERIFY(sameModel(scene(), trip.back, promises.at(name)));
            QCOMPARE(outline(trip.back.layers), "Model ");
        }
    }

    static void anEmptyDocumentStaysEmpty() {
        for (const char* name : {"magicavoxel-vox", "qubicle-qb", "goxel-gox", "kv6", "kvx", "voxel3d"}) {
            QVERIFY2(merged(roundTrip(Document(), *formats().find(name)).back).empty(), name);
            QVERIFY2(merged(roundTrip(Document::withVolume({}), *formats().find(name)).back).empty(), name);
        }
    }
};

TUFF_TEST_CASE(RoundTripTest)
#include "round_trip_test.moc"
