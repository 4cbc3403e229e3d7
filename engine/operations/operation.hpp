#pragma once

#include "engine/core/progress.hpp"
#include "engine/core/registry.hpp"
#include "engine/document/layer_tree.hpp"
#include "engine/document/stage/stage.hpp"
#include "engine/document/track_carrying.hpp"
#include "engine/parameters/parameter_table.hpp"
#include "engine/sprite/sources.hpp"

#include <any>

namespace tuff {

/// What an operation works on, and so what it may write.
enum class Target {
    /// The voxels of one layer, and the selection.
    Voxels,
    /// One layer, which may be moved, removed or given neighbours.
    Layer,
    Document,
};

/// What becomes of an operation's changes while a clip is on show. See OperationCall::moment.
enum class Keying {
    /// They go to the document at rest.
    Never,
    /// Those to visibility and to a flipbook's current frame become keys.
    Switches,
    /// So do those to poses.
    Motions,
    /// The same, with angles as they were typed.
    TypedPoses,
};

/// Data that an operation takes from outside the document, such as from the clipboard or a file.
struct OperationInput {
    /// Those from Pictures on are read from files. LinkedPictures are those that the target layer is linked
    /// to.
    enum class Kind { None, Voxels, Colours, Model, Pictures, LinkedPictures, Sky };

    struct Model {
        std::string name;
        Document document;

        bool operator==(const Model&) const = default;
    };

    Volume voxels;
    /// The palette entries of `voxels` by material id, or without voxels a list of colours.
    std::vector<PaletteEntry> entries;
    SpriteSources pictures;
    std::optional<Model> model;
    /// The voxels are in the world's grid, and not yet in that of the layer that takes them.
    bool inWorld = false;
    std::optional<SkyPicture> sky;
    /// Which of `voxels` are Minecraft's blocks.
    BlockTable blocks;

    /// The visible layers of a document, merged.
    static Result<OperationInput> ofModel(const Document& document, Progress& progress);
    /// The selected voxels of a layer, or all of them if nothing is selected.
    static Result<OperationInput> ofSelection(const Document& document, LayerId layer, const Box& clip,
                                              Progress& progress);

    bool operator==(const OperationInput&) const = default;
};

struct Operation;

/// An operation with all that it needs resolved. Running it again gives the same result.
struct OperationCall {
    std::string name;
    /// The operation runs on each of these in turn. With none, or only None, it runs on the whole model or
    /// the default layer.
    std::vector<LayerId> layers;
    Values arguments;
    std::optional<Shared<OperationInput>> input;
    /// The cells that are on show, in the first layer's grid. An operation on voxels neither sees nor changes
    /// the others.
    Box clip = Box::everything();
    /// An operation to run in place of the named one, for work that is in no registry, such as a script. It
    /// may be null.
    std::shared_ptr<const Operation> own;
    /// The operation is repeated in each frame of the flipbook around the layer, if there is one.
    bool everyFrame = false;
    /// What the user sees. An operation on one layer's voxels sees that too, and others go by their `keying`.
    std::optional<ClipTime> moment;

    LayerId firstLayer() const { return layers.empty() ? LayerId::None : layers.front(); }

    bool operator==(const OperationCall&) const = default;
};

/// What an operation leaves behind.
struct Outcome {
    Document document;
    /// The layer to work on next: the target, unless the operation made a new one.
    LayerId layer = LayerId::None;
    /// The step's name in the undo list. It starts as the operation's title.
    std::string label;
    Warnings warnings;
    /// The box around the region that a tool worked on, if it says.
    Box extent;
    /// Tell the user what was done as asked. Unlike warnings, they are no losses.
    std::vector<std::string> notes;
    /// All the layers to go on with, if there are several. For an operation that `takesLayersTogether`, it
    /// starts as the call's layers, or else as `layer` alone.
    std::vector<LayerId> layers;
};

/// An operation changes the members that it inherits.
struct OperationContext : Outcome {
    Progress& progress;
    /// Lasts from run to run while one edit is previewed on one document, so that work can be reused.
    std::any& memory;
    const OperationInput& input;
    Box clip;
    /// The operation has itself updated Document::covered for the selection that it leaves.
    bool movesSelection = false;
    /// The call named its layers, so `layer` is no default.
    bool layerNamed = false;
    /// The copies that the operation has made, which get the keys of their originals.
    std::vector<LayerCopy> copies;
    /// The operation has itself called `settleClips`.
    bool settlesClips = false;

    /// The layer's voxels, with bounds that include the clip.
    Result<EditTarget> target() const;
    /// The map from the layer's axes to the world's. Cells and the steps between them are given in the
    /// layer's grid, and every named axis and every distance in the world's axes.
    AxisMap toWorld() const;
};

/// Something that a user can ask for by name.
struct Operation {
    /// The name must never change, as scripts depend on it.
    std::string name;
    std::string title;
    std::string help;
    Target target = Target::Voxels;
    /// The operation also takes a group. Given no layer, it works on all layers together.
    bool wholeModel = false;
    OperationInput::Kind input = OperationInput::Kind::None;
    std::vector<Parameter> parameters;
    std::function<Status(OperationContext&, const Values&)> run;
    /// Given a flipbook, or no layer where the default one lies in a flipbook, it is repeated in each frame.
    bool repeatsInFrames = false;
    /// What it does to a group takes in the group's layers, so it passes over a layer that is named together
    /// with a group around it. That holds for `wholeModel` too.
    bool coversChildren = false;
    /// The selection affects it, although its target is more than voxels.
    bool usesSelection = false;
    /// It runs once for all of a call's layers, and not on each in turn. See Outcome::layers.
    bool takesLayersTogether = false;
    Keying keying = Keying::Never;

    bool followsSelection() const { return target == Target::Voxels || wholeModel || usesSelection; }
};

using OperationRegistry = Registry<Operation>;

/// Null if there is no such operation.
inline const Operation* operationOf(const OperationRegistry& registry, const OperationCall& call) {
    return call.own ? call.own.get() : registry.find(call.name);
}

/// Completes an operation from its parameter table and a function of (OperationContext&, const Struct&).
template <class Struct, class Function>
Operation defineOperation(Operation operation, const ParameterTable<Struct>& table, Function function) {
    operation.parameters = table.parameters();
    operation.run = [table, function](OperationContext& context, const Values& arguments) -> Status {
        TUFF_TRY(bound, table.bind(arguments));
        return function(context, bound);
    };
    return operation;
}

/// The operation with `coversChildren` set.
inline Operation coveringChildren(Operation operation) {
    operation.coversChildren = true;
    return operation;
}

/// The operation with `takesLayersTogether` set.
inline Operation takingLayersTogether(Operation operation) {
    operation.takesLayersTogether = true;
    return operation;
}

/// The operation with `keying` set.
inline Operation keyedAs(Keying keying, Operation operation) {
    operation.keying = keying;
    return operation;
}

/// The operation with `usesSelection` set.
inline Operation usingSelection(Operation operation) {
    operation.usesSelection = true;
    return operation;
}

/// The layer for a call that names none: the selection's if the operation follows that, or else the default
/// one.
LayerId defaultLayerFor(const Operation& operation, const Document& document);

/// Runs a call on a snapshot, on any thread. `memory` is as in OperationContext, and may be null.
/// A call with no layer goes to the whole model if the operation allows, and otherwise to `defaultLayerFor`.
/// A call with several fails whole if it fails on any of them.
///
/// An operation sees the document's selection only if that masks its layer, unless it has Target::Document
/// and does not use the selection. A selection that it makes belongs to its layer.
Result<Outcome> runOperation(const OperationRegistry& registry, const OperationCall& call,
                             const Document& document, Progress& progress, std::any* memory = nullptr);

/// The operations that ship with Tuff.
OperationRegistry builtinOperations();

} // namespace tuff
