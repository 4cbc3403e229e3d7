#pragma once

#include "ui/editor/desktop.hpp"
#include "ui/editor/editor.hpp"
#include "ui/modes/world/recipe_editor.hpp"

#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// The World panel: a recipe's strata and settings, and its cross-section. The tools go on working.
class WorldMode : public Mode {
public:
    explicit WorldMode(Editor& editor)
        : Mode({.title = "World", .modal = false}),
          recipe(editor.workspace.generators, editor.workspace.wake), editor_(editor) {}

    bool begin() override;
    void update() override;
    /// The recipe is part of the document, so its last changes are stored all the same.
    void cancel() override;
    const Progress* progress() const override { return recipe.progress(); }
    ModePanel makePanel() override;

    RecipeEditor recipe;

private:
    using Setter = void (RecipeEditor::*)(const std::string&, const std::optional<Value>&);

    /// Row 0 is the world itself, and its strata follow.
    panel::Row stratumRow(int row);
    void addSettings(panel::Items& items, std::vector<Parameter> rows, const Values& given, Setter set);
    void addStratumFields(panel::Items& items, const StratumRecipe& stratum);
    panel::Items crossSection();

    Editor& editor_;
    /// A drag, or what is typed into one field, is one undo step, so it is not stored until it ends.
    bool midEdit_ = false;
};

/// Adds the commands of the World panel, the opening of recipes, and the smooth view of worlds.
void addWorldMode(Editor& editor, Desktop& desktop);

} // namespace tuff
