#include "ui/modes/reference/reference_modes.hpp"

#include "engine/document/reference_placement.hpp"
#include "engine/operations/picture_input.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/sprite/reference_picture.hpp"
#include "ui/modes/operation/operation_mode.hpp"
#include "ui/modes/reference/reference_pictures.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace tuff {
namespace {

std::optional<Reference> activeReference(const Editor& editor) {
    const Layer* layer = editor.document().store.current().find(editor.document().activeLayer());
    return layer ? Reference::of(*layer) : std::nullopt;
}

std::string pictureNameOf(const OperationInput& input) {
    return cleanText(utf8Of(input.pictures.at(PictureRole::Main)->path.filename()));
}

/// The side that the active view looks at, or the front if it looks at none squarely.
Int3 sideInView(const Editor& editor) {
    return editor.views.active().view().side().value_or(Int3(0, 0, 1));
}

class AddReferenceMode : public LiveEditMode {
public:
    AddReferenceMode(Editor& owner, Shared<OperationInput> input)
        : LiveEditMode(owner, formFor(owner, *input)), input_(std::move(input)) {}

    std::vector<Parameter> parameters() const override {
        return editor.workspace.operations.find("add-reference")->parameters;
    }

    void update() override {
        LiveEditMode::update();
        if (const Outcome* outcome = previewed()) {
            const WorldBox model = WorldBox::of(placeVisibleLayers(outcome->document));
            framing.follow(model.joined(boundsOfReferences(outcome->document)),
                           editor.document().grid().voxelSize, PreviewFraming::Zoom::OutOnly);
        }
    }

private:
    static Form formFor(const Editor& owner, const OperationInput& input) {
        const std::string plane = std::array{"side", "top", "front"}[mainAxis(sideInView(owner))];
        return {.title = "Add reference picture",
                .help = pictureNameOf(input) + " goes behind the active layer. It is never exported.",
                .acceptLabel = "Add",
                .initial = {
                    {"plane", plane},
                    {"height", std::int64_t{defaultReferenceHeight(*input.pictures.at(PictureRole::Main))}}}};
    }

    OperationCall call() const {
        return {"add-reference", {editor.document().activeLayer()}, values(), input_};
    }
    void valuesChanged() override { preview(call()); }
    bool apply() override {
        commitCall(call());
        return true;
    }

    Shared<OperationInput> input_;
};

/// Projects the picture of its input, or if that has none, one of the references.
class ProjectPictureMode : public LiveEditMode {
public:
    ProjectPictureMode(Editor& owner, Shared<OperationInput> input)
        : LiveEditMode(owner, formFor(owner, *input)), input_(std::move(input)) {}

    std::vector<Parameter> parameters() const override {
        std::vector<Parameter> asked = editor.workspace.operations.find("project-picture")->parameters;
        const auto reference = std::ranges::find(asked, "reference", &Parameter::name);
        if (input_->pictures.empty()) {
            reference->type = ParameterType::Choice;
            forEachLayer(editor.document().store.current().layers, [&](const Layer& layer) {
                if (Reference::of(layer)) {
                    reference->choiceLabels[reference->choices.emplace_back(layerNumber(layer.id))] =
                        layer.name;
                }
            });
        } else {
            asked.erase(reference);
        }
        if (offersAllLayers()) {
            asked.push_back({.name = allLayers, .help = "The whole model, not only the active layer"});
        }
        return asked;
    }

    void update() override {
        valuesChanged();
        LiveEditMode::update();
    }

private:
    static constexpr const char* allLayers = "all_layers";

    static Form formFor(const Editor& owner, const OperationInput& input) {
        if (!input.pictures.empty()) {
            const Int3 side = sideInView(owner);
            const int index = 2 * mainAxis(side) + (side[mainAxis(side)] > 0 ? 1 : 0);
            return {.title = "Project picture",
                    .help = pictureNameOf(input) + " is fitted to the voxels, and paints them.",
                    .initial = {{"side", std::string(std::array{"left", "right", "bottom", "top", "back",
                                                                "front"}[index])}}};
        }
        // The active one, or else the newest of those that face the view most.
        const std::vector<ReferenceInWorld> shown = shownReferences(owner.document().store.current());
        const auto best = std::ranges::max_element(shown, {}, [&](const ReferenceInWorld& one) {
            return std::tuple(
                one.layer == owner.document().activeLayer(),
                glm::dot(one.placement.normalToWorld({0, 0, 1}), owner.views.active().view().axes[2]),
                one.layer);
        });
        return {.title = "Project reference",
                .help = "Paints the voxels that are in line with the picture.",
                .initial = {{"reference", best == shown.end() ? "" : layerNumber(best->layer)}}};
    }

    bool offersAllLayers() const {
        const Document& current = editor.document().store.current();
        return !activeReference(editor) && current.selection.empty() &&
               !editor.views.active().clipping.clips() && placeVisibleLayers(current).size() > 1;
    }

    OperationCall call() const {
        Values arguments = values();
        arguments.erase(allLayers);
        OperationCall made = editor.views.active().callOf("project-picture", std::move(arguments));
        made.input = input_;
        // A reference is active when it has just been put in place, and it has no voxels to paint.
        if (activeReference(editor) || (isOn(values(), allLayers) && offersAllLayers())) {
            made.layers.clear();
        }
        return made;
    }
    void valuesChanged() override { preview(call()); }
    bool apply() override {
        commitCall(call());
        return true;
    }

    Shared<OperationInput> input_;
};

/// Asks for a picture, reads it in the background, and enters a mode with it.
template <class PictureMode>
void enterWithPicture(Editor& editor, Desktop& desktop, const char* title) {
    const std::optional<Path> path = desktop.askFileToOpen(title, {"Pictures", pictureExtensions()}, {});
    if (!path) {
        return;
    }
    desktop.jobs().add<OperationInput>(
        [file = *path](Progress& progress) { return readPictureInput(file, progress); },
        [&editor, number = editor.workspace.documentNumber()](Result<OperationInput> input) {
            if (!input) {
                editor.workspace.messages.report(input.error());
            } else if (number == editor.workspace.documentNumber()) {
                editor.modes.enter<PictureMode>(std::ref(editor), Shared(std::move(*input)));
            }
        });
}

} // namespace

void addReferenceModes(Editor& editor, Desktop& desktop) {
    editor.visualizers.push_back(std::make_unique<ReferencePictures>(editor));
    Commands& commands = editor.workspace.commands;
    commands.add({"layer.reference", "Add Reference Picture…", {}, [&] {
                      enterWithPicture<AddReferenceMode>(editor, desktop, "Add Reference Picture");
                  }});
    commands.add({"layer.reference-opacity",
                  "Reference Opacity…",
                  {},
                  [&] {
                      if (const std::optional<Reference> reference = activeReference(editor)) {
                          askAndRun(editor, {"set-reference", {{"opacity", reference->opacity}}});
                      }
                  },
                  {{[&] { return activeReference(editor).has_value(); },
                    "Choose a reference picture in the list of layers"}}});
    commands.add({"model.project-reference",
                  "Project Reference…",
                  {},
                  [&] { editor.modes.enter<ProjectPictureMode>(std::ref(editor), Shared(OperationInput())); },
                  {{[&] { return !shownReferences(editor.document().store.current()).empty(); },
                    "Add a reference picture first, or show one"}}});
    commands.add({"model.project-picture", "Project Picture from File…", {}, [&] {
                      enterWithPicture<ProjectPictureMode>(editor, desktop, "Project Picture");
                  }});
}

} // namespace tuff
