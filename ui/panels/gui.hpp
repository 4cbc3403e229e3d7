#pragma once

#include "ui/editor/editor.hpp"
#include "ui/panels/docking/dock.hpp"
#include "ui/panels/input.hpp"
#include "ui/panels/rasterizer.hpp"

namespace tuff {

/// What the panels need from the window around them.
struct GuiHost {
    std::function<std::string()> clipboardText;
    std::function<void(const std::string&)> setClipboardText;
    /// Gives the progress of a file that is being read or written, or null.
    std::function<const Progress*()> fileProgress;
    std::function<void()> cancelFileWork;
    std::function<FrameStats()> stats;
};

/// What drawing one frame of panels gave.
struct GuiFrame {
    enum class Cursor { Arrow, Text, ResizeAcross, ResizeUpright };

    /// The part of the window that the views share.
    ScreenRect views;
    /// The controls that are on the screen, by name.
    std::map<std::string, ScreenRect> controls;
    /// These are run once the frame is over.
    std::vector<std::function<void()>> actions;
    Cursor cursor = Cursor::Arrow;
    /// Seconds for which the pointer has not moved.
    double restingTime = 0;
    /// Seconds until the next frame is due. Nothing if only input can change the picture.
    std::optional<double> nextFrame;

    void redrawWithin(double seconds) { nextFrame = std::min(nextFrame.value_or(seconds), seconds); }
};

/// The Dear ImGui side of one window. Its OpenGL context must be current to make it, draw with it or destroy
/// it.
class Gui {
public:
    /// The rasterizer must outlive it.
    Gui(Editor& editor, GuiHost host, const Rasterizer& rasterizer);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Input waits its turn, because ImGui sees only one change of a button or a key in a frame.
    void queue(PanelInput input);
    /// Whether a press at a point is for the panels rather than a view.
    bool ownsPointer(Real2 position) const;
    /// Whether a text field has the keyboard.
    bool wantsText() const;
    /// The top of the text cursor, while a field has the keyboard.
    std::optional<Real2> caret() const;
    bool hasQueuedInput() const;
    bool hasPopup() const;
    /// Ends the editing of a text field, and closes any popup.
    void dropFocus();

    /// Lays out the panels. `paint` then draws them into the bound framebuffer.
    GuiFrame build(Real2 size, double pixelRatio, Dock& dock);
    void paint();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace tuff
