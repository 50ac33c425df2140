#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/cpu/fft.hpp"
#include "zoneplate/compute/cpu/threads.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>

namespace zoneplate::cpu {
namespace {

constexpr std::size_t kPage = 4096;
constexpr std::size_t kHugePage = 2 << 20;
constexpr long kBytesPerPiece = 1 << 20;

/// Huge pages make the first touch of a grid several times quicker, and spare the TLB in column passes.
void* allocatePages(std::size_t bytes) {
    const bool huge = bytes >= kHugePage;
    void* address = nullptr;
    if (posix_memalign(&address, huge ? kHugePage : kPage, bytes) != 0) {
        return nullptr;
    }
    if (huge) {
        madvise(address, bytes, MADV_HUGEPAGE);
    }
    return address;
}

class CpuContext final : public Context {
public:
    CpuContext()
        : Context(Device::cpu(), {.allocate = allocatePages,
                                  .release = [](void* address) { std::free(address); },
                                  .freeBytes = [] { return Device::cpu().freeMemory(); }}) {}

    void clearBytes(void* target, std::size_t bytes) override {
        inParallel(static_cast<long>(bytes), kBytesPerPiece,
                   [&](long begin, long end) { std::memset(static_cast<char*>(target) + begin, 0, end - begin); });
    }

    void copyBytes(void* target, const void* source, std::size_t bytes) override {
        inParallel(static_cast<long>(bytes), kBytesPerPiece, [&](long begin, long end) {
            std::memcpy(static_cast<char*>(target) + begin, static_cast<const char*>(source) + begin, end - begin);
        });
    }

    void uploadAside(void* target, const void* source, std::size_t bytes) override { copyBytes(target, source, bytes); }

    void transform(ComplexF* grid, Size size, Direction direction) override { fft_.transform(grid, size, direction); }

    void transformTiles(ComplexF* tiles, int side, long count, Direction direction) override {
        fft_.transformTiles(tiles, side, count, direction);
    }

private:
    Fft fft_;
};

} // namespace

std::unique_ptr<Context> createContext() {
    return std::make_unique<CpuContext>();
}

} // namespace zoneplate::cpu
