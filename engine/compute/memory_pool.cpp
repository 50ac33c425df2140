#include "zoneplate/compute/memory_pool.hpp"

#include "zoneplate/compute/setup_counts.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#if defined(__SANITIZE_ADDRESS__) && !ZONEPLATE_HAS_CUDA
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, bytes) static_cast<void>(0)
#define ASAN_UNPOISON_MEMORY_REGION(address, bytes) static_cast<void>(0)
#endif

namespace zoneplate {
namespace {

constexpr std::uint64_t kCallsBeforeRelease = 24;
constexpr std::size_t kSmallestBlock = 4096;

/// Rounds up by at most 1/16, so that a slightly larger request next time still fits.
std::size_t blockSize(std::size_t bytes) {
    const std::size_t step = std::max(std::bit_floor(bytes) / 16, kSmallestBlock);
    return std::max<std::size_t>((bytes + step - 1) / step, 1) * step;
}

} // namespace

MemoryPool::MemoryPool(Source source) : source_(std::move(source)), capacity_(source_.freeBytes()) {}

MemoryPool::~MemoryPool() {
    releaseIdle(calls_ + 1);
}

void* MemoryPool::take(std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    const std::size_t size = blockSize(bytes);
    // A roomier block would waste budget that the planner counted on.
    const std::size_t roomiest = used_ + size < limit() / 4 ? 2 * size : size;
    Block* best = nullptr;
    for (Block& block : blocks_) {
        if (!block.inUse && block.bytes >= size && block.bytes <= roomiest && (!best || block.bytes < best->bytes)) {
            best = &block;
        }
    }
    if (best == nullptr) {
        blocks_.reserve(blocks_.size() + 1);
        void* address = allocate(size);
        best = &blocks_.emplace_back(Block{address, size, false, 0});
    }
    best->inUse = true;
    used_ += best->bytes;
    peak_ = std::max(peak_, used_);
    // AddressSanitizer would otherwise miss what strays into the rest of a block, or into an idle one.
    ASAN_POISON_MEMORY_REGION(best->address, best->bytes);
    ASAN_UNPOISON_MEMORY_REGION(best->address, bytes);
    return best->address;
}

void* MemoryPool::allocate(std::size_t bytes) {
    void* address = held_ + bytes <= limit() ? source_.allocate(bytes) : nullptr;
    if (address == nullptr) {
        releaseIdle(calls_ + 1);
        capacity_ = source_.freeBytes() + held_;
        address = held_ + bytes <= limit() ? source_.allocate(bytes) : nullptr;
    }
    if (address == nullptr) {
        throw OutOfMemoryError(fmt::format("not enough memory: the job needs at least {}, and may use {}",
                                           describeBytes(used_ + bytes), describeBytes(limit())));
    }
    held_ += bytes;
    ++setupCounts().allocations;
    return address;
}

void MemoryPool::giveBack(void* address) noexcept {
    const std::lock_guard lock(mutex_);
    Block& block = *std::ranges::find(blocks_, address, &Block::address);
    ASAN_POISON_MEMORY_REGION(address, block.bytes);
    block.inUse = false;
    block.lastUsed = calls_;
    used_ -= block.bytes;
}

void MemoryPool::releaseIdle(std::uint64_t unusedSince) {
    std::erase_if(blocks_, [&](const Block& block) {
        const bool idle = !block.inUse && block.lastUsed < unusedSince;
        if (idle) {
            source_.release(block.address);
            held_ -= block.bytes;
        }
        return idle;
    });
}

std::size_t MemoryPool::limit() const {
    return budget_ == 0 ? capacity_ : std::min(budget_, capacity_);
}

void MemoryPool::setBudget(std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    budget_ = bytes;
    if (held_ > limit()) {
        releaseIdle(calls_ + 1);
    }
}

std::size_t MemoryPool::budget() const {
    const std::lock_guard lock(mutex_);
    return limit();
}

std::size_t MemoryPool::available() const {
    const std::lock_guard lock(mutex_);
    return limit() - std::min(limit(), used_);
}

std::size_t MemoryPool::peak() const {
    const std::lock_guard lock(mutex_);
    return peak_;
}

void MemoryPool::resetPeak() {
    const std::lock_guard lock(mutex_);
    peak_ = used_;
}

void MemoryPool::age() {
    const std::lock_guard lock(mutex_);
    if (++calls_ > kCallsBeforeRelease) {
        releaseIdle(calls_ - kCallsBeforeRelease);
    }
}

} // namespace zoneplate
