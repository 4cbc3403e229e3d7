#include "engine/formats/minecraft/build.hpp"

#include "engine/blocks/editions.hpp"
#include "engine/blocks/turning.hpp"
#include "engine/core/oklab.hpp"
#include "engine/formats/compression.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/minecraft/build_reader.hpp"
#include "engine/formats/minecraft/nbt_writer.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/transform.hpp"

#include <glm/geometric.hpp>

namespace tuff::minecraft {
namespace {

constexpr std::size_t longestRegionName = 200;

std::endian orderOf(Edition edition) {
    return edition == Edition::Bedrock ? std::endian::little : std::endian::big;
}

/// Gathers the layers' boxes, and those of their entities whose blocks are still there.
class ExtrasGatherer {
public:
    ExtrasGatherer(Build& build, const Volume& voxels, const BlockTable& table, Edition edition)
        : build_(build), voxels_(voxels), table_(table), edition_(edition) {}

    Status add(const FlatLayer& layer, Progress& progress) {
        Build::Part part{layer.name, layer.volume.bounds(), layer.volume};
        if (const std::optional<LayerExtras> extras = LayerExtras::of(layer.attachments)) {
            blocksWithData += extras->blocksWithData;
            const GridTransform outwards = layer.placement.toWorldCells();
            const bool exact = !layer.placement.residual && layer.placement.voxelSize == layer.voxelSize;
            // The air around a build stays with it, unless the build has been cut down.
            if (exact && !extras->box.empty() && part.box.contains(outwards.box(extras->filled))) {
                part.box = part.box.joined(outwards.box(extras->box).clipped(Box::everything()));
                part.fromMinecraft = true;
                TUFF_TRY(voids, transformed(extras->voids.cells(), outwards, progress));
                build_.voids = build_.voids.united(Selection::fromMarks(voids));
            }
            if (exact && extras->pastePoint && !pastePoint) {
                pastePoint = outwards.cell(*extras->pastePoint);
            }
            for (const Entity& entity : extras->entities) {
                const bool kept = exact && extras->edition == edition_ && keep(entity, outwards, part);
                lostEntities += kept ? 0 : 1;
            }
        }
        if (!part.box.empty()) {
            build_.box = build_.box.joined(part.box);
            build_.parts.push_back(std::move(part));
        }
        return {};
    }

    std::optional<Int3> pastePoint;
    std::size_t lostEntities = 0;
    std::size_t blocksWithData = 0;

private:
    bool keep(const Entity& entity, const GridTransform& outwards, Build::Part& part) {
        const Result<BlockState> before = BlockState::parse(entity.anchorState);
        const Voxel voxel = voxels_.at(outwards.cell(entity.anchor));
        const MinecraftBlock* now = table_.find(voxel);
        const bool unchanged =
            before ? now && now->state == turnedState(*before, outwards.axes).text() : !voxel.solid();
        // A painting's place depends on which way it is read.
        const bool mirroredPainting =
            outwards.axes.mirrors() && asciiLower(entity.tag()["id"].rawText()).ends_with("painting");
        if (!unchanged || mirroredPainting || !entity.tag() || outwards.axes(unitStep(1)) != unitStep(1)) {
            return false;
        }
        const Entity& moved =
            build_.entities.emplace_back(Entity{movedEntity(entity.tag(), entity.position(), outwards)});
        const Int3 cell = glm::floor(moved.position());
        part.box = part.box.joined(Box{cell, cell + 1}.clipped(Box::everything()));
        return true;
    }

    Build& build_;
    const Volume& voxels_;
    const BlockTable& table_;
    Edition edition_;
};

/// For a block that 1.12 did not have: the one of the same shape and material that is nearest in colour.
BlockState nearestNumbered(const BlockState& java) {
    const BlockKind own = kindOf(java);
    BlockState best = BlockState::numbered(1, 0);
    double least = HUGE_VAL;
    for (const auto& [name, kind] : blockCatalogue()) {
        const bool plain =
            kind.shape != BlockShape::Cube || (kind.use != BlockKind::Use::None && !kind.falls);
        const double distance = glm::distance(toOklab(kind.colour), toOklab(own.colour)) +
                                (kind.shape == own.shape ? 0 : 2) + (kind.material == own.material ? 0 : 3);
        if (const auto numbered =
                plain && distance < least ? asNumbered({name, java.properties}) : std::nullopt) {
            least = distance;
            best = *numbered;
        }
    }
    return best;
}

Result<IndexedBlocks> inEdition(IndexedBlocks blocks, Edition edition, const WriteContext& context) {
    if (edition == Edition::Java) {
        return inJavaEdition(std::move(blocks), context.progress);
    }
    std::set<std::string> missing;
    for (IndexedBlocks::Entry& entry : blocks.entries) {
        if (entry.state.edition == edition) {
            continue;
        }
        const BlockState java = asJava(entry.state);
        const std::optional<BlockState> own =
            edition == Edition::Bedrock ? asBedrock(java) : asNumbered(java);
        entry.state = own ? *own : nearestNumbered(java);
        if (!own) {
            missing.insert(java.name);
        }
        TUFF_CHECK(context.progress.status());
    }
    if (!missing.empty()) {
        context.warnings.push_back(
            fmt::format("put other blocks in place of those that Minecraft 1.12 does not have: {}",
                        shortened(joinText({missing.begin(), missing.end()}, ", "), 600)));
    }
    return blocks;
}

/// A block entity's id, for files that leave it out.
std::string entityIdOf(const BlockState& state) {
    for (const std::string_view family :
         {"hanging_sign", "sign", "bed", "banner", "shulker_box", "skull", "campfire", "command_block"}) {
        if (state.name.ends_with(family)) {
            return fmt::format("minecraft:{}", family);
        }
    }
    return state.name.ends_with("_head") ? "minecraft:skull" : BlockState{state.name}.fullName();
}

/// Drops the block entities that are of another edition, and makes sure that the others have an id.
void settleBlockData(IndexedBlocks& blocks, Edition edition, Warnings& warnings) {
    std::map<std::uint32_t, double> counts;
    countVoxels(blocks.cells, counts);
    double lost = 0;
    for (std::size_t i = 0; i < blocks.entries.size(); ++i) {
        IndexedBlocks::Entry& entry = blocks.entries[i];
        const Result<nbt::Tag> data =
            nbt::Tag::ofMembers(entry.data ? *entry.data : ByteView(), orderOf(edition));
        if (!data || entry.dataEdition != edition) {
            lost += entry.data ? counts[IndexedBlocks::voxelOf(i).bits()] : 0;
            entry.data = nullptr;
        } else if (!(*data)["id"] && edition == Edition::Java) {
            entry.data = std::make_shared<const Bytes>(
                nbt::Writer().text("id", entityIdOf(entry.state)).copyMembers(*data).members());
        }
        entry.dataEdition = edition;
    }
    if (lost > 0) {
        warnings.push_back(
            fmt::format("left out the contents of {} from another edition, such as chests and signs",
                        countOf(static_cast<std::uint64_t>(lost), "block")));
    }
}

/// A chest that was given a colour is a plain voxel, and no longer has its items.
void warnOfRepaintedData(const IndexedBlocks& blocks, std::size_t asRead, Warnings& warnings) {
    std::map<std::uint32_t, double> counts;
    countVoxels(blocks.cells, counts);
    auto lost = static_cast<double>(asRead);
    for (const auto& [bits, count] : counts) {
        lost -= blocks.entries[IndexedBlocks::indexOf(Voxel::fromBits(bits))].data ? count : 0;
    }
    if (lost > 0) {
        warnings.push_back(
            fmt::format("left out the contents of {} that have changed, such as chests and signs",
                        countOf(static_cast<std::uint64_t>(lost), "block")));
    }
}

int dataVersionOf(const IndexedBlocks& blocks, const BlockTable& table) {
    const bool recent =
        std::ranges::any_of(blocks.entries, [](const auto& entry) { return kindOf(entry.state).recent; });
    const int own = recent ? recentDataVersion : usualDataVersion;
    return table.dataVersion() > 0 ? table.dataVersion() : own;
}

std::map<std::string, std::string> descriptionOf(const WriteContext& context) {
    std::map<std::string, std::string> description{{"Name", utf8Of(context.sink.main().path().stem())}};
    const auto found = context.document.attachments.find(descriptionAttachment);
    for (const char* key : describedKeys) {
        if (const auto* text = found == context.document.attachments.end()
                                   ? nullptr
                                   : findValue<std::string>(found->second.values, key)) {
            description[key] = *text;
        }
    }
    return description;
}

} // namespace

Result<Build> buildOf(const WriteContext& context, const BlockMatching& matching, Edition edition) {
    TUFF_TRY(layers, flatLayersOf(context, UnseenLayers::Drop, longestRegionName));
    Volume merged;
    for (const FlatLayer& layer : layers) {
        TUFF_TRY(more, overlay(layer.volume, merged, context.progress));
        merged = more;
    }
    Build build{.description = descriptionOf(context)};
    ExtrasGatherer extras(build, merged, context.document.palette->blocks, edition);
    for (const FlatLayer& layer : layers) {
        TUFF_CHECK(extras.add(layer, context.progress));
    }
    build.box = build.box.empty() ? Box{Int3(0), Int3(1)} : build.box;
    // A new build appears on the player's level, two blocks to the south.
    build.pastePoint = extras.pastePoint.value_or(build.box.min + Int3(build.box.size().x / 2, 0, -2));

    Document document{.palette = context.document.palette};
    TUFF_TRY(before, indexBlocks(merged, document.palette->blocks, context.progress));
    TUFF_TRY(voxels, matchBlocks(document, {merged, merged}, matching, context.warnings, context.progress));
    if (const std::uint64_t plain = merged.solidCount() - before.cells.solidCount(); plain > 0) {
        context.warnings.push_back(
            fmt::format("gave {} the block that is nearest in colour", countOf(plain, "voxel")));
        warnOfRepaintedData(before, extras.blocksWithData, context.warnings);
    }
    if (std::ranges::any_of(distinctVoxels(merged), [&palette = *context.document.palette](Voxel voxel) {
            return !palette.blocks.find(voxel) && palette.entries[voxel.material()].surface != Surface();
        })) {
        context.warnings.emplace_back(
            "left out roughness and metal, and matched glass and glow as far as the blocks can");
    }
    TUFF_TRY(indexed,
             voxels == merged ? before : indexBlocks(voxels, document.palette->blocks, context.progress));
    TUFF_TRY(blocks, inEdition(std::move(indexed), edition, context));
    build.blocks = std::move(blocks);
    settleBlockData(build.blocks, edition, context.warnings);
    build.dataVersion = dataVersionOf(build.blocks, document.palette->blocks);
    if (extras.lostEntities > 0) {
        context.warnings.push_back(
            fmt::format("left out {} {} whose blocks have changed, or that the format cannot hold",
                        groupDigits(extras.lostEntities), extras.lostEntities == 1 ? "entity" : "entities"));
    }
    return build;
}

Status forEachBlock(const Volume& cells, const Box& within, Progress& progress,
                    const std::function<void(Int3, std::size_t)>& visit) {
    constexpr int rowsAtOnce = 64;
    progress.start("Writing", within.size().y);
    std::vector<Voxel> rows;
    for (int y = within.min.y; y < within.max.y; ++y) {
        for (int z = within.min.z; z < within.max.z; z += rowsAtOnce) {
            const Box slab = within.slab(1, y, y + 1).slab(2, z, z + rowsAtOnce);
            rows.resize(static_cast<std::size_t>(slab.cellCount()));
            cells.read(slab, rows);
            auto voxel = rows.begin();
            forEachCell(slab, [&](Int3 cell) { visit(cell, Build::numberOf(*voxel++)); });
            TUFF_CHECK(progress.status());
        }
        progress.advance();
    }
    return {};
}

nbt::Tag Build::dataOf(std::size_t number) const {
    const IndexedBlocks::Entry* entry = number == 0 ? nullptr : &blocks.entries[number - 1];
    return entry && entry->data
               ? nbt::Tag::ofMembers(*entry->data, orderOf(entry->dataEdition)).value_or(nbt::Tag())
               : nbt::Tag();
}

BuildPalette BuildPalette::of(const Build& build, const Volume& cells) {
    BuildPalette palette{{BlockState{"air"}}, std::vector<int>(build.blocks.entries.size() + 1)};
    std::map<std::string, std::vector<std::size_t>> numbers;
    for (const Voxel voxel : distinctVoxels(cells)) {
        const BlockState& state = build.blocks.entries[IndexedBlocks::indexOf(voxel)].state;
        numbers[state.edition == Edition::Java ? state.gameText() : state.text()].push_back(
            Build::numberOf(voxel));
    }
    for (const auto& [text, alike] : numbers) {
        for (const std::size_t number : alike) {
            palette.indices[number] = static_cast<int>(palette.states.size());
        }
        palette.states.push_back(build.blocks.entries[alike.front() - 1].state);
    }
    return palette;
}

void BuildPalette::write(nbt::Writer& out, std::string_view name) const {
    out.beginList(name, nbt::Type::Compound, states.size());
    for (BlockState state : states) {
        std::erase_if(state.properties, [](const auto& property) { return isBlockNote(property.first); });
        out.text("Name", state.fullName());
        if (!state.properties.empty()) {
            out.begin("Properties");
            for (const auto& [key, value] : state.properties) {
                out.text(key, value);
            }
            out.end();
        }
        out.end();
    }
}

std::vector<Entity> entitiesFrom(std::vector<Entity> entities, Int3 origin) {
    for (Entity& entity : entities) {
        entity.members = movedEntity(entity.tag(), entity.position(), {.offset = -origin});
    }
    return entities;
}

Status checkCellsFit(double cells, double most) {
    return cells <= most ? Status()
                         : fail("the build's box has more than {} cells; crop the model or scale it down",
                                groupDigits(static_cast<std::uint64_t>(most)));
}

Status checkBoxFits(const Box& box) {
    return Box{Int3(0), Int3(UINT16_MAX + 1)}.contains(box.size())
               ? checkCellsFit(box.cellCount())
               : fail("the build is over 65,535 blocks a side; crop the model or scale it down");
}

Status writeGzipped(const WriteContext& context, ByteView file) {
    if (file.size() > largestInflated) {
        return fail("the file would unpack to more than {} GiB; crop the model", largestInflated >> 30);
    }
    context.progress.start("Compressing");
    context.sink.main().write(deflated(file, Wrapper::Gzip));
    return context.progress.status();
}

} // namespace tuff::minecraft
