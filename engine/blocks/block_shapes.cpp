#include "engine/blocks/block_shapes.hpp"

#include "engine/core/grid_transform.hpp"

namespace tuff {
namespace {

/// Shapes are drawn in sixteenths of a block, facing north.
constexpr int fullSide = 16;
constexpr Box wholeBlock{{0, 0, 0}, {16, 16, 16}};

/// The turn about the block's middle that takes north to a direction.
GridTransform turnTo(std::string_view direction) {
    static const std::map<std::string_view, AxisMap> turns{{"south", {{0, 1, 2}, {-1, 1, -1}}},
                                                           {"east", {{2, 1, 0}, {-1, 1, 1}}},
                                                           {"west", {{2, 1, 0}, {1, 1, -1}}},
                                                           {"up", {{0, 2, 1}, {1, -1, 1}}},
                                                           {"down", {{0, 2, 1}, {1, 1, -1}}}};
    const auto found = turns.find(direction);
    const AxisMap axes = found == turns.end() ? AxisMap() : found->second;
    return {axes, Int3(fullSide / 2) - axes(Int3(fullSide / 2))};
}

/// A box around the block's upright axis.
Box column(int width, int bottom, int top) {
    const int margin = (fullSide - width) / 2;
    return {{margin, bottom, margin}, {fullSide - margin, top, fullSide - margin}};
}

class ShapeDrawing {
public:
    ShapeDrawing(const BlockState& state, int detail)
        : state_(state), kind_(kindOf(state)), detail_(detail) {}

    std::vector<ShapePart> run() {
        if (kind_.wet || is("waterlogged", "true")) {
            parts_.push_back(
                {{Int3(0), Int3(detail_)}, blockCatalogue().at("water").colour, BlockMaterial::Water});
        }
        turn_ = turnTo(state_.value("facing"));
        if (kind_.material != BlockMaterial::Unseen) {
            drawBuildingBlock();
        }
        return parts_;
    }

private:
    bool is(std::string_view key, std::string_view value) const { return state_.value(key) == value; }
    bool reaches(std::string_view side) const {
        return is(side, "true") || is(side, "low") || is(side, "tall");
    }

    void add(const Box& box) { add(box, kind_.colour, kind_.material); }
    void addBase(const Box& box) {
        kind_.baseColour ? add(box, *kind_.baseColour, BlockMaterial::Solid) : add(box);
    }
    void add(Box box, Rgb colour, BlockMaterial material) {
        if (upsideDown_) {
            box = GridTransform{{.sign = {1, -1, 1}}, {0, fullSide, 0}}.box(box);
        }
        // Rounding after the turn keeps posts and rails in line from block to block.
        box = turn_.box(box);
        const auto rounded = [&](Int3 point) { return (point * detail_ + fullSide / 2) / fullSide; };
        const Int3 low = glm::min(rounded(box.min), detail_ - 1);
        parts_.push_back({{low, glm::max(rounded(box.max), low + 1)}, colour, material});
    }

    /// Adds boxes that are drawn for the north side to each side that the block reaches.
    void addToSides(std::initializer_list<Box> boxes) {
        for (const std::string_view side : compassNames) {
            turn_ = turnTo(side);
            for (Box box : reaches(side) ? boxes : std::initializer_list<Box>()) {
                box.max.y = is(side, "tall") ? fullSide : box.max.y;
                add(box);
            }
        }
        turn_ = {};
    }

    void drawStairs() {
        upsideDown_ = is("half", "top");
        const std::string_view shape = state_.value("shape");
        const int side = shape.ends_with("left") ? 0 : 8;
        add(column(16, 0, 8));
        add(shape.starts_with("outer") ? Box{{side, 8, 0}, {side + 8, 16, 8}} : Box{{0, 8, 0}, {16, 16, 8}});
        if (shape.starts_with("inner")) {
            add({{side, 8, 8}, {side + 8, 16, 16}});
        }
    }

    void drawGate() {
        add({{0, 5, 7}, {2, 16, 9}});
        add({{14, 5, 7}, {16, 16, 9}});
        for (const int y : {5, 12}) {
            for (const int x : {0, 14}) {
                add(is("open", "true") ? Box{{x, y, 0}, {x + 2, y + 2, 8}} : Box{{0, y, 7}, {16, y + 2, 9}});
            }
        }
    }

    void drawBuildingBlock() {
        constexpr Box back{{0, 0, 14}, {16, 16, 16}};
        const int hinge = is("hinge", "right") ? 14 : 0;
        switch (kind_.shape) {
        case BlockShape::Cube:
            addBase(wholeBlock);
            turn_ = {};
            add(column(16, 14, 16));
            break;
        case BlockShape::Slab:
            add(column(16, is("type", "top") ? 8 : 0, is("type", "top") || is("type", "double") ? 16 : 8));
            break;
        case BlockShape::Stairs:
            drawStairs();
            break;
        case BlockShape::Fence:
            addToSides({{{7, 5, 0}, {9, 7, 8}}, {{7, 12, 0}, {9, 14, 8}}});
            add(column(4, 0, 16));
            break;
        case BlockShape::Wall:
            addToSides({{{4, 0, 0}, {12, 13, 8}}});
            add(column(8, 0, is("up", "false") ? 13 : 16));
            break;
        case BlockShape::Pane:
            addToSides({{{7, 0, 0}, {9, 16, 8}}});
            add(column(2, 0, 16));
            break;
        case BlockShape::Gate:
            drawGate();
            break;
        case BlockShape::Door:
            add(is("open", "true") ? Box{{hinge, 0, 0}, {hinge + 2, 16, 16}} : back);
            break;
        case BlockShape::Trapdoor:
            upsideDown_ = is("half", "top");
            add(is("open", "true") ? back : column(16, 0, 2));
            break;
        case BlockShape::Ladder:
            add({{2, 0, 15}, {14, 16, 16}});
            break;
        default:
            drawFurnishing();
        }
    }

    void drawTorch() {
        const Int3 shift = state_.properties.contains("facing") ? Int3(0, 4, 7) : Int3(0);
        addBase(column(2, 0, 8).moved(shift));
        add(column(2, 8, 10).moved(shift));
    }

    void drawPlant() {
        const bool goesOn = is("half", "lower") || (kind_.wet && !is("half", "upper")) ||
                            state_.name.ends_with("_plant") || state_.name == "sugar_cane";
        turn_ = {};
        if (kind_.baseColour) {
            addBase(column(2, 0, goesOn ? 16 : 8));
            goesOn ? addBase(column(6, 8, 12)) : add(column(6, 8, 12));
            return;
        }
        for (const Int3 blade : {Int3(2, 8, 4), Int3(12, 6, 2), Int3(8, 12, 8), Int3(4, 6, 12)}) {
            add({{blade.x, 0, blade.z}, {blade.x + 2, goesOn ? 16 : blade.y, blade.z + 2}});
        }
    }

    /// Signs and banners that stand free are turned to the nearest quarter.
    void drawBoard(const Box& board, const Box& post) {
        if (state_.properties.contains("rotation")) {
            turn_ = turnTo(compassNames[((state_.number("rotation") & 15) + 2) / 4 % 4]);
        }
        add(board);
        add(post);
    }

    void drawFurnishing() {
        upsideDown_ = is("hanging", "true") || is("face", "ceiling");
        switch (kind_.shape) {
        case BlockShape::Button:
            add(is("face", "floor") || upsideDown_ ? column(4, 0, 2) : Box{{6, 6, 14}, {10, 10, 16}});
            break;
        case BlockShape::Sign:
            drawBoard({{0, 8, 7}, {16, 16, 9}}, column(2, 0, 8));
            break;
        case BlockShape::HangingSign:
            upsideDown_ = false;
            drawBoard({{1, 0, 7}, {15, 10, 9}}, column(2, 10, 16));
            break;
        case BlockShape::Banner:
            drawBoard({{2, 2, 7}, {14, 16, 9}}, column(2, 0, 2));
            break;
        case BlockShape::Torch:
            drawTorch();
            break;
        case BlockShape::Lantern:
            addBase(column(2, 0, 10));
            add(upsideDown_ ? column(8, 6, 14) : column(8, 0, 8));
            break;
        case BlockShape::Rod:
            turn_ = state_.properties.contains("facing") ? turn_ : turnTo(directionOfAxis());
            add({{7, 7, 0}, {9, 9, 16}});
            break;
        case BlockShape::Plant:
            drawPlant();
            break;
        case BlockShape::Vine:
            addToSides({{{0, 0, 0}, {16, 16, 1}}});
            upsideDown_ = reaches("up");
            parts_.empty() || reaches("down") || upsideDown_ ? add(column(16, 0, 1)) : void();
            break;
        case BlockShape::Tub:
        case BlockShape::Frame:
            drawHollow();
            break;
        default:
            add(plainBox());
        }
    }

    std::string_view directionOfAxis() const {
        if (is("axis", "x")) {
            return "east";
        }
        return is("axis", "z") ? "north" : "up";
    }

    void drawHollow() {
        const bool isTub = kind_.shape == BlockShape::Tub;
        for (const std::string_view side : compassNames) {
            turn_ = turnTo(side);
            add({{0, 0, 0}, {isTub ? 16 : 2, 16, 2}});
        }
        add(isTub ? column(16, 0, 4) : column(16, 14, 16));
    }

    Box plainBox() const {
        switch (kind_.shape) {
        case BlockShape::Carpet:
        case BlockShape::Rail:
            return column(16, 0, 1);
        case BlockShape::Plate:
            return column(12, 0, 2);
        case BlockShape::WallSign:
            return {{0, 4, 14}, {16, 12, 16}};
        case BlockShape::Candle:
            return column(4, 0, 6);
        case BlockShape::Pot:
        case BlockShape::Head:
            return column(8, 0, 8);
        case BlockShape::Chest:
            return column(is("type", "left") || is("type", "right") ? 16 : 12, 0, 13);
        case BlockShape::Low:
            return column(16, 0, 8);
        case BlockShape::Snow:
            return column(16, 0, 2 * std::clamp(state_.number("layers"), 1, 8));
        case BlockShape::Portal:
            return turnTo(is("axis", "z") ? "east" : "north").box({{0, 0, 6}, {16, 16, 10}});
        default:
            // A liquid that flows sideways is the lower, the higher its level.
            return column(16, 0, state_.number("level") < 8 ? 16 - 2 * (state_.number("level") & 7) : 16);
        }
    }

    const BlockState& state_;
    BlockKind kind_;
    int detail_;
    GridTransform turn_;
    bool upsideDown_ = false;
    std::vector<ShapePart> parts_;
};

} // namespace

std::vector<ShapePart> shapeOfBlock(const BlockState& state, int detail) {
    return ShapeDrawing(state, detail).run();
}

} // namespace tuff
