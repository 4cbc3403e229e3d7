#include "ui/shell/manual/manual_page.hpp"

#include "ui/panels/theme.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/shell/window/qt_theme.hpp"
#include "ui/shell/window/resource_files.hpp"

#include <QFile>
#include <QImage>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

#include <map>
#include <ranges>

namespace tuff {
namespace {

constexpr int textSize = 14;

QString textIn(const QString& path) {
    QFile file(path);
    return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation("[^\\w -]", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

void styleBlock(const QTextBlock& block) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const bool code = format.hasProperty(QTextFormat::BlockCodeLanguage);
    const int level = format.headingLevel();
    const bool tight = code || cursor.currentTable();
    const bool lastOfCode = code && !block.next().blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
    const int usualMargin = block.textList() ? 3 : 8;
    format.setTopMargin(tight ? 0 : usualMargin);
    format.setBottomMargin(tight && !lastOfCode ? 0 : usualMargin);
    format.setLineHeight(code ? 0 : 3, QTextBlockFormat::LineDistanceHeight);
    if (code) {
        format.setBackground(toColour(theme::well));
        format.setNonBreakableLines(false);
    }
    if (level > 0) {
        format.setTopMargin(level == 1 ? 0 : 22);
        QTextCharFormat heading;
        heading.setFontWeight(QFont::DemiBold);
        heading.setProperty(QTextFormat::FontSizeAdjustment, std::max(3 - level, 0));
        heading.setAnchor(true);
        heading.setAnchorNames({anchorOf(block.text())});
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(heading);
    }
    cursor.setBlockFormat(format);
}

/// Qt would scale it without smoothing.
void fitPicture(QTextCursor& cursor, const QUrl& page, PictureRoom room) {
    QTextImageFormat format = cursor.charFormat().toImageFormat();
    const QUrl place = page.resolved(format.name());
    const QImage picture(place.toLocalFile());
    if (picture.isNull()) {
        return;
    }
    const QTextTable* table = cursor.currentTable();
    const int width = std::min(picture.width(), table ? room.width / table->columns() - 20 : room.width);
    cursor.document()->addResource(
        QTextDocument::ImageResource, place,
        picture.scaledToWidth(qRound(width * room.pixelRatio), Qt::SmoothTransformation));
    format.setName(place.toString());
    format.setWidth(width);
    cursor.setCharFormat(format);
}

void styleFragments(QTextDocument& document, const QUrl& page, PictureRoom room) {
    std::vector<QTextCursor> fragments;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            QTextCursor& cursor = fragments.emplace_back(&document);
            cursor.setPosition(part.fragment().position());
            cursor.setPosition(cursor.position() + part.fragment().length(), QTextCursor::KeepAnchor);
        }
    }
    for (QTextCursor& cursor : fragments) {
        QTextCharFormat format = cursor.charFormat();
        if (format.isImageFormat()) {
            fitPicture(cursor, page, room);
        } else if (format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies)) {
            format.setFontFamilies({"monospace"});
            format.clearProperty(QTextFormat::FontPointSize);
            format.setProperty(QTextFormat::FontPixelSize, textSize - 1);
            cursor.setCharFormat(format);
        }
    }
}

void styleTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderCollapse(true);
    format.setBorderBrush(toColour(theme::hovered));
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setCellSpacing(0);
    format.setCellPadding(6);
    format.setTopMargin(6);
    format.setRightMargin(8);
    format.setBottomMargin(10);
    table.setFormat(format);
}

} // namespace

std::vector<ManualEntry> manualPages() {
    static const QRegularExpression link(R"(\[([^\]]+)\]\(([^)#]+\.md)\))");
    const QUrl readme = QUrl::fromLocalFile(pathToQt(resourceFolder() / "README.md"));
    std::vector<ManualEntry> pages;
    for (const QString& line : textIn(readme.toLocalFile()).split('\n')) {
        for (auto found = link.globalMatch(line); line.startsWith("| [") && found.hasNext();) {
            const QRegularExpressionMatch match = found.next();
            pages.push_back({match.captured(1), readme.resolved(match.captured(2))});
        }
    }
    return pages;
}

std::vector<ManualEntry> searchManual(const QString& words) {
    static const QRegularExpression beforeHeading("^#+ ", QRegularExpression::MultilineOption);
    const QStringList wanted = words.split(' ', Qt::SkipEmptyParts);
    const auto holdsAll = [&](const QString& text) {
        return std::ranges::all_of(
            wanted, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    std::multimap<qsizetype, ManualEntry, std::greater<>> byWeight;
    for (const ManualEntry& page : manualPages()) {
        const QStringList sections =
            textIn(page.place.toLocalFile()).split(beforeHeading, Qt::SkipEmptyParts);
        for (qsizetype i = 0; i < sections.size(); ++i) {
            if (holdsAll(sections[i])) {
                const QString heading = sections[i].section('\n', 0, 0).remove('`');
                const ManualEntry entry{i == 0 ? page.title : page.title + " › " + heading,
                                        page.place.resolved("#" + anchorOf(heading))};
                byWeight.emplace(sections[i].count(wanted.value(0), Qt::CaseInsensitive) +
                                     (holdsAll(heading) ? 1000 : 0),
                                 entry);
            }
        }
    }
    const auto found = std::views::values(byWeight);
    return {found.begin(), found.end()};
}

bool loadManualPage(const QString& file, PictureRoom room, QTextDocument& document) {
    const QString text = textIn(file);
    QFont font(theme::fontFamily);
    font.setPixelSize(textSize);
    document.setUndoRedoEnabled(false);
    document.setDefaultFont(font);
    document.setIndentWidth(24);
    document.setMarkdown(file.endsWith(".md") ? text : "````\n" + text + "\n````",
                         QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                             QTextDocument::MarkdownNoHTML);
    document.setDocumentMargin(24);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        styleBlock(block);
    }
    styleFragments(document, QUrl::fromLocalFile(file), room);
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            styleTable(*table);
        }
    }
    return !text.isEmpty();
}

} // namespace tuff
