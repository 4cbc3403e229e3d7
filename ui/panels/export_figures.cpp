#include "engine/core/text.hpp"
#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

constexpr float captionWidth = 84;

void figure(Widgets& widgets, std::string_view caption, const std::string& value) {
    const float start = ImGui::GetCursorPosX();
    widgets.paragraph(caption, theme::mutedText, captionWidth);
    ImGui::SameLine(start + captionWidth);
    widgets.paragraph(value, widgets.bench.exportPreview.progress() ? theme::disabledText : theme::text, 260);
}

std::string texturesText(const std::vector<glm::ivec2>& sizes) {
    if (sizes.empty()) {
        return "None";
    }
    const glm::ivec2 largest = std::ranges::max(sizes, {}, [](glm::ivec2 size) { return size.x * size.y; });
    return fmt::format("{}{} × {}", sizes.size() > 1 ? fmt::format("{}, up to ", sizes.size()) : "",
                       largest.x, largest.y);
}

} // namespace

void drawExportFigures(Widgets& widgets, const ExportPreview& preview, AssetKind kind) {
    PreviewLook& look = widgets.bench.previewLook;
    look.level = std::min(look.level, static_cast<int>(preview.figures.size()) - 1);
    const AssetFigures& figures = preview.figures[look.level];
    const bool printed = kind == AssetKind::Bare;
    const Real3 size = glm::max(figures.high - figures.low, 0.0) * (printed ? 1000.0 : 1.0);
    figure(widgets, "Triangles",
           groupDigits(figures.triangles) +
               (preview.frames > 1 ? fmt::format(", in one frame of {}", preview.frames) : ""));
    figure(widgets, "Size",
           fmt::format("{:.5g} × {:.5g} × {:.5g} {}", size.x, size.y, size.z, printed ? "mm" : "m"));
    if (kind <= AssetKind::Textured) {
        figure(widgets, preview.textureSizes.size() > 1 ? "Textures" : "Texture",
               texturesText(preview.textureSizes));
        figure(widgets, "Draw calls", groupDigits(figures.drawCalls));
    }
    if (figures.colliders > 0) {
        figure(widgets, "Colliders", groupDigits(figures.colliders));
    }
    if (preview.files > 1) {
        figure(widgets, "Files", groupDigits(preview.files));
    }
    if (!preview.assets) {
        widgets.paragraph("It is too heavy to draw, so these are its voxels.", theme::mutedText, 200);
        return;
    }
    if (widgets.button(
            "preview.wireframe",
            {.label = "Wireframe", .size = {captionWidth, rowHeight}, .selected = look.wireframe})) {
        look.wireframe = !look.wireframe;
    }
    if (figures.colliders > 0) {
        ImGui::SameLine();
        if (widgets.button(
                "preview.colliders",
                {.label = "Colliders", .size = {captionWidth, rowHeight}, .selected = look.colliders})) {
            look.colliders = !look.colliders;
        }
    }
    for (int level = 0; preview.figures.size() > 1 && level < std::ssize(preview.figures); ++level) {
        if (level == 0) {
            widgets.drawText("LOD", ImGui::GetCursorScreenPos() + ImVec2(0, rowHeight / 2), captionWidth,
                             theme::mutedText);
            ImGui::Dummy({32, rowHeight});
        }
        ImGui::SameLine();
        if (widgets.button(fmt::format("preview.level.{}", level),
                           {.label = std::to_string(level), .selected = look.level == level})) {
            look.level = level;
        }
        widgets.tooltip(fmt::format("Show level of detail {}", level));
    }
}

} // namespace tuff
