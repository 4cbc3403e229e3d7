#include "engine/formats/read_back.hpp"

#include "engine/blocks/turning.hpp"
#include "engine/document/export_tree.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/pose_baking.hpp"
#include "engine/formats/carried.hpp"
#include "engine/formats/clip_comparison.hpp"
#include "engine/volume/combine.hpp"

namespace tuff {
namespace {

/// A layer with the way from its grid to the world's.
struct LayerInWorld {
    const Layer& layer;
    GridTransform toWorld;
};

class DocumentComparison {
public:
    DocumentComparison(const Document& written, const Document& readBack, const Progress& progress,
                       Pivots pivots)
        : written_(written), read_(readBack), progress_(progress), pivots_(pivots) {
        std::map<Surface, MaterialId> surfaces;
        for (const auto& [palette, kinds] :
             {std::pair(written.palette, &writtenKinds_), std::pair(readBack.palette, &readKinds_)}) {
            for (const MaterialId id : palette->order) {
                const auto next =
                    static_cast<MaterialId>(std::min<std::size_t>(surfaces.size() + 1, Palette::size));
                (*kinds)[id] = surfaces.try_emplace(palette->entries[id].surface, next).first->second;
            }
        }
    }

    Result<std::vector<std::string>> run() {
        // A new member of Document stops this from compiling until it is compared. Clips are compared before
        // poses are baked.
        const auto& [layers, palette, selection, selectionLayer, covered, attachments, nextLayerId,
                     workingState, clips] = written_;
        TUFF_CHECK(compareLists(layers, {}, read_.layers, {}));
        // Blocks bring their own materials.
        read_.palette->blocks.empty() ? comparePalettes(*palette, *read_.palette) : void();
        compareAttachments(attachments, read_.attachments);
        return missing_;
    }

private:
    /// Materials with equal surfaces get equal numbers.
    using SurfaceKinds = std::array<MaterialId, Palette::size + 1>;

    void require(bool same, const std::string& what) {
        if (!same && std::ranges::count(missing_, what) == 0) {
            missing_.push_back(what);
        }
    }

    Status compareLists(const LayerList& ours, const GridTransform& ourWorld, const LayerList& theirs,
                        const GridTransform& theirWorld) {
        require(ours.size() == theirs.size(), "the layers and groups as they are");
        for (std::size_t i = 0; i < ours.size() && ours.size() == theirs.size(); ++i) {
            TUFF_CHECK(compareLayers({*ours[i], ourWorld.after(ours[i]->transform)},
                                     {*theirs[i], theirWorld.after(theirs[i]->transform)}));
        }
        return progress_.status();
    }

    Status compareLayers(const LayerInWorld& ours, const LayerInWorld& theirs) {
        // A new member of Layer stops this from compiling until it is compared.
        const auto& [id, name, content, visible, locked, voxelSize, transform, pivot, frameMilliseconds,
                     attachments, pose, pivotOnOrigin, attached] = ours.layer;
        require(pose == theirs.layer.pose, "poses");
        TUFF_CHECK(compareLists(attached, ours.toWorld, theirs.layer.attached, theirs.toWorld));
        // Tuff numbers frames by itself, and again when it reads them.
        const bool numbered = name.starts_with("Frame ") && theirs.layer.name.starts_with("Frame ");
        require(numbered || name == theirs.layer.name, "the names of layers");
        require(visible == theirs.layer.visible, "which layers are hidden");
        require(locked == theirs.layer.locked, "locks");
        require(voxelSize == theirs.layer.voxelSize, "the voxel size");
        require(frameMilliseconds == theirs.layer.frameMilliseconds, "the times of frames");
        require(!ours.layer.asLink() || theirs.layer.asLink(), "linked copies");
        compareAttachments(attachments, theirs.layer.attachments);

        GridTransform inwards = ours.toWorld.inverse().after(theirs.toWorld);
        const Layer& own = *ownerOf(writtenLayers_, ours.layer);
        const Layer& other = *ownerOf(readLayers_, theirs.layer);
        const auto theirPivot = [&] { return inwards.axes(theirs.layer.pivot) + 2 * inwards.offset; };
        if (own.asVolume() && other.asVolume()) {
            const Int3 shift =
                own.asVolume()->volume.bounds().min - inwards.box(other.asVolume()->volume.bounds()).min;
            const bool moved = shift != Int3(0) && !own.asVolume()->volume.empty();
            inwards.offset += moved ? shift : Int3(0);
            // Some formats know no place but the pivot, and Minecraft's keep it as the point to paste at.
            require(!moved || !read_.palette->blocks.empty() ||
                        (written_.layers.size() == 1 && pivot == theirPivot()),
                    "the model's place");
            TUFF_CHECK(compareVolumes(*own.asVolume(), *other.asVolume(), inwards));
        } else if (own.asGroup() && other.asGroup()) {
            require(own.asGroup()->flipbook == other.asGroup()->flipbook, "the animation");
            TUFF_CHECK(compareLists(own.asGroup()->children, ours.toWorld, other.asGroup()->children,
                                    theirs.toWorld));
        } else {
            require(false, "the layers and groups as they are");
        }
        require(pivots_ == Pivots::Skip || pivot == theirPivot() || pivot == theirs.layer.pivot, "pivots");
        return {};
    }

    Result<Volume> bySurface(const Volume& volume, const SurfaceKinds& kinds) const {
        return mapVoxels(
            volume, [&](Voxel voxel) { return Voxel(kinds[voxel.material()], voxel.colour()); }, progress_);
    }

    Status compareVolumes(const VolumeContent& ours, const VolumeContent& theirs,
                          const GridTransform& inwards) {
        require(!ours.bounds || (theirs.bounds && inwards.box(*theirs.bounds) == *ours.bounds),
                "a layer's bounds");
        TUFF_TRY(read, inwards == GridTransform()
                           ? theirs.volume
                           : transformedWithBlocks(theirs.volume, inwards, read_.palette->blocks, progress_));
        if (!read_.palette->blocks.empty()) {
            // A block's voxel depends on the order in which the blocks were met, and its joints on its
            // neighbours.
            TUFF_TRY(wanted, occupancyOf(ours.volume, progress_));
            TUFF_TRY(found, occupancyOf(read, progress_));
            require(wanted == found, "every block");
        } else if (read != ours.volume || writtenKinds_ != readKinds_) {
            TUFF_TRY(wanted, bySurface(ours.volume, writtenKinds_));
            TUFF_TRY(found, bySurface(read, readKinds_));
            require(wanted == found, "every voxel's colour and material");
        }
        return {};
    }

    void comparePalettes(const Palette& ours, const Palette& theirs) {
        const auto& standard = Palette::standard().entries;
        const std::vector<PaletteEntry> read = theirs.listed();
        std::vector<std::string> lost;
        for (const PaletteEntry& entry : ours.listed()) {
            if (std::ranges::count(standard, entry) > 0) {
                continue;
            }
            if (std::ranges::none_of(read, [&](const PaletteEntry& other) {
                    return other.colour == entry.colour && other.surface == entry.surface;
                })) {
                lost.push_back(hexColour(entry.colour));
            }
            require(entry.name.empty() || std::ranges::count(standard, entry.name, &PaletteEntry::name) > 0 ||
                        std::ranges::count(read, entry.name, &PaletteEntry::name) > 0,
                    "the names of colours");
        }
        require(lost.empty(), lost.size() == 1 ? "the swatch " + lost.front()
                                               : fmt::format("{} of the palette's swatches", lost.size()));
        require(ours.order == theirs.order, "the palette's order");
    }

    /// A format makes its own attachments anew, so only their presence counts.
    void compareAttachments(const Attachments& ours, const Attachments& theirs) {
        for (const auto& [name, attachment] : ours) {
            require(theirs.contains(name) || isCarried(name),
                    fmt::format("the {} data", cleanText(name.substr(0, name.find('-')))));
        }
    }

    const Document& written_;
    const Document& read_;
    const Progress& progress_;
    Pivots pivots_;
    std::map<LayerId, const Layer*> writtenLayers_ = written_.index();
    std::map<LayerId, const Layer*> readLayers_ = read_.index();
    SurfaceKinds writtenKinds_{};
    SurfaceKinds readKinds_{};
    std::vector<std::string> missing_;
};

} // namespace

Result<std::vector<std::string>> whatIsMissing(const Document& written, const Document& readBack,
                                               const Progress& progress, Pivots pivots) {
    // What the file has none of is named once, and the rest is compared in the form that the file has.
    std::vector<std::string> missing;
    Document expected = written;
    if (const Document bare = withoutReferences(expected);
        bare.layers != expected.layers && withoutReferences(readBack).layers == readBack.layers) {
        missing.emplace_back("reference pictures");
        expected = bare;
    }
    if (!playsTheSameClips(expected, readBack)) {
        missing.emplace_back("clips");
    }
    if (countAttached(expected) > 0 && countAttached(readBack) == 0) {
        missing.emplace_back("the parents of layers");
        expected = withChildrenInGroups(expected);
    }
    if (PosedLayers(readBack).empty()) {
        // A pose of whole voxels and quarter turns is no loss, as the grid holds it.
        Warnings inexact;
        Progress unwatched;
        TUFF_TRY(baked, withoutPoses(expected, inexact, unwatched));
        expected = baked;
        if (!inexact.empty()) {
            missing.emplace_back("poses");
        }
    }
    TUFF_TRY(others, DocumentComparison(expected, readBack, progress, pivots).run());
    addNewLines(missing, others);
    return missing;
}

} // namespace tuff
