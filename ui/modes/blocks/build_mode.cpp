#include "engine/blocks/catalogue.hpp"
#include "engine/document/block_voxels.hpp"
#include "ui/modes/blocks/block_modes.hpp"
#include "ui/modes/operation/operation_mode.hpp"

namespace tuff {
namespace {

class BuildMode : public OperationMode {
public:
    explicit BuildMode(Editor& owner)
        : OperationMode(owner, {"to-blocks", {{allLayersRow, true}}}), counter_(owner) {}

    void update() override {
        OperationMode::update();
        if (const Outcome* outcome = previewed()) {
            counter_.follow(outcome->document);
        }
    }

    ModePanel makePanel() override {
        ModePanel made = OperationMode::makePanel();
        const std::vector<BuildItem> items = previewed() ? counter_.items() : std::vector<BuildItem>();
        if (!items.empty()) {
            std::uint64_t total = 0;
            std::ranges::for_each(items, [&](const BuildItem& item) { total += item.count; });
            made.body.emplace_back(panel::Heading{"Materials"});
            made.body.emplace_back(
                panel::Text{fmt::format("{} of {}", countOf(total, "block"), countOf(items.size(), "kind"))});
            made.body.emplace_back(panel::List{"build.items", static_cast<int>(items.size()),
                                               [items](int index) { return rowOfItem(items[index]); }, 14});
        }
        return made;
    }

private:
    ItemCounter counter_;
};

} // namespace

ItemCounter::ItemCounter(Editor& editor)
    : work_([](const Document& document, Progress& progress) { return itemsOfDocument(document, progress); },
            editor.workspace.wake) {}

panel::Row rowOfItem(const BuildItem& item) {
    return {.name = "blocks.item." + item.name,
            .text = titleOfBlock(item.name),
            .detail = item.stacks(),
            .help = fmt::format("{}: {}", titleOfBlock(item.name), groupDigits(item.count)),
            .swatch = item.colour};
}

void addBuildMode(Editor& editor) {
    editor.workspace.commands.add({"model.to-blocks", "Convert to Minecraft Blocks…", {}, [&editor] {
                                       editor.modes.enter<BuildMode>(std::ref(editor));
                                   }});
}

} // namespace tuff
