#pragma once

#include "tuff/render/scene.hpp"
#include "tuff/viewport/command.hpp"
#include "tuff/viewport/open_document.hpp"
#include "tuff/viewport/tool.hpp"

namespace tuff {

/// A short message over the viewport.
struct Notice {
    enum class Kind { Information, Problem };

    std::string text;
    Kind kind = Kind::Information;
    std::chrono::steady_clock::time_point expiry;
};

/// Asks for the values of some parameters, in a card over the viewport. Tools rest while it is open.
struct Form {
    std::string title;
    std::string help;
    std::string acceptLabel = "Apply";
    std::vector<Parameter> parameters;
    Values values;
    /// Called at each change. May be null.
    std::function<void(const Values&)> preview;
    std::function<void(const Values&)> accept;
};

/// All that one window edits and edits with. It knows nothing of Qt or ImGui.
class Workbench {
public:
    /// `wake` may be called on any thread, and must lead to a call of `document().poll()`.
    Workbench(const OperationRegistry& registry, Wake wake);

    OpenDocument& document() { return *document_; }
    const OpenDocument& document() const { return *document_; }
    void replaceDocument(Document document);
    /// Counts the documents that were opened, so that holders of meshes know when to drop them.
    int documentNumber() const { return documentNumber_; }

    /// Runs an operation as one undo step, on the active layer unless another is given.
    void run(std::string operation, Values arguments = {}, LayerId layer = LayerId::None);
    /// Undoes or redoes until that many steps are in effect.
    void travelTo(std::size_t position);
    /// Takes an entry's material and colour for the tools.
    void chooseEntry(MaterialId id);

    /// Opens a form that previews an operation and then applies it. `fixed` arguments are not asked for.
    void askAndRun(const std::string& operation, Values initial = {}, const Values& fixed = {});
    void openForm(Form form);
    void acceptForm();
    void cancelForm();
    Form* form() { return form_ ? &*form_ : nullptr; }

    void inform(std::string text, Notice::Kind kind = Notice::Kind::Information);
    /// Shows why something failed.
    void complain(const Error& error);
    /// Null once it has expired.
    const Notice* notice() const {
        return std::chrono::steady_clock::now() < notice_.expiry ? &notice_ : nullptr;
    }

    const OperationRegistry& operations;
    Commands commands;
    ToolSettings tools;
    Appearance appearance;

private:
    Wake wake_;
    std::unique_ptr<OpenDocument> document_;
    int documentNumber_ = 0;
    std::optional<Form> form_;
    Notice notice_;
};

/// What File > New gives.
Document blankDocument();

} // namespace tuff
