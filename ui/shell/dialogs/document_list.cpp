#include "ui/shell/dialogs/document_list.hpp"

#include "engine/document/flatten.hpp"
#include "engine/sprite/sheets/sheet_drawing.hpp"
#include "ui/shell/window/qt_text.hpp"

#include <QBoxLayout>
#include <QDateTime>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace tuff {
namespace {

constexpr int thumbnailEdge = 84;
constexpr int rowHeight = thumbnailEdge + 20;
constexpr int textWidth = 330;
/// Rays for each pixel's edge, which is enough for a screen at 200% too.
constexpr int oversampling = 4;

QLabel* plainLabel(const QString& text, const char* name) {
    auto* label = new QLabel();
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* oneLine(const QString& text, const char* name) {
    QLabel* label = plainLabel(text, name);
    // Bold text is wider than these metrics say.
    label->setText(label->fontMetrics().elidedText(text, Qt::ElideMiddle, textWidth - 20));
    label->setFixedWidth(textWidth);
    label->setToolTip(label->text() == text ? QString() : "<p>" + text.toHtmlEscaped() + "</p>");
    return label;
}

QLabel* pictureOf(const Image& image, double pixelRatio) {
    QLabel* label = plainLabel(image.pixels.empty() ? "No picture" : "", "thumbnail");
    label->setFixedSize(thumbnailEdge, thumbnailEdge);
    label->setAlignment(Qt::AlignCenter);
    if (!image.pixels.empty()) {
        const int edge = qRound((thumbnailEdge - 8) * pixelRatio);
        QPixmap picture = QPixmap::fromImage(
            QImage(bytesOf(image.pixels).data(), image.width, image.height, QImage::Format_RGBA8888)
                .scaled(edge, edge, Qt::KeepAspectRatio, Qt::SmoothTransformation));
        picture.setDevicePixelRatio(pixelRatio);
        label->setPixmap(picture);
    }
    return label;
}

} // namespace

DocumentGlimpse glimpseOf(const Document& document, Progress& progress) {
    const std::string layers = countOf(document.index().size(), "layer");
    const Result<FlatModel> flat = flatten(document, progress);
    if (!flat) {
        return {.contents = layers};
    }
    return {flat->volume.empty()
                ? Image()
                : drawThumbnail(flat->volume, thumbnailEdge * oversampling, progress).value_or(Image()),
            fmt::format("{}, {}", countOf(flat->volume.solidCount(), "voxel"), layers)};
}

std::string describeTime(std::chrono::sys_time<std::chrono::milliseconds> time) {
    const QDateTime local = QDateTime::fromMSecsSinceEpoch(time.time_since_epoch().count());
    const qint64 days = local.date().daysTo(QDate::currentDate());
    const QString recent = days == 0 ? "Today" : "Yesterday";
    const QString day = days == 0 || days == 1 ? recent : local.date().toString("d MMMM yyyy");
    return (day + " at " + local.time().toString("HH:mm:ss")).toStdString();
}

DocumentList::DocumentList(QWidget& parent, const std::string& title, const std::string& headline,
                           const std::string& detail)
    : QDialog(&parent), rows_(new QVBoxLayout(new QWidget())), foot_(new QHBoxLayout()),
      scroller_(new QScrollArea()) {
    setObjectName("documents");
    setWindowTitle(toQt(title));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 16, 18, 16);
    layout->setSpacing(8);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(oneLine(toQt(headline), "title"));
    layout->addWidget(plainLabel(toQt(detail), "detail"));
    layout->addWidget(scroller_);
    layout->addLayout(foot_);
    foot_->addStretch();
    rows_->setContentsMargins(0, 0, 0, 0);
    rows_->setSpacing(0);
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->setWidgetResizable(true);
    scroller_->setWidget(rows_->parentWidget());
}

QWidget& DocumentList::addRow(const Image& thumbnail, const std::vector<Line>& lines) {
    auto* row = new QWidget();
    rows_->addWidget(row);
    row->setFixedHeight(rowHeight);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 8, 0);
    layout->setSpacing(8);
    layout->addWidget(pictureOf(thumbnail, devicePixelRatioF()));
    layout->addSpacing(6);
    auto* text = new QVBoxLayout();
    layout->addLayout(text, 1);
    text->setSpacing(3);
    text->addStretch();
    for (const Line& line : lines) {
        text->addWidget(oneLine(toQt(line.text), line.style));
    }
    text->addStretch();
    return *row;
}

QPushButton& DocumentList::addButton(QWidget* row, const char* label, const std::function<void()>& press) {
    auto* button = new QPushButton(label);
    (row ? row->layout() : foot_)->addWidget(button);
    connect(button, &QPushButton::clicked, this, press);
    return *button;
}

void DocumentList::run(QPushButton* likeliest) {
    constexpr int mostRowsOnShow = 4;
    constexpr int scrollBarWidth = 16;
    scroller_->setFixedSize(rows_->sizeHint().width() + scrollBarWidth,
                            std::min(rows_->count(), mostRowsOnShow) * rowHeight);
    rows_->addStretch();
    if (likeliest) {
        likeliest->setDefault(true);
        likeliest->setFocus();
    }
    exec();
}

} // namespace tuff
