#include "engine/operations/builtin/group_edit.hpp"

#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/document/layer_arranging.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/fill.hpp"
#include "engine/volume/merge.hpp"
#include "engine/volume/transform.hpp"

namespace tuff {
namespace {

/// Replaces linked copies by what they show.
struct Unlinker {
    Document& document;
    std::map<LayerId, const Layer*> sources;
    std::size_t links = 0;

    Layer operator()(Layer layer, bool copied) {
        layer.id = copied ? document.takeLayerId() : layer.id;
        LayerList attached = ownCopies(std::exchange(layer.attached, {}), copied);
        if (const LinkContent* link = layer.asLink()) {
            ++links;
            copied = true;
            const Layer& source = *sources.at(link->source);
            layer.content = source.content;
            // The source gets a layer of its own where the copy's cannot stand for it.
            if (source.asVolume() ? source.voxelSize != layer.voxelSize : !attached.empty()) {
                layer.content = GroupContent{{Shared(
                    Layer{.name = layer.name, .content = source.content, .voxelSize = source.voxelSize})}};
            }
        }
        LayerList& children = layer.children() = ownCopies(layer.children(), copied);
        children.insert(children.end(), attached.begin(), attached.end());
        return layer;
    }

    LayerList ownCopies(LayerList layers, bool copied) {
        for (Shared<Layer>& layer : layers) {
            layer = Shared((*this)(*layer, copied));
        }
        return layers;
    }
};

void listParts(const GroupContent& group, const Placement& parent, Length cell, const GroupPart& around,
               std::vector<GroupPart>& parts) {
    for (const Shared<Layer>& layer : group.children) {
        const Placement own = parent.of(*layer);
        GroupPart part{.layer = layer->id,
                       .shown = around.shown && layer->visible,
                       .frame = group.flipbook ? layer->id : around.frame,
                       .current = around.current &&
                                  (!group.flipbook || &layer - group.children.data() == group.currentFrame)};
        if (const GroupContent* inner = layer->asGroup()) {
            listParts(*inner, own, cell, part, parts);
            continue;
        }
        const GroupPart parentPart = part;
        part.volume = layer->asVolume()->volume;
        part.axes = own.axes;
        const auto size = static_cast<double>(cell.micrometres);
        part.toGroup.offset = Real3(own.origin) / size;
        for (int axis = 0; axis < 3; ++axis) {
            part.toGroup.matrix[axis] =
                Real3(own.axes(Long3(unitStep(axis)) * own.voxelSize.micrometres)) / size;
        }
        if (own.residual) {
            part.posed = true;
            part.toGroup = AffineMap{glm::dmat3(1 / cell.metres())}.after(own.toWorldMap());
        } else if (const Int3 offset = glm::clamp(part.toGroup.offset, -1e9, 1e9);
                   own.voxelSize == cell && Real3(offset) == part.toGroup.offset) {
            part.exactlyToGroup = {own.axes, offset};
        }
        parts.push_back(std::move(part));
        listParts({layer->attached}, own, cell, parentPart, parts);
    }
}

Status write(Layer& layer, bool locked, const std::map<LayerId, Volume>& changed) {
    locked = locked || layer.locked;
    for (Shared<Layer>& child : layer.children()) {
        Layer copy = *child;
        TUFF_CHECK(write(copy, locked, changed));
        child = Shared(std::move(copy));
    }
    if (const auto found = changed.find(layer.id); found != changed.end()) {
        if (locked) {
            return fail("\"{}\" is locked; unlock it first", layer.name);
        }
        auto& content = std::get<VolumeContent>(layer.content);
        content.volume = found->second;
        if (content.bounds) {
            content.bounds = content.bounds->joined(content.volume.bounds());
        }
    }
    return {};
}

/// An instance's own voxels, after cells have been erased and voxels added where it lies.
Result<Volume> afterEdit(const VolumeInstance& instance, const Selection& erased, const Volume& added,
                         const Progress& progress) {
    const GridTransform inwards = instance.transform.inverse();
    const Box cells = instance.transform.box(instance.volume.bounds());
    TUFF_TRY(gone, transformed(cropped(erased.cells(), cells), inwards, progress));
    TUFF_TRY(gained, transformed(added, inwards, progress));
    TUFF_TRY(kept, outside(instance.volume, Selection::fromMarks(gone), progress));
    return overlay(kept, gained, progress);
}

/// What is erased leaves every layer. What is added goes to the first layer whose box holds it.
Status editTogether(const std::vector<GroupPart*>& parts,
                    const std::function<Result<Volume>(const Volume&)>& edit, Progress& progress) {
    std::vector<VolumeInstance> instances(parts.size());
    std::ranges::transform(parts, instances.begin(), [](const GroupPart* part) {
        return VolumeInstance{part->volume, part->exactlyToGroup.value_or(GridTransform{part->axes})};
    });
    TUFF_TRY(before, overlayAll(instances, progress));
    TUFF_TRY(after, edit(before));
    TUFF_TRY(had, occupancyOf(before, progress));
    TUFF_TRY(has, occupancyOf(after, progress));
    TUFF_TRY(added, outside(after, had, progress));
    const Selection erased = had.without(has);

    std::vector<Volume> shares(parts.size());
    for (std::size_t i = 0; i + 1 < parts.size() && !progress.cancelled(); ++i) {
        shares[i] = cropped(added, instances[i].transform.box(instances[i].volume.bounds()));
        added = filled(added, shares[i].bounds(), {});
    }
    shares.back() = added;
    return parallelFor("Editing", parts.size(), progress, [&](std::size_t i) {
        parts[i]->volume = afterEdit(instances[i], erased, shares[i], progress).value_or(Volume());
    });
}

} // namespace

bool targetsGroup(const OperationContext& context) {
    const Layer* layer = context.document.find(context.layer);
    return layer && layer->asGroup();
}

bool holdsFrames(const Layer& layer) {
    bool found = false;
    forEachLayer({Shared(layer)},
                 [&](const Layer& any) { found = found || (any.asGroup() && any.asGroup()->flipbook); });
    return found;
}

Status editGroup(OperationContext& context, const std::function<Status(std::vector<GroupPart>&)>& edit) {
    TUFF_CHECK(checkEditable(context.document, context.layer));
    const Document original = context.document;
    const Layer& chosen = *original.find(context.layer);
    if (context.clip != Box::everything() || !original.selection.empty()) {
        return fail("\"{}\" is a group, so it takes no selection and no clipping; choose a layer inside it",
                    chosen.name);
    }
    Document document = original;
    Unlinker unlink{document, original.index()};
    Layer group = unlink(chosen, false);

    std::vector<GroupPart> parts;
    listParts(*group.asGroup(), {}, group.voxelSize, {}, parts);
    const std::vector<GroupPart> before = parts;
    TUFF_CHECK(edit(parts));
    std::map<LayerId, Volume> changed;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].volume != before[i].volume) {
            changed[parts[i].layer] = parts[i].volume;
        }
    }
    if (changed.empty()) {
        return {};
    }
    TUFF_CHECK(write(group, false, changed));
    if (unlink.links > 0) {
        context.warnings.push_back(fmt::format("gave {} linked {} own voxels", groupDigits(unlink.links),
                                               unlink.links == 1 ? "copy its" : "copies their"));
    }
    document.changeLayer(group.id, [&](Layer& layer) { layer = group; });
    context.document = document;
    return {};
}

Status editGroupAsOne(OperationContext& context, const std::function<Result<Volume>(const Volume&)>& edit,
                      Frames frames) {
    return editGroup(context, [&](std::vector<GroupPart>& parts) -> Status {
        std::map<std::pair<LayerId, LayerId>, std::vector<GroupPart*>> sets;
        for (GroupPart& part : parts) {
            if (part.shown && !part.volume.empty() && (part.current || frames == Frames::Each)) {
                sets[{frames == Frames::Each ? part.frame : LayerId::None,
                      part.exactlyToGroup ? LayerId::None : part.layer}]
                    .push_back(&part);
            }
        }
        for (const auto& [key, together] : sets) {
            TUFF_CHECK(editTogether(together, edit, context.progress));
        }
        return {};
    });
}

} // namespace tuff
