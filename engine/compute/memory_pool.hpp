#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace zoneplate {

/// One device's memory, within a budget. Blocks that come back are kept, so that repeated work allocates nothing.
/// A block can be handed out again while kernels that use it are still queued, because all run on one stream.
class MemoryPool {
public:
    struct Source {
        std::function<void*(std::size_t)> allocate; ///< Null when there is no room.
        std::function<void(void*)> release;
        std::function<std::size_t()> freeBytes;
    };

    explicit MemoryPool(Source source);
    MemoryPool(const MemoryPool&) = delete;
    MemoryPool& operator=(const MemoryPool&) = delete;
    ~MemoryPool();

    /// Throws OutOfMemoryError.
    void* take(std::size_t bytes);
    void giveBack(void* address) noexcept;

    /// 0 allows whatever the device has free.
    void setBudget(std::size_t bytes);
    [[nodiscard]] std::size_t budget() const;
    /// The budget less what is in use.
    [[nodiscard]] std::size_t available() const;

    /// The most that was in use at once since resetPeak().
    [[nodiscard]] std::size_t peak() const;
    void resetPeak();

    /// Marks the end of a call, and frees the blocks that several calls in a row have not used.
    void age();

private:
    struct Block {
        void* address;
        std::size_t bytes;
        bool inUse;
        std::uint64_t lastUsed;
    };

    void* allocate(std::size_t bytes);
    void releaseIdle(std::uint64_t unusedSince);
    [[nodiscard]] std::size_t limit() const;

    Source source_;
    mutable std::mutex mutex_;
    std::vector<Block> blocks_;
    std::size_t capacity_; ///< What the device had free, plus what the pool held, when last asked.
    std::size_t budget_ = 0;
    std::size_t held_ = 0;
    std::size_t used_ = 0;
    std::size_t peak_ = 0;
    std::uint64_t calls_ = 0;
};

/// Uninitialised values in a device's memory. It keeps its pool alive, and may be dropped on any thread.
template <class T>
class Buffer {
public:
    Buffer() = default;
    Buffer(const std::shared_ptr<MemoryPool>& pool, std::size_t count)
        : values_(static_cast<T*>(pool->take(count * sizeof(T))), GiveBack{pool}) {}

    [[nodiscard]] T* data() const { return values_.get(); }
    [[nodiscard]] std::shared_ptr<const T> share() && { return std::move(values_); }

private:
    struct GiveBack {
        std::shared_ptr<MemoryPool> pool;
        void operator()(T* address) const { pool->giveBack(address); }
    };

    std::unique_ptr<T, GiveBack> values_;
};

} // namespace zoneplate
