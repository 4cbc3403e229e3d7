#include "ui/panels/timeline/dope_sheet.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>
#include <vector>

namespace tuff {
namespace {

using RowKind = timeline::Row::Kind;

/// How far from a key the pointer still takes it, and how far outside the selection its handles lie.
constexpr float keyReach = 7;
constexpr float scaleHandleGap = 13;

/// Calls `visit` with each curve of a row, and its keys between two times.
template <class Visit>
void visitRowKeys(const Clip& clip, const timeline::Row& row, double from, double to, const Visit& visit) {
    if (row.kind == RowKind::Events) {
        return;
    }
    const auto [first, last] = row.kind == RowKind::Summary
                                   ? std::pair(clip.tracks.begin(), clip.tracks.end())
                                   : clip.tracks.equal_range(row.layer);
    for (auto track = first; track != last; ++track) {
        for (const auto& [channel, curve] : track->second.curves) {
            if (row.kind != RowKind::Channel || row.channel == channel) {
                visit(timeline::CurveId{track->first, channel},
                      std::span(std::ranges::lower_bound(curve, from - timeTolerance, {}, &Keyframe::time),
                                std::ranges::upper_bound(curve, to + timeTolerance, {}, &Keyframe::time)));
            }
        }
    }
}

KeySet rowKeysBetween(const Clip& clip, const timeline::Row& row, double from, double to) {
    KeySet found;
    visitRowKeys(clip, row, from, to, [&](timeline::CurveId curve, std::span<const Keyframe> keys) {
        for (const Keyframe& key : keys) {
            found.insert({curve.layer, curve.channel, key.time});
        }
    });
    return found;
}

/// The keys that share a column of pixels are drawn as one.
void drawRowKeys(const TimelineCanvas& canvas, const Clip& clip, int index, Rgb colour) {
    struct Mark {
        Interpolation interpolation = Interpolation::Step;
        bool selected = false;
    };
    const timeline::Row& row = (*canvas.panel.rows)[index];
    const TimeAxis& axis = canvas.axis;
    std::map<float, Mark> marks;
    visitRowKeys(
        clip, row, axis.timeAt(canvas.least.x - keyReach), axis.timeAt(canvas.most.x + keyReach),
        [&](timeline::CurveId curve, std::span<const Keyframe> keys) {
            for (auto key = keys.begin(); key != keys.end();) {
                const float x = axis.xOf(key->time);
                Mark& mark = marks[x];
                mark.interpolation = std::max(mark.interpolation, key->interpolation);
                mark.selected = mark.selected || timeline::holds(*canvas.panel.selection,
                                                                 {curve.layer, curve.channel, key->time});
                key = std::ranges::lower_bound(key + 1, keys.end(), axis.timeAt(x + 1), {}, &Keyframe::time);
            }
        });
    const float y = canvas.topOf(index) + timelineRowHeight / 2;
    for (const auto& [x, mark] : marks) {
        drawKeyShape({x + 0.5F, y}, row.kind == RowKind::Channel ? 4.2F : 5, mark.interpolation,
                     ink(mark.selected ? theme::accent : colour));
    }
}

void drawEventFlags(const TimelineCanvas& canvas, float top) {
    std::map<float, const ClipEvent*> flags;
    for (const ClipEvent& event : canvas.clip.events) {
        const float x = canvas.axis.xOf(event.time);
        if (x >= canvas.least.x && x <= canvas.most.x &&
            (!flags.contains(x) || canvas.panel.selectedEvent == event)) {
            flags[x] = &event;
        }
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (auto flag = flags.begin(); flag != flags.end();) {
        const auto [x, event] = *flag++;
        const Rgb colour = canvas.panel.selectedEvent == *event ? theme::accent : theme::text;
        list.AddRectFilled({x, top + 4}, {x + 2, top + timelineRowHeight - 3}, ink(colour));
        list.AddTriangleFilled({x + 1, top + 4}, {x + 10, top + 8}, {x + 1, top + 12}, ink(colour));
        if (const float room = (flag == flags.end() ? canvas.most.x : flag->first) - x - 16; room > 14) {
            canvas.widgets.drawText(event->name, {x + 13, top + timelineRowHeight / 2}, room, colour);
        }
    }
}

struct ScaleHandle {
    float x = 0;
    double time = 0;
    double otherEnd = 0;
};

/// They lie at the top, however the rows are scrolled. There are none unless the selection takes some time.
std::vector<ScaleHandle> scaleHandlesOf(const TimelineCanvas& canvas) {
    if (canvas.panel.selection->empty()) {
        return {};
    }
    const auto [first, last] = timeline::spanOf(*canvas.panel.selection);
    if (last - first < 2 * timeTolerance) {
        return {};
    }
    return {{canvas.axis.xOf(first) - scaleHandleGap, first, last},
            {canvas.axis.xOf(last) + scaleHandleGap, last, first}};
}

std::optional<ScaleHandle> scaleHandleAt(const TimelineCanvas& canvas, ImVec2 point) {
    if (point.y < canvas.least.y + timelineRowHeight) {
        for (const ScaleHandle& handle : scaleHandlesOf(canvas)) {
            if (std::abs(point.x - handle.x) <= 5) {
                return handle;
            }
        }
    }
    return std::nullopt;
}

void drawScaleHandles(const TimelineCanvas& canvas) {
    const std::vector<ScaleHandle> handles = scaleHandlesOf(canvas);
    if (handles.empty()) {
        return;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float top = canvas.least.y + 3;
    const float bottom = canvas.least.y + timelineRowHeight - 3;
    list.AddRectFilled({handles[0].x, top}, {handles[1].x, bottom}, ink(theme::accent, 0.16F));
    for (const ScaleHandle& handle : handles) {
        list.AddRectFilled({handle.x - 2, top}, {handle.x + 3, bottom}, ink(theme::accent), 2);
        canvas.mark(handle.time < handle.otherEnd ? "timeline.scale-start" : "timeline.scale-end",
                    {handle.x, (top + bottom) / 2});
    }
}

/// Its flag and the start of its name count too.
std::optional<ClipEvent> eventUnder(const TimelineCanvas& canvas, float x) {
    std::optional<ClipEvent> found;
    for (const ClipEvent& event : canvas.clip.events) {
        if (const float pole = canvas.axis.xOf(event.time);
            x >= pole - 4 && x <= pole + 14 + canvas.widgets.widthOf(event.name)) {
            found = event;
        }
    }
    return found;
}

KeySet dopeSheetKeysInBox(const TimelineCanvas& canvas) {
    const CanvasPointer& pointer = canvas.pointer;
    const auto [left, right] = std::minmax(pointer.from.x, pointer.at.x);
    const auto [top, bottom] = std::minmax(pointer.from.y, pointer.at.y);
    const auto [first, end] = canvas.rowsBetween(top, bottom);
    KeySet keys;
    for (int row = first; row < end; ++row) {
        keys.merge(rowKeysBetween(canvas.clip, (*canvas.panel.rows)[row], canvas.axis.timeAt(left - 2),
                                  canvas.axis.timeAt(right + 2)));
    }
    return keys;
}

} // namespace

DopeSheet::Grip DopeSheet::gripAt(const TimelineCanvas& canvas, ImVec2 point) {
    if (const std::optional<ScaleHandle> handle = scaleHandleAt(canvas, point)) {
        return {.scalesAbout = handle->otherEnd, .time = handle->time};
    }
    const int index = canvas.rowAt(point.y);
    if (index < 0 || index >= std::ssize(*canvas.panel.rows)) {
        return {};
    }
    const timeline::Row& row = (*canvas.panel.rows)[index];
    if (row.kind == RowKind::Events) {
        const std::optional<ClipEvent> event = eventUnder(canvas, point.x);
        return {.event = event, .time = event ? event->time : 0};
    }
    const TimeAxis& axis = canvas.axis;
    const KeySet near =
        rowKeysBetween(canvas.clip, row, axis.timeAt(point.x - keyReach), axis.timeAt(point.x + keyReach));
    if (near.empty()) {
        return {};
    }
    const double time = std::ranges::min(near, {}, [&](const KeyId& key) {
                            return std::abs(key.time - axis.timeAt(point.x));
                        }).time;
    return {.keys = rowKeysBetween(canvas.clip, row, time, time), .time = time};
}

/// Makes sure that a drag or a menu acts on what is under the pointer.
void DopeSheet::selectGrip(const TimelineCanvas& canvas, const Grip& grip) {
    if (grip.event) {
        canvas.widgets.laterInMode(std::bind_front(canvas.panel.selectEvent, *grip.event));
    } else if (!canvas.allSelected(grip.keys)) {
        canvas.pointer.shift ? canvas.pick(grip.keys, false) : canvas.select(grip.keys);
    }
}

void DopeSheet::continueDrag(const TimelineCanvas& canvas) const {
    const double time = canvas.draggedTime(held_.time);
    if (held_.event) {
        canvas.drag(timeline::EventDrag{*held_.event, time});
    } else if (held_.scalesAbout) {
        const double span = held_.time - *held_.scalesAbout;
        const double oneFrame = std::min(1 / (canvas.clip.frameRate * std::abs(span)), 1.0);
        canvas.drag(timeline::KeyDrag{
            {.scale = std::max((time - *held_.scalesAbout) / span, oneFrame), .about = *held_.scalesAbout}});
    } else if (!held_.keys.empty()) {
        canvas.drag(timeline::KeyDrag{{.by = time - held_.time}, canvas.pointer.control});
    } else {
        canvas.drawBox();
    }
}

void DopeSheet::takeInput(const TimelineCanvas& canvas) {
    const CanvasPointer& pointer = canvas.pointer;
    Widgets& widgets = canvas.widgets;
    if (pointer.pressed) {
        held_ = gripAt(canvas, pointer.from);
    }
    if (pointer.startsDrag || (pointer.pressed && held_.event)) {
        selectGrip(canvas, held_);
    }
    if (pointer.drags) {
        continueDrag(canvas);
    }
    const bool onKeysOrNothing = !held_.event && !held_.scalesAbout;
    if (pointer.clicked && onKeysOrNothing) {
        canvas.pick(held_.keys, true);
    } else if (pointer.dropped && onKeysOrNothing && held_.keys.empty()) {
        canvas.pick(dopeSheetKeysInBox(canvas), false);
    }
    if (pointer.doubleClicked && held_.event) {
        widgets.laterInMode(widgets.editor.workspace.commands.find(canvas.panel.renameEvent)->run);
    } else if (pointer.doubleClicked && !held_.keys.empty()) {
        widgets.laterInMode(std::bind_front(canvas.panel.goTo, held_.time));
    }
}

void DopeSheet::draw(const TimelineCanvas& canvas) {
    const CanvasPointer& pointer = canvas.pointer;
    const std::vector<timeline::Row>& rows = *canvas.panel.rows;
    drawScaleHandles(canvas);
    const auto [first, end] = canvas.rowsBetween(canvas.least.y, canvas.most.y);
    for (int row = first; row < end; ++row) {
        if (rows[row].kind == RowKind::Events) {
            drawEventFlags(canvas, canvas.topOf(row));
        } else {
            drawRowKeys(canvas, *canvas.panel.impliedKeys, row, theme::disabledText);
            drawRowKeys(canvas, canvas.clip, row,
                        rows[row].kind == RowKind::Channel ? theme::mutedText : theme::text);
        }
    }
    takeInput(canvas);
    const bool onHandle = pointer.hovers && scaleHandleAt(canvas, pointer.at);
    if (pointer.drags ? held_.scalesAbout.has_value() : onHandle) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    if (pointer.asksForMenu) {
        selectGrip(canvas, gripAt(canvas, pointer.at));
        const int row = canvas.rowAt(pointer.at.y);
        ImGui::OpenPopup(row >= first && row < end && rows[row].kind == RowKind::Events ? eventMenuPopup
                                                                                        : keyMenuPopup);
    }
}

} // namespace tuff
