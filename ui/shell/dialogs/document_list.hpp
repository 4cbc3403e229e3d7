#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"
#include "engine/image/image.hpp"

#include <QDialog>

#include <chrono>

class QBoxLayout;
class QPushButton;
class QScrollArea;

namespace tuff {

struct DocumentGlimpse {
    /// The picture is empty if there is nothing to draw.
    Image thumbnail;
    /// Such as "1,200 voxels, 2 layers".
    std::string contents;
};

/// Draws a document's thumbnail and counts it. Call it on a worker.
DocumentGlimpse glimpseOf(const Document& document, Progress& progress);

/// Words a time, such as "Today at 14:02:11".
std::string describeTime(std::chrono::sys_time<std::chrono::milliseconds> time);

/// A dialog that lists documents, each with a picture, a few lines and its buttons.
class DocumentList : public QDialog {
public:
    /// A line's style is its name in the theme: "title", "time", "problem" or "detail".
    struct Line {
        std::string text;
        const char* style;
    };

    DocumentList(QWidget& parent, const std::string& title, const std::string& headline,
                 const std::string& detail);

    /// Returns the row, for its buttons.
    QWidget& addRow(const Image& thumbnail, const std::vector<Line>& lines);
    /// Adds a button to a row, or with none to the foot of the dialog.
    QPushButton& addButton(QWidget* row, const char* label, const std::function<void()>& press);
    /// Shows it until it is accepted or rejected. Enter presses `likeliest`, which may be null.
    void run(QPushButton* likeliest);

private:
    QBoxLayout* rows_;
    QBoxLayout* foot_;
    QScrollArea* scroller_;
};

} // namespace tuff
