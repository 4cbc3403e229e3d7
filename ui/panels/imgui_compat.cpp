#include "ui/panels/imgui_compat.hpp"

#include <imgui_internal.h>

#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

#include <algorithm>
#include <bit>

namespace tuff::compat {
namespace {

/// In the order of PanelKey.
constexpr std::array keys{ImGuiKey_Tab,       ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow,
                          ImGuiKey_DownArrow, ImGuiKey_Home,      ImGuiKey_End,        ImGuiKey_Delete,
                          ImGuiKey_Backspace, ImGuiKey_Enter,     ImGuiKey_Escape,     ImGuiKey_A,
                          ImGuiKey_C,         ImGuiKey_V,         ImGuiKey_X,          ImGuiKey_Y,
                          ImGuiKey_Z};

} // namespace

void startRenderer() {
    ImGui_ImplOpenGL3_Init("#version 330 core");
}
void stopRenderer() {
    ImGui_ImplOpenGL3_Shutdown();
}
void beginRendererFrame() {
    ImGui_ImplOpenGL3_NewFrame();
}
void render() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

#if IMGUI_VERSION_NUM >= 19200

// It draws glyphs when they are needed, at the screen's resolution.
float clearFonts(double) {
    ImGui::GetIO().Fonts->ClearFonts();
    return 1;
}
void uploadFonts() {}
int hideFieldText() {
    for (const ImGuiCol part : {ImGuiCol_Text, ImGuiCol_TextSelectedBg, ImGuiCol_InputTextCursor}) {
        ImGui::PushStyleColor(part, ImU32{0});
    }
    return 3;
}

#else

float clearFonts(double pixelRatio) {
    ImGui::GetIO().Fonts->Clear();
    ImGui::GetIO().FontGlobalScale = 1 / static_cast<float>(pixelRatio);
    return static_cast<float>(pixelRatio);
}
void uploadFonts() {
    // With only its device objects made anew, 1.86 would trust the sizes of its old buffers.
    stopRenderer();
    startRenderer();
}
int hideFieldText() {
    ImGui::PushStyleColor(ImGuiCol_Text, ImU32{0});
    ImGui::PushStyleColor(ImGuiCol_TextSelectedBg, ImU32{0});
    return 2;
}

#endif

void addOutline(ImVec2 from, ImVec2 to, ImU32 colour, float rounding) {
#if IMGUI_VERSION_NUM >= 19280
    ImGui::GetWindowDrawList()->AddRect(from, to, colour, rounding, 2.0F);
#else
    ImGui::GetWindowDrawList()->AddRect(from, to, colour, rounding, ImDrawFlags{0}, 2.0F);
#endif
}

#if IMGUI_VERSION_NUM >= 18900

void setUpKeys() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}
void setKey(PanelKey key, bool down) {
    ImGui::GetIO().AddKeyEvent(keys[static_cast<int>(key)], down);
}
void setModifiers(bool shift, bool control) {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
}
void setButton(int button, bool down) {
    ImGui::GetIO().AddMouseButtonEvent(button, down);
}
void setPointer(Real2 position) {
    ImGui::GetIO().AddMousePosEvent(static_cast<float>(position.x), static_cast<float>(position.y));
}
bool keyPressed(PanelKey key) {
    return ImGui::IsKeyPressed(keys[static_cast<int>(key)]);
}

#else

void setUpKeys() {
    for (int i = 0; i < std::ssize(keys); ++i) {
        ImGui::GetIO().KeyMap[keys[i]] = i;
    }
}
void setKey(PanelKey key, bool down) {
    ImGui::GetIO().KeysDown[static_cast<int>(key)] = down;
}
void setModifiers(bool shift, bool control) {
    ImGui::GetIO().KeyShift = shift;
    ImGui::GetIO().KeyCtrl = control;
}
void setButton(int button, bool down) {
    ImGui::GetIO().MouseDown[button] = down;
}
void setPointer(Real2 position) {
    ImGui::GetIO().MousePos = {static_cast<float>(position.x), static_cast<float>(position.y)};
}
bool keyPressed(PanelKey key) {
    return ImGui::IsKeyPressed(static_cast<int>(key));
}

#endif

bool ownsPointer(Real2 position) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const ImVec2 point(static_cast<float>(position.x), static_cast<float>(position.y));
    return popupOpen() || std::ranges::any_of(context.Windows, [&](const ImGuiWindow* window) {
               return window->Active && !window->Hidden &&
                      (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 && window->Rect().Contains(point);
           });
}

ImTextureID textureId(unsigned int openGlName) {
    // A pointer in older versions, and a 64-bit number in newer ones.
    return std::bit_cast<ImTextureID>(std::uintptr_t{openGlName});
}

bool popupOpen() {
    return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

Real2 caretPosition() {
#if IMGUI_VERSION_NUM >= 18700
    const ImVec2 position = ImGui::GetCurrentContext()->PlatformImeData.InputPos;
#else
    const ImVec2 position = ImGui::GetCurrentContext()->PlatformImePos;
#endif
    return {position.x, position.y};
}

void focusNextItem() {
    ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM == 19010
    // This version would look for the item only in the scope that has the focus already.
    ImGui::GetCurrentContext()->NavFocusScopeId = ImGui::GetCurrentFocusScope();
#endif
}

bool editingText() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

} // namespace tuff::compat
