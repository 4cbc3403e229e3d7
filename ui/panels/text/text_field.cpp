#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/text/raster_cache.hpp"
#include "ui/panels/text/stand_ins.hpp"
#include "ui/panels/widgets.hpp"

// ImGui edits every text. One that it cannot shape it keeps invisible, and the rasterizer draws that and says
// where its characters are.
namespace tuff {
namespace {

/// Places are in bytes of the real text, not of the one with stand-ins.
struct FieldCaret {
    StandIns& standIns;
    const Rasterizer& rasterizer;
    /// Where the pointer went down and where it is, along the text, while it is placing the caret.
    std::optional<std::pair<float, float>> sweep;
    std::optional<std::size_t> place;
    std::size_t selectionStart = 0;
    std::size_t selectionEnd = 0;
};

int followFieldCaret(ImGuiInputTextCallbackData* field) {
    FieldCaret& caret = *static_cast<FieldCaret*>(field->UserData);
    const std::string_view encoded(field->Buf, static_cast<std::size_t>(field->BufTextLen));
    if (caret.sweep) {
        const std::string text = caret.standIns.decode(encoded);
        const auto placeOf = [&](float x) {
            return static_cast<int>(
                caret.standIns.encode(text.substr(0, caret.rasterizer.byteAt(text, x))).size());
        };
        field->SelectionStart = placeOf(caret.sweep->first);
        field->SelectionEnd = field->CursorPos = placeOf(caret.sweep->second);
    }
    const auto real = [&](int place) { return caret.standIns.decode(encoded.substr(0, place)).size(); };
    caret.place = real(field->CursorPos);
    caret.selectionStart = real(std::min(field->SelectionStart, field->SelectionEnd));
    caret.selectionEnd = real(std::max(field->SelectionStart, field->SelectionEnd));
    return 0;
}

/// Draws over the last item. Returns how far it has scrolled to show the caret.
float drawShapedField(RasterCache& pictures, const std::string& text, const FieldCaret& caret, float scroll) {
    const ImVec2 corner = ImGui::GetItemRectMin() + ImGui::GetStyle().FramePadding;
    const float width = std::max(1.0F, ImGui::GetItemRectSize().x - 2 * ImGui::GetStyle().FramePadding.x);
    if (!caret.place) {
        pictures.drawText({text, TextBlock::Overflow::Elide, width, theme::text}, corner);
        return 0;
    }
    const float x = std::round(pictures.rasterizer.caretAt(text, *caret.place));
    scroll = std::max(
        0.0F, std::clamp(std::min(scroll, pictures.rasterizer.widthOf(text, false) - width), x - width, x));
    pictures.drawText({text, TextBlock::Overflow::Scroll, width, theme::text, false, scroll,
                       caret.selectionStart, caret.selectionEnd},
                      corner);
    const ImVec2 top = corner + ImVec2(std::round(x - scroll), 0);
    ImGui::GetWindowDrawList()->AddRectFilled(top, top + ImVec2(1, ImGui::GetFontSize()), ink(theme::text));
    return scroll;
}

} // namespace

bool Widgets::textField(const std::string& name, std::string& text, ImGuiInputTextFlags flags) {
    constexpr std::size_t roomToType = 256;
    const std::string id = "##" + name;
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    const auto keyOf = [&](const char* part) { return ImGui::GetID((id + part).c_str()); };
    // While it is active, ImGui has a text of its own, which is known only from the last frame.
    const bool wasActive = memory.GetBool(keyOf(" active"));
    const bool shaped = wasActive ? memory.GetBool(keyOf(" shaped")) : Fonts::needsShaping(text);

    FieldCaret caret{standIns_, pictures_.rasterizer};
    const float scroll = memory.GetFloat(keyOf(" scroll"));
    if (shaped && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        const bool selectsAll = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) ||
                                (!wasActive && (flags & ImGuiInputTextFlags_AutoSelectAll) != 0);
        memory.SetBool(keyOf(" sweeps"), !selectsAll);
    }
    if (shaped && ImGui::IsMouseDown(ImGuiMouseButton_Left) && memory.GetBool(keyOf(" sweeps"))) {
        const float start = ImGui::GetCursorScreenPos().x + ImGui::GetStyle().FramePadding.x - scroll;
        caret.sweep = {ImGui::GetIO().MouseClickedPos[0].x - start, ImGui::GetMousePos().x - start};
    }

    const std::string encoded = standIns_.encode(text);
    std::string buffer = encoded + std::string(roomToType, '\0');
    if (std::exchange(focusNextField, false)) {
        compat::focusNextItem();
    }
    const int hiddenColours = shaped ? compat::hideFieldText() : 0;
    const bool result =
        ImGui::InputText(id.c_str(), buffer.data(), buffer.size(),
                         flags | (shaped ? ImGuiInputTextFlags_CallbackAlways : 0), followFieldCaret, &caret);
    ImGui::PopStyleColor(hiddenColours);
    mark(name);
    buffer.resize(buffer.find('\0'));
    if (buffer != encoded) {
        text = standIns_.decode(buffer);
    }
    if (shaped) {
        memory.SetFloat(keyOf(" scroll"), drawShapedField(pictures_, text, caret, scroll));
    }
    memory.SetBool(keyOf(" active"), ImGui::IsItemActive());
    memory.SetBool(keyOf(" shaped"), Fonts::needsShaping(text));
    return result;
}

} // namespace tuff
