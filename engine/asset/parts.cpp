#include "engine/asset/parts.hpp"

#include "engine/animation/inverse_kinematics.hpp"
#include "engine/animation/skeleton.hpp"
#include "engine/document/extras.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/generate/play/start_point.hpp"
#include "engine/volume/measure.hpp"

#include <algorithm>
#include <set>

namespace tuff {
namespace {

bool holdsVoxels(const Part& part) {
    return !part.volume.empty() || std::ranges::any_of(part.children, holdsVoxels);
}

class PartLister {
public:
    PartLister(const Document& document, bool animated) : index_(document.index()), animated_(animated) {
        if (!animated) {
            return;
        }
        for (const Shared<Clip>& clip : document.clips) {
            for (const auto& [id, track] : clip->tracks) {
                note(document, id, track);
            }
        }
        revealed_ = layersShownByKeys(document);
        for (const CharacterRig& rig : rigsOf(document)) {
            rigs_.insert(rig.root);
        }
    }

    /// `flipbook` is set if the layers are its frames. Within a `figure`, layers without voxels are kept.
    std::vector<Part> partsOf(const LayerList& layers, const Placement& parent, const Layer* flipbook,
                              bool figure) const {
        std::vector<Part> parts;
        for (int i = 0; i < std::ssize(layers); ++i) {
            const Layer& layer = *layers[i];
            const bool shows = layer.visible && (!flipbook || flipbook->asGroup()->currentFrame == i);
            if (!shows && !(animated_ && (layer.visible || revealed_.contains(layer.id)))) {
                continue;
            }
            Part part = partOf(layer, parent, figure);
            part.motion.hidden = !shows;
            part.motion.flipbook = animated_ && layers.size() > 1 ? flipbook : nullptr;
            const bool joint = (figure && !flipbook) || part.motion.moves || !part.motion.bone.empty();
            if (joint || !part.extras.empty() || !part.volume.empty() || !part.children.empty()) {
                parts.push_back(std::move(part));
            }
        }
        // At rest, a flipbook must show something.
        if (flipbook && !parts.empty() &&
            std::ranges::all_of(parts, [](const Part& part) { return part.motion.hidden; })) {
            parts.front().motion.hidden = !parts.front().motion.source->visible;
        }
        return parts;
    }

private:
    void note(const Document& document, LayerId id, const Track& track) {
        if (track.find(Channel::Position) || track.find(Channel::Rotation) || track.find(Channel::Scale)) {
            moving_.insert(id);
        }
        if (const std::optional<Limb> limb =
                track.find(Channel::Pin) ? limbEndingIn(document, id) : std::nullopt) {
            moving_.insert({limb->upper, limb->lower, limb->end});
        }
        if (track.find(Channel::Visible)) {
            toggled_.insert(id);
        }
    }

    Part partOf(const Layer& layer, const Placement& parent, bool figure) const {
        const Layer& owner = *ownerOf(index_, layer);
        Part part{layer.name, parent.of(layer), owner.pivot, owner.id};
        part.grid.voxelSize = owner.voxelSize;
        part.layer = layer.id;
        part.extras = extrasOf(layer, owner);
        if (isMarker(owner)) {
            part.extras["marker"] = std::string("point");
        }
        part.holdsStart = StartPoint::of(owner).has_value();
        part.motion = {.source = &layer,
                       .parent = parent,
                       .moves = moving_.contains(layer.id),
                       .toggles = toggled_.contains(layer.id),
                       .rig = rigs_.contains(owner.id),
                       .bone = animated_ ? boneOf(layer) : ""};
        figure = figure || part.motion.moves || part.motion.rig;
        if (const GroupContent* group = owner.asGroup()) {
            part.children = partsOf(group->children, part.grid, group->flipbook ? &owner : nullptr, figure);
        } else {
            part.volume = owner.asVolume()->volume;
        }
        std::ranges::move(partsOf(layer.attached, part.grid, nullptr, figure),
                          std::back_inserter(part.children));
        return part;
    }

    std::map<LayerId, const Layer*> index_;
    bool animated_;
    std::set<LayerId> moving_;
    std::set<LayerId> toggled_;
    std::set<LayerId> revealed_;
    std::set<LayerId> rigs_;
};

void include(const std::vector<Part>& parts, bool hiddenToo, std::array<Real3, 2>& extent) {
    for (const Part& part : parts) {
        if (part.motion.hidden && !hiddenToo) {
            continue;
        }
        include(part.children, hiddenToo, extent);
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

bool Part::isFlipbook() const {
    return std::ranges::any_of(children, [](const Part& child) { return child.motion.flipbook; });
}

std::set<LayerId> layersShownByKeys(const Document& document) {
    std::set<LayerId> shown;
    for (const Shared<Clip>& clip : document.clips) {
        for (const auto& [id, track] : clip->tracks) {
            const KeyCurve* keys = track.find(Channel::Visible);
            if (keys && std::ranges::any_of(*keys, [](const Keyframe& key) { return key.value.x > 0; })) {
                shown.insert(id);
            }
        }
    }
    return shown;
}

std::vector<Part> partsOf(const Document& document, bool animated) {
    std::vector<Part> parts = PartLister(document, animated).partsOf(document.layers, {}, nullptr, false);
    return std::ranges::any_of(parts, holdsVoxels) ? parts : std::vector<Part>();
}

std::optional<std::array<Real3, 2>> extentOf(const std::vector<Part>& parts) {
    std::array extent{Real3(HUGE_VAL), Real3(-HUGE_VAL)};
    for (const bool hiddenToo : {false, true}) {
        include(parts, hiddenToo, extent);
        if (extent[0].x <= extent[1].x) {
            return extent;
        }
    }
    return std::nullopt;
}

Real3 originOf(const std::vector<Part>& parts, Pivot pivot) {
    if (pivot == Pivot::Authored || pivot == Pivot::Layer) {
        return pivot == Pivot::Layer ? parts.front().inWorld(parts.front().pivot) : Real3(0);
    }
    const auto [low, high] = extentOf(parts).value_or(std::array{Real3(0), Real3(0)});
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
