#include "engine/core/parallel.hpp"
#include "engine/document/palette_mapping.hpp"
#include "engine/formats/carried.hpp"
#include "engine/formats/goxel/goxel.hpp"
#include "engine/formats/limits.hpp"
#include "engine/formats/z_up.hpp"
#include "engine/image/image.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/resample.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/volume_writer.hpp"

#include <glm/geometric.hpp>

namespace tuff::goxel {
namespace {

constexpr std::uint8_t leastSolidAlpha = 127;

enum class MergeMode { Subtract = 1, Paint = 3, Intersect = 5 };

Voxel voxelOf(Pixel pixel) {
    return {static_cast<MaterialId>(pixel.alpha >= leastSolidAlpha), pixel.colour};
}

Result<Node> decodeBlock(ByteView png) {
    // The size is checked in the header, so that no larger picture is ever decoded.
    constexpr std::array<std::uint8_t, 8> size{0, 0, 0, blockImageSide, 0, 0, 0, blockImageSide};
    if (png.size() < 24 || textOf(png.subspan(12, 4)) != "IHDR" ||
        !std::ranges::equal(png.subspan(16, 8), size)) {
        return fail("the file is damaged: a block is not a picture of 64 by 64");
    }
    TUFF_TRY(image, decodePng(png));
    Chunk<Voxel> voxels;
    for (int i = 0; i < chunkCells; ++i) {
        voxels[cellOfPixel(i)] = voxelOf(image.pixels[i]);
    }
    return Node::chunk(voxels);
}

/// The map as a turn and a move by whole voxels, if it is one.
std::optional<GridTransform> exactly(const AffineMap& map) {
    constexpr double slack = 1e-3;
    GridTransform transform;
    for (int axis = 0; axis < 3; ++axis) {
        const Real3 row = glm::transpose(map.matrix)[axis];
        const int source = transform.axes.source[axis] = mainAxis(row);
        const int sign = transform.axes.sign[axis] = row[source] < 0 ? -1 : 1;
        const bool whole = glm::distance(row, Real3(unitStep(source) * sign)) < slack &&
                           std::abs(map.offset[axis]) < coordinateLimit &&
                           std::abs(map.offset[axis] - std::round(map.offset[axis])) < 0.5 - slack;
        if (!whole) {
            return std::nullopt;
        }
        transform.offset[axis] = static_cast<int>(std::lround(map.offset[axis]));
    }
    return transform.axes.valid() ? std::optional(transform) : std::nullopt;
}

class GoxReader {
public:
    GoxReader(const Scene& scene, const ReadContext& context) : scene_(scene), context_(context) {}

    Result<Document> read() {
        TUFF_CHECK(decodeBlocks());
        for (const StoredLayer& stored : scene_.layers) {
            TUFF_TRY(volume,
                     stored.keys.values.contains("shape") ? drawShape(stored.keys) : placeBlocks(stored));
            const MaterialId material = materialOf(stored.keys);
            TUFF_TRY(dressed, mapVoxels(
                                  volume, [&](Voxel voxel) { return Voxel(material, voxel.colour()); },
                                  context_.progress));
            const std::string name = stored.keys.text("name");
            const LayerId id = document_.takeLayerId();
            layers_.push_back({id, name.empty() ? fmt::format("Layer {}", layers_.size() + 1) : name,
                               VolumeContent{dressed}, stored.keys.get<std::uint8_t>("visible", 1) != 0});
            carry(layers_.back().attachments, goxelAttachment, stored.keys.bytes);
            byId_.try_emplace(stored.keys.get("id", 0), layers_.size() - 1);
        }
        const bool blends = std::ranges::any_of(
            scene_.layers, [](const StoredLayer& layer) { return layer.keys.get("mode", 0) != 0; });
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            TUFF_CHECK(resolveClone(i, !blends));
        }
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            TUFF_CHECK(applyMode(i));
        }
        std::ranges::reverse(layers_);
        std::ranges::transform(layers_, std::back_inserter(document_.layers),
                               [](const Layer& layer) { return Shared(layer); });
        document_.palette = surfaces_.finish(context_.warnings);
        carryOtherChunks();
        if (tinted_ > 0) {
            context_.warnings.push_back(fmt::format("left out the tint of {}", countOf(tinted_, "layer")));
        }
        return std::move(document_);
    }

private:
    void carryOtherChunks() {
        Bytes file(magic.begin(), magic.end());
        appendValue(file, std::int32_t{2});
        for (const Dictionary& material : scene_.materials) {
            appendGoxChunk(file, "MATE", material.bytes);
        }
        appendBytes(file, scene_.otherChunks);
        carry(document_.attachments, goxelAttachment, file);
    }

    Status decodeBlocks() {
        std::vector<bool> used(scene_.blockImages.size());
        for (const StoredLayer& layer : scene_.layers) {
            for (const PlacedBlock& placed : layer.blocks) {
                used[placed.block] = true;
            }
        }
        if (const auto unused = std::ranges::count(used, false);
            unused > 0 &&
            std::ranges::none_of(scene_.layers, &Dictionary::listsNoBlocks, &StoredLayer::keys)) {
            context_.warnings.push_back(
                fmt::format("found {} in no layer, so the file may be cut short", countOf(unused, "block")));
        }
        std::vector<Result<Node>> decoded(used.size());
        TUFF_CHECK(parallelFor("Reading", used.size(), context_.progress,
                               [&](std::size_t i) { decoded[i] = decodeBlock(scene_.blockImages[i]); }));
        for (const Result<Node>& block : decoded) {
            TUFF_TRY(node, block);
            blocks_.push_back(node);
        }
        return {};
    }

    Result<Volume> placeBlocks(const StoredLayer& layer) const {
        VolumeWriter writer;
        Chunk<Voxel> voxels;
        const auto aligned = [](const PlacedBlock& placed) { return cellIndex(placed.corner) == 0; };
        const bool allAligned = std::ranges::all_of(layer.blocks, aligned);
        for (const PlacedBlock& placed : layer.blocks) {
            TUFF_CHECK(context_.progress.status());
            const Int3 origin = fromZUp.box({placed.corner, placed.corner + chunkEdge}).min;
            const Node& block = blocks_[placed.block];
            if (allAligned) {
                writer.setNode({origin, 0}, block);
            } else {
                block.unpack(voxels);
                block.occupancy().forEach(
                    [&](int i) { writer.setSparingly(origin + cellOfIndex(i), voxels[i]); });
            }
        }
        return writer.commit();
    }

    MaterialId materialOf(const Dictionary& layer) {
        const auto number = static_cast<std::size_t>(layer.get("material", -1));
        const Dictionary material =
            number < scene_.materials.size() ? scene_.materials[number] : Dictionary();
        tinted_ += glm::vec3(material.get("color", glm::vec4(1))) == glm::vec3(1) ? 0 : 1;
        return surfaces_.materialFor({material.text("name"), {255, 255, 255}, surfaceOfMaterial(material)});
    }

    /// A layer's matrix, between points of Tuff's frame.
    static AffineMap matrixOf(const Dictionary& layer) {
        const glm::dmat4 stored(layer.get("mat", glm::mat4(1)));
        const AffineMap upright{glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0)};
        return upright.after({glm::dmat3(stored), Real3(stored[3])}).after(upright.inverse());
    }

    /// Gives each cell what `sample` finds at the point that `map` takes to its centre.
    Result<Volume> sampleThrough(const AffineMap& map, const Box& source,
                                 const std::function<Voxel(Real3)>& sample) {
        Box cells;
        for (int i = 0; i < 8; ++i) {
            const Real3 corner = map(source.min + childCorner(i) * source.size());
            if (!glm::all(glm::lessThan(glm::abs(corner), Real3(coordinateLimit - 2 * chunkEdge)))) {
                return fail("a shape or a clone lies over {} voxels from the origin",
                            groupDigits(coordinateLimit));
            }
            cells = cells.joined(Box::spanning(glm::floor(corner), glm::floor(corner)));
        }
        if (source.empty() || std::abs(glm::determinant(map.matrix)) < 1e-9) {
            return Volume();
        }
        TUFF_CHECK(checkListedVoxels(sampledCells_ += chunksOf(cells).cellCount() * chunkCells));
        std::vector<ChunkId> chunks;
        forEachCell(chunksOf(cells), [&](Int3 chunk) { chunks.emplace_back(chunk); });
        const AffineMap back = map.inverse();
        const auto make = [&](ChunkId chunk) {
            Chunk<Voxel> voxels;
            forEachCell(cells.clipped(NodePlace{chunk.origin(), 0}.box()),
                        [&](Int3 cell) { voxels[cell] = sample(back(Real3(cell) + 0.5)); });
            return Node::chunk(voxels);
        };
        return rebuildChunks({}, chunks, make, context_.progress);
    }

    Result<Volume> drawShape(const Dictionary& layer) {
        const std::string shape = layer.text("shape");
        if (shape != "sphere" && shape != "cylinder" && shape != "cube") {
            context_.warnings.push_back(
                fmt::format("left \"{}\" empty, as its shape is unknown", layer.text("name")));
            return Volume();
        }
        const Real3 round = shape == "cube" ? Real3(0) : Real3(1, shape == "sphere", 1);
        const Voxel voxel = voxelOf(layer.get("color", Pixel{{255, 255, 255}}));
        return sampleThrough(matrixOf(layer), {Int3(-1), Int3(1)}, [&](Real3 point) {
            const bool inside = glm::all(glm::lessThanEqual(glm::abs(point), Real3(1))) &&
                                glm::dot(point * round, point) <= 1;
            return inside ? voxel : Voxel();
        });
    }

    /// A clone becomes a linked copy if it stays on the grid.
    Status resolveClone(std::size_t number, bool mayLink) {
        const Dictionary& keys = scene_.layers[number].keys;
        const int baseId = keys.get("base_id", 0);
        if (baseId == 0) {
            return {};
        }
        Layer& layer = layers_[number];
        if (!byId_.contains(baseId) || byId_[baseId] == number) {
            context_.warnings.push_back(fmt::format("found no original for the clone \"{}\"", layer.name));
            return {};
        }
        // Goxel turns a cell's low corner, in its own frame, as if it were the centre.
        const Real3 half = fromZUp.axes(Real3(0.5));
        AffineMap map = AffineMap{.offset = half}.after(matrixOf(keys)).after({.offset = -half});
        const Layer* base = &layers_[byId_[baseId]];
        if (const LinkContent* link = base->asLink()) {
            const AxisMap& axes = base->transform.axes;
            map = map.after(
                {{axes(Real3(1, 0, 0)), axes(Real3(0, 1, 0)), axes(Real3(0, 0, 1))}, base->transform.offset});
            base = &layers_[static_cast<std::size_t>(link->source) - 1];
        }
        const std::optional<GridTransform> transform = exactly(map);
        const bool baseIsClone =
            scene_.layers[static_cast<std::size_t>(base->id) - 1].keys.get("base_id", 0) != 0;
        if (transform && mayLink && !baseIsClone) {
            layer.content = LinkContent{base->id};
            layer.transform = *transform;
            return {};
        }
        const Volume source = base->asVolume()->volume;
        const auto sample = [&, bounds = source.bounds()](Real3 point) {
            const Int3 cell = glm::floor(glm::clamp(point, Real3(bounds.min - 1), Real3(bounds.max)));
            return bounds.contains(cell) ? source.at(cell) : Voxel();
        };
        TUFF_TRY(moved, transform ? transformed(source, *transform, context_.progress)
                                  : sampleThrough(map, source.bounds(), sample));
        layer.content = VolumeContent{moved};
        return {};
    }

    /// Tuff's layers only cover each other, so one that cuts or paints does that now, and is then hidden.
    Status applyMode(std::size_t number) {
        Layer& tool = layers_[number];
        const auto mode = MergeMode{scene_.layers[number].keys.get("mode", 0)};
        if (!tool.visible ||
            (mode != MergeMode::Subtract && mode != MergeMode::Paint && mode != MergeMode::Intersect)) {
            return {};
        }
        const auto blend = [mode](Voxel under, Voxel over) {
            if (mode == MergeMode::Paint) {
                return over.solid() ? Voxel(under.material(), over.colour()) : under;
            }
            return over.solid() == (mode == MergeMode::Intersect) ? under : Voxel();
        };
        Combiner combine(
            [&](const Node& a, const Node& b) { return a.isAir() ? a : combineCells(a, b, blend); });
        for (Layer& under : std::span(layers_).first(number)) {
            TUFF_CHECK(context_.progress.status());
            TUFF_TRY(result, under.visible ? combine(under.asVolume()->volume, tool.asVolume()->volume,
                                                     context_.progress)
                                           : under.asVolume()->volume);
            under.content = VolumeContent{result};
        }
        tool.visible = false;
        context_.warnings.push_back(
            fmt::format("applied \"{}\" to the layers under it, and hid it", tool.name));
        return {};
    }

    const Scene& scene_;
    const ReadContext& context_;
    Document document_;
    std::vector<Node> blocks_;
    /// Bottom first, so that a layer's id is its place plus one.
    std::vector<Layer> layers_;
    std::map<int, std::size_t> byId_;
    SurfaceEntries surfaces_;
    std::size_t tinted_ = 0;
    double sampledCells_ = 0;
};

} // namespace

Result<Document> read(const ReadContext& context) {
    TUFF_TRY(scene, parseScene(context.source.bytes()));
    if (scene.layers.empty()) {
        return fail("the file has no layer, so it is probably cut short");
    }
    return GoxReader(scene, context).read();
}

} // namespace tuff::goxel
