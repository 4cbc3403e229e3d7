#pragma once

#include "ui/editor/form_mode.hpp"

#include <optional>

namespace tuff {

/// A form whose preview is an operation's result, shown as the runner's live edit. Whatever else changes the
/// document meanwhile interrupts the preview, which is then made again on top of that change.
class LiveEditMode : public FormMode {
public:
    LiveEditMode(const LiveEditMode&) = delete;
    LiveEditMode& operator=(const LiveEditMode&) = delete;
    ~LiveEditMode() override;

    bool begin() override;
    void update() override;
    const Progress* progress() const override { return editor.document().runner.progress(); }
    Pending pending() const override;

protected:
    using FormMode::FormMode;

    /// Shows what a call gives, or with nothing, the document as it is. It waits for long jobs.
    void preview(std::optional<OperationCall> call);
    /// Ends the preview with a call, as one undo step.
    void commitCall(OperationCall call);
    /// The last preview. Null if there is none yet, or it has failed.
    const Outcome* previewed() const;
    /// Keeps a layer of the preview well in view.
    void frameLayer(LayerId layer);
    Problem problem() const override;

private:
    void resume();

    OperationCall atPlayhead(OperationCall call) const;

    std::optional<OperationCall> call_;
    /// The document's change at which the runner would not begin the edit. It is not asked again until the
    /// next.
    std::optional<WriteSequence> refusedAt_;
};

} // namespace tuff
