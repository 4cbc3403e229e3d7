#include "ui/shell/dialogs/versions_dialog.hpp"

#include "ui/shell/window/qt_text.hpp"

#include <QPushButton>

namespace tuff {

Result<LoadedDocument> loadVersion(const FormatRegistry& formats, const Path& file,
                                   const KeptVersion& version, Progress& progress) {
    progress.start("Reading");
    TUFF_TRY(bytes, readFile(version.path));
    return parseDocument(formats, Source(file, bytes), progress);
}

Result<std::vector<VersionOffer>> prepareVersions(const FormatRegistry& formats, const Path& file,
                                                  Progress& progress) {
    std::vector<VersionOffer> offers;
    for (const KeptVersion& version : historyOf(file)) {
        offers.push_back(
            {version, loadVersion(formats, file, version, progress).map([&](const LoadedDocument& loaded) {
                 return glimpseOf(loaded.document, progress);
             })});
        TUFF_CHECK(progress.status());
    }
    return offers;
}

std::optional<KeptVersion> askWhichVersion(QWidget& parent, const Path& file,
                                           const std::vector<VersionOffer>& offers) {
    DocumentList list(parent, "Previous Versions", fmt::format("Earlier versions of “{}”", fileNameOf(file)),
                      "A version opens as a copy, in a window of its own.");
    std::optional<KeptVersion> chosen;
    QPushButton* newest = nullptr;
    for (const VersionOffer& offer : offers) {
        const Result<DocumentGlimpse>& glimpse = offer.glimpse;
        std::vector<DocumentList::Line> lines{{describeTime(offer.version.time), "time"}};
        lines.push_back(glimpse ? DocumentList::Line{glimpse->contents, "detail"}
                                : DocumentList::Line{capitalised(glimpse.error().text()), "problem"});
        if (&offer == &offers.back() && offers.size() > 1) {
            lines.push_back({"The oldest version, which is always kept", "detail"});
        } else if (offer.version.kind == VersionKind::Opened) {
            lines.push_back({"The file as you opened it", "detail"});
        }
        QPushButton& button =
            list.addButton(&list.addRow(glimpse ? glimpse->thumbnail : Image(), lines), "Open", [&] {
                chosen = offer.version;
                list.accept();
            });
        button.setEnabled(glimpse.has_value());
        newest = newest || !glimpse ? newest : &button;
    }
    list.addButton(nullptr, "Cancel", [&] { list.reject(); });
    list.run(newest);
    return chosen;
}

} // namespace tuff
