#pragma once

#include "ui/editor/mode_panel.hpp"
#include "ui/editor/visualizer.hpp"

#include <string>
#include <utility>

namespace tuff {

/// A job that takes over the editor for a while. It owns its preview, which is never the document, and it
/// ends by `commit` or by `cancel`.
class Mode : public Visualizer {
public:
    struct Traits {
        /// Names the mode in messages.
        std::string title;
        /// The tools rest, Enter commits and Esc cancels. A mode that is not modal only adds a panel, and
        /// waits while a modal one runs.
        bool modal = true;
        /// It draws something else in place of the model, so the guides and the selection do not show.
        bool replacesModel = false;
        /// It shows something other than the document, which therefore must not be changed meanwhile.
        bool hidesDocument = false;
    };

    /// What a commit would do now. Saving and exporting go by this.
    enum class Pending {
        Nothing,
        /// Make the edit that is previewed.
        Edit,
        /// Go on to read the file that is previewed.
        Import,
        /// Go on to write a file.
        Export,
    };

    /// Who gets a press of the left button in a view.
    enum class PressTarget { Tool, ThisMode, Nobody };

    /// A drag with the left button, in the coordinates of its view. While no button is held, it starts where
    /// the pointer is.
    struct Drag {
        Real2 from;
        Pointer to;
    };

    explicit Mode(Traits own) : traits_(std::move(own)) {}

    const Traits& traits() const { return traits_; }

    /// Called once it is made. It returns false, having said why, if it cannot run.
    virtual bool begin() { return true; }
    /// It returns false to go on, as when the user has cancelled a file dialog.
    virtual bool commit() { return true; }
    virtual void cancel() {}
    /// Takes back a step that was made inside the mode. Returns false if there is none.
    virtual bool undo() { return false; }
    /// Esc leaves a part of the mode, such as a page of its panel, before it cancels. Returns false if none
    /// is open.
    virtual bool stepBack() { return false; }

    virtual Pending pending() const { return Pending::Nothing; }
    /// Whether the user has set anything that a cancel would leave unapplied.
    virtual bool edited() const { return false; }

    virtual ModePanel makePanel() = 0;
    /// What the mouse and the keys do, for the status bar. Empty leaves that to the tool.
    virtual std::string hint() const { return {}; }

    virtual PressTarget pressTarget(const Pointer& /*pointer*/) const {
        return traits_.modal ? PressTarget::Nobody : PressTarget::Tool;
    }
    /// After a press that went to this mode, these are called at each move and at the release.
    virtual void continueDrag(const Viewport& /*viewport*/, const Drag& /*drag*/) {}
    virtual void finishDrag(const Viewport& /*viewport*/, const Drag& /*drag*/) {}
    /// Called in each frame for the view under the pointer.
    virtual void addToScreen(ScreenShapes& /*shapes*/, const Viewport& /*viewport*/,
                             const Drag& /*drag*/) const {}

private:
    Traits traits_;
};

} // namespace tuff
