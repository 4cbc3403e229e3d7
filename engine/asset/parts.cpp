#include "engine/asset/parts.hpp"

#include "engine/document/linked_copies.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/volume/measure.hpp"

#include <set>

namespace tuff {
namespace {

struct PartLister {
    std::map<LayerId, const Layer*> index;
    bool allFrames = false;

    Part partOf(const Layer& layer, const Placement& parent) const {
        const Layer& owner = *ownerOf(index, layer);
        Part part{layer.name, parent.of(layer), owner.pivot, owner.id};
        part.grid.voxelSize = owner.voxelSize;
        part.layer = layer.id;
        if (const GroupContent* group = owner.asGroup()) {
            addChildren(*group, part);
        } else {
            part.volume = owner.asVolume()->volume;
        }
        addChildren({layer.attached}, part);
        return part;
    }

    void addChildren(const GroupContent& group, Part& part) const {
        if (allFrames && group.flipbook && group.children.size() > 1) {
            for (int i = 0; i < std::ssize(group.children); ++i) {
                const Layer& layer = *group.children[i];
                const FrameInterval showing{part.loopMilliseconds,
                                            part.loopMilliseconds + layer.frameMilliseconds,
                                            i == group.currentFrame};
                part.loopMilliseconds = showing.toMilliseconds;
                if (layer.visible) {
                    part.children.emplace_back(partOf(layer, part.grid)).frame = showing;
                }
            }
        } else {
            forEachShown(group,
                         [&](const Layer& layer) { part.children.push_back(partOf(layer, part.grid)); });
        }
        std::erase_if(part.children,
                      [](const Part& child) { return child.volume.empty() && child.children.empty(); });
        // At rest, a flipbook must show something.
        const auto current = [](const Part& child) { return !child.frame || child.frame->current; };
        if (!part.children.empty() && std::ranges::none_of(part.children, current)) {
            Part& first = part.children.front();
            first.frame = first.frame.value_or(FrameInterval());
            first.frame->current = true;
        }
    }
};

void include(const std::vector<Part>& parts, std::array<Real3, 2>& extent) {
    for (const Part& part : parts) {
        if (part.frame && !part.frame->current) {
            continue;
        }
        include(part.children, extent);
        if (const Box box = part.volume.bounds(); !box.empty() && part.grid.residual) {
            const WorldBox tight =
                tightBoundsOf(std::vector{PlacedVolume{.volume = part.volume, .placement = part.grid}});
            extent = {glm::min(extent[0], tight.min * 1e6), glm::max(extent[1], tight.max * 1e6)};
        } else if (!box.empty()) {
            for (const Real3 corner : {part.inWorld(2 * box.min), part.inWorld(2 * box.max)}) {
                extent = {glm::min(extent[0], corner), glm::max(extent[1], corner)};
            }
        }
    }
}

} // namespace

std::vector<Part> partsOf(const Document& document, bool allFrames) {
    Part world;
    PartLister{document.index(), allFrames}.addChildren({document.layers}, world);
    return std::move(world.children);
}

std::array<Real3, 2> extentOf(const std::vector<Part>& parts) {
    std::array extent{Real3(HUGE_VAL), Real3(-HUGE_VAL)};
    include(parts, extent);
    return extent;
}

Real3 originOf(const std::vector<Part>& parts, Pivot pivot) {
    if (pivot == Pivot::Authored || pivot == Pivot::Layer) {
        return pivot == Pivot::Layer ? parts.front().inWorld(parts.front().pivot) : Real3(0);
    }
    const auto [low, high] = extentOf(parts);
    Real3 origin = (low + high) / 2.0;
    origin.y = pivot == Pivot::BottomCentre ? low.y : origin.y;
    return origin;
}

MaterialSet materialsIn(const std::vector<Part>& parts, const Palette& palette) {
    MaterialSet used;
    if (std::ranges::all_of(palette.entries,
                            [](const PaletteEntry& entry) { return entry.surface == Surface(); })) {
        return ~used;
    }
    std::set<LayerId> seen;
    forEachVolumePart(parts, [&](const Part& part) {
        for (const Voxel voxel :
             seen.insert(part.owner).second ? distinctVoxels(part.volume) : std::vector<Voxel>()) {
            used.set(voxel.material());
        }
    });
    return used;
}

} // namespace tuff
