#pragma once

#include "engine/core/latest_work.hpp"
#include "ui/editor/editor.hpp"
#include "ui/modes/check/model_check.hpp"

#include <optional>
#include <string>
#include <utility>

namespace tuff {

/// Lists the model's flaws while the user goes on editing, and fixes them.
class CheckMode : public Mode {
public:
    /// `forPrint` is the user's switch, which must outlive the mode.
    CheckMode(Editor& editor, const bool& forPrint)
        : Mode({.title = "Check", .modal = false}), editor_(editor), forPrint_(forPrint),
          work_(ModelCheck::of, editor.workspace.wake) {}

    /// Null until the first check is done. It may be of an earlier state of the document.
    const ModelCheck* result() const { return work_.output(); }
    /// The flaw that the user has chosen, if the check still finds it.
    const Flaw* shownFlaw() const;

    void update() override;
    const Progress* progress() const override { return work_.progress(); }
    void addToOverlay(Overlay& overlay, const Viewport& viewport) const override;
    ModePanel makePanel() override;

private:
    /// Marks a flaw, and turns the views to it.
    void show(FlawKind kind, Int3 at);
    /// With no flaw, it fixes all of that kind.
    panel::Button fixButton(FlawKind kind, const Flaw* flaw, const std::string& row) const;
    panel::Row kindRow(FlawKind kind);
    panel::Row flawRow(const Flaw& flaw, int index);

    Editor& editor_;
    const bool& forPrint_;
    LatestWork<ModelCheck::Request, ModelCheck> work_;
    std::optional<std::pair<FlawKind, Int3>> chosen_;
};

void addCheckMode(Editor& editor);

} // namespace tuff
