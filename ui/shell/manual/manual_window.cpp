#include "ui/shell/manual/manual_window.hpp"

#include "ui/shell/manual/manual_page.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/shell/window/resource_files.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>
#include <QPushButton>
#include <QScreen>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBrowser>

namespace tuff {
namespace {

class ManualWindow : public QWidget {
public:
    ManualWindow() {
        setAttribute(Qt::WA_DeleteOnClose);
        setAttribute(Qt::WA_QuitOnClose, false);
        setObjectName("manual");
        setWindowTitle("Tuff Manual");
        layOut();
        listPages();

        connect(&search_, &QLineEdit::textChanged, this, [this] { listPages(); });
        connect(&search_, &QLineEdit::returnPressed, this, [this] { list_.setCurrentRow(0); });
        connect(&list_, &QListWidget::currentRowChanged, this, [this](int row) {
            if (row >= 0 && row < std::ssize(listed_)) {
                goTo(listed_[row].place);
            }
        });
        connect(&page_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            const QUrl place = place_.resolved(link);
            place.isLocalFile() ? goTo(place) : void(QDesktopServices::openUrl(place));
        });
        connect(&back_, &QPushButton::clicked, this, [this] { goBack(); });
        const auto onKey = [this](const QKeySequence& keys, auto action) {
            connect(new QShortcut(keys, this), &QShortcut::activated, this, action);
        };
        onKey(QKeySequence::Back, [this] { goBack(); });
        onKey(QKeySequence::Find, [this] { search_.setFocus(); });
        onKey(QKeySequence("Ctrl+W"), [this] { close(); });
        onKey(Qt::Key_Escape, [this] { close(); });
    }

    /// Beside the work it is small, has no list, and stays on top in a corner of the editor.
    void present(bool besideWork) {
        if (const QWidget* editor = QApplication::activeWindow();
            !isVisible() || besideWork != list_.isHidden()) {
            setWindowFlag(Qt::WindowStaysOnTopHint, besideWork);
            for (QWidget* part : std::array<QWidget*, 3>{&search_, &back_, &list_}) {
                part->setVisible(!besideWork);
            }
            layout()->setContentsMargins(besideWork ? QMargins() : QMargins(8, 8, 0, 8));
            layout()->activate();
            const QRect room = editor && besideWork ? editor->geometry() : screen()->availableGeometry();
            QRect place(QPoint(),
                        (besideWork ? QSize(420, room.height() - 470).expandedTo({0, 220}) : QSize(1000, 800))
                            .boundedTo(room.size() - QSize(40, 60)));
            besideWork ? place.moveBottomRight(room.bottomRight() - QPoint(2, 26))
                       : place.moveCenter(room.center());
            setGeometry(place);
            pictureWidth_ = place.width() - (besideWork ? 80 : 320);
            // Its pictures need another size.
            if (const QUrl shown = std::exchange(place_, QUrl()); !shown.isEmpty()) {
                turnTo(shown);
            }
        }
        show();
        raise();
        activateWindow();
    }

    void goTo(const QUrl& place) {
        if (!place_.isEmpty()) {
            trail_.emplace_back(place_, page_.verticalScrollBar()->value());
        }
        turnTo(place);
        place.hasFragment() ? page_.scrollToAnchor(place.fragment()) : page_.verticalScrollBar()->setValue(0);
    }

private:
    void layOut() {
        search_.setObjectName("commandSearch");
        search_.setPlaceholderText("Search");
        back_.setToolTip("Where you were before (Alt+Left)");
        list_.setFixedWidth(230);
        list_.setWordWrap(true);
        list_.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        page_.setOpenLinks(false);
        page_.setFrameShape(QFrame::NoFrame);
        auto* whole = new QGridLayout(this);
        whole->setContentsMargins(8, 8, 0, 8);
        whole->addWidget(&search_, 0, 0);
        whole->addWidget(&back_, 0, 1);
        whole->addWidget(&list_, 1, 0, 1, 2);
        whole->addWidget(&page_, 0, 2, 2, 1);
        whole->setColumnStretch(2, 1);
        search_.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        back_.setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }

    void listPages() {
        const QSignalBlocker quietly(list_);
        listed_ = search_.text().trimmed().isEmpty() ? manualPages() : searchManual(search_.text());
        list_.clear();
        for (const ManualEntry& entry : listed_) {
            list_.addItem(entry.title);
        }
        if (listed_.empty()) {
            list_.addItem("Nothing found");
            list_.item(0)->setFlags(Qt::NoItemFlags);
        }
    }

    void turnTo(const QUrl& place) {
        if (std::exchange(place_, place).toLocalFile() != place.toLocalFile()) {
            // It is filled before it is on show, or each change would lay it out again.
            auto document = std::make_unique<QTextDocument>();
            if (!loadManualPage(place.toLocalFile(), {pictureWidth_, devicePixelRatioF()}, *document)) {
                document->setPlainText(place.toLocalFile() +
                                       " cannot be read. Installing Tuff again brings it back.");
            }
            page_.setDocument(document.get());
            document_ = std::move(document);
        }
        back_.setEnabled(!trail_.empty());
        if (search_.text().isEmpty()) {
            const QSignalBlocker quietly(list_);
            const auto page =
                std::ranges::find(listed_, place.adjusted(QUrl::RemoveFragment), &ManualEntry::place);
            list_.setCurrentRow(page == listed_.end() ? -1 : static_cast<int>(page - listed_.begin()));
        }
    }

    void goBack() {
        if (!trail_.empty()) {
            const auto [place, scrolled] = trail_.back();
            trail_.pop_back();
            turnTo(place);
            // Asking for the size finishes the layout, which the scroll bar's range waits for.
            std::ignore = document_->size();
            page_.verticalScrollBar()->setValue(scrolled);
        }
    }

    std::unique_ptr<QTextDocument> document_;
    QLineEdit search_{this};
    QPushButton back_{"Back", this};
    QListWidget list_{this};
    QTextBrowser page_{this};
    std::vector<ManualEntry> listed_;
    QUrl place_;
    int pictureWidth_ = 0;
    /// The places before this one, and how far each was scrolled.
    std::vector<std::pair<QUrl, int>> trail_;
};

void showManual(const char* page, bool besideWork = false) {
    // It has no parent, above which a window manager would always keep it.
    static QPointer<ManualWindow> manual;
    const bool first = !manual;
    if (first) {
        manual = new ManualWindow;
    }
    manual->present(besideWork);
    if (page || first) {
        manual->goTo(QUrl::fromLocalFile(pathToQt(resourceFolder() / "docs" / (page ? page : "editor.md"))));
    }
}

} // namespace

void addManualCommands(Commands& commands) {
    commands.add({"help.manual", "Manual", {"F1"}, [] { showManual(nullptr); }});
    commands.add({"help.tutorial", "Ten-Minute Tutorial", {}, [] { showManual("tutorial.md", true); }});
    commands.add({"help.keys", "Tools and Keys", {}, [] { showManual("editor.md"); }});
}

} // namespace tuff
