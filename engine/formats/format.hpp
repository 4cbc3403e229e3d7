#pragma once

#include "engine/asset/options.hpp"
#include "engine/core/progress.hpp"
#include "engine/core/registry.hpp"
#include "engine/document/document.hpp"
#include "engine/formats/area_map.hpp"
#include "engine/formats/stream.hpp"
#include "engine/image/image.hpp"
#include "engine/parameters/parameter_table.hpp"

namespace tuff {

struct ReadContext {
    const Source& source;
    Progress& progress;
    Warnings& warnings;
    /// The values of the format's `readParameters`.
    const Values& arguments;
};

struct WriteContext {
    const Document& document;
    Sink& sink;
    Progress& progress;
    /// What the file could not keep, beyond what the format's `keeps` already says.
    Warnings& warnings;
};

/// What a format stores besides visible voxels and their colours.
struct Keeps {
    bool layers = false;
    /// Hidden layers, and a flipbook's other frames.
    bool hiddenLayers = false;
    /// Roughness, metalness, emission and transparency.
    bool surfaces = false;
    /// The file is an image of the model, so nothing that it lacks counts as a loss.
    bool onlyImage = false;
    /// A flipbook's other frames, even if no hidden layers.
    bool frames = false;
    /// Groups, and linked copies as links.
    bool tree = false;
    /// What becomes of colours, for the manual. The writer warns where that loses any.
    std::string_view colours = "All";
    /// The writer warns of whatever it cannot keep of them.
    bool clips = false;
    /// Markers, and the properties that layers have for a game.
    bool gameData = false;
    /// Light and cameras. The writer warns of whatever it cannot keep of them.
    bool stage = false;
    /// Which of Minecraft's blocks the voxels are.
    bool blocks = false;
};

struct Format {
    /// The name must never change, as scripts depend on it.
    std::string name;
    std::string title;
    /// The extension, with its dot and in lower case.
    std::string extension;
    Keeps keeps;
    /// Whether a file is of this format. Null for a format that Tuff only writes.
    std::function<bool(const Source&)> recognises;
    /// Safe on untrusted bytes. Null for a format that Tuff only names.
    std::function<Result<Document>(const ReadContext&)> read;
    std::vector<Parameter> writeParameters;
    std::function<Status(const WriteContext&, const Values&)> write;
    /// Among formats that share an extension, whether a document should be written as this one.
    std::function<bool(const Document&)> preferredFor;
    /// Replaces `keeps` for a format in which that depends on the writer's arguments. It is null otherwise.
    std::function<Keeps(const Values&)> keepsWith;
    /// Set if the format writes meshes, which the editor can then preview.
    std::optional<AssetKind> assetKind;
    std::vector<Parameter> readParameters;
    /// Set if the format writes a picture that the editor can preview. It takes the writer's arguments.
    std::function<Result<Image>(const Document&, const Values&, Progress&)> draw;
    /// It matters only with the asset kind Scene.
    SceneFormat sceneFormat = SceneFormat::Gltf;
    /// Set if the reader opens a part of a world, which the editor can then show on a map.
    std::optional<AreaChooser> areaChooser;
};

using FormatRegistry = Registry<Format>;

/// Completes a format from its writer's parameter table and function.
template <class Struct, class Write>
Format withWriter(Format format, const ParameterTable<Struct>& table, Write write) {
    format.writeParameters = table.parameters();
    format.write = [table, write](const WriteContext& context, const Values& arguments) -> Status {
        TUFF_TRY(bound, table.bind(arguments));
        return write(context, bound);
    };
    return format;
}

/// A `recognises` that looks at the first bytes. `magic` must outlive it.
inline std::function<bool(const Source&)> startingWith(std::string_view magic) {
    return [magic](const Source& source) { return textOf(source.bytes()).starts_with(magic); };
}

/// The name of Tuff's own format, the only one that keeps a whole document.
inline constexpr std::string_view nativeFormat = "tuff";

/// The formats that ship with Tuff, in the order in which they are asked to recognise a file. Smooth worlds
/// are meshed with the generators, which must outlive them.
FormatRegistry builtinFormats(const GeneratorRegistry& generators = builtinGenerators());

} // namespace tuff
