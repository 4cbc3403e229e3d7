#pragma once

#include "engine/storage/journal/recovery.hpp"
#include "ui/shell/dialogs/document_list.hpp"

namespace tuff {

struct RecoveryOffer {
    Recoverable work;
    DocumentGlimpse glimpse;
};

/// Finds the work that editors left behind, and draws it. For a worker thread.
Result<std::vector<RecoveryOffer>> prepareRecovery(Progress& progress);

struct RecoveryChoice {
    std::vector<Recoverable> recover;
    std::vector<JournalSlot> discard;
};

/// What is in neither list stays for later.
RecoveryChoice askWhatToRecover(QWidget& parent, const std::vector<RecoveryOffer>& offers);

} // namespace tuff
