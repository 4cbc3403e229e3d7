#pragma once

#include "engine/generate/generator.hpp"
#include "engine/generate/play/playable.hpp"
#include "engine/parameters/arguments.hpp"

namespace tuff {

struct PlayOptions {
    double playerWidth = Player().width;
    double playerHeight = Player().height;
    /// In cubic metres.
    double smallestRoom = 20;

    Player player() const { return {playerWidth, playerHeight}; }
    PlayRules rules(const Box& within, Length voxelSize, const Palette& palette) const {
        const double edge = voxelSize.metres();
        return {within, player().cells(voxelSize), smallestRoom / (edge * edge * edge), liquidsOf(palette)};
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

/// Those of `generateOptions` and the generator's own, as a form shows them.
std::vector<Parameter> allParameters(const Generator& generator);

/// Whether the parameter that it needs, if any, is on.
bool matters(const Parameter& parameter, const Values& values);
/// Leaves out what says where one result goes, and so belongs in no preset.
Values withoutPlace(Values values);

} // namespace tuff
