#include "ui/viewport/tool.hpp"

namespace tuff {
namespace {

bool hasEffect(const std::string& option, PaintMode mode, const Values& arguments) {
    const auto is = [&](const char* name, const Value& value) {
        const auto found = arguments.find(name);
        return found != arguments.end() && found->second == value;
    };
    if (option == "opacity" || option == "softness") {
        return mode != PaintMode::Add && mode != PaintMode::Erase;
    }
    if (option == "jitter") {
        return mode != PaintMode::Erase && (mode != PaintMode::Add || !is("keep_colours", true));
    }
    if (option == "keep_colours") {
        return mode == PaintMode::Add;
    }
    if (option == "tolerance") {
        return !is("match", std::string("shape"));
    }
    return option != "thickness" || is("hollow", true);
}

} // namespace

void ToolSettings::take(const Tool& tool) {
    tool_ = &tool;
    lastWithModes_ = tool.sharesMode() ? &tool : lastWithModes_;
}

PaintMode ToolSettings::mode() const {
    if (tool_->isBucket) {
        return bucketMode_;
    }
    return tool_->hasModes ? mode_ : PaintMode::Paint;
}

void ToolSettings::setMode(PaintMode mode) {
    tool_ = tool_->hasModes ? tool_ : lastWithModes_;
    (tool_->isBucket ? bucketMode_ : mode_) = mode;
}

Values ToolSettings::arguments(const Operation& operation, PaintMode modeNow) const {
    const auto changed = options.find(tool_->name);
    Values offered = changed == options.end() ? Values() : changed->second;
    offered.insert({{"material", std::int64_t{material}},
                    {"colour", colour},
                    {"second_colour", secondColour},
                    {"mirror_x", symmetry.mirrored[0]},
                    {"mirror_y", symmetry.mirrored[1]},
                    {"mirror_z", symmetry.mirrored[2]},
                    {"mirror_planes", symmetry.planes}});

    Values taken;
    for (const Parameter& parameter : operation.parameters) {
        if (parameter.name == "mode") {
            taken[parameter.name] = parameter.choices[static_cast<int>(modeNow)];
        } else if (const auto found = offered.find(parameter.name); found != offered.end()) {
            taken.insert(*found);
        } else if (parameter.defaultValue) {
            taken[parameter.name] = *parameter.defaultValue;
        }
    }
    return taken;
}

std::vector<Parameter> ToolSettings::optionsToShow(const Operation& operation) const {
    const Values now = arguments(operation, mode());
    std::vector<Parameter> shown;
    for (const std::string& name : tool_->options) {
        if (hasEffect(name, mode(), now)) {
            shown.push_back(*std::ranges::find(operation.parameters, name, &Parameter::name));
        }
    }
    return shown;
}

} // namespace tuff
