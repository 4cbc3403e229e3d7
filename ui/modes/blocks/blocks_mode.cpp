#include "engine/blocks/catalogue.hpp"
#include "engine/blocks/turning.hpp"
#include "engine/core/text.hpp"
#include "ui/modes/blocks/block_modes.hpp"

namespace tuff {
namespace {

class BlocksMode : public Mode {
public:
    explicit BlocksMode(Editor& editor)
        : Mode({.title = "Minecraft blocks", .modal = false}), editor_(editor), counter_(editor) {}

    void update() override { counter_.follow(editor_.document().store.current()); }

    ModePanel makePanel() override {
        ModePanel made{.title = traits().title,
                       .titleButtons = {{.name = "blocks.close",
                                         .press = [this] { editor_.modes.cancel(); },
                                         .help = "Close",
                                         .icon = Icon::Close}},
                       .besideToolOptions = true};
        const std::optional<BlockState> held = editor_.tools.blockInHand();
        made.header.emplace_back(panel::Text{held ? describeBlock(*held) : "Choose a block to draw with it.",
                                             held ? panel::Tone::Accent : panel::Tone::Muted});
        made.header.emplace_back(panel::ButtonRow{
            {turnButton("Turn", "A quarter turn, clockwise from above", {{2, 1, 0}, {-1, 1, 1}}),
             turnButton("Tip", "Lays a log or a piston on its side", {{0, 2, 1}, {1, 1, -1}}),
             turnButton("Flip", "Upside down", {.sign = {1, -1, 1}})}});
        made.header.emplace_back(
            panel::Field{{.name = "search",
                          .help = "A part of a name, or a whole block such as oak_stairs[half=top]",
                          .placeholder = "Name",
                          .type = ParameterType::Text},
                         search_,
                         [this](const std::optional<Value>& value, panel::Edit) {
                             search_ = value ? std::get<std::string>(*value) : "";
                         }});

        const auto rows = std::make_shared<const std::vector<Entry>>(entries());
        made.body.emplace_back(panel::List{"blocks.list", static_cast<int>(rows->size()),
                                           [this, rows, name = held ? asJava(*held).name : ""](int index) {
                                               return rowOf((*rows)[index], name);
                                           }});
        return made;
    }

private:
    /// One of the model's items, or with no count, a block to choose.
    using Entry = BuildItem;

    panel::Button turnButton(const char* label, const char* help, const AxisMap& axes) {
        const std::optional<BlockState> held = editor_.tools.blockInHand();
        const BlockState turned = turnedState(held.value_or(BlockState()), axes);
        return {.name = "blocks." + asciiLower(label),
                .label = label,
                .press = [this, turned] { editor_.tools.chooseBlock(turned); },
                .help = help,
                .disabledReason =
                    held && turned != *held ? "" : "The block in hand is the same that way round"};
    }

    /// The model's own come first, with how many it has.
    std::vector<Entry> entries() const {
        const std::string lower = asciiLower(search_);
        const std::vector<std::string_view> words = splitText(lower, " _");
        const auto fits = [&](const std::string& name) {
            return std::ranges::all_of(
                words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
        };
        std::vector<Entry> found = counter_.items();
        std::erase_if(found, [&](const Entry& item) { return !fits(item.name); });
        const std::size_t own = found.size();
        for (const auto& [name, kind] : blockCatalogue()) {
            if (fits(name) && std::ranges::count(std::span(found).first(own), name, &Entry::name) == 0) {
                found.push_back({.name = name, .colour = kind.colour});
            }
        }
        if (const Result<BlockState> typed = found.empty() ? chosenBlock(search_) : fail("")) {
            found.push_back({.name = typed->edition == Edition::Java ? typed->gameText() : typed->text(),
                             .colour = kindOf(asJava(*typed)).colour});
        }
        return found;
    }

    panel::Row rowOf(const Entry& entry, const std::string& held) {
        panel::Row row = rowOfItem(entry);
        if (entry.count == 0) {
            row.text = row.help = entry.name.find(':') == std::string::npos ? row.text : entry.name;
            row.detail.clear();
        }
        row.selected = entry.name == held;
        row.choose = [this, name = entry.name == "redstone" ? "redstone_wire" : entry.name] {
            if (const Result<BlockState> state = chosenBlock(name)) {
                editor_.tools.chooseBlock(*state);
            } else {
                editor_.workspace.messages.report(state.error());
            }
        };
        return row;
    }

    Editor& editor_;
    ItemCounter counter_;
    std::string search_;
};

} // namespace

void addBlocksMode(Editor& editor) {
    ModeSwitcher& modes = editor.modes;
    const auto running = [&modes] { return modes.as<BlocksMode>() != nullptr; };
    const auto toggle = [running, &editor, &modes] {
        running() ? modes.cancel() : modes.enter<BlocksMode>(std::ref(editor));
    };
    editor.workspace.commands.add({"palette.blocks", "Minecraft Blocks Panel", {}, toggle, {}, running});
}

} // namespace tuff
