#include "ui/modes/sprite/depth_painter.hpp"

#include "engine/sprite/cutout.hpp"

namespace tuff {
namespace {

constexpr int longestPaintedSide = 96;

DepthPainter::Depths listOf(const std::map<std::pair<int, int>, int>& depths) {
    DepthPainter::Depths list;
    for (const auto& [pixel, depth] : depths) {
        list.emplace_back(pixel.first, pixel.second, depth);
    }
    return list;
}

/// The places of the drawings that have pixels, each once.
std::vector<Box> paintableBoxes(const SpritePlan& plan) {
    std::vector<Box> boxes;
    for (const Drawing& drawing : plan.drawings) {
        if ((boxes.empty() || boxes.back() != drawing.box) &&
            std::ranges::any_of(drawing.art.front.values, &Voxel::solid)) {
            boxes.push_back(drawing.box);
        }
    }
    return boxes;
}

} // namespace

bool DepthPainter::suits(const SpritePlan& plan) {
    return std::ranges::all_of(plan.drawings, [](const Drawing& drawing) {
        return std::max(drawing.art.front.width, drawing.art.front.height) <= longestPaintedSide;
    });
}

void DepthPainter::showCanvas(const Subject& subject, const Box& box) {
    shrinkage_ = subject.shrinkage;
    corner_ = {box.min.x, subject.picture.height - box.max.y};
    const Int3 size = (box.size() + shrinkage_ - 1) / shrinkage_;
    Image canvas{size.x, size.y};
    forEachCell({Int3(0), size}, [&](Int3 voxel) {
        const glm::ivec2 pixel =
            corner_ + glm::min(glm::ivec2(voxel) * shrinkage_ + shrinkage_ / 2, glm::ivec2(box.size()) - 1);
        canvas.pixels.push_back(subject.picture.at(pixel.x, pixel.y));
    });
    if (canvas != *canvas_) {
        canvas_ = Shared(std::move(canvas));
    }
}

void DepthPainter::paintAt(glm::ivec2 voxel) {
    const Box whole{Int3(0), {canvas_->width, canvas_->height, 1}};
    if (!whole.contains(Int3(voxel, 0))) {
        return;
    }
    const Box under = Box{Int3(voxel, 0), Int3(voxel + 1, 1)}.grown(brush_ == Brush::Wide ? 1 : 0);
    forEachCell(brush_ == Brush::Colour ? whole : under.clipped(whole), [&](Int3 cell) {
        const Pixel own = canvas_->at(cell.x, cell.y);
        if (own.alpha > 0 && (brush_ != Brush::Colour || own == canvas_->at(voxel.x, voxel.y))) {
            const glm::ivec2 pixel = corner_ + glm::ivec2(cell) * shrinkage_ + shrinkage_ / 2;
            depth_ > 0 ? void(depths_[{pixel.x, pixel.y}] = depth_) : void(depths_.erase({pixel.x, pixel.y}));
        }
    });
}

void DepthPainter::paint(Real2 place, bool finished) {
    const Real2 to = place * Real2(canvas_->width, canvas_->height);
    if (!last_) {
        earlier_.push_back(listOf(depths_));
    }
    const DepthMap before = depths_;
    const Real2 from = last_.value_or(to);
    const int steps = 1 + static_cast<int>(2 * glm::distance(from, to));
    for (int step = 1; step <= steps; ++step) {
        paintAt(glm::floor(glm::mix(from, to, 1.0 * step / steps)));
    }
    last_ = finished ? std::nullopt : std::optional(to);
    if (finished || depths_ != before) {
        change_(listOf(depths_), finished ? panel::Edit::Finished : panel::Edit::Dragging);
    }
}

bool DepthPainter::undo() {
    if (earlier_.empty()) {
        return false;
    }
    const Depths depths = std::move(earlier_.back());
    earlier_.pop_back();
    change_(depths, panel::Edit::Finished);
    return true;
}

panel::Picture DepthPainter::canvasPicture() {
    const Real2 size(canvas_->width, canvas_->height);
    panel::Picture picture{.name = "sprite.depth-canvas",
                           .image = canvas_,
                           .pixelArt = true,
                           .room = Real2(0),
                           .drag = [this](Real2, Real2 to, bool finished) { paint(to, finished); }};
    for (const auto& [pixel, depth] : depths_) {
        const Real2 from =
            glm::floor(Real2(glm::ivec2(pixel.first, pixel.second) - corner_) / (1.0 * shrinkage_)) / size;
        const Real2 to = from + 1.0 / size;
        if (from.x >= 0 && from.y >= 0 && from.x < 1 && from.y < 1) {
            // From blue for thin to red for deep.
            const double heat = std::min(depth / 16.0, 1.0);
            picture.shapes.push_back({ScreenShape::Kind::Filled,
                                      {from, {to.x, from.y}, to, {from.x, to.y}},
                                      {heat, 0.35, 1 - heat, 0.5}});
            picture.labels.push_back({from, to, std::to_string(depth)});
        }
    }
    return picture;
}

panel::ButtonRow DepthPainter::brushButtons() {
    const auto button = [this](Brush brush, const char* name, const char* label, const char* help) {
        return panel::Button{.name = name,
                             .label = label,
                             .press = [this, brush] { brush_ = brush; },
                             .help = help,
                             .selected = brush_ == brush};
    };
    return {{button(Brush::Pixel, "sprite.brush.pixel", "Pixel", "Paints one pixel"),
             button(Brush::Wide, "sprite.brush.wide", "Wide", "Paints 3 × 3 pixels"),
             button(Brush::Colour, "sprite.brush.colour", "Colour",
                    "Paints all pixels of the colour that you click"),
             {.name = "sprite.brush.clear",
              .label = "Clear",
              .press =
                  [this] {
                      earlier_.push_back(listOf(depths_));
                      change_({}, panel::Edit::Finished);
                  },
              .disabledReason = depths_.empty() ? "Nothing is painted" : ""}}};
}

panel::Items DepthPainter::itemsFor(const Subject& subject) {
    const std::vector<Box> boxes = paintableBoxes(subject.plan);
    const auto count = static_cast<int>(boxes.size());
    drawing_ = std::min(drawing_, count - 1);
    showCanvas(subject, boxes[drawing_]);
    depths_.clear();
    for (const Int3 point : subject.depths) {
        depths_[{point.x, point.y}] = point.z;
    }
    const auto numberField = [](Parameter parameter, int& number, int first) {
        parameter.type = ParameterType::Integer;
        return panel::Field{std::move(parameter), std::int64_t{number + first},
                            [&number, first](const std::optional<Value>& value, panel::Edit) {
                                number =
                                    value ? static_cast<int>(std::get<std::int64_t>(*value)) - first : number;
                            }};
    };
    panel::Items items{
        brushButtons(),
        numberField({.name = "brush_depth",
                     .help = "How many voxels deep the painted pixels are; 0 gives them back to the shape",
                     .minimum = 0,
                     .maximum = deepestSprite,
                     .sliderMaximum = 32,
                     .label = "Depth",
                     .zeroMeans = "Erase"},
                    depth_, 0)};
    if (count > 1) {
        items.emplace_back(numberField({.name = "brush_cell",
                                        .help = "The cell to paint",
                                        .minimum = 1,
                                        .maximum = 1.0 * count,
                                        .label = "Cell"},
                                       drawing_, 1));
    }
    items.emplace_back(canvasPicture());
    return items;
}

} // namespace tuff
