#include "ui/viewport/tool_hand.hpp"

#include "engine/document/flipbook.hpp"
#include "engine/document/linked_copies.hpp"
#include "ui/viewport/every_frame.hpp"

namespace tuff {
namespace {

Overlay::Colour ghostColour(const ToolSettings& tools, PaintMode mode) {
    if (mode == PaintMode::Erase) {
        return {1, 0.3, 0.25, 0.45};
    }
    if (!tools.tool().hasModes || mode == PaintMode::Lighten || mode == PaintMode::Darken) {
        return {glm::vec3(mode == PaintMode::Darken ? 0 : 1), 0.2};
    }
    // Faint when painting, or it would hide what was just painted.
    return Overlay::colourOf(tools.colour, mode == PaintMode::Add ? 0.7F : 0.22F);
}

bool takes(const Operation& operation, std::string_view name) {
    return std::ranges::count(operation.parameters, name, &Parameter::name) > 0;
}

} // namespace

void ToolHand::press(const Picker& picker, const Pointer& pointer) {
    if (picks(pointer)) {
        pick(picker, pointer);
        return;
    }
    if (const Status status = checkCanDraw(); !status) {
        bench_.complain(status.error());
        return;
    }
    warnOfOtherLayer(picker, pointer);
    const Tool& tool = bench_.tools.tool();
    const GestureStart start = startAt(picker, pointer);
    call_ = bench_.callOf(pointer.shift && !tool.opposite.empty() ? tool.opposite : tool.operation,
                          start.options);
    call_.supply = start.stamp.empty() ? std::nullopt : bench_.tools.stamp;
    selects_ = tool.family == Tool::Family::Select;
    gesture_ = tool.gesture(start);
    preview();
}

void ToolHand::move(const Picker& picker, const Pointer& pointer) {
    gesture_->move(picker, pointer);
    preview();
}

void ToolHand::release() {
    if (!gesture_ || !gesture_->release()) {
        return;
    }
    const auto* combine = findValue<std::string>(call_.arguments, "combine");
    std::optional<OperationCall> call = gestureCall();
    gesture_.reset();
    if (call) {
        commit(std::move(*call));
    } else if (selects_ && (!combine || *combine == "replace")) {
        bench_.run("select-none");
    }
}

bool ToolHand::cancel() {
    if (!std::exchange(gesture_, nullptr)) {
        return false;
    }
    bench_.document().runner.cancel();
    return true;
}

std::optional<Cursor> ToolHand::cursor(const Picker& picker, const std::optional<Pointer>& hover) const {
    if (gesture_ || !hover) {
        return gesture_ ? gesture_->cursor() : std::nullopt;
    }
    if (picks(*hover)) {
        const std::optional<Pick> found = picker.pickVoxel(hover->position);
        return found ? std::optional(Cursor{found->cell, Shape::around(ShapeKind::Cube, found->cell, 1)})
                     : std::nullopt;
    }
    return bench_.tools.tool().gesture(startAt(picker, *hover))->cursor();
}

void ToolHand::draw(Overlay& overlay, const Picker& picker, const std::optional<Pointer>& hover) {
    const std::optional<Cursor> shown = cursor(picker, hover);
    if (!shown) {
        return;
    }
    const ToolSettings& tools = bench_.tools;
    const bool picking = !gesture_ && hover && picks(*hover);
    const bool draws = !picking && tools.tool().family != Tool::Family::Select;
    const auto* modeInUse = gesture_ ? findValue<std::string>(call_.arguments, "mode") : nullptr;
    const bool erasing = modeInUse && *modeInUse == "erase";
    for (const GridTransform& image :
         (draws ? tools.symmetry.inGrid(picker.grid.axes) : Symmetry()).images()) {
        // During a gesture the voxels themselves are the preview.
        if (draws && !gesture_ && hover) {
            const PaintMode mode = modeFor(*hover);
            ghost_.follow(*shown);
            ghost_.addTo(overlay, image, picker, ghostColour(tools, mode),
                         !shown->voxels.empty() && mode != PaintMode::Erase);
        }
        const Box box = image.box(shown->shape.box).clipped(gesture_ ? call_.clip : Box::everything());
        if (!box.empty()) {
            // What is being erased may lie wholly inside the model, where only this shows it.
            overlay.addOutline(WorldBox::of(box, picker.grid),
                               {erasing ? glm::vec3(1, 0.15, 0.1) : glm::vec3(1),
                                shown->shape.kind == ShapeKind::Cube ? 0.9 : 0.3},
                               erasing ? 0.9F : 0.25F);
        }
    }
}

void ToolHand::draw(Marks& marks, const Picker& picker, const std::optional<Pointer>& hover) const {
    if (gesture_) {
        gesture_->draw(marks, picker);
    } else if (const GestureFactory start = bench_.tools.tool().gesture; start && !bench_.form()) {
        start(startAt(picker, hover.value_or(Pointer{Real2(-1e4)})))->draw(marks, picker);
    }
}

std::string ToolHand::measurement() const {
    if (!gesture_) {
        return {};
    }
    if (std::string own = gesture_->measurement(); !own.empty()) {
        const std::optional<Cursor> shown = gesture_->cursor();
        return shown && !call_.clip.contains(shown->shape.box) ? own + ", cut off at the clipping plane"
                                                               : own;
    }
    const Result<Outcome>* outcome = bench_.document().runner.previewed();
    return outcome && *outcome && (*outcome)->extent.cellCount() > 1
               ? describeSize(glm::abs(bench_.document().grid().axes((*outcome)->extent.size())))
               : "";
}

std::string ToolHand::hint(const Pointer& pointer) const {
    if (gesture_) {
        return fmt::format("{}   ·   Esc: cancel", gesture_->hint());
    }
    const Tool& tool = bench_.tools.tool();
    if (picks(pointer)) {
        return pointer.control
                   ? "Click a voxel to work on its layer"
                   : "Click: take a colour   ·   Shift: as the second colour   ·   Ctrl: choose its layer";
    }
    if (tool.family == Tool::Family::Select) {
        return tool.help + (tool.gesture == startMove ? "" : "   ·   Shift: add   ·   Ctrl: subtract");
    }
    std::string shifted = tool.opposite;
    if (const PaintMode mode = modeFor({.shift = true}); mode != bench_.tools.mode()) {
        shifted = std::array{"add", "erase", "paint", "lighten", "darken"}[static_cast<int>(mode)];
    }
    return fmt::format("{}{}{}   ·   Alt: pick colour", tool.help,
                       shifted.empty() ? "" : "   ·   Shift: ", shifted);
}

PaintMode ToolHand::modeFor(const Pointer& pointer) const {
    using enum PaintMode;
    const PaintMode mode = bench_.tools.mode();
    return pointer.shift ? std::array{Erase, Add, Paint, Darken, Lighten}[static_cast<int>(mode)] : mode;
}

GestureStart ToolHand::startAt(const Picker& picker, const Pointer& pointer) const {
    const ToolSettings& tools = bench_.tools;
    const Operation& operation = *bench_.operations.find(tools.tool().operation);
    const OpenDocument& open = bench_.document();
    const Layer* layer = open.store.current().find(open.activeLayer());
    GestureStart start{picker,           pointer,
                       modeFor(pointer), tools.arguments(operation, modeFor(pointer)),
                       open.subject(),   layer ? layer->pivot : Int3(0)};
    if (takes(operation, "combine") && (pointer.shift || pointer.control)) {
        const char* alone = pointer.shift ? "add" : "subtract";
        start.options["combine"] = std::string(pointer.shift && pointer.control ? "intersect" : alone);
    }
    if (operation.supply == Supply::Kind::Voxels && tools.stamp) {
        start.stamp = (*tools.stamp)->voxels;
    }
    return start;
}

void ToolHand::pick(const Picker& picker, const Pointer& pointer) {
    const std::optional<Pick> found = picker.pickVoxel(pointer.position);
    if (!found) {
        return;
    }
    if (pointer.control) {
        bench_.document().chooseLayer(found->layer);
    } else if (pointer.shift) {
        bench_.tools.secondColour = found->voxel.colour();
    } else {
        bench_.tools.material = found->voxel.material();
        bench_.tools.colour = found->voxel.colour();
    }
}

Status ToolHand::checkCanDraw() const {
    const Operation& operation = *bench_.operations.find(bench_.tools.tool().operation);
    if (operation.supply == Supply::Kind::Voxels && !bench_.tools.stamp) {
        return fail("there is no stamp yet; copy some voxels, or choose a file in the tool's options");
    }
    const OpenDocument& open = bench_.document();
    return operation.wholeModel
               ? checkEditable(open.store.current(), open.activeLayer())
               : editTarget(open.store.current(), open.activeLayer()).map([](const auto&) {});
}

void ToolHand::warnOfLinkedCopies() {
    const Document& document = bench_.document().store.current();
    const Layer& layer = *document.find(bench_.document().activeLayer());
    const std::pair subject(bench_.documentNumber(), ownerOf(document, layer)->id);
    if (subject == warnedOf_) {
        return;
    }
    if (const std::size_t others = linksTo(document, subject.second).size(); others > 0) {
        warnedOf_ = subject;
        bench_.inform(fmt::format("\"{}\" shares its voxels with {}, where this shows too", layer.name,
                                  countOf(others, "linked layer")));
    }
}

void ToolHand::warnOfOtherLayer(const Picker& picker, const Pointer& pointer) {
    const Document& document = bench_.document().store.current();
    const LayerId active = bench_.document().activeLayer();
    const GestureFactory gesture = bench_.tools.tool().gesture;
    const bool needsVoxel =
        gesture == startFace || (modeFor(pointer) != PaintMode::Add && gesture != startMove &&
                                 gesture != startRectangle && gesture != startLasso);
    if (const std::optional<Pick> found = needsVoxel ? picker.pickVoxel(pointer.position) : std::nullopt;
        found && found->layer != active) {
        bench_.inform(
            fmt::format("That voxel is in \"{}\", and tools work on \"{}\". Ctrl+Alt+click chooses a layer",
                        document.find(found->layer)->name, document.find(active)->name));
    }
}

std::optional<OperationCall> ToolHand::gestureCall() const {
    std::optional<Values> arguments = gesture_->arguments();
    if (!arguments) {
        return std::nullopt;
    }
    OperationCall call = call_;
    call.name = gesture_->operation() ? gesture_->operation() : call.name;
    arguments->insert(call_.arguments.begin(), call_.arguments.end());
    std::erase_if(*arguments, [&](const auto& argument) {
        return !takes(*bench_.operations.find(call.name), argument.first);
    });
    call.arguments = std::move(*arguments);
    return call;
}

void ToolHand::preview() {
    OperationRunner& runner = bench_.document().runner;
    if (std::optional<OperationCall> call = gestureCall(); !call) {
        runner.cancel();
    } else if (!runner.preview(std::move(*call))) {
        gesture_.reset();
    }
}

/// Says why, if a mask kept the gesture from changing anything.
void ToolHand::commit(OperationCall call) {
    OpenDocument& open = bench_.document();
    const Document before = open.store.current();
    const bool everyFrame = bench_.tools.allFrames && !selects_ && flipbookAround(before, call.layer);
    if (everyFrame) {
        open.runner.cancel();
    }
    open.runner.commit(everyFrame ? inEveryFrame(bench_.operations, call) : std::move(call));
    if (!selects_ && open.store.current() != before) {
        warnOfLinkedCopies();
    }
    if (selects_ || open.runner.hasJobs() || open.store.current() != before || bench_.notice()) {
        return;
    }
    if (!before.selection.empty()) {
        bench_.inform(fmt::format("Nothing changed. Tools work only inside the selection; {} drops it",
                                  bench_.describe("select.none")));
    } else if (open.focus.clips()) {
        bench_.inform("Nothing changed. Tools do not reach the part that is clipped away");
    }
}

} // namespace tuff
