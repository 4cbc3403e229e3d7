#pragma once

#include "engine/generate/generate.hpp"
#include "engine/generate/preset.hpp"
#include "ui/editor/desktop.hpp"
#include "ui/editor/live_edit_mode.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// Shows a preset's options, with the generator's result previewed in the views.
class GenerateMode : public LiveEditMode {
public:
    /// With no name, it starts from what the active layer remembers, and makes that layer again.
    GenerateMode(Editor& owner, Desktop& desktop, std::vector<GeneratorPreset> presets, std::string name);

    /// Takes the list again after a preset of that name was saved from the present values.
    void takeSavedPreset(std::vector<GeneratorPreset> presets, const std::string& name);

    std::vector<Parameter> parameters() const override { return allParameters(*preset_.generator); }
    std::vector<Parameter> rows() const override {
        return generateRows(*preset_.generator, situation(), values());
    }
    bool begin() override;
    void update() override;
    void cancel() override;
    ModePanel makePanel() override;

private:
    void valuesChanged() override;
    bool apply() override;
    Values valuesToRemember() const override;

    GenerateSituation situation() const;
    GenerateOptions options() const;
    /// `kept` are values that take the place of the preset's.
    void usePreset(const GeneratorPreset& preset, Values kept);
    /// Returns false if the active layer's generator is missing.
    bool useLayersRecipe();
    void switchTo(const GeneratorPreset& preset);
    panel::Field presetField();
    OperationCall call() const;
    void followPlugins();
    void cutOpen();

    Desktop& desktop_;
    std::vector<GeneratorPreset> presets_;
    GeneratorPreset preset_;
    LayerId layer_;
    std::shared_ptr<const Operation> operation_;
    /// How many times as large the preview's voxels are.
    int coarseness_ = 1;
    bool wasDragging_ = false;
    /// The view that a cave is cut open in.
    Viewport& view_;
    Clipping clippingBefore_;
    std::optional<Clipping> ownClipping_;
};

/// Adds the commands that enter the mode, and a marker in the views for the place where a player starts.
void addGenerateMode(Editor& editor, Desktop& desktop);
/// The command for one generator, such as a plugin's.
Command generatorCommand(Editor& editor, Desktop& desktop, const Generator& generator);
/// Asks for a name, and saves the preset in the background.
void askToSavePreset(Editor& editor, Desktop& desktop, const GeneratorPreset& preset);

} // namespace tuff
