#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/linked_copies.hpp"
#include "ui/modes/animate/animate_commands.hpp"
#include "ui/modes/animate/clip_edits.hpp"

#include <algorithm>
#include <array>

namespace tuff {
namespace {

void keyVisibility(AnimateMode& mode, const Clip&) {
    const double time = pauseForEdit(mode.editor);
    changeClip(mode.editor, "Key visibility",
               [time, layers = mode.editor.document().chosenLayers()](Document& document, Clip& clip) {
                   for (const LayerId id : layers) {
                       const Layer& layer = *document.find(id);
                       setAutomaticKey(clip, layer, Channel::Visible, time,
                                       Real3(1) - keyedValue(clip, layer, Channel::Visible, time));
                   }
               });
}

/// The flipbook that the active layer is, shows or lies in. Null if there is none.
const Layer* flipbookToKey(const OpenDocument& open) {
    const Document& document = open.store.current();
    const Layer* active = document.find(open.activeLayer());
    const Layer* owner = active ? ownerOf(document, *active) : nullptr;
    return owner && owner->isFlipbook() ? owner : flipbookAround(document, open.activeLayer());
}

/// A flipbook stops looping by itself at its first key, so each clip gets the keys that it was playing.
void keyFreeFlipbook(Document& document, Clip& edited, LayerId flipbook) {
    const Document before = document;
    const auto keyed = [&](Clip clip) {
        const Clip implied = withFlipbookKeys(before, {.length = clip.length});
        if (const KeyCurve* keys = implied.find(flipbook, Channel::Frame)) {
            clip.tracks[flipbook].curves[Channel::Frame] = *keys;
        }
        return clip;
    };
    for (const Shared<Clip>& clip : clipsOf(before)) {
        storeClip(document, keyed(*clip));
    }
    edited = keyed(edited);
}

void keyFlipbookFrame(AnimateMode& mode, const Clip&) {
    const KeyId key{flipbookToKey(mode.editor.document())->id, Channel::Frame, pauseForEdit(mode.editor)};
    changeClip(mode.editor, "Key frame", [key](Document& document, Clip& clip) {
        keyFreeFlipbook(document, clip, key.layer);
        keyAsItIs(clip, *document.find(key.layer), key.channel, key.time);
    });
    mode.reveal(key);
}

void addKeySelectionCommands(const AnimateCommands& commands) {
    const Preconditions selected{
        commands.needs([](AnimateMode& mode, const Clip&) { return !mode.keys.keys().empty(); },
                       "Select some keys in the timeline first")};
    const auto calling = [](void (KeyEditor::*edit)()) {
        return [=](AnimateMode& mode, const Clip&) { (mode.keys.*edit)(); };
    };
    commands.add("select-keys", "Select All Keys", {},
                 [](AnimateMode& mode, const Clip& clip) { mode.keys.select(allKeysOf(clip)); });
    commands.add("deselect-keys", "Select No Keys", {},
                 [](AnimateMode& mode, const Clip&) { mode.keys.select({}); });
    commands.add(
        "cut-keys", "Cut Keys", {},
        [](AnimateMode& mode, const Clip&) {
            mode.keys.copy();
            mode.keys.remove();
        },
        selected);
    commands.add("copy-keys", "Copy Keys", {}, calling(&KeyEditor::copy), selected);
    commands.add("paste-keys", "Paste Keys at Playhead", {}, calling(&KeyEditor::paste),
                 {commands.needs([](AnimateMode& mode, const Clip&) { return mode.keys.canPaste(); },
                                 "Copy some keys first")});
    commands.add("delete-keys", "Delete Keys or Event", {}, calling(&KeyEditor::remove),
                 {commands.needs([](AnimateMode& mode,
                                    const Clip&) { return !mode.keys.keys().empty() || mode.keys.event(); },
                                 "Select some keys or an event in the timeline first")});
    commands.add("snap-keys", "Snap Keys to Frames", {}, calling(&KeyEditor::snapToFrames), selected);
    constexpr std::array titles{"Step Keys", "Linear Keys", "Eased Keys", "Bézier Keys"};
    for (std::size_t i = 0; i < titles.size(); ++i) {
        const auto kind = static_cast<Interpolation>(i);
        commands.add(
            std::string("curve.") + interpolationNames[i], titles[i], {},
            [kind](AnimateMode& mode, const Clip&) { mode.keys.interpolate(kind); }, selected,
            [kind](AnimateMode& mode, const Clip&) { return mode.keys.interpolation() == kind; });
    }
}

void addEventCommands(const AnimateCommands& commands) {
    commands.add("add-event", "Add Event…", {}, [](AnimateMode& mode, const Clip& clip) {
        const double time = pauseForEdit(mode.editor);
        mode.askForName("The event's name", clip.events.empty() ? "event" : clip.events.back().name,
                        [&mode, time](const std::string& name) {
                            runOnClip(mode.editor, "add-event", {{"name", name}, {"time", time}});
                            mode.keys.selectEvent({time, cleanText(name)});
                        });
    });
    commands.add("rename-event", "Rename Event…", {},
                 [](AnimateMode& mode, const Clip&) {
                     mode.askForName("The event's name", mode.keys.event().value_or(ClipEvent()).name,
                                     std::bind_front(&KeyEditor::renameEvent, &mode.keys));
                 },
                 {commands.needs([](AnimateMode& mode, const Clip&) { return mode.keys.event().has_value(); },
                                 "Select an event in the timeline first")});
}

} // namespace

void addKeyframeCommands(const AnimateCommands& commands) {
    const Editor& editor = commands.editor;
    const Preconditions chosen{
        {[&editor] { return !editor.document().chosenLayers().empty(); }, "Click a layer first"}};
    commands.add(
        "set-key", "Set Key", {"Ctrl+K"},
        [](AnimateMode& mode, const Clip&) {
            runOnClip(mode.editor, "set-key", {{"time", pauseForEdit(mode.editor)}},
                      mode.editor.document().layersToEdit());
        },
        chosen);
    commands.add("key-visibility", "Hide or Show from This Frame", {}, keyVisibility, chosen);
    commands.add(
        "key-frame", "Key Flipbook's Frame", {}, keyFlipbookFrame,
        {{[&editor] { return flipbookToKey(editor.document()) != nullptr; }, "Choose a flipbook first"}});
    addKeySelectionCommands(commands);
    addEventCommands(commands);
}

} // namespace tuff
