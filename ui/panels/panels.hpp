#pragma once

#include "ui/panels/widgets.hpp"

#include <set>

// Each draws into the current ImGui window.
namespace tuff {

void drawToolsPanel(Widgets& widgets);
/// The tools' buttons, in groups under captions.
void drawToolGrid(Widgets& widgets);
void drawToolOptionsPanel(Widgets& widgets);

/// Mirrors, the work plane and clipping.
void drawGuideBar(Widgets& widgets);
/// The flipbook of the active layer or of the preview, for which the frame bar shows. Null if there is none.
const Layer* flipbookInHand(const OpenDocument& open);
void drawFrameBar(Widgets& widgets, const Layer& flipbook);
void drawStartScreen(Widgets& widgets, const StartScreen& start);

class ColourPanel {
public:
    void draw(Widgets& widgets);

private:
    /// The entry that was last scrolled to.
    MaterialId followed_ = 0;
};

class HistoryPanel {
public:
    void draw(Widgets& widgets);

private:
    const std::string& subjectOf(const History::Step& step);

    /// The document that `subjects_` are of.
    int subjectsDocument_ = 0;
    std::map<WriteSequence, std::string> subjects_;
    /// The position and length that were last scrolled to.
    std::pair<std::size_t, std::size_t> followed_;
};

// These float over the views.
/// The start screen, banners, notices and progress.
void drawViewportCards(Widgets& widgets, GuiFrame& frame, const GuiHost& host);
/// What a mode shows at the top left.
void drawModeCard(Widgets& widgets, const ScreenRect& area, const std::function<void()>& drawItems);
/// Each view's axes, handles and name, and the measurement beside the pointer.
void drawViewWidgets(Widgets& widgets);

/// A scrolling list of equal rows, of which only the visible ones are drawn. It scrolls to `reveal` if given.
void drawList(const char* name, int count, std::optional<int> reveal,
              const std::function<void(int)>& drawRow);
/// The background of such a row. Returns whether it was clicked.
bool listRow(bool selected);

} // namespace tuff
