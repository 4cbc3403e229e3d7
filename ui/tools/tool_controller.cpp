#include "ui/tools/tool_controller.hpp"

#include "engine/document/flipbook.hpp"
#include "engine/document/linked_copies.hpp"
#include "ui/workspace/every_frame.hpp"

namespace tuff {
namespace {

Overlay::Colour ghostColour(const ToolSettings& tools, PaintMode mode) {
    if (mode == PaintMode::Erase) {
        return {1, 0.3, 0.25, 0.45};
    }
    if (!tools.tool().hasPaintModes || mode == PaintMode::Lighten || mode == PaintMode::Darken) {
        return {glm::vec3(mode == PaintMode::Darken ? 0 : 1), 0.2};
    }
    // Faint when painting, or it would hide what was just painted.
    return Overlay::colourOf(tools.colour, mode == PaintMode::Add ? 0.7F : 0.22F);
}

bool takes(const Operation& operation, std::string_view name) {
    return std::ranges::count(operation.parameters, name, &Parameter::name) > 0;
}

} // namespace

void ToolController::press(const Viewport& viewport, const Pointer& pointer) {
    const Picker picker = viewport.picker(tools_.workPlane);
    if (picks(pointer)) {
        pick(picker, pointer);
        return;
    }
    if (const Status status = checkCanDraw(); !status) {
        workspace_.messages.report(status.error());
        return;
    }
    warnOfOtherLayer(picker, pointer);
    const Tool& tool = tools_.tool();
    const GestureStart start = startAt(viewport, picker, pointer);
    call_ = viewport.callOf(pointer.shift && !tool.opposite.empty() ? tool.opposite : tool.operation,
                            start.options);
    call_.input = start.stamp.empty() ? std::nullopt : tools_.stamp;
    selects_ = tool.family == Tool::Family::Select;
    gesture_ = tool.gesture(start);
    if (const std::optional<WorkPlane> plane = picker.plane;
        plane && !picker.pick(pointer.position) &&
        std::abs(picker.grid.directionToGrid(picker.view.axes[2])[plane->axis]) < 0.03) {
        workspace_.messages.inform("This view sees the plane that you draw in from its edge");
    }
    preview();
}

void ToolController::move(const Viewport& viewport, const Pointer& pointer) {
    gesture_->move(viewport.picker(tools_.workPlane), pointer);
    preview();
}

void ToolController::release() {
    if (!gesture_ || !gesture_->release()) {
        return;
    }
    const auto* combine = findValue<std::string>(call_.arguments, "combine");
    std::optional<OperationCall> call = gestureCall();
    gesture_.reset();
    if (call) {
        commit(std::move(*call));
    } else if (selects_ && (!combine || *combine == "replace")) {
        workspace_.run({"select-none", call_.layers});
    }
}

bool ToolController::cancel() {
    if (!std::exchange(gesture_, nullptr)) {
        return false;
    }
    workspace_.document().runner.cancel();
    return true;
}

std::optional<Cursor> ToolController::cursor(const Viewport& viewport,
                                             const std::optional<Pointer>& hover) const {
    if (gesture_ || !hover) {
        return gesture_ ? gesture_->cursor() : std::nullopt;
    }
    const Picker picker = viewport.picker(tools_.workPlane);
    if (picks(*hover)) {
        const std::optional<Pick> found = picker.pickVoxel(hover->position);
        return found ? std::optional(Cursor{found->cell, Shape::around(ShapeKind::Cube, found->cell, 1)})
                     : std::nullopt;
    }
    return tools_.tool().gesture(startAt(viewport, picker, *hover))->cursor();
}

void ToolController::draw(Overlay& overlay, const Viewport& viewport, const std::optional<Pointer>& hover,
                          const View& seenFrom) {
    const std::optional<Cursor> shown = cursor(viewport, hover);
    if (!shown) {
        return;
    }
    const Placement grid = workspace_.document().grid();
    const bool picking = !gesture_ && hover && picks(*hover);
    const bool draws = !picking && tools_.tool().family != Tool::Family::Select;
    const auto* modeInUse = gesture_ ? findValue<std::string>(call_.arguments, "mode") : nullptr;
    const bool erasing = modeInUse && *modeInUse == "erase";
    for (const GridTransform& image : (draws ? tools_.symmetry.inGrid(grid.axes) : Symmetry()).images()) {
        // During a gesture the voxels themselves are the preview.
        if (draws && !gesture_ && hover) {
            const PaintMode mode = modeFor(*hover);
            ghost_.follow(*shown);
            ghost_.addTo(overlay, image, grid, seenFrom, ghostColour(tools_, mode),
                         !shown->voxels.empty() && mode != PaintMode::Erase);
        }
        const Box box = image.box(shown->shape.box).clipped(gesture_ ? call_.clip : Box::everything());
        if (!box.empty()) {
            // What is being erased may lie wholly inside the model, where only this shows it.
            overlay.addOutline(WorldBox::of(box, grid),
                               {erasing ? glm::vec3(1, 0.15, 0.1) : glm::vec3(1),
                                shown->shape.kind == ShapeKind::Cube ? 0.9 : 0.3},
                               erasing ? 0.9F : 0.25F);
        }
    }
}

void ToolController::draw(ScreenShapes& shapes, const Viewport& viewport,
                          const std::optional<Pointer>& hover) const {
    const Picker picker = viewport.picker(tools_.workPlane);
    if (gesture_) {
        gesture_->draw(shapes, picker);
    } else if (const GestureFactory start = tools_.tool().gesture) {
        start(startAt(viewport, picker, hover.value_or(Pointer{Real2(-1e4)})))->draw(shapes, picker);
    }
}

std::string ToolController::measurement() const {
    if (!gesture_) {
        return {};
    }
    if (std::string own = gesture_->measurement(); !own.empty()) {
        const std::optional<Cursor> shown = gesture_->cursor();
        return shown && !call_.clip.contains(shown->shape.box) ? own + ", cut off at the clipping plane"
                                                               : own;
    }
    const Result<Outcome>* outcome = workspace_.document().runner.previewed();
    return outcome && *outcome && (*outcome)->extent.cellCount() > 1
               ? describeSize(glm::abs(workspace_.document().grid().axes((*outcome)->extent.size())))
               : "";
}

std::string ToolController::hint(const Pointer& pointer) const {
    if (gesture_) {
        return fmt::format("{}   ·   Esc: cancel", gesture_->hint());
    }
    const Tool& tool = tools_.tool();
    if (picks(pointer)) {
        return pointer.control
                   ? "Click a voxel to work on its layer"
                   : "Click: take a colour   ·   Shift: as the second colour   ·   Ctrl: choose its layer";
    }
    if (tool.family == Tool::Family::Select) {
        return tool.help + (tool.gesture == startMove ? "" : "   ·   Shift: add   ·   Ctrl: subtract");
    }
    std::string shifted = tool.opposite;
    if (const PaintMode mode = modeFor({.shift = true}); mode != tools_.paintMode()) {
        shifted = std::array{"add", "erase", "paint", "lighten", "darken"}[static_cast<int>(mode)];
    }
    return fmt::format("{}{}{}   ·   Alt: pick colour", tool.help,
                       shifted.empty() ? "" : "   ·   Shift: ", shifted);
}

PaintMode ToolController::modeFor(const Pointer& pointer) const {
    using enum PaintMode;
    const PaintMode mode = tools_.paintMode();
    return pointer.shift ? std::array{Erase, Add, Paint, Darken, Lighten}[static_cast<int>(mode)] : mode;
}

GestureStart ToolController::startAt(const Viewport& viewport, const Picker& picker,
                                     const Pointer& pointer) const {
    const Operation& operation = *workspace_.operations.find(tools_.tool().operation);
    const OpenDocument& open = workspace_.document();
    const Layer* layer = open.store.current().find(open.activeLayer());
    GestureStart start{picker,
                       pointer,
                       modeFor(pointer),
                       tools_.arguments(operation, modeFor(pointer)),
                       viewport.subject(),
                       layer ? layer->pivot : Int3(0)};
    if (takes(operation, "combine") && (pointer.shift || pointer.control)) {
        const char* alone = pointer.shift ? "add" : "subtract";
        start.options["combine"] = std::string(pointer.shift && pointer.control ? "intersect" : alone);
    }
    if (operation.input == OperationInput::Kind::Voxels && tools_.stamp) {
        start.stamp = (*tools_.stamp)->voxels;
    }
    return start;
}

void ToolController::pick(const Picker& picker, const Pointer& pointer) {
    const std::optional<Pick> found = picker.pickVoxel(pointer.position);
    if (!found) {
        return;
    }
    if (pointer.control) {
        workspace_.document().chooseLayer(found->layer);
    } else if (pointer.shift) {
        tools_.secondColour = found->voxel.colour();
    } else {
        tools_.material = found->voxel.material();
        tools_.colour = found->voxel.colour();
    }
}

Status ToolController::checkCanDraw() const {
    const Operation& operation = *workspace_.operations.find(tools_.tool().operation);
    if (operation.input == OperationInput::Kind::Voxels && !tools_.stamp) {
        return fail("there is no stamp yet; copy some voxels, or choose a file in the tool's options");
    }
    const OpenDocument& open = workspace_.document();
    return operation.wholeModel
               ? checkEditable(open.store.current(), open.activeLayer())
               : editTarget(open.store.current(), open.activeLayer()).map([](const auto&) {});
}

void ToolController::warnOfLinkedCopies() {
    const Document& document = workspace_.document().store.current();
    const Layer& layer = *document.find(workspace_.document().activeLayer());
    const std::pair subject(workspace_.documentNumber(), ownerOf(document, layer)->id);
    if (subject == warnedOf_) {
        return;
    }
    if (const std::size_t others = linksTo(document, subject.second).size(); others > 0) {
        warnedOf_ = subject;
        workspace_.messages.inform(fmt::format("\"{}\" shares its voxels with {}, where this shows too",
                                               layer.name, countOf(others, "linked layer")));
    }
}

void ToolController::warnOfOtherLayer(const Picker& picker, const Pointer& pointer) {
    const Document& document = workspace_.document().store.current();
    const LayerId active = workspace_.document().activeLayer();
    const GestureFactory gesture = tools_.tool().gesture;
    const bool needsVoxel =
        gesture == startFace || (modeFor(pointer) != PaintMode::Add && gesture != startMove &&
                                 gesture != startRectangle && gesture != startLasso);
    if (const std::optional<Pick> found = needsVoxel ? picker.pickVoxel(pointer.position) : std::nullopt;
        found && found->layer != active) {
        workspace_.messages.inform(
            fmt::format("That voxel is in \"{}\", and tools work on \"{}\". Ctrl+Alt+click chooses a layer",
                        document.find(found->layer)->name, document.find(active)->name));
    }
}

std::optional<OperationCall> ToolController::gestureCall() const {
    std::optional<Values> arguments = gesture_->arguments();
    if (!arguments) {
        return std::nullopt;
    }
    OperationCall call = call_;
    call.name = gesture_->operation() ? gesture_->operation() : call.name;
    arguments->insert(call_.arguments.begin(), call_.arguments.end());
    std::erase_if(*arguments, [&](const auto& argument) {
        return !takes(*workspace_.operations.find(call.name), argument.first);
    });
    call.arguments = std::move(*arguments);
    return call;
}

void ToolController::preview() {
    OperationRunner& runner = workspace_.document().runner;
    if (std::optional<OperationCall> call = gestureCall(); !call) {
        runner.cancel();
    } else if (!runner.preview(std::move(*call))) {
        gesture_.reset();
    }
}

/// Says why, if a mask kept the gesture from changing anything.
void ToolController::commit(OperationCall call) {
    OpenDocument& open = workspace_.document();
    const Document before = open.store.current();
    const bool everyFrame = tools_.allFrames && !selects_ && flipbookAround(before, call.firstLayer());
    if (everyFrame) {
        open.runner.cancel();
    }
    open.runner.commit(everyFrame ? inEveryFrame(workspace_.operations, call) : std::move(call));
    if (!selects_ && open.store.current() != before) {
        warnOfLinkedCopies();
    }
    if (selects_ || open.runner.hasJobs() || open.store.current() != before || workspace_.messages.notice()) {
        return;
    }
    if (!open.activeSelection().empty()) {
        workspace_.messages.inform(
            fmt::format("Nothing changed. Tools work only inside the selection; {} drops it",
                        workspace_.describe("select.none")));
    } else if (call_.clip != Box::everything()) {
        workspace_.messages.inform("Nothing changed. Tools do not reach the part that is clipped away");
    }
}

} // namespace tuff
