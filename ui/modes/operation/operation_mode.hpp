#pragma once

#include "ui/editor/live_edit_mode.hpp"

#include <array>
#include <functional>
#include <string>
#include <vector>

namespace tuff {

/// The rows that a form adds. A plugin's own parameters have no capital letters, so they cannot clash with
/// one.
inline constexpr const char* allLayersRow = "All_layers";
inline constexpr const char* oneFrameRow = "Only_this_frame";

/// What to ask about an operation.
struct OperationForm {
    std::string operation;
    /// Values taken from the document or the tools. The form then stays with the layers that are chosen
    /// now, and otherwise it follows the choice.
    Values initial;
    /// Arguments that are not asked for.
    Values fixed;
    /// It shows only what `initial` has, and passes on only what the user changes.
    bool editsProperties = false;
    /// The parameters that take the tools' first and second colour whenever the user picks one.
    std::vector<std::string> pickedColours;
    /// Called after the commit. It may be null.
    std::function<void(const Values&)> applied;
};

/// The form of any operation, made from its parameters' descriptions, with a preview of its result.
class OperationMode : public LiveEditMode {
public:
    OperationMode(Editor& owner, OperationForm asked);

    std::vector<Parameter> parameters() const override;
    bool begin() override;
    void update() override;
    ModePanel makePanel() override;
    std::string hint() const override;
    PressTarget pressTarget(const Pointer& pointer) const override;

private:
    void valuesChanged() override;
    bool apply() override;
    Problem problem() const override;
    Values valuesToRemember() const override;

    /// The active layer comes first. Only it counts while voxels are selected in it, or for an operation on
    /// the document.
    std::vector<LayerId> layers() const;
    LayerId layer() const { return layers().front(); }
    OperationCall call() const;
    void takePickedColours();

    OperationForm asked_;
    /// Null while the operation's plugin is broken.
    const Operation* operation_;
    std::vector<LayerId> firstLayers_;
    /// The view whose clipping limits the operation.
    const Viewport& view_;
    /// The tools' colours as last seen.
    std::array<Rgb, 2> colours_;
};

/// Enters that mode.
void askAndRun(Editor& editor, const OperationForm& asked);

} // namespace tuff
