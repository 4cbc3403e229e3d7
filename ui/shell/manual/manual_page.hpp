#pragma once

#include <QTextDocument>
#include <QUrl>

#include <vector>

// The manual's Markdown, as Qt shows and searches it.
namespace tuff {

struct ManualEntry {
    QString title;
    /// A local file, and perhaps a heading in it.
    QUrl place;
};

struct PictureRoom {
    int width = 680;
    double pixelRatio = 1;
};

/// The pages, in the order of the README's table.
std::vector<ManualEntry> manualPages();

/// The sections that hold all the words. Those that have them in their heading come first, and then those
/// that have the first word most often.
std::vector<ManualEntry> searchManual(const QString& words);

/// Fills a document with a page, whose headings become anchors named as on the web. False if it cannot be
/// read.
bool loadManualPage(const QString& file, PictureRoom room, QTextDocument& document);

} // namespace tuff
