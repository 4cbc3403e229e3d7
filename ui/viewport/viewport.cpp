#include "tuff/viewport/viewport.hpp"

#include "tuff/document/layer_tree.hpp"

namespace tuff {
namespace {

Overlay::Colour ghostColour(const ToolSettings& tools) {
    if (tools.mode == PaintMode::Erase) {
        return {1, 0.3, 0.25, 0.45};
    }
    return {glm::vec3(tools.colour.r, tools.colour.g, tools.colour.b) / 255.0F,
            tools.mode == PaintMode::Add ? 0.7 : 0.6};
}

} // namespace

void Viewport::press(MouseButton button, const Pointer& pointer) {
    move(pointer);
    leftHeld_ = leftHeld_ || button == MouseButton::Left;
    if (button != MouseButton::Left) {
        cameraDrag_ = button == MouseButton::Right && !pointer.shift ? CameraDrag::Orbit : CameraDrag::Pan;
    } else if (gesture_ || cameraDrag_) {
        return;
    } else if (const Form* form = bench_.form()) {
        bench_.inform(fmt::format("Finish \"{}\" first, or press Esc", form->title));
    } else if (picksColour()) {
        pickColour();
    } else {
        beginGesture();
    }
}

void Viewport::move(const Pointer& pointer) {
    const Real2 drag = pointer_ ? pointer.position - pointer_->position : Real2(0);
    pointer_ = pointer;
    Camera& camera = bench_.document().camera;
    if (cameraDrag_) {
        cameraDrag_ == CameraDrag::Orbit ? camera.orbit(drag) : camera.pan(drag, size_);
    } else if (gesture_) {
        gesture_->move(picker(), pointer);
        previewGesture();
    }
}

void Viewport::release(MouseButton button, const Pointer& pointer) {
    move(pointer);
    if (button != MouseButton::Left) {
        cameraDrag_.reset();
    } else if (std::exchange(leftHeld_, false) && gesture_ && gesture_->release()) {
        if (std::optional<OperationCall> call = gestureCall()) {
            bench_.document().runner.commit(std::move(*call));
        }
        gesture_.reset();
    }
}

void Viewport::letGo() {
    cameraDrag_.reset();
    if (pointer_) {
        release(MouseButton::Left, {pointer_->position});
    }
}

void Viewport::zoom(double steps, const Pointer& pointer) {
    constexpr double factorPerStep = 0.86;
    const Picker now = picker();
    const Ray ray = now.view.rayAt(pointer.position);
    const std::optional<Pick> pick = now.pickVoxel(pointer.position);
    const Real3 anchor =
        pick ? pick->point : ray.at(now.view.distance / -glm::dot(ray.direction, now.view.axes[2]));
    bench_.document().camera.zoom(std::pow(factorPerStep, steps), anchor, now.grid.voxelSize);
    pointer_ = pointer;
}

bool Viewport::cancelGesture() {
    if (!std::exchange(gesture_, nullptr)) {
        return false;
    }
    bench_.document().runner.cancel();
    return true;
}

void Viewport::frameAll() {
    const Picker now = picker();
    const WorldBox model = WorldBox::of(now.volumes);
    WorldBox box = model.empty()
                       ? WorldBox::of(Box{{-12, 0, -12}, {12, 12, 12}}, {.voxelSize = now.grid.voxelSize})
                       : model;
    // A few voxels should not fill the screen.
    const Real3 centre = box.centre();
    box.include(centre - 4 * now.grid.voxelSize.metres());
    box.include(centre + 4 * now.grid.voxelSize.metres());
    bench_.document().camera.frame(box, size_);
}

Scene Viewport::scene(double pixelRatio) const {
    const OpenDocument& open = bench_.document();
    const Document& shown = open.store.shown();
    return {placeVisibleLayers(shown),
            shown.palette,
            view(),
            bench_.appearance,
            placementOf(shown, open.activeLayer()).voxelSize,
            pixelRatio};
}

Overlay Viewport::overlay() {
    Overlay overlay;
    const std::optional<Shape> shape = cursor();
    if (!shape) {
        return overlay;
    }
    const Placement grid = placementOf(bench_.document().store.current(), bench_.document().activeLayer());
    for (const GridTransform& image : (picksColour() ? Symmetry() : bench_.tools.symmetry).images()) {
        const Shape mirrored{shape->kind, image.box(shape->box)};
        // During a gesture the voxels themselves are the preview.
        if (!gesture_ && !picksColour()) {
            ghost_.addTo(overlay, mirrored, grid, view(), ghostColour(bench_.tools));
        }
        overlay.addOutline(WorldBox::of(mirrored.box, grid),
                           {1, 1, 1, shape->kind == ShapeKind::Cube ? 0.9 : 0.3});
    }
    return overlay;
}

std::optional<Int3> Viewport::cursorCell() const {
    const std::optional<Pick> pick =
        pointer_ && !cameraDrag_ ? picker().pick(pointer_->position) : std::nullopt;
    if (!pick) {
        return std::nullopt;
    }
    return !pick->voxel.solid() || (bench_.tools.mode == PaintMode::Add && !picksColour()) ? pick->front()
                                                                                           : pick->cell;
}

std::string Viewport::measurement() const {
    const std::optional<Shape> shape = gesture_ ? gesture_->cursor() : std::nullopt;
    const Int3 size = shape ? shape->box.size() : Int3(1);
    return size == Int3(1) ? "" : fmt::format("{} × {} × {}", size.x, size.y, size.z);
}

std::string Viewport::hint() const {
    if (gesture_) {
        return fmt::format("{}   ·   Esc: cancel", gesture_->hint());
    }
    const Tool& tool = picksColour() ? *builtinTools().find("picker") : *bench_.tools.tool;
    return fmt::format("{}{}   ·   Right drag: orbit   ·   Middle drag: pan   ·   Wheel: zoom", tool.help,
                       tool.gesture ? "   ·   Alt+click: pick colour" : "");
}

Picker Viewport::picker() const {
    const OpenDocument& open = bench_.document();
    return {view(), placeVisibleLayers(open.store.current()),
            placementOf(open.store.current(), open.activeLayer())};
}

std::optional<Shape> Viewport::cursor() const {
    if (gesture_) {
        return gesture_->cursor();
    }
    if (!pointer_ || cameraDrag_ || bench_.form()) {
        return std::nullopt;
    }
    const Picker now = picker();
    if (picksColour()) {
        const std::optional<Pick> pick = now.pickVoxel(pointer_->position);
        return pick ? std::optional(Shape::around(ShapeKind::Cube, pick->cell, 1)) : std::nullopt;
    }
    const ToolSettings& tools = bench_.tools;
    return tools.tool
        ->gesture({now, *pointer_, tools.mode,
                   tools.arguments(*bench_.operations.find(tools.tool->operation), tools.mode)})
        ->cursor();
}

void Viewport::pickColour() {
    if (const std::optional<Pick> pick = pointer_ ? picker().pickVoxel(pointer_->position) : std::nullopt) {
        bench_.tools.material = pick->voxel.material();
        bench_.tools.colour = pick->voxel.colour();
    }
}

void Viewport::beginGesture() {
    const ToolSettings& tools = bench_.tools;
    const Document& document = bench_.document().store.current();
    const LayerId layer = bench_.document().activeLayer();
    if (const Result<EditTarget> target = editTarget(document, layer); !target) {
        bench_.complain(target.error());
        return;
    }
    const Picker now = picker();
    const Pointer pointer = pointer_.value_or(Pointer());
    if (const std::optional<Pick> pick = now.pickVoxel(pointer.position);
        pick && pick->layer != layer && tools.mode != PaintMode::Add) {
        bench_.inform(fmt::format("That voxel is in \"{}\", and tools work on \"{}\"",
                                  document.find(pick->layer)->name, document.find(layer)->name));
    }
    call_ = {tools.tool->operation, layer,
             tools.arguments(*bench_.operations.find(tools.tool->operation), tools.mode)};
    gesture_ = tools.tool->gesture({now, pointer, tools.mode, call_.arguments});
    previewGesture();
}

std::optional<OperationCall> Viewport::gestureCall() const {
    std::optional<Values> arguments = gesture_->arguments();
    if (!arguments) {
        return std::nullopt;
    }
    arguments->insert(call_.arguments.begin(), call_.arguments.end());
    return OperationCall{call_.name, call_.layer, std::move(*arguments)};
}

void Viewport::previewGesture() {
    if (std::optional<OperationCall> call = gestureCall();
        call && !bench_.document().runner.preview(std::move(*call))) {
        gesture_.reset();
    }
}

} // namespace tuff
