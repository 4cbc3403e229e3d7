#pragma once

#include "tests/support/documents.hpp"
#include "tests/support/files.hpp"
#include "ui/editor/form_mode.hpp"
#include "ui/shell/window/application.hpp"

#include <QApplication>
#include <QPointer>
#include <QTest>

namespace tuff::test {

/// A sunlit top face shows its own colour, give or take rounding.
bool shows(const QColor& pixel, Rgb colour);

/// Presses a dialog's button of that label, or a later one of several, once the dialog is answered.
void pressLater(QWidget& dialog, const char* label, std::size_t skipped = 0);

/// Drives the real window with mouse and key events, with settings of its own. Points in the scene are in
/// voxels of the default size. Every action waits until its result is on the screen.
class WindowRig {
public:
    /// `state` is where it keeps its journals, if not in its own folder.
    explicit WindowRig(const Path& state = {});
    WindowRig(const WindowRig&) = delete;
    WindowRig& operator=(const WindowRig&) = delete;
    /// Fails the test if a dialog that it expected never came.
    ~WindowRig();

    /// Whether Qt copies each frame to the screen. That would take a third of the time of the tests, which
    /// read the widget's own picture.
    static inline bool composites = true;

    MainWindow& window() { return *window_; }
    bool closed() const { return !window_ || !window_->isVisible(); }
    Editor& core() { return window_->editor(); }
    Workspace& workspace() { return core().workspace; }
    OpenDocument& open() { return core().document(); }
    ToolSettings& tools() { return core().tools; }
    /// The active view.
    Viewport& viewport() { return core().views.active(); }
    /// Null unless the current mode is of that class.
    template <class T>
    T* mode() {
        return core().modes.as<T>();
    }
    FormMode* form() { return mode<FormMode>(); }
    /// Whether the mode's panel has that paragraph.
    bool panelSays(std::string_view text);
    const Document& document() { return open().store.current(); }
    Volume volume() { return merged(document()); }
    std::size_t steps() { return open().store.history().position(); }
    /// Replaces the document, as opening a file would.
    void load(const Document& document);
    void settle();
    /// Goes on in another of the open windows, counted from the oldest.
    void turnTo(std::size_t window);

    static QPoint at(const Viewport& view, Real3 point);
    QPoint at(Real3 point) { return at(viewport(), point); }
    /// A place in a panel's control, from (0, 0) to (1, 1). A mode's panel and the tool's options are
    /// scrolled to it.
    QPoint control(const std::string& name, Real2 place = Real2(0.5));
    void move(QPoint to, Qt::KeyboardModifiers modifiers = {});
    void press(QPoint point, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void release(QPoint point, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void click(QPoint point, Qt::KeyboardModifiers modifiers = {});
    void click(const std::string& name) { click(control(name)); }
    void doubleClick(QPoint point);
    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers modifiers = {});
    /// As from a file manager, at a point of the views and panels, or else on the menu bar.
    void drop(const std::vector<Path>& files, std::optional<QPoint> point = {});
    /// Such as "Ctrl+Z".
    void key(const char* shortcut);
    void type(std::string_view text);
    /// Types into a panel's field, and leaves it.
    void enter(const std::string& field, std::string_view text);
    /// As a click on the command's menu item does.
    void menu(const char* command);
    /// Brings a docked panel to the front.
    void showPanel(const std::string& name);

    /// These answer the next dialog, and must come before the action that opens it.
    void willAnswer(std::function<void(QWidget&)> answer) { answers_.push_back(std::move(answer)); }
    void willChooseFile(const Path& path);
    void willPress(const QString& buttonText);
    /// The text of the last message box that was answered.
    const QString& lastMessage() const { return lastMessage_; }

    /// The views and panels in logical pixels, whatever the desktop's scale.
    QImage picture() { return window_->widget().grabFramebuffer().scaled(window_->widget().size()); }
    /// With the pointer out of the way.
    QColor pixel(Real3 point);
    QString status(const char* label);
    /// Empty if none is on show.
    std::string notice() { return workspace().messages.notice() ? workspace().messages.notice()->text : ""; }

    const TemporaryFolder folder;
    /// Closes a dialog that has no answer waiting, which is otherwise fatal.
    bool dismissesDialogs = false;
    /// Actions wait only for their dialogs, so that the next can come while work goes on.
    bool hurries = false;

private:
    void answerDialog();
    void scrollTo(const std::string& control, const char* body);
    void send(QEvent::Type type, QPoint point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers);

    std::unique_ptr<Application> application_;
    QPointer<MainWindow> window_;
    Qt::MouseButtons held_;
    std::deque<std::function<void(QWidget&)>> answers_;
    QTimer dialogWatch_;
    QString lastMessage_;
};

} // namespace tuff::test
