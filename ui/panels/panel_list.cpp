#include "ui/panels/panel_list.hpp"

#include "ui/panels/colour/materials_panel.hpp"
#include "ui/panels/inspector_panel.hpp"
#include "ui/panels/layers_panel.hpp"
#include "ui/panels/library_panel.hpp"
#include "ui/panels/panels.hpp"

namespace tuff {
namespace {

template <auto draw>
PanelDrawer plainPanel() {
    return draw;
}

/// For a class that has a `draw`, and keeps something from frame to frame.
template <class Panel>
PanelDrawer panelObject() {
    return [panel = std::make_shared<Panel>()](Widgets& widgets) { panel->draw(widgets); };
}

} // namespace

const std::vector<PanelKind>& panelKinds() {
    using enum PanelKind::Sizing;
    constexpr int left = 0;
    constexpr int right = 1;
    static const std::vector<PanelKind> kinds{
        {"tools", "Tools", plainPanel<drawToolsPanel>, left, 0, 0, Whole},
        {"options", "Tool Options", plainPanel<drawToolOptionsPanel>, left, 1, 160, Content},
        {"colour", "Colour", panelObject<ColourPanel>, left, 2, 360},
        {"library", "Library", panelObject<LibraryPanel>, left, 2, 360},
        {"layers", "Layers", panelObject<LayersPanel>, right, 0, 560},
        {"materials", "Materials", panelObject<MaterialsPanel>, right, 0, 420},
        {"inspector", "Inspector", panelObject<InspectorPanel>, right, 1, 270},
        {"history", "History", panelObject<HistoryPanel>, right, 1, 270},
    };
    return kinds;
}

const PanelKind& panelKind(std::string_view name) {
    const auto found = std::ranges::find(panelKinds(), name, &PanelKind::name);
    TUFF_ASSERT(found != panelKinds().end());
    return *found;
}

Dock standardDock() {
    Dock dock{{{{.width = 264}, {.width = 284}}}};
    for (const PanelKind& kind : panelKinds()) {
        std::vector<DockGroup>& groups = dock.columns[kind.column].groups;
        if (kind.row < groups.size()) {
            groups[kind.row].panels.push_back(kind.name);
        } else {
            groups.push_back({{kind.name}, kind.name});
        }
    }
    return dock;
}

} // namespace tuff
