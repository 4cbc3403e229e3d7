#pragma once

#include "engine/core/latest_work.hpp"
#include "ui/render/scene.hpp"
#include "ui/viewport/export_preview.hpp"
#include "ui/viewport/keymap.hpp"
#include "ui/viewport/model_check.hpp"
#include "ui/viewport/open_document.hpp"
#include "ui/viewport/tool.hpp"

namespace tuff {

class SmoothView;
class WorldDraft;

/// A short message over the viewport.
struct Notice {
    enum class Kind { Information, Problem };

    std::string text;
    Kind kind = Kind::Information;
    std::chrono::steady_clock::time_point expiry;
};

/// A message over the viewport that stays until its cause is gone or the user answers. Editing goes on.
struct Banner {
    struct Choice {
        std::string label;
        std::function<void()> take;
    };

    std::string text;
    std::vector<Choice> choices;
};

/// Files to begin with, offered over the viewport.
struct StartScreen {
    struct Offer {
        std::string title;
        std::string detail;
        std::function<void()> open;
    };

    std::vector<Offer> recent;
    std::vector<Offer> examples;
};

/// A wheel zooms and two fingers orbit, unless the user chooses one for both, as not every system tells them
/// apart.
enum class Scrolling { ByDevice, Zooms, Orbits };

/// All that one window edits and edits with. It knows nothing of Qt or ImGui.
class Workbench {
public:
    /// `wake` may be called on any thread, and must lead to a call of `poll`.
    Workbench(const OperationRegistry& registry, Wake wake,
              const GeneratorRegistry& generatorRegistry = builtinGenerators());
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;
    ~Workbench();

    /// Takes in the workers' results, and gives them what has changed.
    void poll();
    /// Whether no worker has anything left to do.
    bool settled() const;

    const Wake& wake() const { return wake_; }

    OpenDocument& document() { return *document_; }
    const OpenDocument& document() const { return *document_; }
    void replaceDocument(Document document);
    /// Counts the documents that were opened, so that holders of meshes know when to drop them.
    int documentNumber() const { return documentNumber_; }

    /// The recipe that the World panel edits. It goes with the document.
    WorldDraft& world() const { return *world_; }
    SmoothView& smoothView() const { return *smoothView_; }

    /// A call for the active layer, as far as it is on show.
    OperationCall callOf(std::string operation, Values arguments = {}) const;
    /// Runs a call as one undo step.
    void run(OperationCall call);
    /// The same on the active layer, unless another is given.
    void run(std::string operation, Values arguments = {}, LayerId layer = LayerId::None);
    /// Undoes or redoes until that many steps are in effect.
    void travelTo(std::size_t position);
    /// Makes a layer the active one, and shows the frame that holds it.
    void goToLayer(LayerId layer);
    /// Takes an entry's material and colour for the tools.
    void chooseEntry(MaterialId id);

    /// Opens a form that previews an operation and then applies it. `fixed` arguments are not asked for.
    void askAndRun(const std::string& operation, Values initial = {}, const Values& fixed = {});
    void openForm(Form form);
    void acceptForm();
    void cancelForm();
    Form* form() { return form_ ? &*form_ : nullptr; }
    const Form* form() const { return form_ ? &*form_ : nullptr; }

    /// Null unless the open form shows the model in pieces.
    BreakPreview* breaking() const { return form_ ? form_->breaking.get() : nullptr; }

    /// A form is open that changing the document would close. That of an export follows the document instead.
    bool editingInForm() const { return form_ && !form_->exports; }

    /// A form is open that shows an edit which accepting it would make.
    bool formPreviewsEdit() const;

    /// The chosen flaw, if the check still finds it.
    const Flaw* shownFlaw() const;

    /// The key that is shown for a command. Empty if it has none.
    std::string shortcutOf(const Command& command) const;
    /// For a sentence: the command's key, or else its title.
    std::string describe(std::string_view command) const;

    void inform(std::string text, Notice::Kind kind = Notice::Kind::Information);
    /// Shows why something failed.
    void complain(const Error& error);
    /// Null once it has expired.
    const Notice* notice() const {
        return std::chrono::steady_clock::now() < notice_.expiry ? &notice_ : nullptr;
    }

    const OperationRegistry& operations;
    const GeneratorRegistry& generators;
    Commands commands;
    /// Those of plugins.
    Registry<Tool> addedTools;
    ToolSettings tools;
    Appearance appearance;
    Keymap keymap;
    Scrolling scrolling = Scrolling::ByDevice;
    std::optional<StartScreen> startScreen;
    /// By the name of what raised them. They go with the document.
    std::map<std::string, Banner> banners;
    /// The most bytes that only undo may hold.
    std::uint64_t undoBytes = defaultUndoBytes();
    /// A layer that the camera should turn to, unless it is well in view already.
    LayerId layerToShow = LayerId::None;
    /// Asks the layers panel to open a name for editing.
    LayerId layerToRename = LayerId::None;
    /// Called before a command's operation runs, since only one edit can be live.
    std::function<void()> endGesture = [] {};
    /// Called before the document is replaced, so that readers of its log can let go.
    std::function<void()> leaveDocument = [] {};
    /// It follows the open form, if that is for an export of meshes.
    LatestWork<ExportPreview::Request, ExportPreview> exportPreview;
    PreviewLook previewLook;
    /// While the Check panel is open, `check` follows the document.
    bool checking = false;
    bool checkingForPrint = false;
    LatestWork<ModelCheck::Request, ModelCheck> check;
    std::optional<std::pair<FlawKind, Int3>> chosenFlaw;

private:
    /// Says so if a command that should have changed something did not.
    void commitAndTell(OperationCall call);
    void takeOutcome(const Outcome& outcome);

    Wake wake_;
    std::unique_ptr<OpenDocument> document_;
    std::unique_ptr<WorldDraft> world_;
    std::unique_ptr<SmoothView> smoothView_;
    int documentNumber_ = 0;
    std::optional<Form> form_;
    Notice notice_;
};

/// What File > New gives.
Document blankDocument();

} // namespace tuff
