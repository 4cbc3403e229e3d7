#pragma once

#include "engine/formats/journal/recovery.hpp"
#include "engine/image/image.hpp"

class QWidget;

namespace tuff {

struct RecoveryOffer {
    Recoverable work;
    Image thumbnail;
    /// Such as "1,200 voxels, 2 layers".
    std::string contents;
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
