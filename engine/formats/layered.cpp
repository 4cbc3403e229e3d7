#include "engine/formats/layered.hpp"

#include "engine/volume/per_cell.hpp"

namespace tuff {
namespace {

struct LayerOptions {
    bool merge = false;
};

void forEachLeaf(const GroupContent& group, bool shown,
                 const std::function<void(const Layer&, bool shown)>& visit) {
    for (std::ptrdiff_t i = std::ssize(group.children); i-- > 0;) {
        const Layer& layer = *group.children[i];
        const bool ownShown = shown && layer.visible && (!group.flipbook || i == group.currentFrame);
        if (const GroupContent* inner = layer.asGroup()) {
            forEachLeaf(*inner, ownShown, visit);
        } else {
            visit(layer, ownShown);
        }
    }
}

} // namespace

Result<FlatModel> flattenFor(const WriteContext& context) {
    TUFF_TRY(flat, flatten(context.document, context.progress));
    std::ranges::copy(flat.warnings, std::back_inserter(context.warnings));
    return std::move(flat);
}

Format withLayerWriter(Format format, WriteLayers write) {
    const auto table = ParameterTable<LayerOptions>().add(
        &LayerOptions::merge,
        {.name = "merge",
         .help = "Merge the visible layers, for programs that read only the simplest scenes"});
    format.keepsWith = [table, usual = format.keeps](const Values& arguments) {
        // Merging that was asked for is no loss.
        return table.bind(arguments).value_or(LayerOptions()).merge
                   ? Keeps{.layers = true, .surfaces = usual.surfaces, .tree = true}
                   : usual;
    };
    return withWriter(std::move(format), table,
                      [write](const WriteContext& context, const LayerOptions& options) -> Status {
                          if (!options.merge) {
                              return write(context);
                          }
                          TUFF_TRY(flat, flattenFor(context));
                          Document merged = Document::withVolume(flat.volume, "Model");
                          merged.palette = context.document.palette;
                          merged.attachments = context.document.attachments;
                          return write({merged, context.sink, context.progress, context.warnings});
                      });
}

Result<std::vector<FlatLayer>> flatLayersOf(const WriteContext& context, UnseenLayers unseen,
                                            std::size_t longestName) {
    std::map<LayerId, PlacedVolume> origins;
    TUFF_TRY(baked, inOneGrid(context.document, unseen, context.warnings, context.progress, &origins));
    const std::map<LayerId, const Layer*> layers = context.document.index();
    std::vector<FlatLayer> leaves;
    forEachLeaf({baked.layers}, true, [&](const Layer& layer, bool shown) {
        const PlacedVolume& origin = origins.at(layer.id);
        leaves.push_back({layer.name, layer.asVolume()->volume, shown, layers.at(origin.owner)->attachments,
                          origin.placement, layer.voxelSize});
        if (const auto own = layers.find(origin.layer); own != layers.end() && own->second->pivotPlaced()) {
            leaves.back().pivot =
                tidied(origin.placement.toWorld(Real3(own->second->pivot) / 2.0) / layer.voxelSize.metres());
        }
    });
    leaves.resize(std::max<std::size_t>(leaves.size(), 1));
    std::size_t tooLong = 0;
    for (FlatLayer& leaf : leaves) {
        tooLong += leaf.name.size() > longestName ? 1 : 0;
        leaf.name.resize(shortened(leaf.name, longestName).size());
    }
    if (tooLong > 0) {
        context.warnings.push_back(fmt::format("cut {} to {} bytes", countOf(tooLong, "name"), longestName));
    }
    return leaves;
}

Result<std::vector<Box>> splitIntoParts(std::span<const Volume> volumes, int edge) {
    Box whole;
    for (const Volume& volume : volumes) {
        whole = whole.joined(volume.bounds());
    }
    if (Box{whole.min, whole.min + edge}.contains(whole)) {
        return whole.empty() ? std::vector<Box>() : std::vector{whole};
    }
    std::map<ChunkId, Box> parts;
    for (const Volume& volume : volumes) {
        TUFF_TRY(chunks, listChunks(volume));
        for (const ChunkId chunk : chunks) {
            const Node& node = volume.nodeAt({chunk.origin(), 0});
            const Box cells = node.bounds(0).moved(chunk.origin());
            const Box tiles =
                Box::spanning((cells.min - whole.min) / edge, (cells.max - 1 - whole.min) / edge);
            if (tiles.size() == Int3(1)) {
                Box& part = parts[ChunkId(tiles.min)];
                part = part.joined(cells);
                continue;
            }
            node.occupancy().forEach([&](int index) {
                const Int3 cell = chunk.origin() + cellOfIndex(index);
                Box& part = parts[ChunkId((cell - whole.min) / edge)];
                part = part.joined({cell, cell + 1});
            });
        }
    }
    std::vector<Box> boxes(parts.size());
    std::ranges::transform(parts, boxes.begin(), [](const auto& part) { return part.second; });
    return boxes;
}

} // namespace tuff
