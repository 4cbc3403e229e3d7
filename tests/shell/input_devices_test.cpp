#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"

#include <QPointingDevice>
#include <QWheelEvent>

using namespace tuff;
using namespace tuff::test;

class InputDevicesTest : public QObject {
    Q_OBJECT

    /// Scrolls with what Qt calls a touchpad, and returns whether that zoomed rather than orbited.
    static bool zooms(WindowRig& editor, QPoint pixels, Qt::ScrollPhase phase) {
        const QPointingDevice pad("pad", 7, QInputDevice::DeviceType::TouchPad,
                                  QPointingDevice::PointerType::Finger, QInputDevice::Capability::Scroll, 2,
                                  0);
        const Camera before = editor.viewport().camera;
        const QPointF place = editor.at({0, 0, 0});
        QWheelEvent turn(place, place, pixels, {0, 120}, {}, {}, phase, false, Qt::MouseEventNotSynthesized,
                         &pad);
        QApplication::sendEvent(&editor.window().widget(), &turn);
        const Camera& after = editor.viewport().camera;
        TUFF_ASSERT((after.distance != before.distance) != (after.pitch != before.pitch));
        return after.distance != before.distance;
    }

private Q_SLOTS:
    static void aWheelZoomsWhateverItIsCalled() {
        WindowRig editor;
        QVERIFY(zooms(editor, {}, Qt::NoScrollPhase));
        QVERIFY(!zooms(editor, {0, 9}, Qt::ScrollUpdate));
        editor.menu("view.wheel");
        QVERIFY(zooms(editor, {0, 9}, Qt::ScrollUpdate));
        editor.menu("view.trackpad");
        QVERIFY(!zooms(editor, {}, Qt::NoScrollPhase));
    }

    static void keysOfAnotherScriptGoByTheirPlace() {
        constexpr int cyrillicTse = 0x426;
        constexpr quint32 placeOfW = onWindows ? 17 : 25;
        constexpr quint32 placeOfF = onWindows ? 33 : 41;
        WindowRig editor;
        QKeyEvent controlF(QEvent::KeyPress, 0x410, Qt::ControlModifier, placeOfF, 0, 0);
        QApplication::sendEvent(&editor.window().widget(), &controlF);
        for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
            QKeyEvent key(type, cyrillicTse, {}, placeOfW, 0, 0, "ц");
            QApplication::sendEvent(&editor.window().widget(), &key);
            QCOMPARE(editor.viewport().navigator.moving(), type == QEvent::KeyPress);
        }
    }

    static void aTextFieldTakesAnInputMethod() {
        WindowRig editor;
        QWidget& view = editor.window().widget();
        QVERIFY(!view.testAttribute(Qt::WA_InputMethodEnabled));
        editor.key("F2");
        QVERIFY(view.testAttribute(Qt::WA_InputMethodEnabled));
        QVERIFY(view.rect().contains(view.inputMethodQuery(Qt::ImCursorRectangle).toRect()));
        QInputMethodEvent composing("´", {});
        QApplication::sendEvent(&view, &composing);
        QVERIFY(view.findChild<QWidget*>("composition")->isVisible());
        QInputMethodEvent done;
        done.setCommitString("Épée");
        QApplication::sendEvent(&view, &done);

        // The name is saved although the field was never left.
        editor.willChooseFile(editor.folder / "a.tuff");
        editor.key("Ctrl+S");
        QCOMPARE(load(editor.folder / "a.tuff")->layers.front()->name, "Épée");
        QVERIFY(!view.testAttribute(Qt::WA_InputMethodEnabled));
    }

    static void aStrokeAfterTypingIsDrawnWithWhatWasTyped() {
        WindowRig editor;
        editor.enter("size", "3");
        editor.click(editor.at({0.5, 0, 0.5}));
        QCOMPARE(editor.volume().bounds().size().x, 3);
        editor.key("Ctrl+Z");
        editor.click("size");
        editor.type("5");
        editor.click(editor.at({0.5, 0, 0.5}));
        QCOMPARE(editor.volume().bounds().size().x, 5);
    }
};

TUFF_TEST_CASE(InputDevicesTest)
#include "input_devices_test.moc"
