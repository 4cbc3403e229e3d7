#include "ui/modes/read_file/area_map_panel.hpp"

#include <utility>

namespace tuff {

AreaMapPanel::AreaMapPanel(AreaChooser chooser, const Path& path, const Wake& wake,
                           std::function<void(const Values&)> choose)
    : chooser_(std::move(chooser)), wake_(wake), choose_(std::move(choose)),
      work_(
          [draw = chooser_.draw, path](const Request& request, Progress& progress) {
              return draw(path, request.arguments, request.view, progress);
          },
          wake) {}

void AreaMapPanel::drag(Real2 from, Real2 to, bool finished) {
    // As a share of the map's side.
    constexpr double longestClick = 0.01;
    const AreaMap* map = work_.output();
    if (!map) {
        return;
    }
    const auto cellAt = [&](Real2 place, int y) {
        const glm::ivec2 own =
            map->view.corner() + glm::ivec2(glm::clamp(place, 0.0, 1.0) * (1.0 * map->view.span));
        return Int3(own.x, y, own.y);
    };
    const Box box = Box::spanning(cellAt(from, map->chosen.min.y), cellAt(to, map->chosen.max.y - 1));
    const bool clicked = glm::distance(from, to) < longestClick;
    dragged_ = clicked || finished ? std::nullopt : std::optional(box);
    if (finished) {
        view_ = clicked ? MapView{{box.min.x, box.min.z}, map->view.span} : map->view;
        clicked ? wake_() : choose_(chooser_.argumentsFor(box));
    }
}

panel::Button AreaMapPanel::zoomButton(const MapView& shown, bool inwards) {
    const MapView next = MapView{shown.centre, inwards ? shown.span / 2 : shown.span * 2}.settled();
    return {.name = inwards ? "map.zoom-in" : "map.zoom-out",
            .label = inwards ? "Zoom in" : "Zoom out",
            .press = [this, next] { view_ = next; },
            .disabledReason = next.span == shown.span ? "It goes no further" : ""};
}

panel::Items AreaMapPanel::items() {
    const AreaMap* map = work_.output();
    if (!map) {
        return work_.progress() ? panel::Items{panel::Text{"Drawing the map…"}} : panel::Items();
    }
    const Box box = dragged_.value_or(map->chosen);
    const auto placeOf = [&](int x, int z) {
        return glm::clamp(Real2(glm::ivec2(x, z) - map->view.corner()) / (1.0 * map->view.span), 0.0, 1.0);
    };
    panel::Picture picture{
        .name = "map", .image = map->image, .drag = std::bind_front(&AreaMapPanel::drag, this)};
    addMarquee(picture.shapes, {placeOf(box.min.x, box.min.z), placeOf(box.max.x, box.min.z),
                                placeOf(box.max.x, box.max.z), placeOf(box.min.x, box.max.z)});
    picture.help = "Drag a box, or click to move the map. North is up";
    const MapView shown = view_.value_or(map->view);
    return {panel::ButtonRow{{zoomButton(shown, true), zoomButton(shown, false)}},
            panel::Text{fmt::format("Drag to choose: {} × {} blocks", box.size().x, box.size().z)}, picture};
}

} // namespace tuff
