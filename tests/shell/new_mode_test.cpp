#include "tests/support/operations.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

using namespace tuff;
using namespace tuff::test;

namespace {

/// A mode that Tuff knows nothing of. A drag places a post, a field sets its height, and Plant adds it.
class PostMode : public Mode {
public:
    explicit PostMode(Editor& editor) : Mode({.title = "Post"}), editor_(editor) {}

    PressTarget pressTarget(const Pointer&) const override { return PressTarget::ThisMode; }

    void continueDrag(const Viewport& viewport, const Drag& drag) override {
        foot_ = viewport.picker().pick(drag.to.position).value_or(Pick()).front();
    }

    void addToOverlay(Overlay& overlay, const Viewport&) const override {
        const Real3 top = (Real3(foot_) + Real3(0, height_, 0)) / 10.0;
        overlay.faces.push_back(
            {{top, top + Real3(0, 0, 0.1), top + Real3(0.1, 0, 0.1), top + Real3(0.1, 0, 0)},
             {0, 0, 1, 1},
             1});
    }

    ModePanel makePanel() override {
        Parameter height{.name = "height", .minimum = 1, .maximum = 9};
        height.type = ParameterType::Integer;
        const auto setHeight = [this](const std::optional<Value>& value, panel::Edit) {
            height_ = static_cast<int>(std::get<std::int64_t>(value.value_or(whole(1))));
        };
        return {.title = "Post",
                .body = {panel::Field{height, whole(height_), setHeight}},
                .footer = {{"post.plant", "Plant", [this] { editor_.modes.commit(); }}}};
    }

    bool commit() override {
        editor_.run("box",
                    {{"start", foot_}, {"end", foot_ + Int3(0, height_ - 1, 0)}, {"colour", red.colour()}});
        return true;
    }

private:
    Editor& editor_;
    Int3 foot_{0};
    int height_ = 1;
};

} // namespace

class NewModeTest : public QObject {
    Q_OBJECT

    static Volume ground() { return filled({}, {{-6, 0, -6}, {6, 1, 6}}, green); }
    static bool showsPost(WindowRig& editor) { return shows(editor.pixel({2.5, 4, -1.5}), {0, 0, 255}); }

    static void previewPost(WindowRig& editor) {
        editor.load(Document::withVolume(ground()));
        editor.core().modes.enter<PostMode>(std::ref(editor.core()));
        editor.settle();
        editor.type("3");
        editor.press(editor.at({-3.5, 1, 3.5}));
        editor.move(editor.at({2.5, 1, -1.5}));
        QVERIFY(showsPost(editor));
        editor.release(editor.at({2.5, 1, -1.5}));
    }

private Q_SLOTS:
    static void itPreviewsAndCommits() {
        WindowRig editor;
        previewPost(editor);
        QVERIFY(showsPost(editor) && editor.volume() == ground() && !editor.window().isWindowModified());
        editor.click("post.plant");
        QVERIFY(!editor.mode<PostMode>() && !showsPost(editor) && editor.steps() == 1);
        QCOMPARE(editor.volume().solidCount(), ground().solidCount() + 3);
        QVERIFY(editor.volume().at({2, 3, -2}).colour() == red.colour());
    }

    static void itCancels() {
        WindowRig editor;
        previewPost(editor);
        editor.key("Esc");
        QVERIFY(!editor.mode<PostMode>() && !showsPost(editor));
        QVERIFY(editor.volume() == ground() && editor.steps() == 0);
    }
};

TUFF_TEST_CASE(NewModeTest)
#include "new_mode_test.moc"
