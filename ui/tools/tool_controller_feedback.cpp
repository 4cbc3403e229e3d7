#include "ui/tools/tool_controller.hpp"

// What a ToolController shows: its cursor, its shapes, and the status bar's texts.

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

} // namespace

std::optional<ToolController::PlacedCursor>
ToolController::cursor(const Viewport& viewport, const std::optional<Pointer>& hover) const {
    const auto placed = [](const std::optional<Cursor>& found, const Placement& grid) {
        return found ? std::optional(PlacedCursor{*found, grid}) : std::nullopt;
    };
    if (gesture_ || !hover) {
        return gesture_ ? placed(gesture_->cursor(), target_.grid) : std::nullopt;
    }
    if (picks(*hover)) {
        const std::optional<Pick> found = viewport.picker().pickVoxel(hover->position);
        const Int3 cell = found ? Int3(glm::floor(found->layerGrid.toGrid(found->point))) : Int3(0);
        return found ? placed(Cursor{cell, Shape::around(ShapeKind::Cube, cell, 1)}, found->layerGrid)
                     : std::nullopt;
    }
    if (tools_.tool().subject != Tool::Subject::Voxels) {
        return std::nullopt;
    }
    const Picker picker = pickerFor(viewport, targetAt(viewport, *hover));
    return placed(tools_.tool().gesture(startAt(viewport, picker, *hover))->cursor(), picker.grid);
}

std::optional<Int3> ToolController::cursorCell(const Viewport& viewport,
                                               const std::optional<Pointer>& hover) const {
    const std::optional<PlacedCursor> shown = cursor(viewport, hover);
    if (!shown) {
        return std::nullopt;
    }
    const Real3 middle =
        shown->grid.toWorld(Real3(shown->cursor.cell) + 0.5) / shown->grid.voxelSize.metres();
    return glm::clamp(glm::floor(middle + 1e-6), -1e9, 1e9);
}

void ToolController::draw(Overlay& overlay, const Viewport& viewport, const std::optional<Pointer>& hover,
                          const View& seenFrom) {
    const std::optional<PlacedCursor> placed = cursor(viewport, hover);
    if (!placed) {
        return;
    }
    const auto& [shown, grid] = *placed;
    const bool picking = !gesture_ && hover && picks(*hover);
    const bool draws = !picking && tools_.tool().family != Tool::Family::Select;
    const auto* modeInUse = gesture_ ? findValue<std::string>(call_.arguments, "mode") : nullptr;
    const bool erasing = modeInUse && *modeInUse == "erase";
    Symmetry symmetry = draws ? tools_.symmetry : Symmetry();
    symmetry.planes = planesIn(grid, symmetry.planes, workspace_.document().grid());
    for (const GridTransform& image : symmetry.inGrid(grid.axes).images()) {
        // During a gesture the voxels themselves are the preview.
        if (draws && !gesture_ && hover) {
            const PaintMode mode = modeFor(*hover);
            ghost_.follow(shown);
            ghost_.addTo(overlay, image, grid, seenFrom, ghostColour(tools_, mode),
                         !shown.voxels.empty() && mode != PaintMode::Erase);
        }
        const Box box = image.box(shown.shape.box).clipped(gesture_ ? call_.clip : Box::everything());
        if (!box.empty()) {
            // What is being erased may lie wholly inside the model, where only this shows it.
            overlay.addOutline(box, grid,
                               {erasing ? glm::vec3(1, 0.15, 0.1) : glm::vec3(1),
                                shown.shape.kind == ShapeKind::Cube ? 0.9 : 0.3},
                               erasing ? 0.9F : 0.25F);
        }
    }
}

void ToolController::draw(ScreenShapes& shapes, const Viewport& viewport,
                          const std::optional<Pointer>& hover) const {
    if (gesture_) {
        gesture_->draw(shapes, pickerFor(viewport, target_));
        return;
    }
    const Picker picker = viewport.picker(tools_.workPlane);
    if (const Gesture* kept = keptGesture()) {
        kept->draw(shapes, picker);
    }
    if (const GestureFactory start = tools_.tool().gesture) {
        start(startAt(viewport, picker, hover.value_or(Pointer{Real2(-1e4)})))->draw(shapes, picker);
    }
}

std::string ToolController::measurement() const {
    if (!gesture_) {
        return keptGesture() ? keptGesture()->measurement() : "";
    }
    if (std::string own = gesture_->measurement(); !own.empty()) {
        const std::optional<Cursor> shown = gesture_->cursor();
        return shown && !call_.clip.contains(shown->shape.box) ? own + ", cut off at the clipping plane"
                                                               : own;
    }
    const Result<Outcome>* outcome = workspace_.document().runner.previewed();
    return outcome && *outcome && (*outcome)->extent.cellCount() > 1
               ? describeSize(glm::abs(target_.grid.axes((*outcome)->extent.size())))
               : "";
}

std::string ToolController::label(const Viewport& viewport, const Pointer& hover) const {
    if (gesture_ || picks(hover) || tools_.tool().gesture != startObject) {
        return "";
    }
    return startObject(startAt(viewport, viewport.picker(), hover))->label();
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
    if (tool.gesture == startObject && workspace_.document().animating()) {
        return "Click a part, and drag a ring or its joint to set a key   ·   Shift+diamond: move the pivot";
    }
    if (tool.subject != Tool::Subject::Voxels) {
        return tool.help + (tool.gesture == startObject
                                ? "   ·   Shift or Ctrl: add   ·   Shift+arrow handle: copy"
                                : "");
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

} // namespace tuff
