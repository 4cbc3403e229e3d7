#include "engine/edit/colour_reduction.hpp"
#include "engine/formats/carried.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/slab/slab.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/measure.hpp"

namespace tuff::slab {
namespace {

/// A document as one of these formats holds it, in the grid of its merged layers.
struct SlabLayout {
    Volume volume;
    Box box;
    Real3 pivot{0};
    /// The file that its only layer was read from, in that layer's grid.
    SlabFile source;
    /// That file's bytes, if they still say it all.
    ByteView unchanged;

    Int3 fileSize() const { return {box.size().x, box.size().z, box.size().y}; }
    Real3 filePivot() const {
        const Real3 inBox = pivot - Real3(box.min);
        return {inBox.x, inBox.z, box.size().y - inBox.y};
    }
};

/// A single layer gives its pivot, and keeps the box that it was read with. Several have the origin as
/// theirs.
Result<SlabLayout> layOutSlab(const WriteContext& context, std::string_view format) {
    TUFF_TRY(flat, flattenFor(context));
    SlabLayout layout{flat.volume, flat.volume.bounds()};
    if (const std::vector<PlacedVolume> placed = placeVisibleLayers(context.document); placed.size() == 1) {
        const Layer& layer = *context.document.find(placed[0].owner);
        const Placement& placement = placed[0].placement;
        const auto inGrid = [&](Real3 point) { return placement.toWorld(point) / flat.voxelSize.metres(); };
        const ByteView file = carried(layer.attachments, slabAttachment);
        const SlabFile& source = layout.source = parseSlabFile(file, context.progress).value_or(SlabFile());
        // A layer's pivot is in half voxels, and a file's is finer.
        const bool samePivot = layer.pivot == Int3(glm::round(2.0 * source.pivot));
        layout.pivot = samePivot ? glm::round(65536.0 * inGrid(source.pivot)) / 65536.0
                                 : glm::round(2.0 * inGrid(Real3(layer.pivot) / 2.0)) / 2.0;
        layout.box = layout.box.joined(placement.boxCovering(source.box, flat.voxelSize));
        if (source.format == format && samePivot && placement.axes == AxisMap() && !placement.residual &&
            source.volume == placed[0].volume) {
            layout.unchanged = file;
        }
    }
    layout.box = layout.box.empty() ? Box{Int3(0), Int3(1)} : layout.box;
    TUFF_CHECK(context.progress.status());
    return layout;
}

constexpr Rgb toSixBits(Rgb colour) {
    const auto channel = [](int value) { return static_cast<std::uint8_t>((value * 126 + 255) / 510); };
    return {channel(colour.r), channel(colour.g), channel(colour.b)};
}

/// Gives voxels the entries of a KVX palette. A game may go by the index alone, so a colour that was read
/// keeps its own, and a new one takes an entry that no voxel needs.
class KvxPalette {
public:
    explicit KvxPalette(const SlabFile& source) : entries(source.palette.value_or(SlabPalette())) {
        for (int index = 255; index >= 0 && source.palette; --index) {
            const auto [known, isNew] = asRead_.try_emplace(keyOf(fromSixBits(entries[index])), index);
            known->second = source.used[index] || !source.used[known->second] ? index : known->second;
        }
    }

    /// The volume in the palette's colours.
    Result<Volume> fit(const Volume& volume, const WriteContext& context) {
        std::map<std::uint32_t, double> counts;
        countVoxels(volume, counts);
        std::map<std::uint32_t, double> coarse;
        bool rounded = false;
        for (const auto& [bits, count] : counts) {
            const Rgb colour = Voxel::fromBits(bits).colour();
            coarse[keyOf(nearest(colour))] += count;
            rounded = rounded || nearest(colour) != colour;
        }
        std::vector<WeightedColour> colours;
        colours.reserve(coarse.size());
        for (const auto& [key, count] : coarse) {
            colours.push_back({Voxel::fromBits(key).colour(), count});
        }
        TUFF_TRY(reduced, reduceColours(colours, static_cast<int>(entries.size()), context.progress));
        if (colours.size() > entries.size()) {
            context.warnings.push_back(
                fmt::format("reduced {} to {}", countOf(colours.size(), "colour"), entries.size()));
        } else if (rounded) {
            context.warnings.emplace_back("rounded the colours to 6 bits a channel");
        }
        std::map<std::uint32_t, Voxel> replacements;
        for (std::size_t i = 0; i < colours.size(); ++i) {
            reduced[i] = nearest(reduced[i]);
            replacements[keyOf(colours[i].colour)] = Voxel(1, reduced[i]);
        }
        assignEntries(reduced);
        return mapVoxels(
            volume, [&](Voxel voxel) { return replacements.at(keyOf(nearest(voxel.colour()))); },
            context.progress);
    }

    std::uint8_t indexOf(const Kv6Record& record) const {
        return static_cast<std::uint8_t>(indices_.at(keyOf({record.red, record.green, record.blue})));
    }

    SlabPalette entries;

private:
    static std::uint32_t keyOf(Rgb colour) { return Voxel(1, colour).bits(); }
    static Rgb nearest(Rgb colour) { return fromSixBits(toSixBits(colour)); }

    void assignEntries(const std::vector<Rgb>& colours) {
        std::bitset<256> taken;
        for (const Rgb colour : colours) {
            if (const auto found = asRead_.find(keyOf(colour)); found != asRead_.end()) {
                taken.set(indices_.insert(*found).first->second);
            }
        }
        int next = 0;
        for (const Rgb colour : colours) {
            if (!indices_.contains(keyOf(colour))) {
                while (taken[next]) {
                    ++next;
                }
                entries[next] = toSixBits(colour);
                indices_[keyOf(colour)] = next++;
            }
        }
    }

    std::map<std::uint32_t, int> asRead_;
    std::map<std::uint32_t, int> indices_;
};

/// Each run of cells becomes a slab: its top, its length, all the faces that it shows, and its colours.
void appendKvxColumn(Bytes& out, std::span<const Kv6Record> column, const KvxPalette& palette) {
    std::size_t slab = 0;
    for (std::size_t i = 0; i < column.size(); ++i) {
        if (i == 0 || column[i].z != column[i - 1].z + 1) {
            slab = out.size();
            out.insert(out.end(), {static_cast<std::uint8_t>(column[i].z), 0, 0});
        }
        ++out[slab + 1];
        out[slab + 2] |= column[i].faces;
        out.push_back(palette.indexOf(column[i]));
    }
}

} // namespace

Status writeKv6(const WriteContext& context, const NoParameters&) {
    TUFF_TRY(layout, layOutSlab(context, "kv6"));
    FileReplacement& out = context.sink.main();
    if (!layout.unchanged.empty()) {
        out.write(layout.unchanged);
        return {};
    }
    TUFF_TRY(planes, encodePlanes(layout.volume, layout.box, context.progress));
    Kv6Header header{.size = layout.fileSize(), .pivot = layout.filePivot()};
    std::ranges::copy(kv6Magic, header.magic.begin());
    std::vector<std::uint32_t> planeLengths;
    for (const Plane& plane : planes) {
        header.recordCount += planeLengths.emplace_back(plane.records.size());
    }
    if (header.recordCount * sizeof(Kv6Record) > largestInputFile - 4 * mostColumns) {
        return fail("the file would be larger than the limit of {} GiB", largestInputFile >> 30);
    }
    out.write(bytesOf(std::array{header}));
    for (const Plane& plane : planes) {
        out.write(bytesOf(plane.records));
    }
    out.write(bytesOf(planeLengths));
    for (const Plane& plane : planes) {
        out.write(bytesOf(plane.columnLengths));
    }
    out.write(layout.source.trailer);
    return {};
}

Status writeKvx(const WriteContext& context, const NoParameters&) {
    TUFF_TRY(layout, layOutSlab(context, "kvx"));
    FileReplacement& out = context.sink.main();
    if (!layout.unchanged.empty()) {
        out.write(layout.unchanged);
        return {};
    }
    const Int3 size = layout.fileSize();
    if (size.z > UINT8_MAX) {
        return fail("the model is {} voxels tall, and a KVX file holds {}; scale it down, or write a .kv6",
                    size.z, UINT8_MAX);
    }
    if (layout.source.hasCoarserLevels) {
        context.warnings.emplace_back("left out the coarser levels of detail");
    }
    KvxPalette palette(layout.source);
    TUFF_TRY(volume, palette.fit(layout.volume, context));
    TUFF_TRY(planes, encodePlanes(volume, layout.box, context.progress));

    const std::size_t tables = 4 * (planes.size() + 1) + 2 * planes.size() * (size.y + 1);
    std::vector<std::uint32_t> planeStarts{static_cast<std::uint32_t>(tables)};
    std::vector<std::uint16_t> columnStarts;
    Bytes slabs;
    for (const Plane& plane : planes) {
        const std::size_t start = slabs.size();
        columnStarts.push_back(0);
        for (std::span records(plane.records); const std::uint16_t length : plane.columnLengths) {
            appendKvxColumn(slabs, records.first(length), palette);
            records = records.subspan(length);
            columnStarts.push_back(static_cast<std::uint16_t>(slabs.size() - start));
        }
        if (slabs.size() - start > UINT16_MAX || tables + slabs.size() > INT32_MAX) {
            return fail("the model has more surface than a KVX file holds; scale it down, or write a .kv6");
        }
        planeStarts.push_back(static_cast<std::uint32_t>(tables + slabs.size()));
    }
    const std::array header{
        size, Int3(glm::round(glm::clamp(256.0 * layout.filePivot(), 1.0 * INT32_MIN, 1.0 * INT32_MAX)))};
    out.write(bytesOf(std::array{static_cast<std::uint32_t>(sizeof header + planeStarts.back())}));
    for (const ByteView part : {bytesOf(header), bytesOf(planeStarts), bytesOf(columnStarts), ByteView(slabs),
                                bytesOf(palette.entries)}) {
        out.write(part);
    }
    return {};
}

} // namespace tuff::slab
