#include "tests/support/noise.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

#include <QOpenGLContext>

using namespace tuff;
using namespace tuff::test;

class GraphicsDriverTest : public QObject {
    Q_OBJECT

    static QImage viewOf(WindowRig& editor) {
        editor.move({2, 2});
        const ScreenRect area = editor.window().widget().frame().views;
        return editor.picture().copy(QRectF(area.corner.x, area.corner.y, area.size.x, area.size.y).toRect());
    }
    static Document speckled() { return Document::withVolume(noise({Int3(0), Int3(24)}, 1, 200)); }

private Q_SLOTS:
    static void smallBufferTexturesGiveTheSamePicture() {
        WindowRig editor;
        editor.load(speckled());
        const QImage usual = viewOf(editor);
        const int calls = editor.window().widget().stats().drawCalls;
        const GraphicsDriver real = graphicsDriver();
        graphicsDriver().bufferTexels = 1000;
        editor.window().widget().renewContext();
        graphicsDriver() = real;
        QCOMPARE(viewOf(editor), usual);
        editor.menu("view.edges");
        QVERIFY(editor.window().widget().stats().drawCalls > calls);
    }

    static void anImageBeyondTheDriversLimitIsThinnedOut() {
        WindowRig editor;
        editor.window().widget().makeCurrent();
        const int longest = graphicsDriver().textureSize;
        Image wide{2 * longest, 1, std::vector<Pixel>(2 * longest)};
        wide.pixels.back() = {{1, 2, 3}};
        const GlTexture texture;
        uploadImage(texture, wide);
        std::vector<Pixel> stored(longest);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, stored.data());
        QVERIFY(glGetError() == GL_NO_ERROR && stored.back() == wide.pixels.back());
    }

    static void workGoesOnInANewContext() {
        WindowRig editor;
        editor.load(Document::withVolume(filled({}, {{-8, 0, -8}, {8, 1, 8}}, green)));
        const QImage before = viewOf(editor);
        const QPointer<QOpenGLContext> old = editor.window().widget().context();
        editor.window().widget().renewContext();
        QVERIFY(!old);
        QCOMPARE(viewOf(editor), before);
        editor.tools().colour = blue.colour();
        editor.click(editor.at({0.5, 1, 0.5}));
        QVERIFY(shows(editor.pixel({0.5, 2, 0.5}), blue.colour()));
    }
};

TUFF_TEST_CASE(GraphicsDriverTest)
#include "graphics_driver_test.moc"
