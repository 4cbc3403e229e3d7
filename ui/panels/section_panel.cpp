#include "ui/panels/imgui_compat.hpp"
#include "ui/panels/world_panel.hpp"
#include "ui/viewport/world_draft.hpp"

namespace tuff {
namespace {

/// Where a world lies on the screen.
struct Frame {
    ImVec2 corner;
    ImVec2 size;
    Real3 metres;

    ImVec2 at(Real3 point) const {
        return corner + toImGui({size.x * point.x / metres.x, size.y * (1 - point.y / metres.y)});
    }
    float rowOf(std::int64_t height) const { return std::round(at({0, Length{height}.metres(), 0}).y); }
};

void drawStrata(Widgets& widgets, const Frame& frame, const WorldLayout& layout) {
    WorldDraft& draft = widgets.bench.world();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const StratumLayout& stratum : layout.strata) {
        const std::optional<std::size_t> index = draft.recipe().find(stratum.settings.id);
        const ImVec2 top(frame.corner.x, frame.rowOf(stratum.rock().high));
        const ImVec2 bottom(frame.corner.x + frame.size.x, frame.rowOf(stratum.rock().low));
        list.AddLine(top, {bottom.x, top.y}, ink(theme::text, 0.25F));
        if (index && index == draft.chosen) {
            compat::addOutline(top, bottom, ink(theme::accent), 0);
        }
        if (const float y = ImGui::GetMousePos().y; index && y >= top.y && y < bottom.y) {
            widgets.tooltip(
                stratum.settings.name, {},
                fmt::format("From {:g} to {:g} m. The pale line is the way down, as seen from the front",
                            Length{stratum.rock().low}.metres(), Length{stratum.rock().high}.metres()));
            if (ImGui::IsItemClicked()) {
                draft.chosen = index;
                widgets.later([] {});
            }
        }
    }
    for (const Route& route : layout.routes) {
        for (const Real3& point : route.points) {
            list.PathLineTo(frame.at(point));
        }
        list.PathStroke(ink({255, 244, 214}, 0.85F), 0, 1.5F);
    }
}

} // namespace

void SectionPanel::draw(Widgets& widgets) {
    WorldDraft& draft = widgets.bench.world();
    widgets.heading("Cross-section");
    const Parameter depth{.name = "cut_at",
                          .help = "From the back of the world to its front",
                          .minimum = 0,
                          .maximum = 1,
                          .type = ParameterType::Real};
    if (Values values{{depth.name, draft.sectionDepth}}; drawParameters(widgets, {&depth, 1}, values)) {
        draft.sectionDepth = std::get<double>(values[depth.name]);
        widgets.later([] {});
    }
    const std::optional<WorldDraft::Section>& section = draft.section();
    if (!section) {
        widgets.paragraph(draft.problem() ? "This recipe gives no world." : "Cutting…");
        return;
    }
    if (!uploaded_ || uploaded_->get() != section->picture.get()) {
        uploaded_ = section->picture;
        uploadImage(texture_, *section->picture);
    }
    const Real3 metres = Real3(section->layout.size) / 1e6;
    const Real2 room =
        glm::max(Real2(ImGui::GetContentRegionAvail().x, ImGui::GetContentRegionAvail().y - rowHeight), 1.0);
    const Real2 pixels(section->picture->width, section->picture->height);
    const Real2 size = glm::max(glm::floor(pixels * std::min(room.x / pixels.x, room.y / pixels.y)), 1.0);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + static_cast<float>(std::floor((room.x - size.x) / 2)));
    const Frame frame{ImGui::GetCursorScreenPos(), toImGui(size), metres};
    ImGui::InvisibleButton("section", frame.size);
    widgets.mark("section");
    // It fades while it is not of the recipe as that is now.
    ImGui::GetWindowDrawList()->AddImage(compat::textureId(texture_.name()), frame.corner,
                                         frame.corner + frame.size, {0, 0}, {1, 1},
                                         ink({255, 255, 255}, draft.problem() ? 0.3F : 1.0F));
    drawStrata(widgets, frame, section->layout);
    widgets.paragraph(fmt::format("{:g} × {:g} m, and {:g} m tall", metres.x, metres.z, metres.y));
}

} // namespace tuff
