#pragma once

#include "engine/blocks/editions.hpp"
#include "engine/core/registry.hpp"
#include "engine/operations/operation.hpp"
#include "ui/tools/gesture.hpp"
#include "ui/tools/icon.hpp"

namespace tuff {

/// A gesture joined to an operation.
struct Tool {
    /// Each family is a group in the tools panel, in this order.
    enum class Family { Arrange, Build, Painting, Sculpting, Select };

    std::string name;
    std::string title;
    Family family = Family::Build;
    /// What the left button does, for tooltips and the status bar.
    std::string help;
    Icon icon = Icon::None;
    std::string shortcut;
    /// Starts the tool's gesture. It is null for the colour picker, which edits nothing.
    GestureFactory gesture = nullptr;
    std::string operation;
    /// The operation's parameters that the options panel shows.
    std::vector<std::string> options;
    /// Whether the operation takes a paint mode.
    bool hasPaintModes = false;
    /// The operation that Shift gives instead, if any.
    std::string opposite;
    /// It has a paint mode of its own, which starts as Paint: people expect a bucket to paint, whatever they
    /// did last.
    bool isBucket = false;
    /// Shown below its options. It may be empty.
    std::string note;

    /// What it works on: the active layer's voxels, the chosen layers as wholes, or nothing, as it only
    /// looks.
    enum class Subject { Voxels, Objects, Nothing };
    Subject subject = Subject::Voxels;
    /// Options of the gesture, which the operation does not know.
    std::vector<Parameter> ownOptions;

    /// Its operation, or an empty one for a tool that has none.
    const Operation& operationIn(const OperationRegistry& operations) const;
    /// The parameters of that operation, and its own options.
    std::vector<Parameter> parametersWith(const Operation& given) const;
    bool sharesPaintMode() const { return hasPaintModes && !isBucket; }
};

const Registry<Tool>& builtinTools();

/// The current tool, and the colours and options that tools work with.
class ToolSettings {
public:
    const Tool& tool() const { return *tool_; }
    void take(const Tool& tool);
    /// The last built-in tool in hand that works on voxels.
    const Tool& lastVoxelTool() const { return *lastVoxelTool_; }
    /// Whether the tool gives voxels other colours, in its present mode.
    bool paints() const;
    /// Whether joints show now: with the Object tool or a clip, but not while that plays.
    bool showsBones(const OpenDocument& open) const;

    /// It is Paint for a tool that has no paint modes.
    PaintMode paintMode() const;
    /// Also goes back to the last tool that has paint modes.
    void setPaintMode(PaintMode mode);

    /// The arguments of the tool's operation that do not come from a gesture.
    Values arguments(const Operation& operation, PaintMode modeNow) const;
    /// The tool's options, without those that have no effect as things stand.
    std::vector<Parameter> optionsToShow(const Operation& operation) const;

    /// Takes a palette entry's material and colour.
    void chooseEntry(const Palette& palette, MaterialId id);
    /// Draws with one of Minecraft's blocks, whose directions are the world's, until another colour is
    /// chosen.
    void chooseBlock(const BlockState& state);
    std::optional<BlockState> blockInHand() const;
    /// In a new palette the material's number means another entry, so it goes by the colour instead.
    void followPalette(const Palette& before, const Palette& after);
    /// Drops what was placed on the last document.
    void resetFor(const Document& document);

    /// The tools that plugins have added.
    Registry<Tool> added;
    MaterialId material = 1;
    Rgb colour = Palette::standard().entries[1].colour;
    Rgb secondColour{255, 255, 255};
    Symmetry symmetry;
    /// Until the mirrors are placed, turning one on centres it on the model.
    bool mirrorsPlaced = false;
    std::optional<WorkPlane> workPlane;
    /// In a flipbook, what is drawn goes into every frame.
    bool allFrames = false;
    /// Tools that paint do so on whichever layer is under the pointer.
    bool allLayers = false;
    /// Off, joints neither show nor can be clicked.
    bool bones = true;
    std::optional<Shared<OperationInput>> stamp;
    /// By tool, the options that were changed.
    std::map<std::string, Values> options;

private:
    const Tool* tool_ = &*builtinTools().begin();
    const Tool* lastWithPaintModes_ = tool_;
    const Tool* lastVoxelTool_ = tool_;
    PaintMode mode_ = PaintMode::Add;
    PaintMode bucketMode_ = PaintMode::Paint;
    /// With the material and the colour that stand for it.
    std::optional<std::pair<BlockState, Voxel>> block_;
};

/// "Oak Stairs: facing east, half top".
std::string describeBlock(const BlockState& state);

} // namespace tuff
