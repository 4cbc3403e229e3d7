#include "engine/core/text.hpp"
#include "engine/document/export_tree.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/pose_baking.hpp"
#include "engine/formats/magica/clip_choice.hpp"
#include "engine/formats/magica/graph.hpp"
#include "engine/formats/magica/materials.hpp"
#include "engine/formats/magica/render_settings.hpp"
#include "engine/formats/z_up.hpp"
#include "engine/platform/buffered_file.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/per_cell.hpp"

namespace tuff::magica {
namespace {

constexpr int plainVersion = 150;
/// The chunks of a model without its voxels.
constexpr std::size_t modelOverhead = 40;

/// The document with one voxel size, with only groups as parents, and without poses but under keys. Linked
/// copies stay where that allows.
Result<Document> asMagicaTree(const WriteContext& context) {
    if (const std::size_t children = countAttached(context.document); children > 0) {
        context.warnings.push_back(
            fmt::format("made a group in place of the parent of {}", countOf(children, "layer")));
    }
    const Document document = withKeysOnGroups(context.document);
    if (mixesVoxelSizes(document)) {
        std::size_t links = 0;
        forEachLayer(document.layers, [&](const Layer& layer) { links += layer.asLink() ? 1 : 0; });
        if (links > 0) {
            context.warnings.push_back(fmt::format("unlinked {}", countOf(links, "linked layer")));
        }
        return inOneGrid(document, UnseenLayers::Keep, context.warnings, context.progress);
    }
    TUFF_TRY(baked, withoutPoses(document, context.warnings, context.progress));
    // Keys replace a pose, so they need the grid that was under it.
    for (const Shared<Clip>& clip : PosedLayers(document).empty() ? ClipList() : document.clips) {
        for (const auto& track : clip->tracks) {
            const Layer& posed = *document.find(track.first);
            baked.changeLayer(posed.id, [&](Layer& layer) {
                layer.transform = posed.transform;
                layer.pose = posed.pose;
            });
        }
    }
    return std::move(baked);
}

int versionFor(const Document& document, int opened) {
    bool animated = !document.clips.empty();
    forEachLayer(document.layers, [&](const Layer& layer) {
        animated = animated || (layer.asGroup() && layer.asGroup()->flipbook);
    });
    return animated || opened >= animatedVersion ? animatedVersion : plainVersion;
}

/// A material that was read stays as it was, with all that Tuff has no use for, unless its surface has
/// changed.
void describeMaterials(Scene& scene, const IndexedColours& colours, Warnings& warnings) {
    MaterialSet used;
    for (const MaterialId index : colours.indices) {
        used.set(index);
    }
    std::size_t simplified = 0;
    std::size_t others = 0;
    for (int id = 1; id <= Palette::size; ++id) {
        const Surface& surface = scene.palette.entries[id].surface;
        const auto kept = scene.materials.find(id);
        if (surface != (kept == scene.materials.end() ? Surface() : surfaceOf(kept->second))) {
            scene.materials[id] = materialOf(surface);
            (surface.emission > 0 ? simplified : others) +=
                used[id] && surfaceOf(scene.materials[id]) != surface ? 1 : 0;
        }
    }
    if (simplified > 0) {
        warnings.push_back(fmt::format("left out the roughness, metal and glass of {}",
                                       countOf(simplified, "glowing colour")));
    }
    if (others > 0) {
        warnings.push_back(fmt::format("simplified the material of {}", countOf(others, "colour")));
    }
}

Result<Bytes> encodeModel(const Piece& piece, const IndexedColours& colours) {
    const Box box = toZUp.box(piece.box);
    Bytes list;
    appendValue(list, static_cast<std::uint32_t>(piece.voxels.solidCount()));
    list.reserve(4 + 4 * piece.voxels.solidCount());
    TUFF_TRY(chunks, listChunks(piece.voxels));
    Chunk<Voxel> voxels;
    Voxel recent;
    MaterialId index = 0;
    for (const ChunkId chunk : chunks) {
        const Node& node = piece.voxels.nodeAt({chunk.origin(), 0});
        node.unpack(voxels);
        node.occupancy().forEach([&](int i) {
            index = voxels[i] == std::exchange(recent, voxels[i]) ? index : colours.indexOf(recent);
            const glm::vec<3, std::uint8_t> cell(toZUp.cell(chunk.origin() + cellOfIndex(i)) - box.min);
            list.insert(list.end(), {cell.x, cell.y, cell.z, index});
        });
    }
    Bytes out;
    appendChunk(out, "SIZE", bytesOf(std::array{box.size()}));
    appendChunk(out, "XYZI", list);
    return out;
}

} // namespace

Status write(const WriteContext& context) {
    TUFF_TRY(document, asMagicaTree(context));
    Scene scene = sceneExtrasOf(document);
    putStage(context.document, scene, context.warnings);
    scene.version = versionFor(document, scene.version);
    TUFF_TRY(pieces, addGraph(scene, document, context.warnings, context.progress));
    std::size_t modelBytes = scene.leadingChunks.size();
    std::map<std::uint32_t, double> counts;
    for (const Piece& piece : pieces) {
        modelBytes += modelOverhead + 4 * piece.voxels.solidCount();
        countVoxels(piece.voxels, counts);
    }

    TUFF_TRY(colours, indexColours(counts, *document.palette, context.warnings, context.progress));
    // A colour that is new, or in use, must not be invisible.
    std::erase_if(scene.alphas, [&](const auto& alpha) {
        return scene.palette.entries[alpha.first].colour != colours.palette.entries[alpha.first].colour ||
               (alpha.second == 0 && std::ranges::count(colours.indices, alpha.first) > 0);
    });
    scene.palette = colours.palette;
    describeMaterials(scene, colours, context.warnings);
    Bytes rest = encodeNodes(scene);
    appendBytes(rest, encodeSceneExtras(scene));
    if (modelBytes + rest.size() > INT32_MAX) {
        return fail("the file would be over the format's limit of 2 GiB, at four bytes a voxel; hollow the "
                    "model first");
    }

    context.progress.start("Writing", modelBytes);
    BufferedFile out(context.sink.main(), context.progress);
    out.write(fileHeader(scene.version, modelBytes + rest.size()));
    out.write(scene.leadingChunks);
    for (std::size_t i = 0; i < pieces.size() && !out.stopped(); ++i) {
        TUFF_TRY(model, encodeModel(pieces[i], colours));
        out.write(model);
    }
    out.write(rest);
    return out.finish();
}

} // namespace tuff::magica
