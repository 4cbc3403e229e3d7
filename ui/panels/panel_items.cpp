#include "ui/panels/panel_items.hpp"

#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/panels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace tuff {
namespace {

constexpr float cardTextWidth = 220;
constexpr float itemButtonWidth = 78;

void drawTextItem(Widgets& widgets, const panel::Text& text, PanelItems::Place place) {
    const Rgb colour = PanelItems::colourOf(text.tone);
    if (!text.button) {
        widgets.paragraph(text.text, colour, place == PanelItems::Place::Card ? cardTextWidth : 0);
        return;
    }
    const float textWidth = ImGui::GetContentRegionAvail().x - itemButtonWidth;
    const float top = ImGui::GetCursorPosY();
    ImGui::BeginGroup();
    ImGui::SetCursorPosY(top + (widgets.widthOf(text.text) < textWidth - 4 ? 5.0F : 0.0F));
    widgets.paragraph(text.text, colour, textWidth - 4);
    ImGui::EndGroup();
    ImGui::SameLine(textWidth);
    PanelItems::drawButton(widgets, *text.button, {.size = {itemButtonWidth, rowHeight}});
}

void drawFigure(Widgets& widgets, const panel::Figure& figure) {
    constexpr float captionWidth = 84;
    const float start = ImGui::GetCursorPosX();
    widgets.paragraph(figure.caption, theme::mutedText, captionWidth);
    ImGui::SameLine(start + captionWidth);
    widgets.paragraph(figure.value, PanelItems::colourOf(figure.tone), 260);
}

void drawCardButtons(Widgets& widgets, const panel::ButtonRow& row) {
    for (const panel::Button& button : row.buttons) {
        if (&button != row.buttons.data()) {
            ImGui::SameLine();
        }
        const float width = widgets.widthOf(button.label) + (button.icon == Icon::None ? 20.0F : 42.0F);
        PanelItems::drawButton(widgets, button, {.size = {std::ceil(width), rowHeight}});
    }
}

void drawListRow(Widgets& widgets, const panel::Row& row) {
    if (listRow(row.selected)) {
        widgets.laterInMode(row.choose);
    }
    widgets.mark(row.name);
    if (!row.help.empty()) {
        widgets.tooltip(row.help);
    }
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    if (row.dotted) {
        ImGui::GetWindowDrawList()->AddCircleFilled(from + ImVec2(10, rowHeight / 2), 3, ink(theme::accent));
    }
    if (row.swatch) {
        ImGui::GetWindowDrawList()->AddRectFilled(from + ImVec2(4, rowHeight / 2 - 6),
                                                  from + ImVec2(16, rowHeight / 2 + 6), ink(*row.swatch), 2);
    }
    const float indent = row.indented || row.swatch ? 20 : 6;
    const float endWidth = row.button ? itemButtonWidth : widgets.widthOf(row.detail) + 6;
    widgets.drawText(row.text, from + ImVec2(indent, rowHeight / 2), to.x - from.x - indent - endWidth - 2,
                     PanelItems::colourOf(row.tone));
    if (row.button) {
        ImGui::SetCursorScreenPos({to.x - endWidth, from.y + 2});
        PanelItems::drawButton(widgets, *row.button, {.size = {endWidth, rowHeight - 4}});
    } else {
        widgets.drawText(row.detail, to - ImVec2(endWidth, rowHeight / 2), endWidth, theme::mutedText);
    }
}

void drawListItem(Widgets& widgets, const panel::List& list) {
    ImGui::BeginChild(list.name.c_str(),
                      {0, rowHeight * static_cast<float>(std::min(list.count, list.mostRows))});
    drawList("rows", list.count, std::nullopt, [&](int i) {
        ImGui::PushID(i);
        drawListRow(widgets, list.row(i));
        ImGui::PopID();
    });
    ImGui::EndChild();
}

void drawChequerboard(ImVec2 corner, Real2 size) {
    constexpr int square = 8;
    forEachCell({Int3(0), Int3(glm::ceil(size / (1.0 * square)), 1)}, [&](Int3 cell) {
        const Real2 from = Real2(cell * square);
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner + toImGui(from), corner + toImGui(glm::min(from + (1.0 * square), size)),
            ink((cell.x + cell.y) % 2 == 0 ? theme::hovered : theme::control));
    });
}

/// For the picture that is the last item.
void drawPictureAreas(Widgets& widgets, const panel::Picture& picture, const ScreenRect& place) {
    const Real2 pointer = (Real2(ImGui::GetMousePos().x, ImGui::GetMousePos().y) - place.corner) / place.size;
    for (const panel::Picture::Area& area : picture.areas) {
        if (area.selected) {
            compat::addOutline(toImGui(glm::round(place.corner + area.from * place.size)),
                               toImGui(glm::round(place.corner + area.to * place.size)), ink(theme::accent),
                               0);
        }
        if (glm::all(glm::greaterThanEqual(pointer, area.from)) &&
            glm::all(glm::lessThan(pointer, area.to))) {
            widgets.tooltip(area.title, {}, area.help);
            if (ImGui::IsItemClicked()) {
                widgets.laterInMode(area.choose);
            }
        }
    }
}

void drawPictureLabels(Widgets& widgets, const panel::Picture& picture, const ScreenRect& place) {
    const float height = ImGui::GetFontSize();
    for (const panel::Picture::Label& label : picture.labels) {
        const ImVec2 corner = toImGui(glm::round(place.corner + label.from * place.size));
        const Real2 room = (label.to - label.from) * place.size;
        if (const float width = widgets.widthOf(label.text) + 2;
            width <= room.x + 3 && height <= room.y + 3) {
            ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(width, height - 1),
                                                      ink(theme::border, 0.6F));
            widgets.drawText(label.text, corner + ImVec2(1, height / 2), width, theme::text);
        }
    }
}

/// For the picture that is the last item.
void followPictureDrag(Widgets& widgets, const panel::Picture& picture, const ScreenRect& place) {
    const auto placeOf = [&](ImVec2 point) { return (Real2(point.x, point.y) - place.corner) / place.size; };
    if (picture.drag && (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && ImGui::IsMousePosValid()) {
        picture.drag(placeOf(ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]),
                     placeOf(ImGui::GetMousePos()), !ImGui::IsItemActive());
    } else if (!picture.help.empty()) {
        widgets.tooltip(picture.help);
    }
}

} // namespace

Rgb PanelItems::colourOf(panel::Tone tone) {
    return std::array{theme::mutedText, theme::text, theme::accent, theme::disabledText,
                      theme::problem}[static_cast<int>(tone)];
}

void PanelItems::drawButton(Widgets& widgets, const panel::Button& button, ButtonStyle style) {
    style.icon = button.icon;
    style.label = button.label;
    style.selected = button.selected;
    style.disabledReason = button.disabledReason;
    if (!button.press) {
        widgets.commandButton(button.name, style, button.help);
        return;
    }
    if (widgets.button(button.name, style)) {
        widgets.laterInMode(button.press);
    }
    if (!button.help.empty() || !button.disabledReason.empty()) {
        widgets.tooltip(button.help.empty() ? button.label : button.help);
    }
}

void PanelItems::drawButtons(Widgets& widgets, const std::vector<panel::Button>& buttons, float height) {
    const ImVec2 size(Widgets::share(std::max(1, static_cast<int>(buttons.size()))), height);
    for (const panel::Button& button : buttons) {
        if (&button != buttons.data()) {
            ImGui::SameLine();
        }
        drawButton(widgets, button, {.size = size});
    }
}

void PanelItems::draw(Widgets& widgets, const panel::Items& items, Place place) {
    for (const panel::Item& item : items) {
        if (const auto* heading = std::get_if<panel::Heading>(&item)) {
            widgets.heading(heading->text);
        } else if (const auto* text = std::get_if<panel::Text>(&item)) {
            drawTextItem(widgets, *text, place);
        } else if (const auto* figure = std::get_if<panel::Figure>(&item)) {
            drawFigure(widgets, *figure);
        } else if (const auto* row = std::get_if<panel::ButtonRow>(&item)) {
            place == Place::Card ? drawCardButtons(widgets, *row)
                                 : drawButtons(widgets, row->buttons, rowHeight);
        } else if (const auto* field = std::get_if<panel::Field>(&item)) {
            drawField(widgets, *field);
        } else if (const auto* list = std::get_if<panel::List>(&item)) {
            drawListItem(widgets, *list);
        } else {
            drawPicture(widgets, std::get<panel::Picture>(item));
        }
    }
}

void PanelItems::drawField(Widgets& widgets, const panel::Field& field) {
    const std::string& name = field.parameter.name;
    if (!field.parameter.group.empty()) {
        widgets.heading(field.parameter.group);
    }
    Values values;
    if (field.value) {
        values[name] = *field.value;
    }
    ImGui::BeginGroup();
    const bool changed = drawParameters(widgets, {&field.parameter, 1}, values);
    ImGui::EndGroup();
    const bool active = ImGui::IsItemActive();
    if (changed) {
        const panel::Edit typing =
            active && compat::editingText() ? panel::Edit::Typing : panel::Edit::Finished;
        const panel::Edit edit = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? panel::Edit::Dragging : typing;
        const auto value = values.extract(name);
        field.change(value ? std::optional(value.mapped()) : std::nullopt, edit);
        editing_ = edit == panel::Edit::Finished ? "" : name;
        widgets.editor.workspace.wake();
    }
    stillActive_ = stillActive_ || (active && name == editing_);
}

bool PanelItems::takeFinishedEdit() {
    const bool goesOn = std::exchange(stillActive_, false) || ImGui::IsMouseDown(ImGuiMouseButton_Left);
    return !goesOn && !std::exchange(editing_, "").empty();
}

void PanelItems::drawPicture(Widgets& widgets, const panel::Picture& picture) {
    Texture& texture = textures_[picture.name];
    if (!texture.uploaded || texture.uploaded->get() != picture.image.get()) {
        texture.uploaded = picture.image;
        uploadImage(texture.name, *picture.image);
    }
    const ImVec2 available = ImGui::GetContentRegionAvail();
    const Real2 wanted = picture.pixelArt ? picture.room : Real2(0);
    Real2 room = glm::max(Real2(wanted.x > 0 ? wanted.x : available.x,
                                wanted.y > 0 ? wanted.y : available.y - (picture.pixelArt ? 0 : rowHeight)),
                          1.0);
    const Real2 pixels(picture.image->width, picture.image->height);
    const double fit = std::min(room.x / pixels.x, room.y / pixels.y);
    // Enlarged by a whole factor, pixel art stays even.
    const Real2 size = glm::max(glm::floor(pixels * (wanted.y > 0 && fit > 1 ? std::floor(fit) : fit)), 1.0);
    room.y = picture.pixelArt ? room.y : size.y;
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ScreenRect place{Real2(start.x, start.y) + glm::floor((room - size) / 2.0), size};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (picture.pixelArt) {
        list.AddRectFilled(start, start + toImGui(room), ink(theme::well), 5);
        drawChequerboard(toImGui(place.corner), size);
    }
    list.AddImage(compat::textureId(texture.name.name()), toImGui(place.corner), toImGui(place.corner + size),
                  {0, 0}, {1, 1}, ink({255, 255, 255}, picture.faded ? 0.3F : 1.0F));
    drawShapes(list, picture.shapes, place.corner, size);
    ImGui::InvisibleButton(picture.name.c_str(), toImGui(room));
    widgets.mark(picture.name, place);
    drawPictureAreas(widgets, picture, place);
    drawPictureLabels(widgets, picture, place);
    followPictureDrag(widgets, picture, place);
}

} // namespace tuff
