#include "ui/modes/read_file/file_preview.hpp"

#include "engine/formats/load.hpp"

namespace tuff {

OperationCall FilePreview::callFor(const Values& arguments) {
    const Operation operation{
        .name = "preview-file",
        .title = "Preview",
        .target = Target::Document,
        .run = [self = shared_from_this(), arguments](OperationContext& context, const Values&) {
            return self->show(context, arguments);
        }};
    return {.name = operation.name, .own = std::make_shared<const Operation>(operation)};
}

Status FilePreview::show(OperationContext& context, const Values& arguments) {
    const std::scoped_lock lock(mutex_);
    if (!source_) {
        TUFF_TRY(bytes, readFile(path_));
        bytes_ = std::move(bytes);
        source_.emplace(path_, bytes_);
    }
    TUFF_TRY(file, parseDocument(formats_, *source_, context.progress, &format_,
                                 [&](const Format&) { return arguments; }));
    OperationCall import{
        .name = "import-model",
        .arguments = use_.place,
        .input = Shared(OperationInput{.model = {{cleanText(utf8Of(path_.stem())), file.document}}})};
    import.arguments["own_size"] = file.statesVoxelSize;
    // New layers take new ids, so that nothing which the window knows of the old ones applies to them.
    const Document empty{.nextLayerId = context.document.nextLayerId};
    TUFF_TRY(outcome,
             runOperation(operations_, import, use_.added ? context.document : empty, context.progress));
    outcome.warnings.insert(outcome.warnings.begin(), file.warnings.begin(), file.warnings.end());
    static_cast<Outcome&>(context) = std::move(outcome);
    context.movesSelection = true;
    return {};
}

} // namespace tuff
