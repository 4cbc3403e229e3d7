#include "ui/editor/view_state.hpp"

#include "engine/document/working_state.hpp"

#include <cmath>

namespace tuff {
namespace {

using Reals = std::vector<double>;

void storeCamera(Values& values, const Camera& camera) {
    values["camera"] =
        Reals{camera.target.x, camera.target.y, camera.target.z, camera.yaw, camera.pitch, camera.distance};
    values["orthographic"] = camera.orthographic;
    values["side_view"] = camera.snapped;
}

bool flagIn(const Values& values, const char* name) {
    const auto* flag = findValue<bool>(values, name);
    return flag && *flag;
}

/// Nothing unless it lies from `lowest` to `highest`.
std::optional<std::int64_t> integerIn(const Values& values, const char* name, std::int64_t lowest,
                                      std::int64_t highest) {
    const auto* value = findValue<std::int64_t>(values, name);
    return value && *value >= lowest && *value <= highest ? std::optional(*value) : std::nullopt;
}

std::optional<Camera> storedCamera(const Values& values) {
    constexpr double farthest = 1e12;
    constexpr double nearest = 1e-6;
    const auto* numbers = findValue<Reals>(values, "camera");
    if (!numbers || numbers->size() != 6 || numbers->back() < nearest ||
        !std::ranges::all_of(*numbers, [](double number) { return std::abs(number) < farthest; })) {
        return std::nullopt;
    }
    const Reals& at = *numbers;
    return Camera{{at[0], at[1], at[2]},      at[3], at[4], at[5], flagIn(values, "orthographic"),
                  flagIn(values, "side_view")};
}

void storeClipping(Values& values, const Clipping& clipping) {
    values.insert({{"clip_slice", clipping.kind == Clipping::Kind::Slice},
                   {"clip_axis", std::int64_t{clipping.axis}},
                   {"clip_position", std::int64_t{clipping.position}},
                   {"clip_step_um", std::int64_t{clipping.step.micrometres}},
                   {"clip_reversed", clipping.reversed}});
}

Clipping storedClipping(const Values& values) {
    const auto axis = integerIn(values, "clip_axis", 0, 2);
    const auto position = integerIn(values, "clip_position", -coordinateLimit, coordinateLimit);
    const auto step =
        integerIn(values, "clip_step_um", smallestVoxelSize.micrometres, largestVoxelSize.micrometres);
    Clipping clipping;
    if (axis && position && step) {
        clipping = {flagIn(values, "clip_slice") ? Clipping::Kind::Slice : Clipping::Kind::Plane,
                    static_cast<int>(*axis), static_cast<int>(*position), Length{*step},
                    flagIn(values, "clip_reversed")};
    }
    return clipping;
}

void storeTools(Values& values, const ToolSettings& tools) {
    const std::array<bool, 3>& mirrored = tools.symmetry.mirrored;
    values.insert({{"material", std::int64_t{tools.material}},
                   {"colour", tools.colour},
                   {"second_colour", tools.secondColour},
                   {"mirrors", Int3(mirrored[0], mirrored[1], mirrored[2])},
                   {"mirror_planes", tools.symmetry.planes},
                   {"mirrors_placed", tools.mirrorsPlaced}});
}

void restoreTools(const Values& values, ToolSettings& tools) {
    tools.material =
        static_cast<MaterialId>(integerIn(values, "material", 1, Palette::size).value_or(tools.material));
    for (const auto& [name, colour] :
         {std::pair("colour", &tools.colour), std::pair("second_colour", &tools.secondColour)}) {
        if (const auto* stored = findValue<Rgb>(values, name)) {
            *colour = *stored;
        }
    }
    const auto* mirrors = findValue<Int3>(values, "mirrors");
    const auto* planes = findValue<Int3>(values, "mirror_planes");
    if (mirrors && planes && Box::everything().contains(*planes / 2)) {
        tools.symmetry = {{mirrors->x != 0, mirrors->y != 0, mirrors->z != 0}, *planes};
        tools.mirrorsPlaced = flagIn(values, "mirrors_placed");
    }
}

/// What ends the names of a view's values: nothing for the first view, and then "_2" and so on.
std::string suffixOfView(std::size_t index) {
    return index == 0 ? "" : fmt::format("_{}", index + 1);
}

void storeViews(Values& values, const ViewLayout& views) {
    for (const std::unique_ptr<Viewport>& view : views.all()) {
        Values own;
        if (!view->hasAutomaticCamera()) {
            storeCamera(own, view->camera);
        }
        if (view->clipping.clips()) {
            storeClipping(own, view->clipping);
        }
        for (const auto& [name, value] : own) {
            values[name + suffixOfView(views.indexOf(*view))] = value;
        }
    }
    if (views.split() != Split::One) {
        values["views"] = static_cast<std::int64_t>(views.split());
    }
    if (const std::size_t active = views.indexOf(views.active()); active > 0) {
        values["active_view"] = static_cast<std::int64_t>(active + 1);
    }
}

void restoreViews(const Values& values, ViewLayout& views) {
    for (const std::unique_ptr<Viewport>& view : views.all()) {
        const std::string suffix = suffixOfView(views.indexOf(*view));
        Values own;
        for (const auto& [name, value] : values) {
            if (name.ends_with(suffix)) {
                own[name.substr(0, name.size() - suffix.size())] = value;
            }
        }
        view->clipping = storedClipping(own);
        if (const std::optional<Camera> camera = storedCamera(own)) {
            view->restoreCamera(*camera);
        }
    }
    views.activate(
        *views.all()[integerIn(values, "active_view", 1, std::ssize(views.all())).value_or(1) - 1]);
    if (const std::int64_t count = integerIn(values, "views", 2, 4).value_or(1); count % 2 == 0) {
        views.setSplit(static_cast<Split>(count));
    }
}

} // namespace

Attachments workingStateOf(const Editor& editor) {
    const OpenDocument& open = editor.document();
    Attachments state = open.workingState;
    Values& values = (state[std::string(viewAttachment)] = {}).values;
    storeActiveLayer(state, open.activeLayer());
    storeTools(values, editor.tools);
    storeViews(values, editor.views);
    values["solo"] = open.solo;
    Reals folded;
    for (const LayerId group : open.foldedGroups) {
        folded.push_back(static_cast<std::uint32_t>(group));
    }
    values["folded"] = std::move(folded);
    return state;
}

Document documentToSave(const Editor& editor) {
    Document document = editor.document().store.current();
    document.workingState = workingStateOf(editor);
    return document;
}

void restoreView(Editor& editor) {
    OpenDocument& open = editor.document();
    const auto view = open.workingState.find(viewAttachment);
    if (view == open.workingState.end()) {
        return;
    }
    const Values& values = view->second.values;
    restoreTools(values, editor.tools);
    restoreViews(values, editor.views);
    open.solo = flagIn(values, "solo");
    if (const auto* folded = findValue<Reals>(values, "folded")) {
        for (const double id : *folded) {
            if (id >= 1 && id < open.store.current().nextLayerId) {
                open.foldedGroups.insert(LayerId{static_cast<std::uint32_t>(id)});
            }
        }
    }
}

} // namespace tuff
