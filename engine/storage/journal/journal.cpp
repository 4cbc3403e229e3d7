#include "engine/storage/journal/journal.hpp"

namespace tuff {
namespace {

using namespace std::chrono_literals;

/// It spares the disk a sync for each of many quick commits.
constexpr std::chrono::milliseconds pauseBetweenWrites = 100ms;
constexpr std::chrono::milliseconds firstRetry = 1s;
constexpr std::chrono::milliseconds slowestRetry = 30s;

} // namespace

Journal::Journal(DocumentStore& store, const Path& folder, std::optional<JournalSlot> recovered, Wake wake)
    : store_(store), reader_(std::in_place, store.log(), ChangeLog::Previews::Skip), wake_(std::move(wake)),
      thread_([this, folder, slot = std::move(recovered)]() mutable {
          run(folder, std::exchange(slot, std::nullopt));
      }) {}

template <class Change>
void Journal::tell(Change change) {
    const std::scoped_lock lock(mutex_);
    change();
    changed_.notify_one();
}

Journal::~Journal() {
    tell([this] { ending_ = ending_ == Ending::NotYet ? Ending::Keep : ending_; });
}

void Journal::follow(const Origin& origin, const Attachments& workingState) {
    if (!reader_ || (reader_->read().empty() && origin_ == origin && workingState_ == workingState)) {
        return;
    }
    origin_ = origin;
    Document document = store_.current();
    document.workingState = workingState_ = workingState;
    auto state = std::make_shared<const JournalState>(
        JournalState{std::move(document), origin,
                     std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now())});
    tell([&] {
        latest_.swap(state);
        due_ = true;
    });
}

bool Journal::upToDate() const {
    const std::scoped_lock lock(mutex_);
    return failure_ || (!due_ && !writing_);
}

std::optional<Error> Journal::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

void Journal::discard() {
    reader_.reset();
    tell([this] { ending_ = Ending::Discard; });
    progress_.cancel();
}

void Journal::run(const Path& folder, std::optional<JournalSlot> recovered) {
    {
        JournalKeeper keeper(folder, std::move(recovered), [this] { tell([this] { due_ = true; }); });
        writeUntilEnd(keeper);
    }
    finished_ = true;
    wake_();
}

void Journal::writeUntilEnd(JournalKeeper& keeper) {
    const auto ending = [this] { return ending_ != Ending::NotYet; };
    std::chrono::milliseconds retry = firstRetry;
    std::unique_lock lock(mutex_);
    for (bool last = false; !last;) {
        changed_.wait(lock, [&] { return due_ || ending(); });
        last = ending();
        if (!due_ || ending_ == Ending::Discard) {
            break;
        }
        due_ = false;
        writing_ = true;
        std::shared_ptr<const JournalState> state = latest_;
        lock.unlock();
        const Status status = keeper.write(*state, progress_);
        state.reset();
        lock.lock();
        writing_ = false;
        due_ = due_ || !status;
        if (std::exchange(failure_, status ? std::nullopt : std::optional(status.error())) || !status) {
            lock.unlock();
            wake_();
            lock.lock();
        }
        changed_.wait_for(lock, status ? pauseBetweenWrites : retry, ending);
        retry = status ? firstRetry : std::min(2 * retry, slowestRetry);
    }
    const bool discarded = ending_ == Ending::Discard;
    lock.unlock();
    if (discarded) {
        keeper.discard();
    }
}

} // namespace tuff
