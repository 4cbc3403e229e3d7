#include "ui/panels/timeline/row_names.hpp"

#include <fmt/format.h>

namespace tuff {
namespace {

constexpr float foldArrowWidth = 22;

std::string controlNameOf(const timeline::Row& row) {
    const auto layer = static_cast<unsigned>(row.layer);
    switch (row.kind) {
    case timeline::Row::Kind::Summary:
        return "timeline.row.summary";
    case timeline::Row::Kind::Events:
        return "timeline.row.events";
    case timeline::Row::Kind::Layer:
        return fmt::format("timeline.row.{}", layer);
    case timeline::Row::Kind::Channel:
        break;
    }
    return fmt::format("timeline.row.{}.{}", layer, channelNames[static_cast<int>(row.channel)]);
}

void drawRowName(const TimelineCanvas& canvas, int index, float left, bool hovered) {
    const timeline::Row& row = (*canvas.panel.rows)[index];
    const bool ofLayer = row.layer != LayerId::None;
    const bool isChannel = row.kind == timeline::Row::Kind::Channel;
    const float top = canvas.topOf(index);
    const float bottom = top + timelineRowHeight;
    const float middle = top + timelineRowHeight / 2;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (row.chosen || hovered) {
        list.AddRectFilled({left, top}, {canvas.least.x, bottom},
                           ink(row.chosen ? theme::selection : theme::control));
    }
    if (!canvas.panel.curve) {
        list.AddRectFilled({canvas.least.x, top}, {canvas.most.x, bottom - 1},
                           row.chosen ? ink(theme::accent, 0.09F)
                                      : ink(theme::text, isChannel ? 0.015F : 0.045F));
    }
    if (row.unfolded) {
        canvas.widgets.drawIcon(*row.unfolded ? Icon::ChevronDown : Icon::ChevronRight, {left + 12, middle},
                                theme::mutedText);
    }
    const float x = left + foldArrowWidth + (isChannel ? 12.0F : 0.0F);
    canvas.widgets.drawText(row.name, {x, middle}, canvas.least.x - x - 8,
                            row.chosen || (ofLayer && !isChannel) ? theme::text : theme::mutedText);
    if (middle > canvas.least.y && middle < canvas.most.y) {
        canvas.widgets.mark(controlNameOf(row), {{left, top}, {canvas.least.x - left, timelineRowHeight}});
    }
}

} // namespace

void drawRowNames(const TimelineCanvas& canvas, float left) {
    const ImGuiIO& io = ImGui::GetIO();
    const int pointed = ImGui::IsItemHovered() ? canvas.rowAt(io.MousePos.y) : -1;
    const auto [first, end] = canvas.rowsBetween(canvas.least.y, canvas.most.y);
    for (int index = first; index < end; ++index) {
        const timeline::Row& row = (*canvas.panel.rows)[index];
        const bool hovered = index == pointed && row.layer != LayerId::None;
        drawRowName(canvas, index, left, hovered);
        if (!hovered || !ImGui::IsItemActivated()) {
            continue;
        }
        if (row.unfolded &&
            (io.MousePos.x < left + foldArrowWidth || ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))) {
            canvas.widgets.laterInMode(std::bind_front(canvas.panel.toggleFold, row.layer));
        } else {
            canvas.widgets.laterInMode(
                std::bind_front(canvas.panel.chooseRow, row, io.KeyShift || io.KeyCtrl));
        }
    }
}

} // namespace tuff
