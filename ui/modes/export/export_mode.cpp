#include "ui/modes/export/export_mode.hpp"

#include "engine/asset/build.hpp"
#include "engine/core/text.hpp"
#include "engine/parameters/arguments.hpp"
#include "engine/parameters/forms.hpp"

#include <algorithm>
#include <utility>

namespace tuff {
namespace {

std::string texturesText(const std::vector<glm::ivec2>& sizes) {
    if (sizes.empty()) {
        return "None";
    }
    const glm::ivec2 largest = std::ranges::max(sizes, {}, [](glm::ivec2 size) { return size.x * size.y; });
    return fmt::format("{}{} × {}", sizes.size() > 1 ? fmt::format("{}, up to ", sizes.size()) : "",
                       largest.x, largest.y);
}

std::string collidersText(const AssetStats& figures) {
    const std::uint64_t boxes = figures.colliders - figures.meshColliders;
    std::vector<std::string> kinds;
    if (boxes > 0) {
        kinds.push_back(groupDigits(boxes) + (boxes == 1 ? " box" : " boxes"));
    }
    if (figures.meshColliders > 0) {
        kinds.push_back(countOf(figures.meshColliderTriangles, "triangle"));
    }
    return joinText(kinds, ", ");
}

panel::Items cardOf(const PicturePreview& preview, bool stale) {
    const auto shown = [stale](const char* name, const Shared<Image>& image, int zoom) {
        const Real2 room = glm::max(Real2(image->width, image->height) * (1.0 * zoom), Real2(200, 16));
        return panel::Picture{.name = name, .image = image, .pixelArt = true, .faded = stale, .room = room};
    };
    const glm::ivec2 fits =
        PicturePreview::mostShown / glm::ivec2(preview.image->width, preview.image->height);
    panel::Items items{
        shown("preview.picture", preview.image, preview.overview ? 3 : std::min(fits.x, fits.y))};
    if (preview.overview) {
        items.emplace_back(panel::Text{"That is the top left corner of:"});
        items.emplace_back(shown("preview.overview", *preview.overview, 1));
    }
    items.emplace_back(panel::Figure{"Size", fmt::format("{} × {} pixels", preview.size.x, preview.size.y)});
    return items;
}

} // namespace

Form exportFormOf(const Editor& editor, const ExportRequest& request) {
    const Format& format = *request.format;
    Values initial = request.options;
    if (format.assetKind == AssetKind::Scene && isPlayable(editor.document().store.current())) {
        initial.emplace("collider", std::string("auto"));
    }
    return {.title = "Export " + format.title,
            .acceptLabel = "Export…",
            .initial = initial,
            // Options must not pass from one document to the next.
            .memoryKey = fmt::format("export {} {}", format.name, editor.workspace.documentNumber()),
            .replacesModel = format.assetKind.has_value()};
}

ExportMode::ExportMode(Editor& owner, ExportRequest request)
    : FormMode(owner, exportFormOf(owner, request)), request_(std::move(request)),
      work_(ExportPreview::of, owner.workspace.wake), picture_(PicturePreview::of, owner.workspace.wake) {}

std::vector<Parameter> ExportMode::parameters() const {
    const std::optional<AssetKind> kind = request_.format->assetKind;
    return kind ? assetParameters(*kind, arguments(), request_.format->sceneFormat)
                : request_.format->writeParameters;
}

Values ExportMode::arguments() const {
    return withoutHidden(request_.format->writeParameters,
                         valuesFor(request_.format->writeParameters, values()));
}

void ExportMode::update() {
    const Document& current = editor.document().store.current();
    const Document model{.layers = current.layers, .palette = current.palette, .clips = current.clips};
    if (const std::optional<AssetKind> kind = request_.format->assetKind) {
        work_.follow(ExportPreview::Request{model, *kind, arguments(), &editor.workspace.generators,
                                            request_.format->sceneFormat});
    } else if (request_.format->draw) {
        picture_.follow(PicturePreview::Request{model, request_.format, arguments()});
    }
    if (const ExportPreview* preview = work_.output()) {
        display_.level = std::min(display_.level, static_cast<int>(preview->figures.size()) - 1);
    }
}

bool ExportMode::apply() {
    if (const std::optional<AssetKind> kind = request_.format->assetKind) {
        if (const Result<AssetOptions> options = assetOptions(*kind, arguments()); !options) {
            editor.workspace.messages.report(options.error());
            return false;
        }
    }
    return request_.write(arguments());
}

void ExportMode::addToScene(Scene& scene, const Viewport&) const {
    if (const ExportPreview* preview = work_.output(); preview && preview->assets) {
        scene.assets = preview->assets;
        scene.assetDisplay = display_;
    }
}

void ExportMode::addToOverlay(Overlay& overlay, const Viewport& viewport) const {
    if (const ExportPreview* preview = work_.output()) {
        preview->drawOrigins(overlay, viewport.view());
        for (std::size_t i = 0; display_.colliders && i < preview->triggerBoxes.size(); ++i) {
            overlay.addEdges(preview->triggerBoxes[i], {0.3, 0.75, 1, 1}, 0.4F);
        }
    }
}

panel::Items ExportMode::figuresOf(const ExportPreview& preview, AssetKind kind) const {
    panel::Items items;
    const auto add = [&](const char* caption, std::string value) {
        items.emplace_back(
            panel::Figure{caption, std::move(value), progress() ? panel::Tone::Stale : panel::Tone::Plain});
    };
    const AssetStats& figures = preview.figures[display_.level];
    const bool printed = kind == AssetKind::Bare;
    const Real3 size = glm::max(figures.high - figures.low, 0.0) * (printed ? 1000.0 : 1.0);
    add("Triangles", groupDigits(figures.triangles) +
                         (preview.frames > 1 ? fmt::format(", in one frame of {}", preview.frames) : ""));
    add("Size", fmt::format("{:.5g} × {:.5g} × {:.5g} {}", size.x, size.y, size.z, printed ? "mm" : "m"));
    if (kind <= AssetKind::Textured) {
        add(preview.textureSizes.size() > 1 ? "Textures" : "Texture", texturesText(preview.textureSizes));
        add("Draw calls", groupDigits(figures.drawCalls));
    }
    if (preview.clips > 0) {
        add("Clips", groupDigits(preview.clips));
    }
    if (figures.colliders > 0) {
        add("Colliders", collidersText(figures));
    }
    if (figures.triggers > 0) {
        add("Triggers", groupDigits(figures.triggers));
    }
    if (figures.markers > 0) {
        add("Markers", groupDigits(figures.markers));
    }
    if (preview.files > 1) {
        add("Files", groupDigits(preview.files));
    }
    return items;
}

void ExportMode::addDisplayButtons(panel::Items& items, const ExportPreview& preview) {
    const auto toggle = [](const char* name, const char* label, bool& on) {
        return panel::Button{.name = name, .label = label, .press = [&on] { on = !on; }, .selected = on};
    };
    panel::ButtonRow switches{{toggle("preview.wireframe", "Wireframe", display_.wireframe)}};
    if (preview.figures[display_.level].colliders > 0) {
        switches.buttons.push_back(toggle("preview.colliders", "Colliders", display_.colliders));
    }
    items.emplace_back(std::move(switches));
    panel::ButtonRow levels;
    for (int level = 0; level < std::ssize(preview.figures); ++level) {
        levels.buttons.push_back({.name = fmt::format("preview.level.{}", level),
                                  .label = level == 0 ? "LOD 0" : std::to_string(level),
                                  .press = [this, level] { display_.level = level; },
                                  .help = fmt::format("Show level of detail {}", level),
                                  .selected = display_.level == level});
    }
    if (levels.buttons.size() > 1) {
        items.emplace_back(std::move(levels));
    }
}

ModePanel ExportMode::makePanel() {
    ModePanel made = FormMode::makePanel();
    const std::optional<AssetKind> kind = request_.format->assetKind;
    if (kind == AssetKind::Scene &&
        (!values().contains("collider") || isChosen(values(), "collider", "none"))) {
        panel::insertBelow(
            made.body, "collider",
            panel::Text{"Nothing can hit it.", panel::Tone::Muted,
                        panel::Button{.name = "export.suit-collider",
                                      .label = "Add one",
                                      .press = [this] { set("collider", std::string("auto")); },
                                      .help = "Give each layer the collider that suits it"}});
    }
    if (const ExportPreview* preview = work_.output(); preview && kind) {
        made.card = figuresOf(*preview, *kind);
        if (preview->assets) {
            addDisplayButtons(made.card, *preview);
        } else {
            made.card.emplace_back(panel::Text{"It is too heavy to draw, so these are its voxels."});
        }
    }
    if (const PicturePreview* preview = picture_.output()) {
        made.card = cardOf(*preview, progress() != nullptr);
    }
    return made;
}

} // namespace tuff
