#include "ui/viewport/view_state.hpp"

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

void storeClipping(Values& values, const Focus& focus) {
    values.insert({{"clip_slice", focus.clipping == Focus::Clipping::Slice},
                   {"clip_axis", std::int64_t{focus.axis}},
                   {"clip_position", std::int64_t{focus.position}},
                   {"clip_step_um", std::int64_t{focus.step.micrometres}},
                   {"clip_reversed", focus.reversed}});
}

Focus storedFocus(const Values& values) {
    const auto axis = integerIn(values, "clip_axis", 0, 2);
    const auto position = integerIn(values, "clip_position", -coordinateLimit, coordinateLimit);
    const auto step =
        integerIn(values, "clip_step_um", smallestVoxelSize.micrometres, largestVoxelSize.micrometres);
    Focus focus;
    if (axis && position && step) {
        focus = {flagIn(values, "clip_slice") ? Focus::Clipping::Slice : Focus::Clipping::Plane,
                 static_cast<int>(*axis), static_cast<int>(*position), Length{*step},
                 flagIn(values, "clip_reversed")};
    }
    focus.solo = flagIn(values, "solo");
    return focus;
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

} // namespace

Attachments workingStateOf(const Workbench& bench) {
    const OpenDocument& open = bench.document();
    Attachments state = open.workingState;
    Values& values = (state[std::string(viewAttachment)] = {}).values;
    storeActiveLayer(state, open.activeLayer());
    storeTools(values, bench.tools);
    if (open.camera != open.automaticCamera) {
        storeCamera(values, open.camera);
    }
    if (open.focus.clips()) {
        storeClipping(values, open.focus);
    }
    values["solo"] = open.focus.solo;
    Reals folded;
    for (const LayerId group : open.foldedGroups) {
        folded.push_back(static_cast<std::uint32_t>(group));
    }
    values["folded"] = std::move(folded);
    return state;
}

Document documentToSave(const Workbench& bench) {
    Document document = bench.document().store.current();
    document.workingState = workingStateOf(bench);
    return document;
}

void restoreView(Workbench& bench) {
    OpenDocument& open = bench.document();
    const auto view = open.workingState.find(viewAttachment);
    if (view == open.workingState.end()) {
        return;
    }
    const Values& values = view->second.values;
    restoreTools(values, bench.tools);
    open.focus = storedFocus(values);
    if (const std::optional<Camera> camera = storedCamera(values)) {
        open.camera = *camera;
        open.automaticCamera.reset();
    }
    if (const auto* folded = findValue<Reals>(values, "folded")) {
        for (const double id : *folded) {
            if (id >= 1 && id < open.store.current().nextLayerId) {
                open.foldedGroups.insert(LayerId{static_cast<std::uint32_t>(id)});
            }
        }
    }
}

} // namespace tuff
