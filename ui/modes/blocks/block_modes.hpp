#pragma once

#include "engine/blocks/build_items.hpp"
#include "engine/core/latest_work.hpp"
#include "ui/editor/editor.hpp"

#include <vector>

namespace tuff {

/// The panel that gives the tools one of Minecraft's blocks to draw with.
void addBlocksMode(Editor& editor);
/// The form that converts a model to blocks, and lists what it takes to build.
void addBuildMode(Editor& editor);

/// Counts the items of a document's visible blocks on a worker.
class ItemCounter {
public:
    explicit ItemCounter(Editor& editor);

    void follow(const Document& document) {
        work_.follow(Document{.layers = document.layers, .palette = document.palette});
    }
    /// Empty until the first count has ended.
    std::vector<BuildItem> items() const {
        return work_.output() ? *work_.output() : std::vector<BuildItem>();
    }

private:
    LatestWork<Document, std::vector<BuildItem>> work_;
};

panel::Row rowOfItem(const BuildItem& item);

} // namespace tuff
