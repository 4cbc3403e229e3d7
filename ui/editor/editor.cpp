#include "ui/editor/editor.hpp"

#include "ui/editor/view_state.hpp"
#include "ui/viewport/upright_grid.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tuff {

/// Keeps the views and the tools in step with the document.
class Editor::DocumentFollower : public Workspace::Observer {
public:
    explicit DocumentFollower(Editor& editor) : Observer(editor.workspace), editor_(editor) {}

    void documentOpened() override {
        editor_.views.reset();
        editor_.tools.resetFor(editor_.document().store.current());
        restoreView(editor_);
    }

    void committed(const Outcome& outcome) override {
        const History::Step* step = editor_.document().store.history().nextUndo();
        if (!step) {
            return;
        }
        if (step->before.palette != step->after.palette && step->after.palette == outcome.document.palette) {
            editor_.tools.followPalette(*step->before.palette, *step->after.palette);
        }
        const std::vector<const Layer*> path = outcome.document.pathTo(outcome.layer);
        const auto made =
            std::ranges::find_if(path, [&](const Layer* layer) { return !step->before.find(layer->id); });
        // A linked copy, and what has an extent, was made where the user pointed, so the camera stays.
        if (made != path.end() && outcome.extent.empty() && !(*made)->asLink()) {
            bringIntoView(outcome.document, (*made)->id);
        }
    }

private:
    void bringIntoView(const Document& document, LayerId layer) const {
        const Box cells = boundsOf(document, layer);
        for (Viewport* view : editor_.views.shown()) {
            if (!cells.empty() && !view->navigator.walking() &&
                !view->showsAllOf(WorldBox::of(cells, placementOf(document, layer)))) {
                // What was made last of several must not push the others out of sight.
                view->frameAll();
            }
        }
    }

    Editor& editor_;
};

Editor::Editor(const OperationRegistry& operations, const GeneratorRegistry& generators, Wake wake)
    : workspace(operations, generators, std::move(wake)),
      follower_(std::make_unique<DocumentFollower>(*this)) {
    follower_->documentOpened();
}

Editor::~Editor() = default;

void Editor::run(std::string operation, Values arguments) {
    workspace.run(views.active().callOf(std::move(operation), std::move(arguments)));
}

void Editor::run(std::string operation, Values arguments, LayerId layer) {
    workspace.run(views.active().callOf(std::move(operation), std::move(arguments), layer));
}

void Editor::runOnChosen(std::string operation, Values arguments) {
    OperationCall call = views.active().callOf(std::move(operation), std::move(arguments));
    call.layers = document().layersToEdit();
    workspace.run(std::move(call));
}

void Editor::poll() {
    // Jobs come first, so that a mode which waited for them can go on at once.
    document().runner.poll();
    modes.update();
    views.requestMeshes();
    workspace.poll();
    std::ranges::for_each(visualizers, &Visualizer::update);
}

const Progress* Editor::progress() const {
    const Progress* first = document().progress() ? document().progress() : modes.progress();
    for (const std::unique_ptr<Visualizer>& visualizer : visualizers) {
        first = first ? first : visualizer->progress();
    }
    return first;
}

void Editor::prepareFrame() const {
    std::ranges::for_each(views.shown(), &Viewport::frameIfWaiting);
    views.requestMeshes();
}

std::vector<const Visualizer*> Editor::visualizersAndMode() const {
    std::vector<const Visualizer*> all(visualizers.size());
    std::ranges::transform(visualizers, all.begin(), &std::unique_ptr<Visualizer>::get);
    if (modes.current()) {
        all.push_back(modes.current());
    }
    return all;
}

Scene Editor::scene(const Viewport& viewport, double pixelRatio) const {
    Scene scene = viewport.scene(pixelRatio);
    for (const Visualizer* visualizer : visualizersAndMode()) {
        visualizer->addToScene(scene, viewport);
    }
    if (scene.assets) {
        // They stand for the whole model, whatever the view hides.
        scene.volumes = placeVisibleLayers(document().store.shown());
        scene.selection.reset();
    }
    return scene;
}

ScreenShapes Editor::screenShapes(Viewport& viewport) const {
    ScreenShapes shapes;
    for (const Visualizer* visualizer : visualizersAndMode()) {
        visualizer->addMarks(shapes, viewport);
    }
    std::ranges::move(input.screenShapes(viewport), std::back_inserter(shapes));
    return shapes;
}

Overlay Editor::overlay(Viewport& viewport) {
    Overlay overlay;
    if (views.appearance.groundGrid) {
        addUprightGrid(overlay, viewport.view(), document().grid().voxelSize);
    }
    if (const Mode* mode = modes.current(); mode && mode->traits().replacesModel) {
        mode->addToOverlay(overlay, viewport);
        return overlay;
    }
    for (const Visualizer* visualizer : visualizersAndMode()) {
        visualizer->addToOverlay(overlay, viewport);
    }
    if (const Document& shown = document().shownPosed(); !shown.selection.empty()) {
        // It shows through voxels, or a paste inside a model could not be found.
        const LayerId layer = document().layerFilter().selectedLayer(shown);
        const Overlay::Colour colour = layer == document().activeLayer() ? Overlay::Colour(1, 0.68, 0.32, 0.7)
                                                                         : Overlay::Colour(1, 1, 1, 0.35);
        overlay.addOutline(shown.selection.cells().bounds(), placementOf(shown, layer), colour, 0.6F);
    }
    // While voxels are being edited, one active layer needs no outline.
    if (document().chosenLayers().size() > 1 || tools.tool().subject == Tool::Subject::Objects) {
        for (const ChosenObject& object : document().chosenObjects().each) {
            if (const bool active = object.id == document().activeLayer(); !object.box.empty()) {
                overlay.addOutline(
                    object.box, object.grid,
                    active ? Overlay::Colour(1, 0.85, 0.45, 1) : Overlay::Colour(1, 0.55, 0.15, 1), 0.35F);
            }
        }
    }
    input.addToOverlay(overlay, viewport);
    return overlay;
}

} // namespace tuff
