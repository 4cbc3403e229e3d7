#include "engine/core/text.hpp"
#include "engine/edit/lengthen.hpp"
#include "engine/edit/reshape.hpp"
#include "engine/operations/builtin/reshaping.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/transform.hpp"

namespace tuff {
namespace {

constexpr int mostLengthening = 65'536;

struct LengthenParameters {
    int by = 8;
    Axis axis = Axis::X;
    AxisAnchor anchor = AxisAnchor::Low;
    bool wholeRepeats = false;
    std::optional<int> start;
    std::optional<int> length;
};

/// The shown parts in the upright grid, where the pattern is looked for.
Result<Volume> uprightVoxelsOf(const std::vector<ReshapedPart>& parts, Progress& progress) {
    Volume all;
    for (const ReshapedPart& part : parts) {
        const GridTransform exact{nearestAxisMap(part.toUpright.matrix),
                                  glm::clamp(glm::round(part.toUpright.offset), -1e9, 1e9)};
        const Volume shown = part.shown ? part.volume : Volume();
        TUFF_TRY(upright, AffineMap{asAffine(exact.axes).matrix, exact.offset} == part.toUpright
                              ? transformed(shown, exact, progress)
                              : warped(shown, Warp::of(part.toUpright), {}, progress));
        TUFF_TRY(merged, overlay(all, upright, progress));
        all = merged;
    }
    return all;
}

Result<Lengthening> lengtheningAsked(const LengthenParameters& given, const std::vector<ReshapedPart>& parts,
                                     const Box& box, Progress& progress) {
    const int axis = static_cast<int>(given.axis);
    if (!given.start && !given.length) {
        TUFF_TRY(voxels, uprightVoxelsOf(parts, progress));
        return planLengthening(voxels, axis, given.by, given.wholeRepeats, progress);
    }
    const int size = box.size()[axis];
    const int length = given.length.value_or(1);
    const int by = given.wholeRepeats ? inWholeRepeats(given.by, length) : given.by;
    const int used = by < 0 ? -by : length;
    const int start = given.start.value_or(std::max(0, size - used) / 2);
    if (start + used > size) {
        return fail("the part from {} to {} does not fit in its {}; lower <start> or <{}>", start,
                    start + used, countOf(size, "voxel"), by < 0 ? "by" : "length");
    }
    return Lengthening{axis, by, box.min[axis] + start, length};
}

/// `shift` moves all of the result along the axis. A part in another grid follows as nearly as that allows.
Status lengthenPart(ReshapedPart& part, const Lengthening& change, int shift, const Progress& progress) {
    const int axis = change.axis;
    const GridTransform turn{nearestAxisMap(part.toUpright.matrix)};
    const AffineMap toPart = asAffine(turn.axes).after(part.toUpright.inverse());
    const Box box = turn.box(part.volume.bounds());
    const auto nearest = [](Real3 cells) { return Int3(glm::clamp(glm::round(cells), -1e8, 1e8)); };
    const auto distanceOf = [&](int voxels) { return nearest(toPart.matrix[axis] * (1.0 * voxels)); };
    Real3 cut = toPart.inverse()(Real3(box.min + box.max) / 2.0);
    cut[axis] = change.start;
    Lengthening own{axis, distanceOf(change.by)[axis], nearest(toPart(cut))[axis],
                    std::max(1, distanceOf(change.length)[axis])};
    Int3 moved = distanceOf(shift);
    if (box.min[axis] >= own.start + (own.by < 0 ? -own.by : own.length)) {
        // All of it goes with the far end, along the world's axis rather than its own.
        moved = distanceOf(shift + change.by);
        own.by = 0;
    }
    TUFF_TRY(upright, transformed(part.volume, turn, progress));
    TUFF_TRY(longer, lengthened(upright, own, progress));
    TUFF_CHECK(checkInRange(longer.bounds().min + moved, longer.bounds().max + moved));
    TUFF_TRY(back, transformed(longer, turn.inverse().after({.offset = moved}), progress));
    part.volume = back;
    return {};
}

Status runLengthen(OperationContext& context, const LengthenParameters& given) {
    return reshapeParts(context, [&](std::vector<ReshapedPart>& parts, const Box& box) -> Status {
        if (given.by == 0) {
            return {};
        }
        TUFF_TRY(change, lengtheningAsked(given, parts, box, context.progress));
        if (const int size = box.size()[change.axis]; change.by < 0 && size + change.by < 2) {
            return fail("it is only {} long, and keeps both ends, so <by> can take out at most {}",
                        countOf(size, "voxel"), std::max(0, size - 2));
        }
        const int shift = -change.by * static_cast<int>(given.anchor) / 2;
        for (ReshapedPart& part : parts) {
            TUFF_CHECK(lengthenPart(part, change, shift, context.progress));
        }
        if (change.by > change.length && change.by % change.length != 0) {
            context.notes.push_back(
                phrase("it repeats every {}, so one repeat is shorter; <whole_repeats> keeps them even",
                       countOf(change.length, "voxel")));
        }
        return {};
    });
}

} // namespace

void addLengtheningOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"lengthen", "Lengthen",
         "Makes the selection, a layer or the model longer by repeating a middle part, or shorter by taking "
         "some out. Both ends stay as they are.",
         Target::Voxels, true},
        ParameterTable<LengthenParameters>()
            .add(&LengthenParameters::by, {.name = "by",
                                           .help = "How much longer it gets; negative shortens it",
                                           .minimum = -mostLengthening,
                                           .maximum = mostLengthening,
                                           .sliderMinimum = -32,
                                           .sliderMaximum = 64,
                                           .unit = "voxels"})
            .add(&LengthenParameters::axis, axisParameter("The world's axis along which it grows"))
            .add(&LengthenParameters::anchor, anchorParameter())
            .add(&LengthenParameters::wholeRepeats,
                 {.name = "whole_repeats",
                  .help = "Round the change to whole repeats of the part, so that a pattern stays even"})
            .add(&LengthenParameters::start,
                 {.name = "start",
                  .help =
                      "How far from the low end the part begins; found from the model's pattern if left out",
                  .minimum = 0,
                  .maximum = 2.0 * coordinateLimit,
                  .unit = "voxels",
                  .group = "The repeated part"})
            .add(&LengthenParameters::length, {.name = "length",
                                               .help = "How long the part is; 1 if only its start is given",
                                               .minimum = 1,
                                               .maximum = mostLengthening,
                                               .unit = "voxels"}),
        runLengthen));
}

} // namespace tuff
