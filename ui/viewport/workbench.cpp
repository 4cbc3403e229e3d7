#include "tuff/viewport/workbench.hpp"

#include "tuff/core/text.hpp"

namespace tuff {

Document blankDocument() {
    return Document::withVolume({});
}

Workbench::Workbench(const OperationRegistry& registry, Wake wake)
    : operations(registry), wake_(std::move(wake)) {
    replaceDocument(blankDocument());
}

void Workbench::replaceDocument(Document document) {
    form_.reset();
    document_ = std::make_unique<OpenDocument>(std::move(document), operations, wake_,
                                               [this](const Error& error) { complain(error); });
    ++documentNumber_;
    chooseEntry(document_->store.current().palette->defaultMaterial);
    wake_();
}

void Workbench::run(std::string operation, Values arguments, LayerId layer) {
    cancelForm();
    document_->runner.commit({std::move(operation), layer == LayerId::None ? document_->activeLayer() : layer,
                              std::move(arguments)});
    wake_();
}

void Workbench::travelTo(std::size_t position) {
    cancelForm();
    DocumentStore& store = document_->store;
    Status status;
    while (status && store.history().position() != position) {
        status = position < store.history().position() ? store.undo() : store.redo();
    }
    if (!status) {
        complain(status.error());
    }
    wake_();
}

void Workbench::chooseEntry(MaterialId id) {
    tools.material = id;
    tools.colour = document_->store.current().palette->entries[id].colour;
}

void Workbench::askAndRun(const std::string& operation, Values initial, const Values& fixed) {
    const Operation& described = *operations.find(operation);
    Form form{.title = described.title, .help = described.help, .values = std::move(initial)};
    std::ranges::copy_if(described.parameters, std::back_inserter(form.parameters),
                         [&](const Parameter& parameter) { return !fixed.contains(parameter.name); });
    const auto callWith = [operation, fixed, layer = document_->activeLayer()](Values values) {
        values.insert(fixed.begin(), fixed.end());
        return OperationCall{operation, layer, std::move(values)};
    };
    form.preview = [this, callWith](const Values& values) { document_->runner.preview(callWith(values)); };
    form.accept = [this, callWith](const Values& values) { document_->runner.commit(callWith(values)); };
    openForm(std::move(form));
    // The operation may have refused to start, and said why.
    if (!document_->runner.editing()) {
        form_.reset();
    }
}

void Workbench::openForm(Form form) {
    cancelForm();
    if (form.preview) {
        form.preview(form.values);
    }
    form_ = std::move(form);
}

void Workbench::acceptForm() {
    if (const std::optional<Form> form = std::exchange(form_, std::nullopt)) {
        form->accept(form->values);
        wake_();
    }
}

void Workbench::cancelForm() {
    if (std::exchange(form_, std::nullopt)) {
        document_->runner.cancel();
        wake_();
    }
}

void Workbench::inform(std::string text, Notice::Kind kind) {
    // Long enough to read.
    const std::chrono::milliseconds time(2500 + 45 * text.size());
    notice_ = {std::move(text), kind, std::chrono::steady_clock::now() + time};
    wake_();
}

void Workbench::complain(const Error& error) {
    if (error.kind != Error::Kind::Cancelled) {
        inform(cleanText(error.file.empty() ? capitalised(error.cause) : error.message()),
               Notice::Kind::Problem);
    }
}

} // namespace tuff
