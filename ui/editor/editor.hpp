#pragma once

#include "engine/platform/paths.hpp"
#include "ui/editor/view_input.hpp"

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace tuff {

/// A workspace, its views, the tools and one mode: all that a window holds, without Qt or ImGui. It knows no
/// mode by name.
class Editor {
public:
    /// `wake` may be called on any thread, and must lead to a call of `poll`.
    Editor(const OperationRegistry& operations, const GeneratorRegistry& generators, Wake wake);
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor();

    OpenDocument& document() { return workspace.document(); }
    const OpenDocument& document() const { return workspace.document(); }
    /// Runs an operation on the active layer, as far as the active view shows it, as one undo step.
    void run(std::string operation, Values arguments = {});
    /// The same on another layer.
    void run(std::string operation, Values arguments, LayerId layer);
    /// The same on all the chosen layers, or on the active one if there are none.
    void runOnChosen(std::string operation, Values arguments = {});

    /// Takes in the workers' results, and gives them what has changed. Call it after each input and each
    /// wake.
    void poll();
    /// Whether no worker has anything left to do.
    bool settled() const { return document().settled() && !progress(); }
    /// The progress of the work that matters most to the user. Null if there is none.
    const Progress* progress() const;

    /// Moves a playing clip on, unless a gesture is under way. Returns the seconds until the picture next
    /// changes, if it will.
    std::optional<double> advancePlayhead() {
        return document().playhead.advance(document().store.shown(), input.toolBusy());
    }
    /// Call it before each frame, once the views are arranged.
    void prepareFrame() const;
    /// What a view draws, with all that the mode and the visualizers add.
    Scene scene(const Viewport& viewport, double pixelRatio) const;
    Overlay overlay(Viewport& viewport);
    ScreenShapes screenShapes(Viewport& viewport) const;

    Workspace workspace;
    ViewLayout views{workspace};
    ToolSettings tools;
    /// The values that the user last changed in each form, by Form::memoryKey.
    std::map<std::string, Values> formMemory;
    /// By extension, what opens files that are no models.
    std::map<std::string, std::function<void(const Path&)>> fileOpeners;
    /// These run whatever the mode.
    std::vector<std::unique_ptr<Visualizer>> visualizers;
    ModeSwitcher modes{workspace};
    ViewInput input{workspace, views, tools, modes};

private:
    class DocumentFollower;

    /// In the order in which they draw.
    std::vector<const Visualizer*> visualizersAndMode() const;

    std::unique_ptr<DocumentFollower> follower_;
};

} // namespace tuff
