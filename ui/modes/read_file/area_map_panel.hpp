#pragma once

#include "engine/core/latest_work.hpp"
#include "engine/formats/area_map.hpp"
#include "ui/editor/mode_panel.hpp"

#include <functional>
#include <optional>

namespace tuff {

/// The map from above on which the part of a world to open is chosen.
class AreaMapPanel {
public:
    /// `choose` gets the reader's arguments for a box that was dragged.
    AreaMapPanel(AreaChooser chooser, const Path& path, const Wake& wake,
                 std::function<void(const Values&)> choose);

    /// Call it after each wake, with the form's values.
    void update(const Values& arguments) { work_.follow(Request{arguments, view_}); }
    panel::Items items();

private:
    struct Request {
        Values arguments;
        /// Nothing until the user has moved the map.
        std::optional<MapView> view;

        bool operator==(const Request&) const = default;
    };

    void drag(Real2 from, Real2 to, bool finished);
    panel::Button zoomButton(const MapView& shown, bool inwards);

    AreaChooser chooser_;
    Wake wake_;
    std::function<void(const Values&)> choose_;
    LatestWork<Request, AreaMap> work_;
    std::optional<MapView> view_;
    /// The box that is being dragged.
    std::optional<Box> dragged_;
};

} // namespace tuff
