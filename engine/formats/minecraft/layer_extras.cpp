#include "engine/formats/minecraft/layer_extras.hpp"

#include "engine/document/entities.hpp"
#include "engine/formats/carried.hpp"
#include "engine/formats/minecraft/nbt_writer.hpp"
#include "engine/volume/volume_writer.hpp"

#include <glm/geometric.hpp>

namespace tuff::minecraft {
namespace {

/// Air is not written for a larger box, so its voids make no difference.
constexpr double mostCellsWithVoids = 1 << 24;

/// In degrees from south towards west.
float turnedYaw(double yaw, const AxisMap& axes) {
    const auto quarters =
        std::ranges::find(compassNames, directionOfStep(axes(Int3(0, 0, 1)))) - compassNames.begin();
    return static_cast<float>(90.0 * static_cast<double>(quarters) + (axes.mirrors() ? -yaw : yaw));
}

/// An item frame counts its way among six directions, and a painting among four.
std::int8_t turnedFacing(int facing, std::span<const std::string_view> names, const AxisMap& axes) {
    const Int3 step =
        stepOfDirection(names[static_cast<unsigned>(facing) % names.size()]).value_or(Int3(0, 0, 1));
    return static_cast<std::int8_t>(std::ranges::find(names, directionOfStep(axes(step))) - names.begin());
}

Box boxIn(const nbt::Tag& low, const nbt::Tag& high) {
    const Box box{low.point().value_or(Int3(0)), high.point().value_or(Int3(0))};
    return box.empty() || !Box::everything().contains(box) ? Box() : box;
}

} // namespace

Bytes movedEntity(const nbt::Tag& entity, Real3 position, const GridTransform& transform) {
    const auto [id, stored, rotation, tileX, tileY, tileZ, block] =
        entity.members("id", "Pos", "Rotation", "TileX", "TileY", "TileZ", "block_pos");
    const bool turns = transform.axes != AxisMap();
    // WorldEdit gives what hangs the corner of its cell, which a turn would take to another cell.
    const Real3 inwards((tileX || block) && position == glm::floor(position) ? 0.5 : 0);
    const Real3 moved = transform.axes(position + inwards) + Real3(transform.offset);
    nbt::Writer out;
    out.list("Pos", moved);

    // What hangs names its cell too, in the same frame as its own `Pos` or else in none that we know.
    const Real3 tile = block.vector().value_or(Real3(tileX.real(), tileY.real(), tileZ.real()));
    const Real3 fromPosition = tile + 0.5 - inwards - stored.vector().value_or(position);
    const Int3 cell(
        glm::floor(moved + transform.axes(glm::length(fromPosition) < 2 ? fromPosition : Real3(0))));
    if (tileX) {
        out.number("TileX", cell.x).number("TileY", cell.y).number("TileZ", cell.z);
    }
    if (block) {
        out.ints("block_pos", cell);
    }

    const bool sixWays = id.rawText().ends_with("item_frame");
    for (const char* key : {"Facing", "facing"}) {
        if (const nbt::Tag facing = entity[key]; facing && turns) {
            out.number(key, sixWays ? turnedFacing(facing.integer(), directionNames, transform.axes)
                                    : turnedFacing(facing.integer(), compassNames, transform.axes));
        } else {
            out.copy(key, facing);
        }
    }
    if (rotation.size() == 2 && turns) {
        out.beginList("Rotation", nbt::Type::Float, 2)
            .item(turnedYaw(rotation.front().real(), transform.axes))
            .item(0.0F);
    } else {
        out.copy("Rotation", rotation);
    }
    // The game gives each a new UUID, as a build may be placed twice.
    return out
        .copyMembers(entity, {"Pos", "TileX", "TileY", "TileZ", "block_pos", "Facing", "facing", "Rotation",
                              "UUID", "UUIDMost", "UUIDLeast"})
        .members();
}

void LayerExtras::storeIn(Layer& layer) const {
    nbt::Writer out;
    out.ints("low", box.min)
        .ints("high", box.max)
        .ints("filled_low", filled.min)
        .ints("filled_high", filled.max);
    out.number("numbered", static_cast<std::int8_t>(edition == Edition::Numbered));
    if (pastePoint) {
        out.ints("paste", *pastePoint);
    }
    if (!voids.empty() && box.cellCount() <= mostCellsWithVoids) {
        Bytes marks;
        forEachCell(box, [&](Int3 cell) { marks.push_back(voids.contains(cell) ? 1 : 0); });
        out.bytes("voids", marks);
    }
    out.beginList("entities", nbt::Type::Compound, entities.size());
    for (const Entity& entity : entities) {
        out.copy("nbt", entity.tag()).ints("anchor", entity.anchor).text("block", entity.anchorState).end();
    }
    out.number("blocks_with_data", static_cast<std::int64_t>(blocksWithData));
    carry(layer.attachments, minecraftAttachment, out.members());
    layer.attachments[minecraftAttachment].values[entityCountKey] =
        static_cast<std::int64_t>(entities.size());
}

std::optional<LayerExtras> LayerExtras::of(const Attachments& attachments) {
    const Result<nbt::Tag> root = nbt::Tag::ofMembers(carried(attachments, minecraftAttachment));
    if (!root) {
        return std::nullopt;
    }
    const auto [low, high, filledLow, filledHigh, numbered, paste, marks, list] =
        root->members("low", "high", "filled_low", "filled_high", "numbered", "paste", "voids", "entities");
    LayerExtras extras{boxIn(low, high), boxIn(filledLow, filledHigh), paste.point()};
    extras.blocksWithData = std::max(0, (*root)["blocks_with_data"].integer());
    extras.edition = numbered.integer() != 0 ? Edition::Numbered : Edition::Java;
    if (ByteReader reader(marks.array()); static_cast<double>(reader.remaining()) == extras.box.cellCount()) {
        VolumeWriter writer;
        forEachCell(extras.box, [&](Int3 cell) {
            reader.u8() != 0 ? writer.setSparingly(cell, Selection::mark) : void();
        });
        extras.voids = Selection::fromMarks(writer.commit());
    }
    std::ignore = list.forEachItem([&](const nbt::Tag& item) {
        const ByteView members = item["nbt"].payload();
        extras.entities.push_back({{members.begin(), members.end()},
                                   item["anchor"].point().value_or(Int3(0)),
                                   item["block"].text()});
        return Status();
    });
    return extras;
}

} // namespace tuff::minecraft
