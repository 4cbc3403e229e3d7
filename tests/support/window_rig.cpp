#include "tests/support/window_rig.hpp"

#include "ui/shell/window/qt_text.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAction>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QOpenGLContext>
#include <QPushButton>

namespace tuff::test {
namespace {

/// It only tells a hang. Under a sanitizer, one preview can take most of a minute.
constexpr int longestWait = 240'000;

QPoint toPoint(Real2 position) {
    return QPointF(position.x, position.y).toPoint();
}

bool onWayland() {
    return QGuiApplication::platformName() == "wayland";
}

bool isActive(const QWidget& window) {
    // On Wayland, the compositor's active window says so too, whichever one Qt has been told of.
    return onWayland() ? QApplication::activeWindow() == &window : window.isActiveWindow();
}

void activate(QWidget& window) {
    if (onWayland()) {
        // No program may take the focus there, so only Qt is told.
        QT_IGNORE_DEPRECATIONS(QApplication::setActiveWindow(&window);)
    } else {
        window.activateWindow();
        TUFF_ASSERT(QTest::qWaitForWindowActive(&window, longestWait));
    }
}

void stopCompositing(QOpenGLWidget& widget) {
    QObject::connect(&widget, &QOpenGLWidget::frameSwapped, &widget, [&widget] {
        if (const QOpenGLContext* compositor = QOpenGLContext::currentContext();
            compositor && compositor != widget.context()) {
            glEnable(GL_RASTERIZER_DISCARD);
        }
    });
}

} // namespace

bool shows(const QColor& pixel, Rgb colour) {
    return std::max({std::abs(pixel.red() - colour.r), std::abs(pixel.green() - colour.g),
                     std::abs(pixel.blue() - colour.b)}) <= 3;
}

void pressLater(QWidget& dialog, const char* label, std::size_t skipped) {
    for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
        if (button->text() == label && skipped-- == 0) {
            QTimer::singleShot(0, button, &QPushButton::click);
            return;
        }
    }
    qFatal("The dialog has no such button as %s", label);
}

WindowRig::WindowRig(const Path& state) {
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, pathToQt(folder / "settings"));
    setVariable("XDG_STATE_HOME", state.empty() ? folder / "settings/state" : state);
    application_ = std::make_unique<Application>();
    window_ = &application_->newWindow();
    window_->resize(1280, 720);
    if (!composites) {
        stopCompositing(window_->widget());
    }
    QObject::connect(&dialogWatch_, &QTimer::timeout, [this] { answerDialog(); });
    dialogWatch_.start(20);
    settle();
}

WindowRig::~WindowRig() {
    QVERIFY2(answers_.empty(), "A dialog that the test expects never came");
}

void WindowRig::load(const Document& document) {
    workspace().replaceDocument(document);
    settle();
}

void WindowRig::settle() {
    if (!QTest::qWaitFor([this] { return closed() || (hurries ? answers_.empty() : window_->settled()); },
                         longestWait)) {
        qFatal("The window never came to rest");
    }
    // With no window manager, nothing gives the focus back after a dialog.
    if (!closed() && !isActive(*window_)) {
        activate(*window_);
        settle();
    }
}

void WindowRig::turnTo(std::size_t window) {
    window_ = Application::windows().at(window);
    settle();
}

QPoint WindowRig::at(const Viewport& view, Real3 point) {
    return toPoint(view.view().project(point * defaultVoxelSize.metres()).value_or(Real2(-1)) +
                   view.area.corner);
}

bool WindowRig::panelSays(std::string_view text) {
    return std::ranges::any_of(core().modes.current()->makePanel().body, [&](const panel::Item& item) {
        return std::holds_alternative<panel::Text>(item) && std::get<panel::Text>(item).text == text;
    });
}

void WindowRig::scrollTo(const std::string& control, const char* body) {
    const auto& controls = window_->widget().frame().controls;
    // Down to the end, and then up to the start.
    for (int turn = 0; turn < 60 && controls.contains(body) && !controls.contains(control); ++turn) {
        const QPoint place = toPoint(controls.at(body).corner + 4.0);
        QWheelEvent wheel(place, window_->widget().mapToGlobal(place), {}, {0, turn < 30 ? -120 : 120}, {},
                          {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&window_->widget(), &wheel);
        settle();
    }
}

QPoint WindowRig::control(const std::string& name, Real2 place) {
    scrollTo(name, "mode.body");
    scrollTo(name, "options.body");
    const auto& controls = window_->widget().frame().controls;
    if (!controls.contains(name)) {
        qFatal("No control named %s is on the screen", name.c_str());
    }
    return toPoint(controls.at(name).corner + controls.at(name).size * place);
}

void WindowRig::send(QEvent::Type type, QPoint point, Qt::MouseButton button,
                     Qt::KeyboardModifiers modifiers) {
    held_.setFlag(button, type != QEvent::MouseButtonRelease);
    QMouseEvent event(type, point, window_->widget().mapToGlobal(point), button, held_, modifiers);
    QApplication::sendEvent(&window_->widget(), &event);
}

void WindowRig::move(QPoint to, Qt::KeyboardModifiers modifiers) {
    send(QEvent::MouseMove, to, Qt::NoButton, modifiers);
    settle();
}

void WindowRig::press(QPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    send(QEvent::MouseButtonPress, point, button, modifiers);
    settle();
}

void WindowRig::release(QPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    send(QEvent::MouseButtonRelease, point, button, modifiers);
    settle();
}

/// No frame is drawn between the press and the release, and there is no hover before them.
void WindowRig::click(QPoint point, Qt::KeyboardModifiers modifiers) {
    send(QEvent::MouseButtonPress, point, Qt::LeftButton, modifiers);
    release(point, Qt::LeftButton, modifiers);
}

void WindowRig::doubleClick(QPoint point) {
    send(QEvent::MouseButtonPress, point, Qt::LeftButton, {});
    send(QEvent::MouseButtonRelease, point, Qt::LeftButton, {});
    send(QEvent::MouseButtonDblClick, point, Qt::LeftButton, {});
    release(point);
}

void WindowRig::drag(QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    press(from, button, modifiers);
    move((from + to) / 2, modifiers);
    move(to, modifiers);
    release(to, button, modifiers);
}

void WindowRig::drop(const std::vector<Path>& files, std::optional<QPoint> point) {
    QList<QUrl> urls;
    for (const Path& file : files) {
        urls.append(QUrl::fromLocalFile(pathToQt(file)));
    }
    QMimeData data;
    data.setUrls(urls);
    const QPoint inWindow = point ? window_->widget().mapTo(window_, *point) : QPoint(600, 4);
#if QT_VERSION >= QT_VERSION_CHECK(6, 12, 0)
    const QPointF place = inWindow;
#else
    const QPoint place = inWindow;
#endif
    QDragEnterEvent arrived(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window_, &arrived);
    QDropEvent dropped(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window_, &dropped);
    settle();
}

void WindowRig::key(const char* shortcut) {
    const QKeyCombination keys = QKeySequence(shortcut)[0];
    QTest::keyClick(&window_->widget(), keys.key(), keys.keyboardModifiers());
    settle();
}

void WindowRig::type(std::string_view text) {
    for (const QChar character : toQt(text)) {
        QTest::sendKeyEvent(QTest::Click, &window_->widget(),
                            static_cast<Qt::Key>(character.toUpper().unicode()), QString(character), {});
    }
    settle();
}

void WindowRig::enter(const std::string& field, std::string_view text) {
    click(field);
    type(text);
    key("Tab");
}

void WindowRig::menu(const char* command) {
    window_->findChild<QAction*>(command)->trigger();
    settle();
}

void WindowRig::showPanel(const std::string& name) {
    window_->widget().dock.reveal(name);
    window_->widget().requestFrame();
    settle();
}

void WindowRig::willChooseFile(const Path& path) {
    answers_.emplace_back([path](QWidget& dialog) {
        // Typing would drop the suggested file from the list's selection.
        dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
        dynamic_cast<QFileDialog&>(dialog).findChild<QLineEdit*>("fileNameEdit")->setText(pathToQt(path));
        dynamic_cast<QDialog&>(dialog).accept();
    });
}

void WindowRig::willPress(const QString& buttonText) {
    answers_.emplace_back([this, buttonText](QWidget& dialog) {
        const auto& box = dynamic_cast<QMessageBox&>(dialog);
        lastMessage_ = box.text();
        for (QAbstractButton* button : box.buttons()) {
            if (button->text().remove('&') == buttonText) {
                QTest::mouseClick(button, Qt::LeftButton);
            }
        }
    });
}

void WindowRig::answerDialog() {
    QWidget* popup = QApplication::activePopupWidget();
    if (QWidget* dialog = popup ? popup : QApplication::activeModalWidget()) {
        if (answers_.empty() && dismissesDialogs) {
            dialog->close();
            return;
        }
        if (answers_.empty()) {
            qFatal("A dialog that no test expects is open: %s",
                   qPrintable(dialog->property("text").toString()));
        }
        const auto answer = std::move(answers_.front());
        answers_.pop_front();
        answer(*dialog);
    }
}

QColor WindowRig::pixel(Real3 point) {
    if (!core().input.holdsPointer()) {
        move({2, 2});
    }
    return window_->widget().grabFramebuffer().pixelColor(at(point) * window_->devicePixelRatioF());
}

QString WindowRig::status(const char* label) {
    return window_->findChild<QLabel*>(label)->text();
}

} // namespace tuff::test
