#include "ui/editor/live_edit_mode.hpp"

#include <utility>

namespace tuff {

LiveEditMode::~LiveEditMode() {
    if (call_) {
        editor.document().summarisesPreviews = false;
        editor.document().runner.cancel();
    }
}

bool LiveEditMode::begin() {
    return FormMode::begin() && !refusedAt_;
}

void LiveEditMode::update() {
    resume();
}

/// While a clip plays, a preview keeps its moment, or it would be made again for every frame.
OperationCall LiveEditMode::atPlayhead(OperationCall call) const {
    call = editor.workspace.atPlayhead(std::move(call));
    if (call_ && editor.document().playhead.playing()) {
        call.moment = call_->moment;
    }
    return call;
}

void LiveEditMode::preview(std::optional<OperationCall> call) {
    if (call) {
        call = atPlayhead(std::move(*call));
    }
    if (call_ == call) {
        return;
    }
    call_ = std::move(call);
    refusedAt_.reset();
    OpenDocument& open = editor.document();
    open.summarisesPreviews = call_.has_value();
    if (!call_) {
        open.runner.cancel();
    } else if (open.runner.editing()) {
        open.runner.preview(*call_);
    }
    resume();
}

void LiveEditMode::resume() {
    OpenDocument& open = editor.document();
    const WriteSequence now = open.store.log().lastSequence();
    if (call_ && !open.runner.editing() && !open.runner.hasJobs() && refusedAt_ != now) {
        refusedAt_ = open.runner.preview(*call_) ? std::nullopt : std::optional(now);
    }
}

void LiveEditMode::commitCall(OperationCall call) {
    OpenDocument& open = editor.document();
    call = atPlayhead(std::move(call));
    call_.reset();
    open.summarisesPreviews = false;
    open.runner.hasJobs() ? editor.workspace.runAfterJobs(std::move(call))
                          : editor.workspace.commitPreview(std::move(call));
}

const Outcome* LiveEditMode::previewed() const {
    const Result<Outcome>* result = editor.document().runner.previewed();
    return result && *result ? &**result : nullptr;
}

Mode::Pending LiveEditMode::pending() const {
    return call_ && (progress() || !problem().fatal) ? Pending::Edit : Pending::Nothing;
}

FormMode::Problem LiveEditMode::problem() const {
    return refusedAt_ ? Problem{"Its layer cannot be changed now", true}
                      : problemOf(editor.document().runner.previewed());
}

void LiveEditMode::frameLayer(LayerId layer) {
    const Document& shown = editor.document().shownPosed();
    if (const Box cells = boundsOf(shown, layer); !cells.empty()) {
        const Placement grid = placementOf(shown, layer);
        framing.follow(WorldBox::of(cells, grid), grid.voxelSize, PreviewFraming::Zoom::InOrOut);
    }
}

} // namespace tuff
