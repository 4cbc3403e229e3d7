#include "ui/shell/recovery_dialog.hpp"

#include "engine/document/flatten.hpp"
#include "engine/sprite/sheet_drawing.hpp"
#include "ui/shell/dialogs.hpp"
#include "ui/shell/qt_text.hpp"

#include <QBoxLayout>
#include <QDateTime>
#include <QDialog>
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

QString timeOf(const JournalState& state) {
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(state.time.time_since_epoch().count());
    const qint64 days = time.date().daysTo(QDate::currentDate());
    const QString clock = time.time().toString("HH:mm:ss");
    if (days == 0 || days == 1) {
        return (days == 0 ? "Today at " : "Yesterday at ") + clock;
    }
    return time.date().toString("d MMMM yyyy") + " at " + clock;
}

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

QLayout* descriptionOf(const RecoveryOffer& offer) {
    auto* lines = new QVBoxLayout();
    lines->setSpacing(3);
    lines->addStretch();
    lines->addWidget(oneLine(toQt(offer.work.title()), "title"));
    if (const Result<JournalState>& state = offer.work.state) {
        lines->addWidget(oneLine(timeOf(*state), "time"));
        lines->addWidget(oneLine(toQt(offer.contents), "detail"));
        const Path folder = state->origin.path.parent_path();
        lines->addWidget(
            oneLine(folder.empty() ? "Never saved" : toQt(cleanText(folder.string())), "detail"));
    } else {
        lines->addWidget(oneLine(toQt(capitalised(state.error().cause)), "time"));
        lines->addWidget(oneLine(toQt(cleanText(state.error().file)), "detail"));
    }
    lines->addStretch();
    return lines;
}

class RecoveryDialog : public QDialog {
public:
    RecoveryDialog(QWidget& parent, const std::vector<RecoveryOffer>& offers) : QDialog(&parent) {
        setObjectName("recovery");
        setWindowTitle("Recover Unsaved Work");
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(18, 16, 18, 16);
        layout->setSpacing(8);
        layout->setSizeConstraint(QLayout::SetFixedSize);
        layout->addWidget(plainLabel("Tuff ended before this work was saved", "title"));
        layout->addWidget(
            plainLabel("Recovering opens it as it was. It changes none of your files.", "detail"));

        auto* list = new QWidget();
        auto* rows = new QVBoxLayout(list);
        rows->setContentsMargins(0, 0, 0, 0);
        rows->setSpacing(0);
        for (const RecoveryOffer& offer : offers) {
            rows->addWidget(rowOf(offer));
        }
        rows->addStretch();
        auto* scroller = new QScrollArea();
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        scroller->setWidgetResizable(true);
        scroller->setWidget(list);
        scroller->setFixedSize(list->sizeHint().width() + 16,
                               std::min(static_cast<int>(offers.size()), 4) * rowHeight);
        layout->addWidget(scroller);

        auto* buttons = new QHBoxLayout();
        layout->addLayout(buttons);
        buttons->addStretch();
        addButton(*buttons, "Later", [this] {
            reject();
        })->setToolTip("File > Recover Unsaved Work offers it again");
        if (std::ranges::count_if(
                offers, [](const RecoveryOffer& offer) { return offer.work.state.has_value(); }) > 1) {
            likeliest_ = addButton(*buttons, "Recover All", [this] { recover(left_); });
        }
        if (likeliest_) {
            likeliest_->setDefault(true);
            likeliest_->setFocus();
        }
    }

    RecoveryChoice choice;

private:
    template <class Press>
    QPushButton* addButton(QLayout& layout, const char* label, Press press) {
        auto* button = new QPushButton(label);
        layout.addWidget(button);
        connect(button, &QPushButton::clicked, this, press);
        return button;
    }

    QWidget* rowOf(const RecoveryOffer& offer) {
        left_.push_back(&offer.work);
        auto* row = new QWidget();
        row->setFixedHeight(rowHeight);
        auto* layout = new QHBoxLayout(row);
        layout->setContentsMargins(0, 0, 0, 0);
        layout->setSpacing(8);
        layout->addWidget(pictureOf(offer.thumbnail, devicePixelRatioF()));
        layout->addSpacing(6);
        layout->addLayout(descriptionOf(offer), 1);
        addButton(*layout, "Discard…", [this, &offer, row] { discard(offer.work, *row); });
        QPushButton* button = addButton(*layout, "Recover", [this, &offer] { recover({&offer.work}); });
        button->setEnabled(offer.work.state.has_value());
        likeliest_ = likeliest_ || !offer.work.state ? likeliest_ : button;
        return row;
    }

    void recover(const std::vector<const Recoverable*>& chosen) {
        for (const Recoverable* work : chosen) {
            if (work->state) {
                choice.recover.push_back(*work);
            }
        }
        accept();
    }

    void discard(const Recoverable& work, QWidget& row) {
        if (!askToChoose(this, fmt::format("Discard the unsaved work on “{}”?", work.title()),
                         "It cannot be recovered after that.", {"Discard"}, Likeliest::Cancel)) {
            return;
        }
        choice.discard.push_back(work.slot);
        std::erase(left_, &work);
        row.hide();
        if (left_.empty()) {
            accept();
        }
    }

    std::vector<const Recoverable*> left_;
    QPushButton* likeliest_ = nullptr;
};

} // namespace

Result<std::vector<RecoveryOffer>> prepareRecovery(Progress& progress) {
    TUFF_TRY(found, findRecoverable(journalFolder(), progress));
    std::vector<RecoveryOffer> offers;
    for (Recoverable& work : found) {
        RecoveryOffer& offer = offers.emplace_back(RecoveryOffer{std::move(work)});
        if (!offer.work.state) {
            continue;
        }
        const Document& document = offer.work.state->document;
        offer.contents = countOf(document.index().size(), "layer");
        // Work that cannot be drawn can still be recovered.
        if (const Result<FlatModel> flat = flatten(document, progress); flat && !flat->volume.empty()) {
            offer.contents =
                fmt::format("{}, {}", countOf(flat->volume.solidCount(), "voxel"), offer.contents);
            offer.thumbnail =
                drawThumbnail(flat->volume, thumbnailEdge * oversampling, progress).value_or(Image());
        }
        TUFF_CHECK(progress.status());
    }
    return offers;
}

RecoveryChoice askWhatToRecover(QWidget& parent, const std::vector<RecoveryOffer>& offers) {
    RecoveryDialog dialog(parent, offers);
    dialog.exec();
    return dialog.choice;
}

} // namespace tuff
