#include "zoneplate/compute/context.hpp"
#include "zoneplate/compute/cuda/fft.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/device/cuda_check.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace zoneplate::cuda {
namespace {

// A cuFFT plan has a fixed count of tiles. Counts are rounded up to about this many cells and then split into powers
// of two, so that a few plans serve every scene.
constexpr long kTileCellsAtLeast = 1 << 19;

struct DestroyStream {
    void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
};
using Stream = std::unique_ptr<CUstream_st, DestroyStream>;

Stream createStream(Device device) {
    const ScopedDevice current(device);
    cudaStream_t stream = nullptr;
    checkCuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
    return Stream(stream);
}

// Totals and counts come back through pinned memory of this size, which spares the driver a step.
constexpr std::size_t kLetterboxBytes = 1 << 16;

struct FreePinned {
    void operator()(void* address) const { cudaFreeHost(address); }
};
using Pinned = std::unique_ptr<void, FreePinned>;

Pinned createLetterbox(Device device) {
    const ScopedDevice current(device);
    void* address = nullptr;
    checkCuda(cudaMallocHost(&address, kLetterboxBytes), "allocating pinned memory");
    return Pinned(address);
}

void copyAndWait(void* target, const void* source, std::size_t bytes, cudaStream_t stream) {
    checkCuda(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, stream), "copying between host and device");
    checkCuda(cudaStreamSynchronize(stream), "waiting for a copy");
}

MemoryPool::Source memoryOf(Device device) {
    const auto allocate = [device](std::size_t bytes) -> void* {
        const ScopedDevice current(device);
        void* address = nullptr;
        try {
            checkCuda(cudaMalloc(&address, bytes), "allocating device memory");
        } catch (const OutOfMemoryError&) {
            return nullptr;
        }
        return address;
    };
    // cudaFree waits for queued work. It runs in destructors, where a failed device has already been reported.
    return {allocate, [](void* address) { cudaFree(address); }, [device] { return device.freeMemory(); }};
}

class CudaContext final : public Context {
public:
    explicit CudaContext(Device device)
        : Context(device, memoryOf(device)), stream_(createStream(device)), copyStream_(createStream(device)),
          letterbox_(createLetterbox(device)) {}
    CudaContext(const CudaContext&) = delete;
    CudaContext& operator=(const CudaContext&) = delete;
    // Queued transforms must end before their plans go.
    ~CudaContext() override { cudaStreamSynchronize(stream_.get()); }

    [[nodiscard]] cudaStream_t stream() const override { return stream_.get(); }
    [[nodiscard]] std::shared_ptr<void> activate() const override { return std::make_shared<ScopedDevice>(device()); }
    void finish() override { checkCuda(cudaStreamSynchronize(stream()), "waiting for the device"); }

    void clearBytes(void* target, std::size_t bytes) override {
        checkCuda(cudaMemsetAsync(target, 0, bytes, stream()), "clearing device memory");
    }

    void copyBytes(void* target, const void* source, std::size_t bytes) override {
        copyAndWait(target, source, bytes, stream());
    }

    void uploadAside(void* target, const void* source, std::size_t bytes) override {
        const ScopedDevice current(device());
        copyAndWait(target, source, bytes, copyStream_.get());
    }

    void transform(ComplexF* grid, Size size, Direction direction) override {
        fft_.transform(*this, grid, size, 1, direction);
    }

    void transformTiles(ComplexF* tiles, int side, long count, Direction direction) override {
        const Size size{side, side};
        for (long left = tileRoom(side, count); left > 0;) {
            const auto batch = static_cast<long>(std::bit_floor(static_cast<std::size_t>(left)));
            fft_.transform(*this, tiles, size, batch, direction);
            tiles += batch * size.area();
            left -= batch;
        }
    }

    [[nodiscard]] long tileRoom(int side, long count) const override {
        const auto step =
            static_cast<long>(std::bit_floor(static_cast<std::size_t>(std::max(kTileCellsAtLeast / side / side, 1L))));
        return (count + step - 1) / step * step;
    }

protected:
    void fetchBytes(void* target, const void* source, std::size_t bytes) override {
        if (bytes == 0 || bytes > kLetterboxBytes) {
            copyBytes(target, source, bytes);
            return;
        }
        copyBytes(letterbox_.get(), source, bytes);
        std::memcpy(target, letterbox_.get(), bytes);
    }

private:
    Stream stream_;
    Stream copyStream_;
    Pinned letterbox_;
    Fft fft_;
};

} // namespace

std::unique_ptr<Context> createContext(Device device) {
    return std::make_unique<CudaContext>(device);
}

void copyToHost(Device device, void* target, const void* source, std::size_t bytes) {
    const ScopedDevice current(device);
    copyAndWait(target, source, bytes, cudaStreamPerThread);
}

} // namespace zoneplate::cuda
