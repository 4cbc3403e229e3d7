#include "tests/support/test_case.hpp"
#include "tests/support/window_rig.hpp"
#include "ui/shell/manual/manual_page.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/shell/window/resource_files.hpp"

#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

#include <set>

using namespace tuff;
using namespace tuff::test;

class ManualTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyPageIsListedAndEveryLinkLeadsSomewhere() {
        std::set<QString> places;
        std::vector<QUrl> links;
        for (const ManualEntry& page : manualPages()) {
            QTextDocument document;
            QVERIFY2(loadManualPage(page.place.toLocalFile(), {}, document), qPrintable(page.title));
            places.insert(page.place.toString());
            for (const QTextFormat& format : document.allFormats()) {
                const QTextCharFormat text = format.toCharFormat();
                for (const QString& anchor : text.anchorNames()) {
                    places.insert(page.place.toString() + "#" + anchor);
                }
                links.push_back(page.place.resolved(text.isImageFormat() ? text.toImageFormat().name()
                                                                         : text.anchorHref()));
            }
        }
        for (const QUrl& link : links) {
            QVERIFY2(link.hasFragment() ? places.contains(link.toString())
                                        : !link.isLocalFile() || QFile::exists(link.toLocalFile()),
                     qPrintable(link.toString()));
        }
        for (const Path& file : resourceFiles("docs")) {
            QVERIFY2(file.extension() != ".md" ||
                         places.contains(QUrl::fromLocalFile(pathToQt(file)).toString()),
                     utf8Of(file).c_str());
        }
    }

    static void aSearchLeadsToASectionAndBackAgain() {
        WindowRig editor;
        editor.menu("help.tutorial");
        const QWidgetList windows = QApplication::topLevelWidgets();
        const std::unique_ptr<QWidget> manual(
            *std::ranges::find(windows, "Tuff Manual", &QWidget::windowTitle));
        const auto* page = manual->findChild<QTextBrowser*>();
        QCOMPARE(page->document()->firstBlock().text(), "A treasure chest in ten minutes");
        auto* search = manual->findChild<QLineEdit*>();
        QVERIFY(manual->width() < 500 && !search->isVisible());
        editor.key("F1");
        QVERIFY(manual->width() > 900 && search->isVisible());
        search->setText("WALKING gravity");
        QTest::keyClick(search, Qt::Key_Return);
        QCOMPARE(page->document()->firstBlock().text(), "Caves");
        QVERIFY(page->verticalScrollBar()->value() > 1000);
        manual->findChild<QPushButton*>()->click();
        QCOMPARE(page->document()->firstBlock().text(), "A treasure chest in ten minutes");
        QVERIFY(searchManual("zzzz").empty());
    }
};

TUFF_TEST_CASE(ManualTest)
#include "manual_test.moc"
