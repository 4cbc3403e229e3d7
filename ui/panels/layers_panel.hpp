#pragma once

#include "ui/panels/widgets.hpp"

#include <optional>
#include <string>
#include <vector>

namespace tuff {

/// The tree of layers, in which they are chosen, renamed and rearranged.
class LayersPanel {
public:
    void draw(Widgets& widgets);

private:
    struct Row {
        const Layer* layer;
        int depth;
        /// A layer that is hidden, in a hidden group, or not the current frame is dimmed.
        bool shown;
        /// False for a row that is listed only because the search has found something inside it.
        bool matches;
    };

    void drawSearch(Widgets& widgets);
    void listRows(const OpenDocument& open, const GroupContent& group, int depth, bool shown);
    std::optional<int> rowOf(LayerId layer) const;
    void drawRow(Widgets& widgets, int index);
    void drawBlank(Widgets& widgets);
    void drawName(Widgets& widgets, const Row& row, ImVec2 corner, float width);
    static void acceptDrop(Widgets& widgets, const Layer& layer);

    /// Chooses some layers, and with them those in a range of rows.
    void chooseRows(Widgets& widgets, int from, int to, std::vector<LayerId> chosen) const;
    void clickRow(Widgets& widgets, int index) const;
    /// A drag from the last item chooses rows, if it began below them all or with Shift or Ctrl.
    void dragBand(Widgets& widgets, int index);

    /// They point into the document, and last for one frame.
    std::vector<Row> rows_;
    /// All rows then leave room for an arrow, so that children line up under their parents.
    bool anyFolds_ = false;
    std::optional<std::vector<LayerId>> chosenBeforeBand_;
    /// The layer that `newName_` is for.
    LayerId renaming_ = LayerId::None;
    std::string newName_;
    bool fieldShown_ = false;
    bool menuWanted_ = false;
    LayerId followed_ = LayerId::None;
    int documentNumber_ = 0;
};

} // namespace tuff
