#include "engine/formats/minecraft/build_reader.hpp"

#include "engine/blocks/editions.hpp"
#include "engine/core/hash.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/formats/minecraft/nbt_writer.hpp"

namespace tuff::minecraft {
namespace {

constexpr int longestBoxSide = 65'535;

void warnOfUnknownBlocks(const Document& document, Warnings& warnings) {
    constexpr std::size_t mostListed = 40;
    std::set<std::string> unknown;
    std::set<std::string_view> seen;
    for (const auto& [bits, block] : document.palette->blocks.entries()) {
        // Java's names are known whatever their properties.
        const bool plain = block.state.front() > '9' && block.state.find('/') == std::string::npos;
        if (seen.insert(std::string_view(block.state)
                            .substr(0, plain ? block.state.find('[') : std::string::npos))
                .second) {
            if (const BlockState state = asJava(BlockState::parse(block.state).value());
                !kindOf(state).known) {
                unknown.insert(state.name);
            }
        }
    }
    if (!unknown.empty()) {
        std::vector<std::string> names(unknown.begin(), unknown.end());
        names.resize(std::min(names.size(), mostListed));
        warnings.push_back(fmt::format("guessed the colour of {} that Tuff does not know: {}{}",
                                       countOf(unknown.size(), "block"), joinText(names, ", "),
                                       unknown.size() > mostListed ? " and more" : ""));
    }
}

} // namespace

Result<BlockState> stateOfEntry(const nbt::Tag& entry) {
    const auto [name, properties, id, listed, wrapped] =
        entry.members("Name", "Properties", "id", "properties", "");
    TUFF_TRY(state, BlockState::parse(either(either(name, id), either(wrapped, entry)).rawText()));
    either(properties, listed).forEachMember([&](std::string_view key, const nbt::Tag& value) {
        state.properties[std::string(key)] =
            value.type() == nbt::Type::Text ? value.text() : std::to_string(value.whole());
    });
    TUFF_CHECK(state.check());
    return state;
}

Result<Voxel> BuildReader::voxelOf(const BlockState& state) {
    if (isAir(state)) {
        return asJava(state).name == "structure_void" ? voidMark : Voxel();
    }
    if (states_.size() >= BlockTable::mostEntries) {
        return fail("the file has more than {} kinds of block", groupDigits(BlockTable::mostEntries));
    }
    TUFF_CHECK(context.progress.status());
    std::string text = state.text();
    const Voxel voxel = voxels_.voxelOf({text});
    states_.emplace(voxel.bits(), std::move(text));
    return voxel;
}

Result<Voxel> BuildReader::voxelOfEntry(const nbt::Tag& entry) {
    const std::uint64_t hash = hashBytes(entry.payload());
    if (const auto known = byEntryHash_.find(hash); known != byEntryHash_.end()) {
        return known->second;
    }
    TUFF_TRY(state, stateOfEntry(entry));
    TUFF_TRY(voxel, voxelOf(state));
    return byEntryHash_[hash] = voxel;
}

Result<Voxel> BuildReader::voxelOfNumber(int id, int data) {
    const int number = id << 4 | data;
    if (const auto known = byNumber_.find(number); known != byNumber_.end()) {
        return known->second;
    }
    TUFF_TRY(voxel, voxelOf(BlockState::numbered(id, data)));
    return byNumber_[number] = voxel;
}

Result<std::vector<Voxel>> BuildReader::voxelsOfPalette(const nbt::Tag& list) {
    if (list.size() > mostPaletteEntries) {
        return fail("the file has a palette of more than {} blocks", groupDigits(mostPaletteEntries));
    }
    std::vector<Voxel> palette;
    TUFF_CHECK(list.forEachItem([&](const nbt::Tag& entry) {
        return voxelOfEntry(entry).map([&](Voxel voxel) { palette.push_back(voxel); });
    }));
    return palette;
}

Result<BuildPart> BuildReader::beginPart(Int3 low, Int3 size) {
    if (!Box{Int3(0), Int3(longestBoxSide + 1)}.contains(size) ||
        !Box::everything().grown(-2 * longestBoxSide).contains(low)) {
        return fail("the build is over {} blocks a side, or lies over 8 million from its origin",
                    groupDigits(longestBoxSide));
    }
    BuildPart part;
    part.box = {low, low + size};
    boxCells_ += part.box.cellCount();
    if (boxCells_ > mostBoxCells || document_.layers.size() >= mostLayers) {
        return fail("the build has more than {} cells, or more than {} regions",
                    groupDigits(static_cast<std::uint64_t>(mostBoxCells)), groupDigits(mostLayers));
    }
    return part;
}

void BuildReader::place(BuildPart& part, Int3 cell, Voxel voxel) {
    if (voxel.solid()) {
        (voxel == voidMark ? part.voids : part.blocks).setSparingly(cell, voxel);
    }
}

Status BuildReader::fill(BuildPart& part, Int3 axes, const std::function<std::optional<Voxel>()>& next) {
    const Box& box = part.box;
    context.progress.start("Reading", box.size()[axes.z]);
    Int3 cell;
    for (cell[axes.z] = box.min[axes.z]; cell[axes.z] < box.max[axes.z] && !box.empty(); ++cell[axes.z]) {
        for (cell[axes.y] = box.min[axes.y]; cell[axes.y] < box.max[axes.y]; ++cell[axes.y]) {
            for (cell[axes.x] = box.min[axes.x]; cell[axes.x] < box.max[axes.x]; ++cell[axes.x]) {
                const std::optional<Voxel> voxel = next();
                if (!voxel) {
                    return fail(
                        "the file is damaged: it has too few blocks, or one that is not in its palette");
                }
                place(part, cell, *voxel);
            }
            TUFF_CHECK(context.progress.status());
        }
        context.progress.advance();
    }
    return {};
}

void BuildReader::addBlockEntity(BuildPart& part, Int3 cell, const nbt::Tag& members, std::string_view id,
                                 std::endian order) {
    const auto state = states_.find(Box::everything().contains(cell) ? part.blocks.at(cell).bits() : 0);
    if (state == states_.end() || options_.detail != ReadOptions::Detail::One) {
        return;
    }
    nbt::Writer out(order);
    if (const std::string_view own = id.empty() ? members["id"].rawText() : id; !own.empty()) {
        out.text("id", own);
    }
    out.copyMembers(members, {"id", "Id", "x", "y", "z", "Pos", "keepPacked"});
    const std::string text = state->second;
    const Voxel voxel = voxels_.voxelOf({text, std::make_shared<const Bytes>(out.members())});
    states_.emplace(voxel.bits(), text);
    ++part.blocksWithData;
    part.blocks.setSparingly(cell, voxel);
}

void BuildReader::addEntity(BuildPart& part, const nbt::Tag& members, Real3 position, std::string_view id) {
    const std::string_view own = id.empty() ? members["id"].rawText() : id;
    if (own.empty() || ++entities_ > mostEntities || !Box::everything().grown(-2).contains(Int3(position))) {
        ++lostEntities;
        return;
    }
    const Bytes named = nbt::Writer().text("id", own).copyMembers(members, {"id", "Id"}).members();
    part.entities.push_back(movedEntity(nbt::Tag::ofMembers(named).value_or(nbt::Tag()), position, {}));
}

void BuildReader::describe(const nbt::Tag& metadata) {
    for (const char* key : describedKeys) {
        if (const std::string text = metadata[key].text(); !text.empty()) {
            document_.attachments[descriptionAttachment].values[key] = text;
        }
    }
}

Status BuildReader::finishPart(BuildPart& part) {
    const Volume volume = part.blocks.commit();
    LayerExtras extras{part.box, volume.bounds(), part.pastePoint, Selection::fromMarks(part.voids.commit())};
    extras.edition = part.edition;
    extras.blocksWithData = part.blocksWithData;
    for (Bytes& members : part.entities) {
        Entity& entity = extras.entities.emplace_back(Entity{std::move(members)});
        const Int3 own = entity.anchor = glm::floor(entity.position());
        for (const std::string_view side : directionNames) {
            const Int3 beside = own + stepOfDirection(side).value_or(Int3(0));
            entity.anchor =
                !volume.at(entity.anchor).solid() && volume.at(beside).solid() ? beside : entity.anchor;
        }
        const auto state = states_.find(volume.at(entity.anchor).bits());
        entity.anchorState = state == states_.end() ? "" : state->second;
    }
    Layer layer{.id = document_.takeLayerId(),
                .name = part.name,
                .content = VolumeContent{volume},
                .voxelSize = blockSize};
    extras.storeIn(layer);
    document_.layers.emplace_back(std::move(layer));
    return context.progress.status();
}

Result<Document> BuildReader::finish(int dataVersion, bool toOrigin) {
    TUFF_CHECK(voxels_.finish(std::max(dataVersion, 0)));
    std::ranges::reverse(document_.layers);
    warnOfUnknownBlocks(document_, context.warnings);
    if (toOrigin) {
        document_.changeLayer(document_.layers.front()->id, [](Layer& layer) {
            layer.transform.offset = -layer.asVolume()->volume.bounds().min;
        });
    }
    if (options_.detail != ReadOptions::Detail::One) {
        return inDetail(document_, options_.detail == ReadOptions::Detail::Four ? 4 : 8, context.warnings,
                        context.progress);
    }
    if (lostEntities > 0) {
        context.warnings.push_back(fmt::format("left out {} {}", groupDigits(lostEntities),
                                               lostEntities == 1 ? "entity" : "entities"));
    }
    return document_;
}

} // namespace tuff::minecraft
