#include "ui/modes/game_data/markers.hpp"

#include "engine/document/marker.hpp"
#include "engine/parameters/forms.hpp"
#include "ui/editor/live_edit_mode.hpp"

#include <algorithm>

namespace tuff {
namespace {

/// Each marker is a diamond, with a line in the direction that it faces.
class MarkerShapes : public Visualizer {
public:
    explicit MarkerShapes(const Editor& editor) : editor_(editor) {}

    void update() override {
        if (const Document& shown = editor_.document().shownPosed(); shown.layers != layers_) {
            layers_ = shown.layers;
            markers_ = shownMarkers(shown);
        }
    }

    void addMarks(ScreenShapes& shapes, const Viewport& viewport) const override {
        constexpr double noseLength = 26;
        const View view = viewport.view();
        for (const MarkerInWorld& marker : markers_) {
            const std::optional<Real2> seen = view.project(marker.point);
            const std::optional<Real2> nose =
                view.project(marker.point + marker.facing() * (noseLength * view.scaleAt(marker.point)));
            if (!seen || !nose) {
                continue;
            }
            const bool chosen = std::ranges::count(editor_.document().chosenLayers(), marker.layer) > 0;
            const Overlay::Colour colour =
                chosen ? Overlay::Colour(1, 0.85, 0.3, 1) : Overlay::Colour(1, 0.45, 0.8, 1);
            addCasedLine(shapes, {*seen, *nose}, colour, 2);
            shapes.push_back(ScreenShape::diamond(*seen, 8.5, {0, 0, 0, 0.55}));
            shapes.push_back(ScreenShape::diamond(*seen, 6.5, colour));
        }
    }

private:
    const Editor& editor_;
    LayerList layers_;
    std::vector<MarkerInWorld> markers_;
};

class AddMarkerMode : public LiveEditMode {
public:
    explicit AddMarkerMode(Editor& owner)
        : LiveEditMode(owner,
                       {.title = "Add marker",
                        .help = "Click where it goes. On a part, it follows that part, as a socket does.",
                        .acceptLabel = "Add"}) {}

    std::vector<Parameter> parameters() const override {
        std::vector<Parameter> asked = editor.workspace.operations.find("add-marker")->parameters;
        Parameter& parent = *std::ranges::find(asked, "parent", &Parameter::name);
        parent.type = ParameterType::Choice;
        parent.choices = {noParent};
        parent.defaultValue = std::string(noParent);
        forEachLayer(editor.document().store.current().layers, [&](const Layer& layer) {
            if (!layer.isFlipbook()) {
                parent.choiceLabels[parent.choices.emplace_back(layerNumber(layer.id))] = layer.name;
            }
        });
        return asked;
    }

    PressTarget pressTarget(const Pointer&) const override { return PressTarget::ThisMode; }

    void continueDrag(const Viewport& viewport, const Drag& drag) override {
        place(viewport, drag.to.position);
    }
    void finishDrag(const Viewport& viewport, const Drag& drag) override {
        place(viewport, drag.to.position);
    }

private:
    static constexpr const char* noParent = "none";

    void place(const Viewport& viewport, Real2 pointer) {
        const std::optional<Pick> pick = viewport.picker().pick(pointer);
        if (!pick) {
            return;
        }
        const Document& posed = editor.document().currentPosed();
        parent_ = pick->voxel.solid() ? pick->layer : LayerId::None;
        const Real3 halves = glm::round(2.0 * gridOf(posed, parent_).toGrid(pick->point));
        set("parent", parent_ == LayerId::None ? std::string(noParent) : layerNumber(parent_));
        set("at", vectorValue(halves / 2.0 + 0.0));
    }

    /// The grid that the marker's place is given in.
    Placement gridOf(const Document& document, LayerId parent) const {
        return parent == LayerId::None ? Placement{.voxelSize = editor.document().grid().voxelSize}
                                       : placementOf(document, parent);
    }

    OperationCall call() const {
        Values arguments = values();
        if (isChosen(arguments, "parent", noParent)) {
            arguments.erase("parent");
        }
        return {"add-marker", {editor.document().activeLayer()}, arguments};
    }

    void valuesChanged() override {
        // Another parent leaves the marker where it is.
        const Document& posed = editor.document().currentPosed();
        const auto* named = findValue<std::string>(values(), "parent");
        const bool hasParent = named != nullptr && *named != noParent;
        const LayerId before = std::exchange(
            parent_, hasParent ? layerNamed(posed, *named).value_or(LayerId::None) : LayerId::None);
        if (const auto at = values().find("at"); before != parent_ && at != values().end()) {
            set("at",
                vectorValue(
                    gridOf(posed, parent_).toGrid(gridOf(posed, before).toWorld(vectorIn(at->second)))));
        }
        preview(call());
    }

    bool apply() override {
        commitCall(call());
        return true;
    }

    /// The layer in whose grid the form's place is given.
    LayerId parent_ = LayerId::None;
};

} // namespace

void addMarkers(Editor& editor) {
    editor.visualizers.push_back(std::make_unique<MarkerShapes>(editor));
    editor.workspace.commands.add(
        {"layer.marker", "Add Marker…", {}, [&] { editor.modes.enter<AddMarkerMode>(std::ref(editor)); }});
}

} // namespace tuff
