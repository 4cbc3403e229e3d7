#include "engine/formats/minecraft/files.hpp"
#include "engine/formats/zip.hpp"
#include "engine/volume/per_cell.hpp"

// A data pack whose function builds the model with fill and setblock. The game drops a whole function for one
// block that it does not know, so each kind of block has a function of its own.
namespace tuff::minecraft {
namespace {

/// The game stops after 65,536 commands in one tick.
constexpr std::size_t commandsInStep = 30'000;
constexpr std::size_t mostCommands = 4'000'000;
/// With the default settings, the game loads this many blocks around a player.
constexpr int loadedRadius = 160;

/// What rests on something comes after it.
enum class Phase { Clearing, Solid, Falling, Attached, Liquid, Entities };

/// Blocks that the game has renamed. Both names are tried.
const std::map<std::string_view, std::string_view>& otherBlockNames() {
    static const std::map<std::string_view, std::string_view> names{
        {"grass", "short_grass"},      {"short_grass", "grass"}, {"chain", "iron_chain"},
        {"iron_chain", "chain"},       {"sign", "oak_sign"},     {"grass_path", "dirt_path"},
        {"wall_sign", "oak_wall_sign"}};
    return names;
}

Phase phaseOf(const BlockKind& kind) {
    if (kind.shape == BlockShape::Liquid || kind.falls) {
        return kind.falls ? Phase::Falling : Phase::Liquid;
    }
    return kind.shape <= BlockShape::Pane ? Phase::Solid : Phase::Attached;
}

/// Covers the solid cells of a chunk with boxes of equal voxels.
void forEachEvenBox(const Node& node, const std::function<void(const Box&, Voxel)>& visit) {
    Chunk<Voxel> left;
    node.unpack(left);
    forEachCell({Int3(0), Int3(chunkEdge)}, [&](Int3 start) {
        const Voxel voxel = left[start];
        Box box{start, start + 1};
        for (const int axis : {0, 2, 1}) {
            for (bool even = voxel.solid(); even && box.max[axis] < chunkEdge;
                 box.max[axis] += even ? 1 : 0) {
                const Box next = box.moved(unitStep(axis)).slab(axis, box.max[axis], chunkEdge);
                forEachCell(next, [&](Int3 cell) { even = even && left[cell] == voxel; });
            }
        }
        if (voxel.solid()) {
            forEachCell(box, [&](Int3 cell) { left[cell] = {}; });
            visit(box, voxel);
        }
    });
}

/// Only what a namespace may hold.
std::string namespaceOf(std::string_view name) {
    std::string own = asciiLower(shortened(name, 48));
    std::ranges::replace_if(
        own, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); },
        '_');
    return own.find_first_not_of('_') == std::string::npos || own == "minecraft" ? "tuff" : own;
}

class DataPack {
public:
    DataPack(const Build& build, std::string name) : build_(build), name_(std::move(name)) {}

    /// The cells are the build's, or with `clearing` those that become air.
    Status addBlocks(const Volume& cells, bool clearing, Progress& progress) {
        TUFF_TRY(chunks, listChunks(cells));
        progress.start("Writing", chunks.size());
        for (const ChunkId chunk : chunks) {
            forEachEvenBox(cells.nodeAt({chunk.origin(), 0}), [&](const Box& own, Voxel voxel) {
                const Box box = own.moved(chunk.origin());
                clearing ? add(Phase::Clearing, "air", box, "minecraft:air")
                         : addBlock(box, Build::numberOf(voxel));
            });
            progress.advance();
            TUFF_CHECK(count_ > mostCommands
                           ? fail("the pack would need more than {} commands; write a .schem or a .litematic",
                                  groupDigits(mostCommands))
                           : progress.status());
        }
        return {};
    }

    void addEntities() {
        for (const Entity& entity : entitiesFrom(build_.entities, build_.pastePoint)) {
            const Result<BlockState> id = BlockState::parse(entity.tag()["id"].rawText());
            // The game finds the cell of what hangs from where it is summoned.
            const Bytes members =
                nbt::Writer()
                    .copyMembers(entity.tag(), {"id", "Pos", "TileX", "TileY", "TileZ", "block_pos"})
                    .members();
            const auto text = nbt::commandText(nbt::Tag::ofMembers(members).value_or(nbt::Tag()));
            const Real3 place = entity.position();
            if (id && text) {
                commands_[{Phase::Entities, id->name}].emplace_back(
                    0, fmt::format("summon {} ~{:.4f} ~{:.4f} ~{:.4f} {}", id->fullName(), place.x, place.y,
                                   place.z, *text));
            } else {
                ++lostData;
            }
        }
    }

    Result<Bytes> archive() {
        std::vector<std::string> steps(1);
        std::size_t inStep = 0;
        for (auto& [key, lines] : commands_) {
            std::ranges::stable_sort(lines, {}, &Line::first);
            for (std::size_t first = 0; first < lines.size(); first += commandsInStep) {
                const auto some =
                    std::span(lines).subspan(first, std::min(commandsInStep, lines.size() - first));
                if (inStep += some.size() + 1; inStep > 2 * commandsInStep) {
                    steps.emplace_back();
                    inStep = some.size() + 1;
                }
                std::string text;
                std::ranges::for_each(some, [&](const Line& line) { text += line.second + "\n"; });
                steps.back() += fmt::format(
                    "function {}\n",
                    addFunction(fmt::format("parts/{}_{}", functions_, namespaceOf(key.second)), text));
            }
        }
        addSteps(steps);
        zip_.add("pack.mcmeta",
                 fmt::format(R"({{"pack": {{"description": "/function {}:build", "pack_format": 15, )"
                             R"("supported_formats": [15, 999], "min_format": 15, "max_format": 999}}}})",
                             name_));
        return zip_.finish();
    }

    std::size_t lostData = 0;

private:
    /// A command, after the height at which it builds.
    using Line = std::pair<int, std::string>;

    void add(Phase phase, const std::string& name, const Box& box, const std::string& block) {
        // The position of a player is anywhere in a cell, which these offsets keep.
        const Int3 low = box.min - build_.pastePoint;
        const Int3 high = box.max - 1 - build_.pastePoint;
        commands_[{phase, name}].emplace_back(
            low.y, low == high ? fmt::format("setblock ~{} ~{} ~{} {}", low.x, low.y, low.z, block)
                               : fmt::format("fill ~{} ~{} ~{} ~{} ~{} ~{} {}", low.x, low.y, low.z, high.x,
                                             high.y, high.z, block));
        ++count_;
    }

    void addBlock(const Box& box, std::size_t number) {
        const BlockState& state = build_.blocks.entries[number - 1].state;
        const std::optional<std::string> data =
            build_.hasData(number) ? nbt::commandText(build_.dataOf(number)) : "";
        lostData += data ? 0 : static_cast<std::size_t>(box.cellCount());
        const Phase phase = phaseOf(kindOf(state));
        if (const auto other = otherBlockNames().find(state.name); other != otherBlockNames().end()) {
            // The leading space puts it first, so the block's own name wins wherever the game knows both.
            add(phase, fmt::format(" {}", other->second), box,
                BlockState{std::string(other->second), state.properties}.gameText() + data.value_or(""));
        }
        add(phase, state.name, box, state.gameText() + data.value_or(""));
    }

    /// Returns the name by which it is called. The folder lost its s in 1.21.
    std::string addFunction(const std::string& path, const std::string& text) {
        for (const char* folder : {"function", "functions"}) {
            zip_.add(fmt::format("data/{}/{}/{}.mcfunction", name_, folder, path), text);
        }
        ++functions_;
        return fmt::format("{}:{}", name_, path);
    }

    /// A function that is scheduled forgets where it was called, so a marker holds the place.
    void addSteps(const std::vector<std::string>& steps) {
        if (steps.size() == 1) {
            addFunction("build", steps.front());
            return;
        }
        const std::string marker = fmt::format("@e[type=minecraft:marker,tag={}_origin]", name_);
        std::string next = fmt::format("kill {}\n", marker);
        for (std::size_t i = steps.size(); i-- > 0;) {
            const std::string step = addFunction(fmt::format("steps/{}", i), steps[i]);
            next = fmt::format(
                "schedule function {} 2t\n",
                addFunction(fmt::format("steps/{}_start", i),
                            fmt::format("execute at {} run function {}\n{}", marker, step, next)));
        }
        addFunction("build",
                    fmt::format("kill {}\nsummon minecraft:marker ~ ~ ~ {{Tags:[\"{}_origin\"]}}\n{}", marker,
                                name_, next));
    }

    const Build& build_;
    std::string name_;
    std::map<std::pair<Phase, std::string>, std::vector<Line>> commands_;
    std::size_t count_ = 0;
    std::size_t functions_ = 0;
    ZipWriter zip_;
};

} // namespace

Status writeDataPack(const WriteContext& context, const DataPackOptions& options) {
    TUFF_TRY(build, buildOf(context, options, Edition::Java));
    TUFF_CHECK(checkBoxFits(build.box));
    // A paste point from a file may lie beyond what the game has loaded.
    const auto reachFrom = [&](Int3 point) { return glm::max(build.box.max - point, point - build.box.min); };
    if (const Int3 reach = reachFrom(build.pastePoint); std::max(reach.x, reach.z) > loadedRadius) {
        build.pastePoint = Int3(build.box.min.x + build.box.size().x / 2, build.box.min.y,
                                build.box.min.z + build.box.size().z / 2);
    }
    if (const Int3 reach = reachFrom(build.pastePoint); std::max(reach.x, reach.z) > loadedRadius) {
        context.warnings.push_back(
            fmt::format("made a pack that builds {} blocks out from the player; set the game's "
                        "render and simulation distances to {} chunks",
                        std::max(reach.x, reach.z), std::max(reach.x, reach.z) / chunkEdge + 2));
    }
    DataPack pack(build, namespaceOf(utf8Of(context.sink.main().path().stem())));
    if (options.air) {
        TUFF_CHECK(pack.addBlocks(Selection(build.box).without(build.voids).cells(), true, context.progress));
    }
    TUFF_CHECK(pack.addBlocks(build.blocks.cells, false, context.progress));
    pack.addEntities();
    if (pack.lostData > 0) {
        context.warnings.push_back(
            fmt::format("left out the data of {} or entities, which no command can hold",
                        countOf(pack.lostData, "block")));
    }
    TUFF_TRY(archive, pack.archive());
    context.sink.main().write(archive);
    return context.progress.status();
}

} // namespace tuff::minecraft
