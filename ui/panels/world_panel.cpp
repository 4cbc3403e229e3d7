#include "ui/panels/world_panel.hpp"

#include "engine/core/text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/viewport/world_draft.hpp"

namespace tuff {
namespace {

/// The world itself, and then its strata.
void drawRow(Widgets& widgets, WorldDraft& draft, std::optional<std::size_t> stratum) {
    constexpr float detailWidth = 64;
    const WorldRecipe& recipe = draft.recipe();
    const Values shown = stratum
                             ? withDefaults(stratumSettings().parameters(), recipe.strata[*stratum].settings)
                             : withDefaults(worldSettings().parameters(), recipe.settings);
    ImGui::PushID(static_cast<int>(stratum.value_or(mostStrata)));
    if (listRow(draft.chosen == stratum)) {
        draft.chosen = stratum;
        widgets.later([] {});
    }
    widgets.mark(stratum ? fmt::format("stratum.{}", *stratum) : "stratum.world");
    const bool pending = stratum && draft.hasWorld() && draft.differs(stratum);
    if (pending) {
        widgets.tooltip("Changed since it was generated");
        ImGui::GetWindowDrawList()->AddCircleFilled(ImGui::GetItemRectMin() + ImVec2(10, rowHeight / 2), 3,
                                                    ink(theme::accent));
    }
    const float indent = stratum ? 20 : 6;
    widgets.drawText(std::get<std::string>(shown.at("name")),
                     ImGui::GetItemRectMin() + ImVec2(indent, rowHeight / 2),
                     ImGui::GetItemRectSize().x - indent - (stratum ? detailWidth : 0), theme::text);
    if (stratum) {
        const std::string height = fmt::format("{:.4g} m", std::get<double>(shown.at("height")));
        const float width = ImGui::CalcTextSize(height.c_str()).x;
        widgets.drawText(height, ImGui::GetItemRectMax() - ImVec2(width + 6, rowHeight / 2), width + 1,
                         theme::mutedText);
    }
    ImGui::PopID();
}

using Setter = void (WorldDraft::*)(const std::string&, const std::optional<Value>&);

/// Leaves out those that do not matter now. Only what the user changes goes into the recipe.
void drawValues(Widgets& widgets, const std::vector<Parameter>& parameters, const Values& given, Setter set) {
    WorldDraft& draft = widgets.bench.world();
    const Values current = withDefaults(parameters, given);
    for (const Parameter& parameter : parameters) {
        if (!parameter.group.empty()) {
            widgets.heading(parameter.group);
        }
        if (!matters(parameter, current)) {
            continue;
        }
        ImGui::BeginGroup();
        if (Values values = current; drawParameters(widgets, {&parameter, 1}, values)) {
            const auto value = values.extract(parameter.name);
            (draft.*set)(parameter.name, value ? std::optional(value.mapped()) : std::nullopt);
        }
        ImGui::EndGroup();
        draft.held = draft.held || (ImGui::IsItemActive() && parameter.name == draft.lastChanged());
    }
}

void drawGeneratorChoice(Widgets& widgets, const StratumRecipe& stratum) {
    const std::vector<GeneratorPreset> presets = stratumPresets(widgets.bench.generators);
    Parameter choice{
        .name = "generator", .help = "A preset also sets its options", .type = ParameterType::Choice};
    std::ranges::transform(presets, std::back_inserter(choice.choices), &GeneratorPreset::name);
    if (Values values{{choice.name, stratum.generator}}; drawParameters(widgets, {&choice, 1}, values)) {
        widgets.later([&bench = widgets.bench,
                       preset = *findPreset(presets, std::get<std::string>(values[choice.name]))] {
            bench.world().setPreset(preset);
        });
    }
}

void drawStratum(Widgets& widgets, const StratumRecipe& stratum, bool lowest) {
    drawGeneratorChoice(widgets, stratum);
    const Generator* generator = widgets.bench.generators.find(stratum.generator);
    if (!generator) {
        return;
    }
    std::vector<Parameter> settings = stratumParameters(*generator);
    const bool hard = withDefaults(settings, stratum.settings).at("transition") == Value(std::string("hard"));
    settings.erase(lowest ? std::ranges::find(settings, "gap", &Parameter::name) : settings.end(),
                   settings.end());
    std::erase_if(settings, [&](const Parameter& parameter) {
        return parameter.name == "id" || (parameter.name == "transition_width" && hard);
    });
    drawValues(widgets, settings, stratum.settings, &WorldDraft::setSetting);
    ImGui::PushID("options");
    drawValues(widgets, generator->parameters, stratum.options, &WorldDraft::setOption);
    ImGui::PopID();
}

} // namespace

void drawWorldPanel(Widgets& widgets) {
    constexpr float buttonHeight = 28;
    constexpr int mostRows = 7;
    WorldDraft& draft = widgets.bench.world();
    // A drag, or what is typed into one field, is one step.
    const bool wasHeld = std::exchange(draft.held, ImGui::IsMouseDown(ImGuiMouseButton_Left));
    widgets.heading("World", {{"world.load", Icon::Folder},
                              {"world.save", Icon::Save},
                              {"world menu", Icon::Dots},
                              {"world.close", Icon::Close}});
    widgets.commandMenu(
        "world menu",
        "world.new world.example.* - world.load world.save - world.revert world.reset - view.smooth");

    const int rows = static_cast<int>(draft.recipe().strata.size()) + 1;
    ImGui::BeginChild("strata", {0, rowHeight * static_cast<float>(std::min(rows, mostRows))});
    drawList("rows", rows, std::nullopt, [&](int row) {
        drawRow(widgets, draft, row == 0 ? std::nullopt : std::optional<std::size_t>(row - 1));
    });
    ImGui::EndChild();
    const ImVec2 quarter(Widgets::share(4), rowHeight - 2);
    for (const auto& [command, icon] : {std::pair("world.add", Icon::Plus),
                                        {"world.up", Icon::ArrowUp},
                                        {"world.down", Icon::ArrowDown},
                                        {"world.remove", Icon::Delete}}) {
        widgets.commandButton(command, {.icon = icon, .size = quarter});
        ImGui::SameLine();
    }
    ImGui::NewLine();
    ImGui::Separator();

    std::string problem = draft.region() == Region()
                              ? ""
                              : "The document has only a region of this world. Generate makes all of it.";
    problem = draft.problem() ? capitalised(cleanText(draft.problem()->message())) : problem;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float problemHeight =
        problem.empty() ? 0 : ImGui::CalcTextSize(problem.c_str(), nullptr, false, room.x).y + 5;
    // Each stratum has its own fields, so that what is typed in one cannot land in the next.
    ImGui::PushID(static_cast<int>(draft.chosen.value_or(mostStrata)));
    ImGui::BeginChild("settings", {0, std::max(room.y - buttonHeight - 6 - problemHeight, rowHeight)});
    if (const StratumRecipe* stratum = draft.chosenStratum()) {
        drawStratum(widgets, *stratum, stratum == &draft.recipe().strata.back());
    } else {
        drawValues(widgets, worldSettings().parameters(), draft.recipe().settings, &WorldDraft::setSetting);
    }
    ImGui::EndChild();
    ImGui::PopID();
    if (!problem.empty()) {
        widgets.paragraph(problem, draft.problem() ? theme::problem : theme::mutedText);
    }

    const bool both = draft.chosenIsGenerated();
    const ImVec2 size(Widgets::share(both ? 2 : 1), buttonHeight);
    if (both) {
        widgets.commandButton("world.regenerate", {.label = "This Stratum", .size = size},
                              "With its changes alone. What was drawn on it is kept");
        ImGui::SameLine();
    }
    widgets.commandButton("world.generate", {.label = "Generate", .size = size, .selected = draft.differs()},
                          "Makes the strata that have changed. What was drawn on them is kept");
    if (wasHeld && !draft.held) {
        widgets.later([] {});
    }
}

} // namespace tuff
