#include "ui/workspace/chosen_objects.hpp"

#include "engine/document/object_bounds.hpp"
#include "engine/document/object_motion.hpp"
#include "ui/workspace/combined_call.hpp"

#include <array>
#include <utility>

namespace tuff {
namespace {

/// Its box along the axes of its pose.
Box uprightBoxOf(const ChosenObject& object) {
    return GridTransform{object.transform.axes}.box(object.box);
}

void addCallsToSet(std::vector<OperationCall>& calls, const ChosenObject& object, ObjectProperty property,
                   Real3 value) {
    using enum ObjectProperty;
    const auto add = [&](const char* operation, const char* name, Real3 given) {
        calls.push_back({operation, {object.id}, {{name, vectorValue(given)}}});
    };
    if (property == Position) {
        add("pose", "position", object.pose.position + (value - object.valueOf(Position)));
        return;
    }
    if (property == Pivot) {
        add("set-pivot", "point", object.pivotAt(value));
        return;
    }
    // It turns about the pivot that is on show.
    if (object.pivot != object.storedPivot) {
        add("set-pivot", "point", Real3(object.pivot) / 2.0);
    }
    if (property == Rotation) {
        add("pose", "rotation", value);
    } else if (property == Scale) {
        add("pose", "scale", value);
    } else if (!object.box.empty()) {
        add("pose", "scale", value / Real3(uprightBoxOf(object).size()));
    }
}

} // namespace

Real3 ChosenObject::valueOf(ObjectProperty property) const {
    const Real3 arm = Real3(transform.axes(pivot)) / 2.0;
    const Box upright = box.empty() ? Box() : uprightBoxOf(*this);
    return std::array{arm + Real3(transform.offset) + pose.position, pose.rotation, pose.scale,
                      Real3(upright.size()) * pose.scale,
                      arm - Real3(upright.min)}[static_cast<int>(property)];
}

Real3 ChosenObject::pivotAt(Real3 fromCorner) const {
    return Real3(pivot) / 2.0 + transform.axes.inverse()(fromCorner - valueOf(ObjectProperty::Pivot));
}

ChosenObjects ChosenObjects::of(const Document& document, const std::vector<LayerId>& ids) {
    ChosenObjects chosen;
    std::vector<LayerId> found;
    for (const LayerId id : outermostOf(document, ids)) {
        if (const Layer* layer = document.find(id)) {
            found.push_back(id);
            chosen.each.push_back({id, placementOf(document, id), objectBox(document, id),
                                   pivotInUse(document, id), layer->transform, layer->pose, layer->pivot});
        }
    }
    if (!found.empty()) {
        chosen.pivot = commonPivot(document, found);
        chosen.ownAxes = ownAxesOf(document, found.front());
    }
    return chosen;
}

OperationCall ChosenObjects::callToSet(const OperationRegistry& operations, ObjectProperty property, int axis,
                                       double number) const {
    std::vector<OperationCall> calls;
    for (const ChosenObject& object : each) {
        Real3 value = object.valueOf(property);
        value[axis] = number;
        addCallsToSet(calls, object, property, value);
    }
    for (OperationCall& call : calls) {
        call.moment = moment;
    }
    constexpr std::array titles{"Set position", "Set rotation", "Set scale", "Set size", "Set pivot"};
    return combinedCall(operations, titles[static_cast<int>(property)], each.front().id, std::move(calls));
}

} // namespace tuff
