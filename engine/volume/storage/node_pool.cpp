#include "engine/volume/storage/node_pool.hpp"

#include "engine/core/error.hpp"
#include "engine/volume/node_memory.hpp"
#include "engine/volume/storage/packed_chunk.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace tuff::detail {
namespace {

bool sameContent(const SharedNode& a, const SharedNode& b) {
    if (a.hash != b.hash || a.level != b.level) {
        return false;
    }
    if (a.level > 0) {
        return static_cast<const Branch&>(a).children == static_cast<const Branch&>(b).children;
    }
    const auto& first = static_cast<const PackedChunk&>(a);
    const auto& second = static_cast<const PackedChunk&>(b);
    return first.occupancy == second.occupancy && first.valueCount == second.valueCount &&
           textOf(first.tail()) == textOf(second.tail());
}

void destroy(SharedNode* node) {
    if (node->level > 0) {
        delete static_cast<Branch*>(node);
    } else {
        PackedChunk::destroy(static_cast<PackedChunk*>(node));
    }
}

/// Fails if another thread has dropped the last reference and is waiting to retire the node.
bool tryToShare(SharedNode& node) {
    std::uint32_t references = node.references.load(std::memory_order_relaxed);
    while (references != 0 && !node.references.compare_exchange_weak(references, references + 1)) {
    }
    return references != 0;
}

/// A chained hash table that holds no references of its own.
class Shard {
public:
    SharedNode* findOrInsert(SharedNode* candidate) {
        const std::scoped_lock lock(mutex_);
        if (count_ >= buckets_.size()) {
            grow();
        }
        for (SharedNode* node = bucketOf(*candidate); node; node = node->nextInBucket) {
            if (sameContent(*node, *candidate) && tryToShare(*node)) {
                return node;
            }
        }
        link(candidate);
        ++count_;
        return candidate;
    }

    void remove(SharedNode* node) {
        const std::scoped_lock lock(mutex_);
        SharedNode** place = &bucketOf(*node);
        while (*place != node) {
            place = &(*place)->nextInBucket;
        }
        *place = node->nextInBucket;
        --count_;
    }

private:
    SharedNode*& bucketOf(const SharedNode& node) { return buckets_[node.hash & (buckets_.size() - 1)]; }
    void link(SharedNode* node) { node->nextInBucket = std::exchange(bucketOf(*node), node); }

    void grow() {
        std::vector<SharedNode*> old(std::max<std::size_t>(16, buckets_.size() * 2));
        old.swap(buckets_);
        for (SharedNode* node : old) {
            while (node) {
                link(std::exchange(node, node->nextInBucket));
            }
        }
    }

    std::mutex mutex_;
    std::vector<SharedNode*> buckets_;
    std::size_t count_ = 0;
};

Shard& shardOf(const SharedNode& node) {
    // Never destroyed, so that nodes held by other statics can still retire at exit.
    static auto* const shards = new std::array<Shard, 64>();
    return (*shards)[node.hash >> 58];
}

/// Destroys retired nodes on a thread of its own. Handing one over allocates nothing.
class Reaper {
public:
    void take(SharedNode* node) {
        const std::scoped_lock lock(mutex_);
        node->nextInBucket = std::exchange(waiting_, node);
        filled_.notify_one();
    }

private:
    void run(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (filled_.wait(lock, stop, [this] { return waiting_ != nullptr; })) {
            SharedNode* node = std::exchange(waiting_, waiting_->nextInBucket);
            lock.unlock();
            destroy(node);
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any filled_;
    SharedNode* waiting_ = nullptr;
    std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

/// Set on the thread that has a DeferredDeleter.
thread_local Reaper* reaper = nullptr;

} // namespace

SharedNode* intern(SharedNode* candidate) {
    std::unique_ptr<SharedNode, decltype(&destroy)> spare(candidate, destroy);
    SharedNode* node = shardOf(*candidate).findOrInsert(candidate);
    return node == candidate ? spare.release() : node;
}

void retire(SharedNode* node) {
    shardOf(*node).remove(node);
    // Below this level a node has at most eight chunks.
    constexpr int largeLevel = 2;
    reaper && node->level >= largeLevel ? reaper->take(node) : destroy(node);
}

} // namespace tuff::detail

namespace tuff {

DeferredDeleter::DeferredDeleter() {
    TUFF_ASSERT(!detail::reaper);
    detail::reaper = new detail::Reaper();
}

DeferredDeleter::~DeferredDeleter() {
    delete std::exchange(detail::reaper, nullptr);
}

} // namespace tuff
