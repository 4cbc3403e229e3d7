#include "ui/modes/read_file/read_file_mode.hpp"

#include "engine/core/text.hpp"
#include "ui/modes/read_file/area_map_panel.hpp"

#include <algorithm>
#include <utility>

namespace tuff {
namespace {

class ReadFileMode : public LiveEditMode {
public:
    ReadFileMode(Editor& owner, const FormatRegistry& formats, FileToRead file)
        : LiveEditMode(owner,
                       {.title = file.format->assetKind ? "Voxelize mesh" : file.format->title,
                        .help = cleanText(utf8Of(
                            (file.format->areaChooser ? absolutePath(file.path).parent_path() : file.path)
                                .filename())),
                        .acceptLabel = file.verb,
                        .memoryKey = "read " + utf8Of(file.path),
                        .hidesDocument = !file.use.added}),
          file_(std::move(file)),
          source_(std::make_shared<FilePreview>(formats, owner.workspace.operations, *file_.format,
                                                file_.path, file_.use)) {
        if (const std::optional<AreaChooser>& chooser = file_.format->areaChooser) {
            map_.emplace(*chooser, file_.path, owner.workspace.wake, [this](const Values& arguments) {
                for (const auto& [name, value] : arguments) {
                    set(name, value);
                }
            });
        }
    }

    std::vector<Parameter> parameters() const override { return file_.format->readParameters; }
    Pending pending() const override { return Pending::Import; }

    void update() override {
        LiveEditMode::update();
        if (const Outcome* outcome = previewed()) {
            frameLayer(outcome->layer);
        }
        if (map_) {
            map_->update(values());
        }
    }

    ModePanel makePanel() override {
        ModePanel made = LiveEditMode::makePanel();
        std::ranges::copy(map_ ? map_->items() : panel::Items(), std::back_inserter(made.body));
        return made;
    }

private:
    void valuesChanged() override {
        preview(source_->callFor(values()));
        editor.document().runner.skipToLatest();
    }

    bool apply() override {
        preview(std::nullopt);
        file_.read(values());
        return true;
    }

    FileToRead file_;
    std::shared_ptr<FilePreview> source_;
    std::optional<AreaMapPanel> map_;
};

} // namespace

void askHowToRead(Editor& editor, const FormatRegistry& formats, const FileToRead& file) {
    editor.modes.enter<ReadFileMode>(std::ref(editor), std::cref(formats), file);
}

} // namespace tuff
