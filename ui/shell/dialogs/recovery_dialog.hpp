#pragma once

#include "engine/storage/journal/recovery.hpp"
#include "ui/shell/dialogs/document_list.hpp"

namespace tuff {

struct RecoveryOffer {
    Recoverable work;
    DocumentGlimpse glimpse;
};

/// Finds the work that editors left behind, and draws it. Call it on a worker.
Result<std::vector<RecoveryOffer>> prepareRecovery(Progress& progress);

struct RecoveryChoice {
    std::vector<Recoverable> recover;
    std::vector<JournalSlot> discard;
};

/// The user's answer. Work that is in neither list is offered again later.
RecoveryChoice askWhatToRecover(QWidget& parent, const std::vector<RecoveryOffer>& offers);

} // namespace tuff
