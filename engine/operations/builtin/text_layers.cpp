#include "engine/core/text.hpp"
#include "engine/document/flatten.hpp"
#include "engine/document/object_bounds.hpp"
#include "engine/document/pivot.hpp"
#include "engine/edit/reshape.hpp"
#include "engine/edit/text/lettering.hpp"
#include "engine/operations/builtin/builtin.hpp"

namespace tuff {
namespace {

struct TextParameters : LetteringStyle {
    std::string text;
    std::optional<int> material;
    std::optional<Rgb> colour;
    std::optional<Real3> at;
    Int3 facing{0, 0, 1};
    int turns = 0;
    std::optional<std::string> parent;
};

std::string nameForText(const Document& document, std::string_view text) {
    constexpr std::size_t longestName = 48;
    const std::string joined = joinText(letteringLinesOf(text), " ");
    const std::vector<std::string_view> words = splitText(joined, " ");
    return freeLayerName(document,
                         std::string(shortened(joinText({words.begin(), words.end()}, " "), longestName)));
}

/// From the text's grid to its parent's. The turn is made in the world, so that the text is upright and not
/// mirrored whatever the parent is.
AxisMap axesOfText(const TextParameters& given, const AxisMap& parentToWorld) {
    const Int3 facing = parentToWorld(given.facing);
    const AxisMap towards =
        facing.y != 0 ? quarterTurns(0, -facing.y) : quarterTurns(1, facing.z < 0 ? 2 : facing.x);
    return parentToWorld.inverse().after(towards).after(quarterTurns(2, given.turns));
}

/// Puts a box on the ground, to the right of all that shows. Both are in the cells of `grid`.
Real3 offsetBesideAll(const Document& document, const Box& box, const Placement& grid) {
    constexpr int gap = 4;
    const WorldBox taken = tightBoundsOf(placeVisibleLayers(document));
    const WorldBox own = WorldBox::of(box, grid);
    Real3 target = taken.empty() ? Real3(0) : taken.centre();
    target.x = taken.empty() ? 0 : taken.max.x + gap * grid.voxelSize.metres() + (own.max.x - own.min.x) / 2;
    target.y = (own.max.y - own.min.y) / 2;
    return grid.directionToGrid(target - own.centre());
}

Status runText(OperationContext& context, const TextParameters& given) {
    Document& document = context.document;
    if (glm::abs(given.facing) != unitStep(mainAxis(given.facing))) {
        return failUsage("<facing> must be one step along an axis, such as 0,0,1");
    }
    TUFF_TRY(parent, given.parent ? layerNamed(document, *given.parent) : LayerId::None);
    if (parent != LayerId::None && document.find(parent)->isFlipbook()) {
        return fail("\"{}\" holds frames; choose one of them as <parent>", document.find(parent)->name);
    }
    const Placement grid = parent == LayerId::None
                               ? Placement{.voxelSize = finestVoxelSize(placeVisibleLayers(document))}
                               : placementOf(document, parent);

    const auto material = static_cast<MaterialId>(given.material.value_or(document.palette->defaultMaterial));
    const Voxel ink(material, given.colour.value_or(document.palette->entries[material].colour));
    TUFF_TRY(letters, lettering(given.text, given, ink, context.warnings, context.progress));
    if (given.size && *given.size != given.capitalHeight()) {
        context.notes.push_back(fmt::format("made capitals {} high, as the pixel font grows by whole steps",
                                            countOf(given.capitalHeight(), "voxel")));
    }

    Layer layer{.id = document.takeLayerId(),
                .name = nameForText(document, given.text),
                .content = VolumeContent{letters},
                .voxelSize = grid.voxelSize,
                .transform = {axesOfText(given, grid.axes)},
                .pivot = bottomMiddleOf(letters.bounds(), {})};
    const Box turned = layer.transform.box(letters.bounds());
    // Whole voxels keep it in its parent's grid, so the pivot may miss by half of one.
    const Real3 offset = glm::floor((given.at ? *given.at - Real3(layer.transform.axes(layer.pivot)) / 2.0
                                              : offsetBesideAll(document, turned, grid)) +
                                    0.500001);
    TUFF_CHECK(checkInRange(Real3(turned.min) + offset, Real3(turned.max) + offset));
    layer.transform.offset = offset;

    context.layer = layer.id;
    if (parent == LayerId::None) {
        dropStarterLayer(document);
        insertAbove(document, LayerId::None, std::move(layer));
    } else {
        document.changeLayer(
            parent, [&](Layer& holder) { holder.children().emplace(holder.children().begin(), layer); });
    }
    return {};
}

Parameter extraSpacing(const char* name, const char* help) {
    return {.name = name,
            .help = help,
            .minimum = -256,
            .maximum = 256,
            .sliderMinimum = -2,
            .sliderMaximum = 12,
            .unit = "voxels"};
}

} // namespace

void addTextOperations(OperationRegistry& registry) {
    registry.add(defineOperation(
        {"text", "Text", "Adds a layer of lettering, which stands on the ground and reads from the front.",
         Target::Document},
        ParameterTable<TextParameters>()
            // With a unit, a text keeps its line breaks.
            .add(&TextParameters::text, {.name = "text",
                                         .help = "What it says. A line break, or \\n, starts a new line",
                                         .unit = "lines",
                                         .required = true})
            .add(
                &TextParameters::font,
                {.name = "font", .help = "Tuff's own pixel font, an installed font's name, or a font's file"})
            .add(&TextParameters::size,
                 {.name = "size",
                  .help = "The height of a capital; 12 if left out, or 7 in the pixel font, which takes "
                          "multiples of 7",
                  .minimum = 3,
                  .maximum = 512,
                  .sliderMinimum = 5,
                  .sliderMaximum = 70,
                  .unit = "voxels"})
            .add(&TextParameters::depth, voxelCount("depth", "How thick the letters are", 1024, 16))
            .add(&TextParameters::bold, {.name = "bold", .help = "Heavier strokes"})
            .add(&TextParameters::italic, {.name = "italic", .help = "Slanted letters"})
            .add(&TextParameters::align,
                 {.name = "align", .help = "How lines are lined up", .choices = {"left", "centre", "right"}})
            .add(&TextParameters::letterSpacing,
                 extraSpacing("letter_spacing", "Added to the font's own space between letters"))
            .add(&TextParameters::lineSpacing,
                 extraSpacing("line_spacing", "Added to the font's own space between lines"))
            .add(&TextParameters::material, {.name = "material",
                                             .help = "Palette entry; the document's default if left out",
                                             .minimum = 1,
                                             .maximum = 255})
            .add(&TextParameters::colour,
                 {.name = "colour", .help = "Colour; the palette entry's if left out"})
            .add(&TextParameters::at,
                 {.name = "at",
                  .help = "Where the middle of its underside goes; beside all that is there if left out",
                  .minimum = -coordinateLimit,
                  .maximum = coordinateLimit,
                  .unit = "voxels"})
            .add(&TextParameters::facing,
                 {.name = "facing", .help = "The side from which it reads, as one step along an axis"})
            .add(&TextParameters::turns, {.name = "turns",
                                          .help = "Quarter turns, anticlockwise as it is read",
                                          .minimum = 0,
                                          .maximum = 3})
            .add(&TextParameters::parent, {.name = "parent",
                                           .help = "A layer that it becomes a child of. Its place and facing "
                                                   "are then in that layer's grid"}),
        runText));
}

} // namespace tuff
