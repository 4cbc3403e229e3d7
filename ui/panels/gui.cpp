#include "ui/panels/gui.hpp"

#include "ui/panels/docking/layout.hpp"
#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/text/raster_cache.hpp"
#include "ui/panels/text/stand_ins.hpp"

#include <deque>

namespace tuff {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point time) {
    return std::chrono::duration<double>(Clock::now() - time).count();
}

GuiFrame::Cursor cursorWanted() {
    switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_TextInput:
        return GuiFrame::Cursor::Text;
    case ImGuiMouseCursor_ResizeEW:
        return GuiFrame::Cursor::ResizeAcross;
    case ImGuiMouseCursor_ResizeNS:
        return GuiFrame::Cursor::ResizeUpright;
    default:
        return GuiFrame::Cursor::Arrow;
    }
}

} // namespace

struct Gui::State {
    Editor& editor;
    GuiHost host;
    RasterCache pictures;
    ImGuiContext* context = ImGui::CreateContext();
    Fonts fonts;
    StandIns standIns;
    Layout layout;
    std::string clipboard;

    std::deque<PanelInput> inputs;
    Real2 pointer = nowhere;
    std::optional<PanelKey> keyDown;
    Clock::time_point lastFrame = Clock::now();
    Clock::time_point lastMove = Clock::now();

    /// Applies inputs up to the first that needs a frame of its own. Returns whether there were any.
    bool feed() {
        if (keyDown) {
            compat::setKey(*keyDown, false);
            keyDown.reset();
            return true;
        }
        bool fed = false;
        for (bool more = true; more && !inputs.empty(); fed = true) {
            const PanelInput& input = inputs.front();
            const bool transition = std::holds_alternative<ButtonChanged>(input.event) ||
                                    std::holds_alternative<KeyTyped>(input.event);
            // A control must be hovered for a frame before it can be pressed.
            if (transition && fed) {
                break;
            }
            compat::setModifiers(input.shift, input.control);
            std::visit([this](const auto& event) { this->apply(event); }, input.event);
            inputs.pop_front();
            more = !transition;
        }
        return fed;
    }

    void apply(const PointerMoved& moved) {
        compat::setPointer(moved.position);
        lastMove = Clock::now();
    }
    void apply(const ButtonChanged& changed) {
        compat::setButton(changed.button, changed.down);
        // No tooltip until the pointer moves again, as it would cover what the click has revealed.
        lastMove = Clock::now() + std::chrono::hours(24);
    }
    static void apply(const WheelTurned& turned) {
        ImGui::GetIO().MouseWheel += static_cast<float>(turned.steps);
    }
    void apply(const KeyTyped& typed) {
        compat::setKey(typed.key, true);
        keyDown = typed.key;
    }
    void apply(const TextTyped& typed) {
        ImGui::GetIO().AddInputCharactersUTF8(standIns.encode(typed.text).c_str());
    }

    void finishMode(Widgets& widgets, const ModePanel& described, GuiFrame& frame) {
        if (!described.card.empty()) {
            drawModeCard(widgets, frame.views, [&] { layout.modeView.drawCard(widgets, described); });
        }
        layout.modeView.finishFrame(widgets, described);
        if (described.animated) {
            frame.redrawWithin(0);
        }
    }

    GuiFrame draw(Real2 size, double pixelRatio, Dock& dock) {
        if (fonts.rebuild(pixelRatio)) {
            compat::uploadFonts();
        }
        pictures.beginFrame(pixelRatio);
        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = toImGui(size);
        io.DisplayFramebufferScale = toImGui(Real2(pixelRatio));
        io.DeltaTime =
            static_cast<float>(std::max(secondsSince(std::exchange(lastFrame, Clock::now())), 1e-4));
        compat::beginRendererFrame();
        ImGui::NewFrame();

        GuiFrame frame{.restingTime = secondsSince(lastMove)};
        Widgets widgets(editor, fonts, pictures, standIns, frame);
        Mode* mode = editor.modes.current();
        const std::optional<ModePanel> described = mode ? std::optional(mode->makePanel()) : std::nullopt;
        frame.views = layout.draw(widgets, described, dock, io.DisplaySize);
        editor.views.arrange(frame.views);
        editor.prepareFrame();
        drawViewWidgets(widgets);
        if (described) {
            finishMode(widgets, *described, frame);
        }
        drawViewportCards(widgets, frame, host);
        frame.cursor = cursorWanted();
        ImGui::Render();
        return frame;
    }
};

Gui::Gui(Editor& editor, GuiHost host, const Rasterizer& rasterizer)
    : state_(std::make_unique<State>(State{editor, std::move(host), RasterCache(rasterizer)})) {
    ImGui::SetCurrentContext(state_->context);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    // A blinking caret would keep an idle window drawing.
    io.ConfigInputTextCursorBlink = false;
    io.MouseDoubleClickTime = 0.45F;
    io.ClipboardUserData = state_.get();
    io.GetClipboardTextFn = [](void* data) {
        auto& state = *static_cast<State*>(data);
        return (state.clipboard = state.standIns.encode(state.host.clipboardText())).c_str();
    };
    io.SetClipboardTextFn = [](void* data, const char* text) {
        const auto& state = *static_cast<State*>(data);
        state.host.setClipboardText(state.standIns.decode(text));
    };
    compat::setUpKeys();
    applyTheme(ImGui::GetStyle());
    compat::startRenderer();
}

Gui::~Gui() {
    ImGui::SetCurrentContext(state_->context);
    compat::stopRenderer();
    ImGui::DestroyContext(state_->context);
}

void Gui::queue(PanelInput input) {
    if (const auto* moved = std::get_if<PointerMoved>(&input.event);
        moved && std::exchange(state_->pointer, moved->position) == moved->position) {
        return;
    }
    state_->inputs.push_back(std::move(input));
}

bool Gui::ownsPointer(Real2 position) const {
    ImGui::SetCurrentContext(state_->context);
    return compat::ownsPointer(position);
}

bool Gui::wantsText() const {
    ImGui::SetCurrentContext(state_->context);
    return compat::editingText();
}

std::optional<Real2> Gui::caret() const {
    return wantsText() ? std::optional(compat::caretPosition()) : std::nullopt;
}

bool Gui::hasQueuedInput() const {
    return !state_->inputs.empty();
}

bool Gui::hasPopup() const {
    ImGui::SetCurrentContext(state_->context);
    return compat::popupOpen();
}

void Gui::dropFocus() {
    // A click that hits nothing ends the editing in the usual way, and keeps what was typed.
    for (const bool down : {true, false}) {
        queue({PointerMoved{nowhere}});
        queue({ButtonChanged{0, down}});
    }
}

GuiFrame Gui::build(Real2 size, double pixelRatio, Dock& dock) {
    constexpr int mostPasses = 64;
    State& state = *state_;
    ImGui::SetCurrentContext(state.context);
    // Laying out is far cheaper than painting, so all waiting input is worked off before one paint.
    // Two further passes let ImGui size and scroll windows. Actions end the run, as they change what is
    // shown.
    GuiFrame frame;
    int quietPasses = 0;
    for (int pass = 0; pass < mostPasses && quietPasses < 2 && frame.actions.empty(); ++pass) {
        const bool fed = state.feed();
        frame = state.draw(size, pixelRatio, dock);
        quietPasses = fed || state.fonts.stale() ? 0 : quietPasses + 1;
    }
    if (quietPasses < 2) {
        frame.redrawWithin(0);
    }
    return frame;
}

void Gui::paint() {
    ImGui::SetCurrentContext(state_->context);
    compat::render();
}

} // namespace tuff
