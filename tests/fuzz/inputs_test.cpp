#include "tests/fuzz/parsers.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>

#include <set>

using namespace tuff;
using namespace tuff::test;

/// Each parser has a folder of inputs. Those named "valid…" are small whole files, and the others once broke
/// it.
class InputsTest : public QObject {
    Q_OBJECT

    static Result<std::uint64_t> parseWith(const QString& parser, ByteView input) {
        static const TemporaryFolder scratch;
        Progress progress;
        // A copy of exactly that size lets the sanitizer see a read beyond its end.
        return parsers().at(parser.toStdString())(Bytes(input.begin(), input.end()), scratch / "", progress);
    }

    static void addInputs(bool valid) {
        QTest::addColumn<QString>("parser");
        QTest::addColumn<QString>("path");
        for (const auto& named : parsers()) {
            const QDir folder(sourceFile("tests/fuzz/inputs/" + named.first));
            QVERIFY2(!folder.entryList({"valid*"}).isEmpty(), named.first.c_str());
            for (const QString& file : folder.entryList(QDir::Files)) {
                if (file.startsWith("valid") == valid) {
                    QTest::addRow("%s/%s", named.first.c_str(), qPrintable(file))
                        << QString::fromStdString(named.first) << folder.filePath(file);
                }
            }
        }
    }

private Q_SLOTS:
    static void everyTruncationIsAnErrorOrASmallerModel_data() { addInputs(true); }

    static void everyTruncationIsAnErrorOrASmallerModel() {
        // These have nothing that marks their end. Nor has a PVOX record that has lost its index.
        static const std::set<QString> cannotTell{"gox",     "journal", "obj",      "palettes", "qef",
                                                  "recipes", "salvage", "settings", "slices"};
        QFETCH(QString, parser);
        QFETCH(QString, path);
        const std::string file = readText(path.toStdString());
        const Result<std::uint64_t> whole = parseWith(parser, bytesOf(file));
        QVERIFY2(whole && *whole > 0, whole ? "it is empty" : whole.error().cause.c_str());
        for (std::size_t size = 0; size < file.size(); ++size) {
            if (const Result<std::uint64_t> part = parseWith(parser, bytesOf(file).first(size))) {
                // What is cut off may also be of no account, such as a last line end or a file's footer.
                QVERIFY2(*part == *whole || ((cannotTell.contains(parser) || path.endsWith("indexed.pvox")) &&
                                             *part < *whole),
                         qPrintable(QString::number(size)));
            } else {
                QVERIFY(!part.error().cause.empty());
            }
        }
    }

    static void whatOnceBrokeAParserNoLongerDoes_data() { addInputs(false); }

    /// The name says how it should end. A crash or a sanitizer's report ends the whole test.
    static void whatOnceBrokeAParserNoLongerDoes() {
        QFETCH(QString, parser);
        QFETCH(QString, path);
        QCOMPARE(parseWith(parser, bytesOf(readText(path.toStdString()))).has_value(),
                 !path.endsWith(".refused"));
    }
};

TUFF_TEST_CASE(InputsTest)
#include "inputs_test.moc"
