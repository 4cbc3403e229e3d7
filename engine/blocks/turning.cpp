#include "engine/blocks/turning.hpp"

#include "engine/blocks/catalogue.hpp"
#include "engine/blocks/editions.hpp"
#include "engine/blocks/table_lines.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/transform.hpp"

#include <unordered_map>

namespace tuff {
namespace {

using WordPair = std::pair<std::string_view, std::string_view>;

std::string exchanged(std::string_view value, std::initializer_list<WordPair> pairs) {
    for (const auto& [one, other] : pairs) {
        if (value == one || value == other) {
            return std::string(value == one ? other : one);
        }
    }
    return std::string(value);
}

class StateTurner {
public:
    StateTurner(const BlockState& state, const AxisMap& axes)
        : state_(state), axes_(axes), upright_(axes.source.y == 1), upsideDown_(upright_ && axes.sign.y < 0),
          mirrored_(upright_ && axes.mirrors() != upsideDown_) {}

    BlockState run() const {
        BlockState turned{state_.name};
        for (const auto& [key, value] : state_.properties) {
            // A block with a flag for its underside has one for each of its six sides.
            const bool isSide = stepOfDirection(key).has_value();
            const bool sixSides = state_.properties.contains("down");
            turned.properties[isSide ? direction(key, sixSides) : key] = isSide ? value : valueOf(key, value);
        }
        return turned;
    }

private:
    /// Unless the block can point `anyWay`, only the four level directions turn, and only while they stay
    /// level.
    std::string direction(std::string_view name, bool anyWay) const {
        const std::optional<Int3> step = stepOfDirection(name);
        return std::string(step && (anyWay || (upright_ && step->y == 0)) ? directionOfStep(axes_(*step))
                                                                          : name);
    }

    std::string valueOf(std::string_view key, const std::string& value) const {
        if (key == "facing") {
            return direction(value, kindOf(state_).orientation == BlockKind::Orientation::SixWays);
        }
        if (key == "axis" && value.size() == 1 && value >= "x" && value <= "z" &&
            (upright_ || state_.name != "nether_portal")) {
            return {static_cast<char>('x' + axes_.inverse().source[value[0] - 'x'])};
        }
        if (!upright_) {
            return value;
        }
        if (key == "rotation" && parseNumber<int>(value)) {
            const auto quarters =
                std::ranges::find(compassNames, direction("south", false)) - compassNames.begin();
            const std::int64_t own = state_.number(key);
            return std::to_string((4 * quarters + (mirrored_ ? -own : own)) & 15);
        }
        if (key == "orientation") {
            const auto [front, top] = splitOnce(value, '_');
            return top.empty() ? value : direction(front, true) + "_" + direction(top, false);
        }
        return key == "shape" ? shapeOf(value) : flipped(key, value);
    }

    std::string shapeOf(const std::string& value) const {
        const auto [first, second] = splitOnce(value, '_');
        if (!stepOfDirection(second)) {
            return mirrored_
                       ? exchanged(value, {{"inner_left", "inner_right"}, {"outer_left", "outer_right"}})
                       : value;
        }
        // A rail's ends are named in this order.
        constexpr std::string_view order = "ascending north south east west";
        const std::string one = direction(first, false);
        const std::string other = direction(second, false);
        return order.find(one) < order.find(other) ? one + "_" + other : other + "_" + one;
    }

    std::string flipped(std::string_view key, const std::string& value) const {
        std::string own = value;
        if (mirrored_ && (key == "hinge" || key == "type" || key == "side_chain")) {
            own = exchanged(own, {{"left", "right"}});
        }
        if (upsideDown_ && (key == "half" || key == "type" || key == "face" || key == "attachment" ||
                            key == "vertical_direction")) {
            own =
                exchanged(own, {{"top", "bottom"}, {"upper", "lower"}, {"floor", "ceiling"}, {"up", "down"}});
        }
        return upsideDown_ && key == "hanging" ? exchanged(own, {{"true", "false"}}) : own;
    }

    const BlockState& state_;
    AxisMap axes_;
    bool upright_;
    bool upsideDown_;
    /// Left and right change places, as seen from above.
    bool mirrored_;
};

} // namespace

BlockState turnedState(const BlockState& state, const AxisMap& axes) {
    const BlockState java = asJava(state);
    BlockState turned = StateTurner(java, axes).run();
    if (turned == java) {
        return state;
    }
    if (state.edition == Edition::Java) {
        return turned;
    }
    return state.edition == Edition::Numbered ? numberedWith(state, turned) : bedrockWith(state, turned);
}

std::vector<BlockState> turnsOf(const BlockState& state) {
    // These make all 48 maps, and the first three make the 16 that keep Y upright.
    static constexpr std::array<AxisMap, 4> generators{
        {{{2, 1, 0}, {1, 1, -1}}, {{0, 1, 2}, {-1, 1, 1}}, {{0, 1, 2}, {1, -1, 1}}, {{0, 2, 1}, {1, 1, -1}}}};
    // A mod's block may mix properties that tilt with others that do not.
    constexpr std::size_t mostTurns = 96;
    std::vector<BlockState> states{state};
    for (std::size_t i = 0; i < states.size() && i < mostTurns && !state.properties.empty(); ++i) {
        for (const AxisMap& axes : generators) {
            if (BlockState next = turnedState(states[i], axes); std::ranges::count(states, next) == 0) {
                states.push_back(std::move(next));
            }
        }
    }
    states.erase(states.begin());
    return states;
}

Voxel turnedVoxel(Voxel voxel, const AxisMap& axes, const BlockTable& table) {
    const MinecraftBlock* block = table.find(voxel);
    if (!block) {
        return voxel;
    }
    const BlockState state = turnedState(BlockState::parse(block->state).value(), axes);
    return table.find({state.text(), block->data}).value_or(voxel);
}

Result<Volume> withTurnedBlocks(const Volume& volume, const AxisMap& axes, const BlockTable& table,
                                const Progress& progress) {
    if (axes == AxisMap() || table.empty()) {
        return volume;
    }
    std::unordered_map<std::uint32_t, Voxel> turned;
    for (const Voxel voxel : distinctVoxels(volume)) {
        turned[voxel.bits()] = turnedVoxel(voxel, axes, table);
    }
    return mapVoxels(volume, [&](Voxel voxel) { return turned.at(voxel.bits()); }, progress);
}

Result<Volume> transformedWithBlocks(const Volume& volume, const GridTransform& transform,
                                     const BlockTable& table, const Progress& progress) {
    TUFF_TRY(turned, withTurnedBlocks(volume, transform.axes, table, progress));
    return transformed(turned, transform, progress);
}

} // namespace tuff
