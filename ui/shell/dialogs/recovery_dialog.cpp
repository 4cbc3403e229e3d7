#include "ui/shell/dialogs/recovery_dialog.hpp"

#include "ui/shell/dialogs/dialogs.hpp"

#include <QPushButton>

namespace tuff {
namespace {

std::vector<DocumentList::Line> linesOf(const RecoveryOffer& offer) {
    const Result<JournalState>& state = offer.work.state;
    if (!state) {
        return {{offer.work.title(), "title"},
                {capitalised(state.error().text()), "problem"},
                {cleanText(state.error().file), "detail"}};
    }
    const Path folder = state->origin.path.parent_path();
    std::vector<DocumentList::Line> lines{
        {offer.work.title(), "title"},
        {describeTime(state->time), "time"},
        {offer.glimpse.contents, "detail"},
        {folder.empty() ? "Never saved" : cleanText(utf8Of(folder)), "detail"}};
    if (state->beforeDamage) {
        lines.insert(lines.begin() + 2, {capitalised(std::string(damagedJournalRemark)), "problem"});
    }
    return lines;
}

} // namespace

Result<std::vector<RecoveryOffer>> prepareRecovery(Progress& progress) {
    TUFF_TRY(found, findRecoverable(journalFolder(), progress));
    std::vector<RecoveryOffer> offers;
    for (const Recoverable& work : found) {
        offers.push_back({work, work.state ? glimpseOf(work.state->document, progress) : DocumentGlimpse()});
        TUFF_CHECK(progress.status());
    }
    return offers;
}

RecoveryChoice askWhatToRecover(QWidget& parent, const std::vector<RecoveryOffer>& offers) {
    DocumentList list(parent, "Recover Unsaved Work", "Tuff ended before this work was saved",
                      "Recovering opens it as it was. It changes none of your files.");
    RecoveryChoice choice;
    std::vector<const Recoverable*> left;
    const auto recover = [&](const std::vector<const Recoverable*>& chosen) {
        for (const Recoverable* work : chosen) {
            if (work->state) {
                choice.recover.push_back(*work);
            }
        }
        list.accept();
    };
    const auto discard = [&](const Recoverable& work, QWidget& row) {
        if (askToChoose(&list, fmt::format("Discard the unsaved work on “{}”?", work.title()),
                        "It cannot be recovered after that.", {"Discard"}, Likeliest::Cancel)) {
            choice.discard.push_back(work.slot);
            std::erase(left, &work);
            left.empty() ? list.accept() : row.hide();
        }
    };

    std::vector<QPushButton*> usable;
    for (const RecoveryOffer& offer : offers) {
        left.push_back(&offer.work);
        QWidget& row = list.addRow(offer.glimpse.thumbnail, linesOf(offer));
        list.addButton(&row, "Discard…", [&] { discard(offer.work, row); });
        QPushButton& button = list.addButton(&row, "Recover", [&] { recover({&offer.work}); });
        offer.work.state ? usable.push_back(&button) : button.setEnabled(false);
    }
    list.addButton(nullptr, "Later", [&] { list.reject(); })
        .setToolTip("File > Recover Unsaved Work offers it again");
    if (usable.size() > 1) {
        usable.front() = &list.addButton(nullptr, "Recover All", [&] { recover(left); });
    }
    list.run(usable.empty() ? nullptr : usable.front());
    return choice;
}

} // namespace tuff
