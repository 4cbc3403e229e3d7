#pragma once

#include "ui/panels/input.hpp"

#include <imgui.h>

// All that differs between versions of Dear ImGui, or needs its internals.
namespace tuff::compat {

void startRenderer();
void stopRenderer();
void beginRendererFrame();
void render();

/// Empties the atlas. Returns the factor by which to enlarge the fonts that go into it, so that they are
/// sharp.
float clearFonts(double pixelRatio);
/// Sends the font atlas to the graphics card. Call it once that is filled again.
void uploadFonts();
/// Makes the text, selection and caret of text fields invisible. Returns how many style colours to pop.
int hideFieldText();
/// Outlines a rectangle, two pixels thick.
void addOutline(ImVec2 from, ImVec2 to, ImU32 colour, float rounding);

void setUpKeys();
void setKey(PanelKey key, bool down);
void setModifiers(bool shift, bool control);
void setButton(int button, bool down);
void setPointer(Real2 position);
bool keyPressed(PanelKey key);

/// Lets later items on top of the item that `draw` makes take the pointer.
template <class Draw>
void overlappable(Draw draw) {
#if IMGUI_VERSION_NUM >= 18970
    ImGui::SetNextItemAllowOverlap();
    draw();
#else
    draw();
    ImGui::SetItemAllowOverlap();
#endif
}

/// Whether a point is over a window that takes input, or a popup or a drag has the pointer.
/// Unlike WantCaptureMouse, it is right for a point that ImGui has not seen yet.
bool ownsPointer(Real2 position);
/// Gives the keyboard to the next item.
void focusNextItem();

/// Whether a text field has the keyboard. Unlike WantTextInput, it is right from the frame in which a field
/// is clicked.
bool editingText();
Real2 caretPosition();
bool popupOpen();
ImTextureID textureId(unsigned int openGlName);

} // namespace tuff::compat
