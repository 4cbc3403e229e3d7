#pragma once

#include "engine/core/task.hpp"
#include "ui/editor/live_edit_mode.hpp"
#include "ui/modes/text/text_spot.hpp"

#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// Sets text in the current colour, with a preview. A click in a view puts it on a face or on the ground.
class TextMode : public LiveEditMode {
public:
    explicit TextMode(Editor& owner);

    std::vector<Parameter> parameters() const override;
    void update() override;
    const Progress* progress() const override;
    ModePanel makePanel() override;
    std::string hint() const override;
    PressTarget pressTarget(const Pointer& pointer) const override;
    void continueDrag(const Viewport& viewport, const Drag& drag) override;
    void finishDrag(const Viewport& viewport, const Drag& drag) override { continueDrag(viewport, drag); }

private:
    void valuesChanged() override { preview(call()); }
    bool apply() override;

    OperationCall call() const;
    /// The form's values, with a default for each that has none.
    Values allValues() const;
    /// A field for each line, as a field holds only one.
    panel::Items lineItems();
    panel::Items fontItems();
    panel::Text placeItem();

    const Operation& operation_;
    /// Nothing while the text stands beside the model.
    std::optional<TextSpot> spot_;
    /// It has been checked whether the first preview is in sight.
    bool looked_ = false;
    std::optional<Task<std::vector<std::string>>> listing_;
    Result<std::vector<std::string>> fonts_;
    std::string search_;
};

void addTextMode(Editor& editor);

} // namespace tuff
