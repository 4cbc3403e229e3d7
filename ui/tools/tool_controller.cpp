#include "ui/tools/tool_controller.hpp"

#include "engine/blocks/turning.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/pivot.hpp"
#include "ui/workspace/combined_call.hpp"
#include "ui/workspace/every_frame.hpp"

namespace tuff {
namespace {

bool takes(const Operation& operation, std::string_view name) {
    return std::ranges::count(operation.parameters, name, &Parameter::name) > 0;
}

} // namespace

void ToolController::press(const Viewport& viewport, const Pointer& pointer) {
    if (picks(pointer)) {
        pick(viewport.picker(), pointer);
        return;
    }
    target_ = targetAt(viewport, pointer);
    if (const Status status = checkCanDraw(target_.layer); !status) {
        workspace_.messages.report(status.error());
        return;
    }
    const Picker picker = pickerFor(viewport, target_);
    warnOfOtherLayer(picker, pointer);

    const Tool& tool = tools_.tool();
    const GestureStart start = startAt(viewport, picker, pointer);
    call_ = viewport.callOf(pointer.shift && !tool.opposite.empty() ? tool.opposite : tool.operation,
                            start.options, target_.layer);
    call_.input = start.stamp.empty() ? std::nullopt : tools_.stamp;
    clipping_ = viewport.clipping;
    subject_ = tool.subject;
    selects_ = tool.family == Tool::Family::Select;
    kept_ = {};
    across_.reset();
    if (tools_.allLayers && tools_.paints() && tool.gesture == startStroke) {
        across_.emplace(start, target_);
    }
    gesture_ = tool.gesture(start);
    gesture_->begin();
    if (const std::optional<WorkPlane> plane = picker.plane;
        plane && !picker.pick(pointer.position) &&
        std::abs(picker.grid.directionToGrid(picker.view.axes[2])[plane->axis]) < 0.03) {
        workspace_.messages.inform("This view sees the plane that you draw in from its edge");
    }
    preview();
}

void ToolController::move(const Viewport& viewport, const Pointer& pointer) {
    const Picker picker = pickerFor(viewport, target_);
    gesture_->move(picker, pointer);
    if (across_) {
        across_->move(picker, pointer);
    }
    preview();
}

void ToolController::type(std::vector<double> numbers) {
    gesture_->setTyped(std::move(numbers));
    preview();
}

bool ToolController::stepBack() {
    const bool stepped = gesture_ && gesture_->stepBack();
    if (stepped) {
        preview();
    }
    return stepped;
}

void ToolController::release() {
    if (!gesture_) {
        return;
    }
    if (!gesture_->release()) {
        // What was typed was for the stage that has now ended.
        type({});
        return;
    }
    takeChoice();
    const auto* combine = findValue<std::string>(call_.arguments, "combine");
    std::optional<OperationCall> call = gestureCall();
    kept_ = {std::exchange(gesture_, nullptr), workspace_.documentNumber()};
    if (subject_ != Tool::Subject::Nothing) {
        kept_ = {};
    }
    if (call) {
        commit(std::move(*call));
    } else if (selects_ && (!combine || *combine == "replace")) {
        workspace_.run({"select-none", call_.layers});
    }
}

bool ToolController::cancel() {
    kept_ = {};
    if (!std::exchange(gesture_, nullptr)) {
        return false;
    }
    workspace_.document().runner.cancel();
    return true;
}

ToolTarget ToolController::targetAt(const Viewport& viewport, const Pointer& pointer) const {
    const OpenDocument& open = workspace_.document();
    const ToolTarget active{open.activeLayer(), open.grid()};
    const std::optional<Pick> found =
        tools_.allLayers && tools_.paints() ? viewport.picker().pickVoxel(pointer.position) : std::nullopt;
    return found ? ToolTarget::of(open.currentPosed(), found->layer, found->owner, found->layerGrid)
                       .value_or(active)
                 : active;
}

Picker ToolController::pickerFor(const Viewport& viewport, const ToolTarget& target) const {
    Picker picker = viewport.picker(tools_.workPlane);
    // A plane is one of the active layer's grid.
    if (std::exchange(picker.grid, target.grid) != target.grid ||
        tools_.tool().subject == Tool::Subject::Objects) {
        picker.plane.reset();
    }
    return picker;
}

const Gesture* ToolController::keptGesture() const {
    return tools_.tool().subject == Tool::Subject::Nothing && kept_.second == workspace_.documentNumber()
               ? kept_.first.get()
               : nullptr;
}

void ToolController::takeChoice() {
    if (const std::optional<std::vector<LayerId>> choice = gesture_->choice();
        choice && *choice != workspace_.document().chosenLayers()) {
        workspace_.document().chooseLayers(*choice);
    }
}

Int3 ToolController::planesIn(const Placement& grid, Int3 planes, const Placement& active) {
    return grid == active ? planes : pivotNear(grid.toGrid(active.toWorld(Real3(planes) / 2.0)));
}

PaintMode ToolController::modeFor(const Pointer& pointer) const {
    using enum PaintMode;
    const PaintMode mode = tools_.paintMode();
    return pointer.shift ? std::array{Erase, Add, Paint, Darken, Lighten}[static_cast<int>(mode)] : mode;
}

GestureStart ToolController::startAt(const Viewport& viewport, const Picker& picker,
                                     const Pointer& pointer) const {
    const OpenDocument& open = workspace_.document();
    const Layer* layer = open.store.current().find(open.activeLayer());
    GestureStart start{open,
                       picker,
                       pointer,
                       modeFor(pointer),
                       tools_.arguments(operation(), modeFor(pointer)),
                       viewport.subject(),
                       layer ? layer->pivot : Int3(0)};
    start.joints = tools_.showsBones(open);
    if (takes(operation(), "combine") && (pointer.shift || pointer.control)) {
        const char* alone = pointer.shift ? "add" : "subtract";
        start.options["combine"] = std::string(pointer.shift && pointer.control ? "intersect" : alone);
    }
    if (operation().input == OperationInput::Kind::Voxels && tools_.stamp) {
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
        const Document& document = workspace_.document().store.current();
        tools_.chooseEntry(*document.palette, found->voxel.material());
        tools_.colour = found->voxel.colour();
        if (const MinecraftBlock* block = document.palette->blocks.find(found->voxel)) {
            const BlockState state = turnedState(BlockState::parse(block->state).value(),
                                                 placementOf(document, found->layer).axes);
            tools_.chooseBlock(state);
            workspace_.messages.inform(describeBlock(state));
        }
    }
}

Status ToolController::checkCanDraw(LayerId layer) const {
    const OpenDocument& open = workspace_.document();
    if (tools_.tool().subject != Tool::Subject::Voxels) {
        const bool lacksLayers = tools_.tool().gesture == startScatter && open.chosenLayers().empty();
        return lacksLayers ? fail("no layer is chosen; click the one to plant in the list") : Status();
    }
    if (operation().input == OperationInput::Kind::Voxels && !tools_.stamp) {
        return fail("there is no stamp yet; copy some voxels, or choose a file in the tool's options");
    }
    return operation().wholeModel ? checkEditable(open.currentPosed(), layer)
                                  : editTarget(open.currentPosed(), layer).map([](const auto&) {});
}

void ToolController::warnOfLinkedCopies(LayerId edited) {
    const Document& document = workspace_.document().store.current();
    const Layer& layer = *document.find(edited);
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
    if (tools_.tool().subject != Tool::Subject::Voxels || (tools_.allLayers && tools_.paints())) {
        return;
    }
    const LayerId active = workspace_.document().activeLayer();
    const GestureFactory gesture = tools_.tool().gesture;
    const bool needsVoxel =
        gesture == startFace || (modeFor(pointer) != PaintMode::Add && gesture != startMove &&
                                 gesture != startRectangle && gesture != startLasso);
    if (const std::optional<Pick> found = needsVoxel ? picker.pickVoxel(pointer.position) : std::nullopt;
        found && found->layer != active) {
        workspace_.messages.inform(
            fmt::format("That voxel is in \"{}\", and tools work on \"{}\". Ctrl+Alt+click chooses a layer{}",
                        document.find(found->layer)->name, document.find(active)->name,
                        tools_.paints() ? ", and \"All layers\" paints on any" : ""));
    }
}

OperationCall ToolController::callFor(const Gesture& gesture, Values arguments,
                                      const ToolTarget& target) const {
    const OpenDocument& open = workspace_.document();
    OperationCall call = call_;
    call.name = gesture.operation() ? gesture.operation() : call.name;
    const Operation& wanted = *workspace_.operations.find(call.name);
    call.layers = subject_ == Tool::Subject::Objects || wanted.takesLayersTogether
                      ? open.layersToEdit()
                      : std::vector{target.layer};
    if (target != target_) {
        call.clip = clipping_.visibleCells(target.grid, boundsOf(open.currentPosed(), target.layer));
    }
    arguments.insert(call_.arguments.begin(), call_.arguments.end());
    if (const auto* planes = findValue<Int3>(arguments, "mirror_planes")) {
        arguments["mirror_planes"] = planesIn(target.grid, *planes, open.grid());
    }
    std::erase_if(arguments, [&](const auto& argument) { return !takes(wanted, argument.first); });
    call.arguments = std::move(arguments);
    return workspace_.atPlayhead(std::move(call));
}

std::optional<OperationCall> ToolController::gestureCall() const {
    std::vector<OperationCall> calls;
    const auto add = [&](const Gesture& gesture, const ToolTarget& target) {
        if (std::optional<Values> arguments = gesture.arguments()) {
            calls.push_back(callFor(gesture, std::move(*arguments), target));
        }
    };
    add(*gesture_, target_);
    if (across_) {
        for (const StrokesAcross::Stroke& stroke : across_->strokes()) {
            add(*stroke.gesture, stroke.target);
        }
    }
    if (calls.size() < 2) {
        return calls.empty() ? std::nullopt : std::optional(calls.front());
    }
    return combinedCall(workspace_.operations, tools_.tool().title + ": paint", target_.layer,
                        std::move(calls));
}

void ToolController::preview() {
    takeChoice();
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
    const bool draws = !selects_ && subject_ == Tool::Subject::Voxels;
    const bool everyFrame =
        tools_.allFrames && draws && !call.own && flipbookAround(before, call.firstLayer());
    if (everyFrame) {
        open.runner.cancel();
    }
    open.runner.commit(everyFrame ? inEveryFrame(workspace_.operations, call) : std::move(call));
    if (draws && open.store.current() != before) {
        warnOfLinkedCopies(target_.layer);
    }
    if (!draws || open.runner.hasJobs() || open.store.current() != before || workspace_.messages.notice()) {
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
