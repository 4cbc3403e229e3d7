#pragma once

#include "engine/edit/stroke.hpp"
#include "engine/operations/builtin/builtin.hpp"
#include "engine/parameters/forms.hpp"

// The parameters that all drawing operations share.
namespace tuff {

inline const std::vector<std::string> modeNames{"add", "erase", "paint", "lighten", "darken"};

inline bool paintsMaterialOnly(const Values& values) {
    return isChosen(values, "mode", "paint") && isOn(values, "material_only");
}

/// Whether the paint mode changes the colours of voxels. An operation that has no mode always paints.
inline bool modeRecolours(const Values& values) {
    return !isChosen(values, "mode", "add") && !isChosen(values, "mode", "erase") &&
           !paintsMaterialOnly(values);
}

/// Whether the operation uses the colour that it is given.
inline bool modeUsesInk(const Values& values) {
    return isChosen(values, "mode", "add") ? !isOn(values, "keep_colours") : modeRecolours(values);
}

struct MirrorParameters {
    bool mirrorX = false;
    bool mirrorY = false;
    bool mirrorZ = false;
    Int3 mirrorPlanes{0};

    Symmetry symmetry(const OperationContext& context) const {
        return Symmetry{{mirrorX, mirrorY, mirrorZ}, mirrorPlanes}.inGrid(context.toWorld());
    }
};

struct InkParameters : MirrorParameters {
    std::optional<int> material;
    std::optional<Rgb> colour;
    double opacity = 1;
    double jitter = 0;
    bool materialOnly = false;
    std::string block;

    /// A block that is new to the document is added to its table.
    Result<StrokeStyle> style(OperationContext& context, PaintMode mode) const;
};

struct StyleParameters : InkParameters {
    PaintMode mode = PaintMode::Add;
};

template <class Struct>
ParameterTable<Struct>& withMirrors(ParameterTable<Struct>& table) {
    return table.add(&Struct::mirrorX, {.name = "mirror_x", .help = "Repeat in a mirror across X"})
        .add(&Struct::mirrorY, {.name = "mirror_y", .help = "Repeat in a mirror across Y"})
        .add(&Struct::mirrorZ, {.name = "mirror_z", .help = "Repeat in a mirror across Z"})
        .add(&Struct::mirrorPlanes,
             {.name = "mirror_planes",
              .help = "A point of the layer that the mirrors pass through, in half voxels"});
}

template <class Struct>
ParameterTable<Struct>& withInk(ParameterTable<Struct>& table) {
    return withMirrors(
        table
            .add(&Struct::material, {.name = "material",
                                     .help = "Palette entry; the document's default if left out",
                                     .minimum = 1,
                                     .maximum = 255})
            .add(&Struct::colour, {.name = "colour", .help = "Colour; the palette entry's if left out"})
            .add(&Struct::block,
                 {.name = "block",
                  .help = "A Minecraft block in place of those two, such as oak_stairs[facing=east]",
                  .inForms = false})
            .add(&Struct::opacity,
                 shownWhen(modeRecolours, shareParameter("opacity", "How strongly voxels are recoloured")))
            .add(&Struct::jitter,
                 shownWhen(modeUsesInk,
                           shareParameter("jitter", "How much the colour varies from voxel to voxel"))));
}

inline Parameter modeParameter() {
    return {
        .name = "mode", .help = "Fill empty cells, remove voxels, or recolour voxels", .choices = modeNames};
}

template <class Struct>
ParameterTable<Struct>& withStyle(ParameterTable<Struct>& table) {
    return withInk(table.add(&Struct::mode, modeParameter())
                       .add(&Struct::materialOnly,
                            {.name = "material_only",
                             .help = "When painting, give voxels the material and keep their colours",
                             .showsWhen = whileChosen("mode", "paint")}));
}

/// Makes the label "Box: erase".
inline void labelWithMode(OperationContext& context, PaintMode mode) {
    context.label += ": " + modeNames[static_cast<int>(mode)];
}

/// Strokes the layer with the solid cells of `touched`: with their own voxels, if the style has none.
inline Status strokeOnce(OperationContext& context, const Volume& touched, const StrokeStyle& style) {
    TUFF_TRY(target, context.target());
    Stroke stroke(target.content, context.document.selection, style);
    TUFF_CHECK(style.voxel ? stroke.add(Selection::fromMarks(touched), context.progress)
                           : stroke.addVoxels(touched, context.progress));
    TUFF_TRY(volume, stroke.result(context.progress));
    context.document.setVolume(target.owner, volume);
    context.extent = touched.bounds();
    return {};
}

} // namespace tuff
