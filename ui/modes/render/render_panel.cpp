#include "engine/document/stage/stage_parameters.hpp"
#include "engine/document/stage/stage_presets.hpp"
#include "engine/parameters/forms.hpp"
#include "ui/modes/render/render_mode.hpp"

namespace tuff {
namespace {

struct RenderPage {
    const char* name;
    /// The groups of the stage's parameters that it shows.
    std::vector<std::string_view> groups;
};

/// In the order of RenderMode::Page.
const std::array<RenderPage, 4>& renderPages() {
    static const std::array<RenderPage, 4> pages{{{"light", {"Sun", "Sky", "Lamps and fog"}},
                                                  {"scene", {"Ground", "Voxels"}},
                                                  {"camera", {"Lens", "Film"}},
                                                  {"output", {"Picture"}}}};
    return pages;
}

} // namespace

panel::Items RenderMode::presetsAndPages(const Stage& stage) {
    constexpr std::size_t presetsInRow = 3;
    panel::Items items;
    for (std::size_t count = 0; const std::string& name : stagePresetNames()) {
        if (count++ % presetsInRow == 0) {
            items.emplace_back(panel::ButtonRow());
        }
        std::get<panel::ButtonRow>(items.back())
            .buttons.push_back({.name = "render.stage." + name,
                                .label = labelFromName(name),
                                .selected = withPreset(stage, name) == stage});
    }
    panel::ButtonRow tabs;
    for (const RenderPage& page : renderPages()) {
        const auto number = static_cast<Page>(&page - renderPages().data());
        tabs.buttons.push_back({.name = fmt::format("render.page.{}", page.name),
                                .label = labelFromName(page.name),
                                .press = [this, number] { page_ = number; },
                                .selected = number == page_});
    }
    items.emplace_back(std::move(tabs));
    return items;
}

void RenderMode::addStageFields(const Stage& stage, panel::Items& items) {
    Stage shown = stage;
    shown.projection = shownProjection(stage);
    const Values values = stageTable().valuesOf(shown);
    std::vector<Parameter> rows = shownParameters(stageTable().parameters(), values);
    std::string group;
    std::erase_if(rows, [&](const Parameter& row) {
        group = row.group.empty() ? group : row.group;
        return std::ranges::count(renderPages()[static_cast<int>(page_)].groups, group) == 0;
    });
    panel::addFields(
        items, rows, values,
        [this, stage](const std::string& name, const std::optional<Value>& value, panel::Edit edit) {
            // Only a sky picture that is not there yet is refused.
            if (value && !changedStage(stage, {{name, *value}})) {
                editor_.workspace.messages.inform("Load a sky picture first");
            } else if (value) {
                changes_[name] = *value;
                changesFinished_ = edit == panel::Edit::Finished;
            }
        });
    panel::ButtonRow sky{
        {{.name = "render.load-sky", .label = "Load picture…", .help = "An .hdr or .exr panorama"}}};
    if (stage.skyPicture) {
        sky.buttons.push_back(
            {.name = "render.remove-sky", .label = "Remove", .help = stage.skyPicture->name});
    }
    panel::insertBelow(items, "sky", sky);
    panel::insertBelow(items, "depth_of_field",
                       panel::ButtonRow{{{.name = "render.focus",
                                          .label = "Click to focus",
                                          .help = "Then click what is to be sharp",
                                          .icon = Icon::Crosshairs,
                                          .selected = focusing_}}});
}

void RenderMode::addCameraList(const Stage& stage, panel::Items& items) {
    constexpr int mostRows = 5;
    const auto row = [this, cameras = stage.cameras](int index) {
        const StageCamera& camera = cameras[index];
        return panel::Row{.name = fmt::format("render.camera.{}", index),
                          .text = camera.name,
                          .choose = [this, camera] { lookThrough(camera); },
                          .selected = camera.name == chosenCamera_};
    };
    if (!stage.cameras.empty()) {
        items.emplace_back(
            panel::List{"render.cameras", static_cast<int>(stage.cameras.size()), row, mostRows});
    }
    panel::ButtonRow buttons{{{.name = "render.save-camera",
                               .label = "Save view",
                               .help = "Keeps the view and its lens as a camera"}}};
    if (!stage.cameraNamed(chosenCamera_)) {
        items.emplace_back(std::move(buttons));
        return;
    }
    buttons.buttons.push_back({.name = "render.update-camera",
                               .label = "Update",
                               .press = [this] { saveCamera(std::string(chosenCamera_)); },
                               .help = "Moves the chosen camera to this view"});
    buttons.buttons.push_back({.name = "render.remove-camera", .label = "Remove", .press = [this] {
                                   editor_.workspace.run({"remove-camera", {}, {{"name", chosenCamera_}}});
                               }});
    items.emplace_back(std::move(buttons));
    items.emplace_back(panel::Field{{.name = "camera_name",
                                     .help = "The chosen camera's name",
                                     .label = "Name",
                                     .type = ParameterType::Text},
                                    typedName_.value_or(chosenCamera_),
                                    [this](const std::optional<Value>& value, panel::Edit) {
                                        typedName_ = value ? formatValue(*value) : "";
                                    }});
}

panel::Text RenderMode::statusText(const Stage& stage) const {
    if (!tracer_.status()) {
        return {describeError(tracer_.status().error()), panel::Tone::Problem};
    }
    const auto& picture = tracer_.picture();
    const int samples = picture && picture->request == tracer_.requestNumber() ? picture->samples : 0;
    if (!picture || samples < stage.samples) {
        return {fmt::format("{} of {}", samples, countOf(stage.samples, "sample"))};
    }
    return {picture->byOpenImageDenoise ? "Done, with Open Image Denoise" : "Done"};
}

ModePanel RenderMode::makePanel() {
    const Stage now = stage();
    ModePanel made{.title = "Render",
                   .titleButtons = {{.name = "render.fit", .icon = Icon::Frame},
                                    {.name = "render.close",
                                     .press = [this] { editor_.modes.cancel(); },
                                     .help = "Close",
                                     .icon = Icon::Close}},
                   .header = presetsAndPages(now),
                   .bodyId = static_cast<int>(page_),
                   .status = statusText(now),
                   .footer = {{.name = "render.animation", .label = "Animation…"},
                              {.name = "render.picture", .label = "Save Picture…"}},
                   .besideToolOptions = true};
    if (page_ == Page::Camera) {
        addCameraList(now, made.body);
    }
    addStageFields(now, made.body);
    made.finishEdit = [this] {
        commitChanges();
        if (const std::optional<std::string> name = std::exchange(typedName_, std::nullopt);
            name && !name->empty()) {
            editor_.workspace.run({"rename-camera", {}, {{"name", chosenCamera_}, {"new_name", *name}}});
            chosenCamera_ = stage().cameraNamed(chosenCamera_) ? chosenCamera_ : cleanText(*name);
        }
    };
    return made;
}

} // namespace tuff
