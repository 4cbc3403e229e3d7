#include "engine/api/model.hpp"

#include "engine/api/watched.hpp"
#include "engine/core/spelling.hpp"
#include "engine/document/flatten.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/save.hpp"
#include "engine/operations/one_shot.hpp"
#include "engine/parameters/typed_options.hpp"

#include <algorithm>

namespace tuff {
namespace {

const FormatRegistry& formats() {
    static const FormatRegistry registry = builtinFormats();
    return registry;
}

const OperationRegistry& operations() {
    static const OperationRegistry registry = builtinOperations();
    return registry;
}

/// Removes an option that belongs to no format or operation.
std::optional<std::string> take(Options& options, const char* name) {
    const auto taken = options.extract(name);
    return taken ? std::optional(taken.mapped()) : std::nullopt;
}

Result<Values> argumentsFor(const std::vector<Parameter>& parameters, const Options& options,
                            const std::string& owner) {
    TypedOptions typed;
    for (const auto& [flag, text] : options) {
        std::string name = flag;
        std::ranges::replace(name, '-', '_');
        typed[name] = text;
    }
    return parseOptions(parameters, typed, owner);
}

/// Words the parameters that an error or the warnings mention as `Options` spell them.
Result<Warnings> withOptionNames(Result<Warnings> result) {
    const ParameterWording dashed = [](std::string_view name) {
        std::string option(name);
        std::ranges::replace(option, '_', '-');
        return option;
    };
    if (!result) {
        result.error().cause = worded(result.error().cause, dashed);
        result.error().remedy = worded(result.error().remedy, dashed);
        return result;
    }
    for (std::string& warning : *result) {
        warning = worded(warning, dashed);
    }
    return result;
}

Document rewound(Document document) {
    rewindFlipbooks(document);
    return document;
}

Result<OperationInput> inputFor(const Operation& operation, const Document& source, Progress& progress) {
    if (operation.input == OperationInput::Kind::Voxels) {
        return OperationInput::ofModel(rewound(source), progress);
    }
    return operation.input == OperationInput::Kind::Model
               ? OperationInput{.model = {{"Model", rewound(source)}}}
               : OperationInput{.entries = source.palette->listed()};
}

} // namespace

Model::Model(const Volume& voxels, const Palette& palette) {
    TUFF_ASSERT(palette.valid());
    Document document = Document::withVolume(voxels);
    document.palette = Shared(palette);
    document_ = std::make_shared<const Document>(std::move(document));
}

Result<Warnings> Model::load(const std::filesystem::path& path, Options options, Progress* progress) {
    const std::optional<std::string> named = take(options, "from");
    const Format* format = named ? formats().find(*named) : nullptr;
    if (named && (!format || !format->read)) {
        return failUsage("Tuff reads no format \"{}\"", *named);
    }
    return withOptionNames(watched(progress, [&](Progress& watcher) -> Result<Warnings> {
        TUFF_TRY(loaded, loadDocument(formats(), path, watcher, format, [&](const Format& found) {
                     return argumentsFor(found.readParameters, options, found.name);
                 }));
        document_ = std::make_shared<const Document>(std::move(loaded.document));
        return std::move(loaded.warnings);
    }));
}

Result<Warnings> Model::save(const std::filesystem::path& path, Options options, Progress* progress) const {
    const std::optional<std::string> named = take(options, "to");
    TUFF_TRY(format, named ? formats().find(*named) : formatForWriting(formats(), path, *document_));
    if (!format || !format->write) {
        return failUsage("Tuff writes no format \"{}\"", named.value_or(""));
    }
    return withOptionNames(watched(progress, [&](Progress& watcher) -> Result<Warnings> {
        TUFF_TRY(arguments, argumentsFor(format->writeParameters, options, format->name));
        return saveDocument(format->name == nativeFormat ? *document_ : rewound(*document_),
                            {path, format, arguments}, watcher);
    }));
}

Result<Warnings> Model::apply(std::string_view operation, Options options, Progress* progress) {
    return withOptionNames(watched(
        progress, [&](Progress& watcher) { return run(nullptr, operation, std::move(options), watcher); }));
}

Result<Warnings> Model::applyWith(const Model& source, std::string_view operation, Options options,
                                  Progress* progress) {
    return withOptionNames(watched(
        progress, [&](Progress& watcher) { return run(&source, operation, std::move(options), watcher); }));
}

Result<Warnings> Model::run(const Model* source, std::string_view name, Options options, Progress& progress) {
    const auto operation = findInEitherSpelling(operations(), name, &Operation::name);
    if (operation == operations().end()) {
        return failUsage("there is no operation \"{}\"", name);
    }
    if (operation->input >= OperationInput::Kind::Pictures) {
        return failUsage("{} needs pictures; use tuff-cli", name);
    }
    if ((operation->input != OperationInput::Kind::None) != (source != nullptr)) {
        return failUsage("{} takes {} source; use {}", name, source ? "no" : "a",
                         source ? "apply" : "applyWith");
    }
    const std::optional<std::string> layerName = take(options, "layer");
    TUFF_TRY(layer, layerName ? layerNamed(*document_, *layerName) : LayerId::None);
    TUFF_TRY(arguments, argumentsFor(operation->parameters, options, operation->name));
    OperationCall call{operation->name, {layer}, arguments};
    if (source) {
        TUFF_TRY(input, inputFor(*operation, *source->document_, progress));
        call.input = Shared(std::move(input));
    }
    TUFF_TRY(outcome, runOneShot(operations(), call, *document_, progress));
    if (!outcome.limit.empty()) {
        outcome.warnings.push_back(outcome.limit);
    }
    document_ = std::make_shared<const Document>(std::move(outcome.document));
    return std::move(outcome.warnings);
}

Result<Volume> Model::voxels(Progress* progress) const {
    return watched(progress, [&](Progress& watcher) {
        return flatten(rewound(*document_), watcher).map(&FlatModel::volume);
    });
}

double Model::voxelSize() const {
    return finestVoxelSize(placeVisibleLayers(rewound(*document_))).metres();
}

const Palette& Model::palette() const {
    return *document_->palette;
}

} // namespace tuff
