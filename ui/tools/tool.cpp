#include "ui/tools/tool.hpp"

#include "engine/blocks/catalogue.hpp"
#include "engine/core/text.hpp"
#include "engine/parameters/forms.hpp"
#include "ui/workspace/open_document.hpp"

namespace tuff {

const Operation& Tool::operationIn(const OperationRegistry& operations) const {
    static const Operation none;
    const Operation* found = operations.find(operation);
    return found ? *found : none;
}

std::vector<Parameter> Tool::parametersWith(const Operation& given) const {
    std::vector<Parameter> all = given.parameters;
    all.insert(all.end(), ownOptions.begin(), ownOptions.end());
    return all;
}

bool ToolSettings::showsBones(const OpenDocument& open) const {
    return bones && !open.playhead.playing() && (open.animating() || tool_->gesture == startObject);
}

bool ToolSettings::paints() const {
    return StrokeStyle{paintMode()}.recolours() && std::ranges::count(tool_->options, "opacity") > 0;
}

void ToolSettings::take(const Tool& tool) {
    // A plugin's tool may be gone by the time that it is asked for.
    if (tool.subject == Tool::Subject::Voxels && builtinTools().find(tool.name) == &tool) {
        lastVoxelTool_ = &tool;
    }
    tool_ = &tool;
    lastWithPaintModes_ = tool.sharesPaintMode() ? &tool : lastWithPaintModes_;
}

PaintMode ToolSettings::paintMode() const {
    if (tool_->isBucket) {
        return bucketMode_;
    }
    return tool_->hasPaintModes ? mode_ : PaintMode::Paint;
}

void ToolSettings::setPaintMode(PaintMode mode) {
    tool_ = tool_->hasPaintModes ? tool_ : lastWithPaintModes_;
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
    if (const std::optional<BlockState> block = blockInHand()) {
        offered["block"] = block->edition == Edition::Java
                               ? block->fullName() + block->text().substr(block->name.size())
                               : block->text();
    }

    Values taken;
    for (const Parameter& parameter : tool_->parametersWith(operation)) {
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
    const Values now = arguments(operation, paintMode());
    const std::vector<Parameter> relevant = shownParameters(tool_->parametersWith(operation), now);
    std::vector<Parameter> shown;
    for (const std::string& name : tool_->options) {
        std::ranges::copy_if(relevant, std::back_inserter(shown),
                             [&](const Parameter& parameter) { return parameter.name == name; });
    }
    return shown;
}

void ToolSettings::chooseEntry(const Palette& palette, MaterialId id) {
    block_.reset();
    material = id;
    colour = palette.entries[id].blank ? colour : palette.entries[id].colour;
}

void ToolSettings::chooseBlock(const BlockState& state) {
    colour = kindOf(asJava(state)).colour;
    block_.emplace(state, Voxel(material, colour));
}

std::optional<BlockState> ToolSettings::blockInHand() const {
    return block_ && block_->second == Voxel(material, colour) ? std::optional(block_->first) : std::nullopt;
}

std::string describeBlock(const BlockState& state) {
    const BlockState java = asJava(state);
    std::vector<std::string> properties;
    for (const auto& [key, value] : java.properties) {
        if (!isBlockNote(key) && value != "false" && value != "none") {
            properties.push_back(value == "true" ? key : fmt::format("{} {}", key, value));
        }
    }
    return titleOfBlock(java.name) + (properties.empty() ? "" : ": " + joinText(properties, ", "));
}

void ToolSettings::followPalette(const Palette& before, const Palette& after) {
    const auto hasColour = [&](MaterialId id) {
        return !after.entries[id].blank && after.entries[id].colour == colour;
    };
    if (before.entries[material].colour == colour && !hasColour(material)) {
        const auto* same = std::ranges::find_if(after.order, hasColour);
        const MaterialId fallback = after.entries[material].blank ? after.order.front() : material;
        chooseEntry(after, same == after.order.end() ? fallback : *same);
    }
}

void ToolSettings::resetFor(const Document& document) {
    symmetry = {};
    mirrorsPlaced = false;
    workPlane.reset();
    chooseEntry(*document.palette, document.palette->defaultMaterial);
}

} // namespace tuff
