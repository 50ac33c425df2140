#pragma once

#include "zoneplate/compute/complex.hpp"
#include "zoneplate/compute/memory_pool.hpp"
#include "zoneplate/compute/table_cache.hpp"
#include "zoneplate/core/geometry.hpp"
#include "zoneplate/device/device.hpp"

#include <cstdint>
#include <memory>
#include <vector>

struct CUstream_st; // NOLINT(readability-identifier-naming): CUDA's name

namespace zoneplate {

/// The sign of the exponent. Neither direction is normalised.
enum class Direction : std::int8_t { Forward = -1, Inverse = 1 };

/// A device, its stream and its memory. Work is queued in order; download() and finish() wait for it.
class Context {
public:
    static std::unique_ptr<Context> create(Device device);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    virtual ~Context() = default;

    [[nodiscard]] Device device() const { return device_; }
    [[nodiscard]] MemoryPool& memory() const { return *memory_; }
    [[nodiscard]] TableCache& tables() { return tables_; }
    /// Null on the CPU.
    [[nodiscard]] virtual CUstream_st* stream() const { return nullptr; }

    /// Makes the device current on this thread for as long as the result lives. Hold it while queueing work.
    [[nodiscard]] virtual std::shared_ptr<void> activate() const { return {}; }
    virtual void finish() {}

    template <class T>
    [[nodiscard]] Buffer<T> allocate(std::size_t count) {
        return {memory_, count};
    }

    template <class T>
    [[nodiscard]] Buffer<T> zeros(std::size_t count) {
        Buffer<T> buffer = allocate<T>(count);
        clearBytes(buffer.data(), count * sizeof(T));
        return buffer;
    }

    template <class T>
    [[nodiscard]] Buffer<T> upload(const T* values, std::size_t count) {
        Buffer<T> buffer = allocate<T>(count);
        copyBytes(buffer.data(), values, count * sizeof(T));
        return buffer;
    }

    template <class T>
    [[nodiscard]] std::vector<T> download(const T* values, std::size_t count) {
        std::vector<T> result(count);
        fetchBytes(result.data(), values, count * sizeof(T));
        return result;
    }

    virtual void clearBytes(void* target, std::size_t bytes) = 0;
    /// Between host and device in either direction, after the queued work. Returns when the copy is done.
    virtual void copyBytes(void* target, const void* source, std::size_t bytes) = 0;
    /// From the host on a second stream, beside the queued work. For use from a second thread; returns when done.
    virtual void uploadAside(void* target, const void* source, std::size_t bytes) = 0;

    /// The 2-D Fourier transform of a grid, in place.
    virtual void transform(ComplexF* grid, Size size, Direction direction) = 0;
    /// The same for `count` small square tiles, one after another. There must be room for tileRoom() of them.
    virtual void transformTiles(ComplexF* tiles, int side, long count, Direction direction) = 0;
    [[nodiscard]] virtual long tileRoom(int /*side*/, long count) const { return count; }

protected:
    Context(Device device, const MemoryPool::Source& source)
        : device_(device), memory_(std::make_shared<MemoryPool>(source)), tables_(source) {}

    /// copyBytes() to the host, where the wait matters more than the rate.
    virtual void fetchBytes(void* target, const void* source, std::size_t bytes) { copyBytes(target, source, bytes); }

private:
    Device device_;
    std::shared_ptr<MemoryPool> memory_;
    TableCache tables_;
};

/// Copies finished data to the host, from any thread and without a context.
void copyFromDevice(Device device, void* target, const void* source, std::size_t bytes);

namespace cpu {
std::unique_ptr<Context> createContext();
} // namespace cpu

namespace cuda {
std::unique_ptr<Context> createContext(Device device);
void copyToHost(Device device, void* target, const void* source, std::size_t bytes);
} // namespace cuda

} // namespace zoneplate
