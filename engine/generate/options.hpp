#pragma once

#include "engine/generate/generator.hpp"
#include "engine/generate/play/playable.hpp"
#include "engine/parameters/arguments.hpp"

namespace tuff {

struct PlayOptions {
    double playerWidth = Player().width;
    double playerHeight = Player().height;
    /// The volume of the smallest room that is kept, in cubic metres.
    double smallestRoom = 20;

    Player player() const { return {playerWidth, playerHeight}; }
    PlayRules rules(const Box& within, Length voxelSize, const Palette& palette) const {
        const double edge = voxelSize.metres();
        return {within, player().cells(voxelSize), smallestRoom / (edge * edge * edge),
                palette.liquidMaterials()};
    }
};

/// What every generator takes besides its own parameters: where its field goes, and what is done to the
/// voxels.
struct GenerateOptions : PlayOptions {
    enum class Mode { New, Carve, Replace };
    enum class Liquid { Water, Lava };

    std::uint64_t seed = 7;
    Mode mode = Mode::New;
    bool keepEdits = true;
    bool inSelection = false;
    int size = 256;
    int height = 256;
    int depth = 0;
    Int3 origin{0};
    double voxelSize = 0.25;
    int draft = 1;

    double waterLevel = 0;
    Liquid liquid = Liquid::Water;
    std::vector<Rgb> waterRamp;
    int specks = 0;
    bool playable = false;

    Box box() const { return {origin, origin + Int3(size, height, depth == 0 ? size : depth)}; }
};

const ParameterTable<GenerateOptions>& generateOptions();
const ParameterTable<PlayOptions>& playOptions();

/// The parameters of `generateOptions` and the generator's own, in the order of a form.
std::vector<Parameter> allParameters(const Generator& generator);

/// `allParameters` without those that say what to do with an existing layer or selection.
std::vector<Parameter> parametersForNewDocument(const Generator& generator);

/// What a generator's form finds in the active layer.
struct GenerateSituation {
    bool hasVoxels = false;
    /// The layer was generated, so it can be made again.
    bool hasRecipe = false;
    /// The layer was generated in a selection.
    bool hasMask = false;
    /// The layer's voxels differ from what was generated.
    bool hasEdits = false;
    bool hasSelection = false;
};

/// Whether the options give the box. If not, it is that of the layer, the selection or the recipe's mask.
bool choosesBox(const GenerateOptions& options, const GenerateSituation& situation);
/// The rows that a form shows. The mode's row has only the choices that the situation allows.
std::vector<Parameter> generateRows(const Generator& generator, const GenerateSituation& situation,
                                    const Values& values);

/// Leaves out what says where one result goes, and so belongs in no preset.
Values withoutPlace(Values values);

} // namespace tuff
