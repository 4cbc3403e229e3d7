#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/animation/keying.hpp"
#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/text.hpp"

#include <QImageReader>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <algorithm>

using namespace tuff;
using namespace tuff::test;

namespace {

constexpr LayerId swingingLeg{2};

/// A leg of one voxel's width, which hangs from a corner of a body and swings in "kick". The body jumps in
/// "jump", which plays once.
Document swingingFigure() {
    Document document = Document::withVolume(filled({}, {{-2, 6, -2}, {2, 10, 2}}, red), "body");
    const Layer leg{.id = document.takeLayerId(),
                    .name = "leg",
                    .content = VolumeContent{filled({}, {{1, 0, 1}, {2, 6, 2}}, green)},
                    .pivot = {3, 9, 3}};
    document.changeLayer(firstLayer, [&](Layer& body) { body.attached = {Shared(leg)}; });
    Clip kick{"kick", 0.75, 30, Looping::PingPong, {}, {{0.5, "hit"}}};
    setKey(kick, swingingLeg, Channel::Rotation, 0, Real3(0));
    setKey(kick, swingingLeg, Channel::Rotation, 0.75, {-70, 0, 50});
    Clip jump{"jump", 0.55, 30, Looping::Once};
    setKey(jump, firstLayer, Channel::Position, 0, Real3(0));
    setKey(jump, firstLayer, Channel::Position, 0.55, {0, 30, 0});
    document.clips = {Shared(kick), Shared(jump)};
    return document;
}

/// Whether a voxel of the leg shares a face with one of the body.
bool legMeetsBody(const Volume& volume) {
    bool meets = false;
    forEachCell(volume.bounds(), [&](Int3 cell) {
        meets = meets || (volume.at(cell) == green && std::ranges::any_of(sixSteps, [&](Int3 step) {
                              return volume.at(cell + step) == red;
                          }));
    });
    return meets;
}

QJsonObject jsonObjectOf(const std::string& text) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
}

/// The box around the pixels that are mostly opaque.
QRect opaquePartOf(const QImage& image) {
    QRect box;
    for (int i = 0; i < image.width() * image.height(); ++i) {
        const QPoint point(i % image.width(), i / image.width());
        box |= image.pixelColor(point).alpha() >= 128 ? QRect(point, point) : QRect();
    }
    return box;
}

/// A sprite of four frames, the nth of which is n pixels wide and lasts n times 50 ms. Each tag is its first
/// and last frame, its direction and its repeat.
std::string taggedSprite(const std::map<std::string, std::array<int, 4>>& tags) {
    const auto shorts = [](std::initializer_list<int> values) {
        std::string bytes;
        for (const int value : values) {
            bytes += numbers({value}).substr(0, 2);
        }
        return bytes;
    };
    const auto sized = [](const std::string& rest) {
        return numbers({static_cast<int>(rest.size()) + 4}) + rest;
    };
    std::string first = shorts({0x2018, static_cast<int>(tags.size()), 0, 0, 0, 0});
    for (const auto& [name, tag] : tags) {
        first += shorts({tag[0], tag[1]}) + static_cast<char>(tag[2]) +
                 shorts({tag[3], 0, 0, 0, 0, 0, static_cast<int>(name.size())}) + name;
    }
    first = sized(shorts({0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0})) + sized(first);
    std::string file = shorts({0xA5E0, 4, 4, 1, 32});
    file.resize(124);
    for (int n = 1; n <= 4; ++n) {
        const std::string cel = shorts({0x2005, 0, 0, 0}) + '\xFF' + std::string(9, '\0') + shorts({n, 1}) +
                                std::string(std::size_t{4} * n, '\xFF');
        file += sized(shorts({0xF1FA, n == 1 ? 3 : 1, 50 * n, 0, 0, 0}) + (n == 1 ? first : "") + sized(cel));
    }
    return sized(file);
}

/// The width of the frame on show, every 50 ms of a clip.
std::string widthsInClip(const Document& document, const std::string& name) {
    const Clip clip = *clipNamed(document, name).value();
    std::string widths;
    for (int step = 0; step < std::lround(clip.length * 20); ++step) {
        widths += std::to_string(merged(documentAt(document, clip, step / 20.0)).bounds().size().x);
    }
    return widths + (clip.looping == Looping::Once ? "." : "");
}

} // namespace

class ClipFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aBakedClipKeepsItsJointsItsTimeAndItsRig() {
        const TemporaryFolder folder;
        QVERIFY(save(swingingFigure(), folder / "a.tuff"));
        QCOMPARE(cli({"apply", "bake-clip", folder / "a.tuff", folder / "b.tuff", "--clip", "kick", "--rate",
                      "24"})
                     .status,
                 0);
        const Document baked = load(folder / "b.tuff").value();
        int milliseconds = 0;
        for (const Shared<Layer>& frame : baked.layers.front()->children()) {
            milliseconds += frame->frameMilliseconds;
            QVERIFY(frame->asLink() || legMeetsBody(frame->asVolume()->volume));
        }
        QCOMPARE(milliseconds, 1500);
        int loose = 0;
        for (int frame = 0; frame <= 18; ++frame) {
            const Document posed = documentAt(baked, *baked.clips[0], frame / 24.0);
            loose += legMeetsBody(merged({posed.layers.back()->children()})) ? 0 : 1;
        }
        QVERIFY2(loose > 0, "plain merging must part the joint in some frame");
        QVERIFY(baked.layers.front()->children().back()->asLink());
        QVERIFY(merged(baked) == merged(swingingFigure()));
        QVERIFY(baked.clips == swingingFigure().clips &&
                baked.layers.back()->children() == swingingFigure().layers);
    }

    static void aVoxFileGetsFramesOnlyForAClipThatIsAskedFor() {
        const TemporaryFolder folder;
        QVERIFY(
            has(joinText(save(swingingFigure(), folder / "a.vox").value(), ";"), R"(clips "kick", "jump")"));
        QVERIFY(clipsOf(load(folder / "a.vox").value()).empty());
        QVERIFY(save(swingingFigure(), folder / "a.vox", {{"clip", std::string("jump")}}));
        const Document back = load(folder / "a.vox").value();
        QCOMPARE(merged(documentAt(back, *back.clips.at(0), 9)).bounds().min.y, 30);
    }

    static void stepsAndGlidesOnTheGridAreWrittenAsKeys() {
        Document document = swingingFigure();
        Clip clip{"slide", 2};
        setKey(clip, firstLayer, Channel::Position, 0.5, Real3(0));
        setKey(clip, firstLayer, Channel::Position, 1.5, {20, 0, -10});
        setKey(clip, swingingLeg, Channel::Rotation, 0, Real3(0), Interpolation::Step);
        setKey(clip, swingingLeg, Channel::Rotation, 1, {0, 90, 0});
        document.clips = {Shared(clip)};
        const TemporaryFolder folder;
        QCOMPARE(save(document, folder / "a.vox").value().size(), 1U);
        const Document back = load(folder / "a.vox").value();
        const Clip& read = *back.clips.at(0);
        QVERIFY(read.name == "slide" && read.length == 2 && read.looping == Looping::Loop);
        for (int frame = 0; frame < 20; ++frame) {
            QVERIFY(coloursOf(merged(documentAt(back, read, frame / 10.0))) ==
                    coloursOf(merged(documentAt(document, clip, frame / 10.0))));
        }
        QCOMPARE(cli({"apply", "set-clip", folder / "a.vox", folder / "a.vox", "--name", "glide"}).status, 0);
        QCOMPARE(cli({"apply", "add-clip", folder / "a.vox", folder / "a.vox", "--name", "more"}).status, 1);
    }

    static void aSheetHasATagForEachClipAndDirection() {
        const TemporaryFolder folder;
        QVERIFY(save(swingingFigure(), folder / "a.tuff"));
        for (const char* directions : {"1", "4"}) {
            QCOMPARE(cli({"convert", folder / "a.tuff", folder / "a.png", "--to", "sprite-sheet",
                          "--directions", directions, "--pitch", "0"})
                         .status,
                     0);
        }
        const QJsonObject json = jsonObjectOf(readText(folder / "a.json"));
        const QJsonArray tags = json["meta"]["frameTags"].toArray();
        const QImage sheet(qtPathOf(folder / "a.png"));
        const int ground = json["meta"]["slices"][0]["keys"][0]["pivot"]["y"].toInt();
        const auto soleIn = [&](const QJsonValue& frame) {
            const QJsonValue cell = json["frames"][frame.toInt()]["frame"];
            return opaquePartOf(
                       sheet.copy(cell["x"].toInt(), cell["y"].toInt(), cell["w"].toInt(), cell["h"].toInt()))
                       .bottom() +
                   1;
        };
        QCOMPARE(tags.size(), 8);
        QCOMPARE(tags[5]["name"].toString(), "jump_90");
        QCOMPARE(soleIn(tags[5]["to"]), ground - 30);
        for (int i = 0; i < tags.size(); ++i) {
            int milliseconds = 0;
            for (int frame = tags[i]["from"].toInt(); frame <= tags[i]["to"].toInt(); ++frame) {
                milliseconds += json["frames"][frame]["duration"].toInt();
            }
            QCOMPARE(milliseconds, i < 4 ? 1500 : 550);
            QCOMPARE(soleIn(tags[i]["from"]), ground);
        }
    }

    static void anAnimatedPictureHoldsTheWholeClip_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("GIF") << "a.gif";
        QTest::newRow("WebP") << "a.webp";
    }
    static void anAnimatedPictureHoldsTheWholeClip() {
        QFETCH(const QString, name);
        if (!std::filesystem::exists(program("tuff"))) {
            QSKIP("render is built with the editor");
        }
        const TemporaryFolder folder;
        QVERIFY(save(swingingFigure(), folder / "a.tuff"));
        const auto render = [&](const std::string& file, std::vector<std::string> arguments) {
            arguments.insert(arguments.begin(),
                             {"render", utf8Of(folder / "a.tuff"), utf8Of(folder / file), "--clip", "jump",
                              "--transparent", "--width", "64", "--height", "96"});
            return cli(arguments).err;
        };
        QCOMPARE(render(name.toStdString(), {}), "");
        QCOMPARE(render("end.png", {"--time", "0.55"}), "");
        QImageReader reader(qtPathOf(folder / name.toStdString()));
        int milliseconds = 0;
        QRect figure;
        for (int frame = 0; frame < 17; ++frame) {
            const QRect earlier = std::exchange(figure, opaquePartOf(reader.read()));
            milliseconds += reader.nextImageDelay();
            QVERIFY(QRect(1, 1, 62, 94).contains(figure) &&
                    (frame == 0 || figure.bottom() < earlier.bottom()));
        }
        QCOMPARE(milliseconds, 550);
        QCOMPARE(reader.loopCount(), 0);
        QCOMPARE(figure, opaquePartOf(QImage(qtPathOf(folder / "end.png"))));
    }

    static void tagsAreClipsThatFollowThePicture() {
        const TemporaryFolder folder;
        const std::string model = utf8Of(folder / "a.tuff");
        writeText(folder / "a.aseprite", taggedSprite({{"back", {0, 2, 1, 0}},
                                                       {"gone", {0, 1, 0, 0}},
                                                       {"mine", {1, 2, 0, 2}},
                                                       {"swing", {0, 2, 2, 0}},
                                                       {"unwanted", {0, 0, 0, 0}}}));
        QCOMPARE(cli({"sprite", folder / "a.aseprite", model, "--hint", "flat"}).status, 0);
        const Document first = load(model).value();
        QCOMPARE(first.clips.size(), 5U);
        QCOMPARE(widthsInClip(first, "back"), "333221");
        QCOMPARE(widthsInClip(first, "mine"), "2233322333.");
        QCOMPARE(widthsInClip(first, "swing"), "12233322");

        QCOMPARE(cli({"apply", "set-key", model, model, "--layer", "a", "--clip", "mine", "--time", "0",
                      "--frame", "4"})
                     .status,
                 0);
        QCOMPARE(cli({"apply", "set-clip", model, model, "--clip", "back", "--name", "renamed"}).status, 0);
        QCOMPARE(cli({"apply", "remove-clip", model, model, "--clip", "unwanted"}).status, 0);
        writeText(folder / "a.aseprite", taggedSprite({{"back", {2, 3, 1, 0}},
                                                       {"mine", {0, 0, 0, 0}},
                                                       {"new", {0, 2, 3, 2}},
                                                       {"swing", {0, 2, 2, 0}},
                                                       {"unwanted", {0, 0, 0, 0}}}));
        QCOMPARE(cli({"convert", model, folder / "b.tuff"}).status, 0);
        QVERIFY(jsonObjectOf(cli({"info", folder / "b.tuff", "--json"}).out)["clips"].toArray() ==
                (QJsonArray{"renamed", "mine", "swing", "new"}));
        const Document second = load(folder / "b.tuff").value();
        QCOMPARE(widthsInClip(second, "renamed"), "4444333");
        QCOMPARE(widthsInClip(second, "mine"), "4433322333.");
        QCOMPARE(widthsInClip(second, "new"), "33322122333.");
    }

    static void scriptsReadAndChangeClips() {
        const TemporaryFolder folder;
        QVERIFY(save(swingingFigure(), folder / "a.tuff"));
        writeText(folder / "a.lua", R"(local kick, leg = document:clips()[1], document:layer("leg")
            print(kick.name, kick.length, kick.looping, kick.events[1].name, leg:bone())
            print(leg:keys("kick").rotation[2].value.z, leg:pose_at(0.375, "kick").rotation.x)
            print(("%.2f %.2f"):format(leg:matrix().origin.y, leg:matrix(0.275, "jump").origin.y))
            print(document:at(1, "jump"):merged():bounds().y)
            tuff.operations.copy_pose(document, { clip = "kick", from_time = 0.75, time = 0.25 })
            print(#leg:keys("kick").rotation))");
        const Run ran = cli({"run", folder / "a.lua", "--in", folder / "a.tuff"});
        QCOMPARE(ran.err, "");
        QCOMPARE(ran.out, "kick\t0.75\tping-pong\thit\tnil\n50.0\t-35.0\n0.00 1.50\n30\n3\n");
    }
};

TUFF_TEST_CASE(ClipFilesTest)
#include "clip_files_test.moc"
