#include "zoneplate/compute/cpu/fft.hpp"

#include "zoneplate/compute/cpu/threads.hpp"
#include "zoneplate/compute/setup_counts.hpp"
#include "zoneplate/core/error.hpp"

#include <fftw3.h>

#include <algorithm>
#include <mutex>
#include <vector>

namespace zoneplate::cpu {
namespace {

// Columns are copied into lines this many at a time, so that whole cache lines are read and written.
constexpr long kColumnsAtOnce = 16;
constexpr long kRowsAtOnce = 16;
constexpr long kRowsAhead = 12;

// FFTW's planner is not thread-safe.
std::mutex& plannerMutex() {
    static std::mutex mutex;
    return mutex;
}

fftwf_complex* native(ComplexF* values) {
    return reinterpret_cast<fftwf_complex*>(values);
}

struct alignas(64) CacheLine {
    static constexpr long kValues = 8;
    std::array<ComplexF, kValues> values;
};

/// Aligned lines for this thread. They lie an odd number of cache lines apart, so they do not evict each other.
class Lines {
public:
    Lines(long count, long length) : stride_((length + CacheLine::kValues - 1) / CacheLine::kValues | 1) {
        thread_local std::vector<CacheLine> storage;
        storage.resize(std::max<std::size_t>(storage.size(), count * stride_));
        first_ = storage.front().values.data();
    }
    ComplexF* operator[](long line) const { return first_ + line * stride_ * CacheLine::kValues; }

private:
    long stride_;
    ComplexF* first_;
};

void transformRows(fftwf_plan plan, ComplexF* grid, long width, long begin, long end) {
    const Lines lines(2, width);
    for (long row = begin; row < end; ++row) {
        ComplexF* values = grid + row * width;
        std::copy_n(values, width, lines[0]);
        if (fftwf_alignment_of(&values->re) == 0) {
            fftwf_execute_dft(plan, native(lines[0]), native(values));
        } else {
            fftwf_execute_dft(plan, native(lines[0]), native(lines[1]));
            std::copy_n(lines[1], width, values);
        }
    }
}

void transformColumns(fftwf_plan plan, ComplexF* grid, Size size, long begin, long end) {
    // Column n goes into line n + 1, and its transform into line n.
    const Lines lines(kColumnsAtOnce + 1, size.height);
    const long count = end - begin;
    for (long row = 0; row < size.height; ++row) {
        const ComplexF* values = grid + row * size.width + begin;
        if (row + kRowsAhead < size.height) {
            __builtin_prefetch(values + kRowsAhead * size.width);
            __builtin_prefetch(values + kRowsAhead * size.width + count - 1);
        }
        for (long column = 0; column < count; ++column) {
            lines[column + 1][row] = values[column];
        }
    }
    for (long column = 0; column < count; ++column) {
        fftwf_execute_dft(plan, native(lines[column + 1]), native(lines[column]));
    }
    for (long row = 0; row < size.height; ++row) {
        ComplexF* values = grid + row * size.width + begin;
        for (long column = 0; column < count; ++column) {
            values[column] = lines[column][row];
        }
    }
}

} // namespace

void Fft::DestroyPlan::operator()(fftwf_plan_s* plan) const {
    const std::lock_guard lock(plannerMutex());
    fftwf_destroy_plan(plan);
}

fftwf_plan_s* Fft::plan(Size size, Direction direction) {
    auto& plan = plans_[{size.width, size.height, direction}];
    if (!plan) {
        ++setupCounts().fftPlans;
        const Lines lines(2, size.area());
        const int sign = static_cast<int>(direction);
        const std::lock_guard lock(plannerMutex());
        // FFTW_ESTIMATE, because a plan chosen by timing could round differently from run to run.
        plan.reset(
            size.height == 1
                ? fftwf_plan_dft_1d(size.width, native(lines[0]), native(lines[1]), sign, FFTW_ESTIMATE)
                : fftwf_plan_dft_2d(size.height, size.width, native(lines[0]), native(lines[0]), sign, FFTW_ESTIMATE));
    }
    if (!plan) {
        throw DeviceError("FFTW could not plan a transform");
    }
    return plan.get();
}

void Fft::transform(ComplexF* grid, Size size, Direction direction) {
    fftwf_plan across = plan({size.width, 1}, direction);
    fftwf_plan down = plan({size.height, 1}, direction);
    inParallel(size.height, kRowsAtOnce,
               [&](long begin, long end) { transformRows(across, grid, size.width, begin, end); });
    inParallel(size.width, kColumnsAtOnce,
               [&](long begin, long end) { transformColumns(down, grid, size, begin, end); });
}

void Fft::transformTiles(ComplexF* tiles, int side, long count, Direction direction) {
    fftwf_plan square = plan({side, side}, direction);
    inParallel(count, 1, [&](long tile, long /*end*/) {
        fftwf_complex* values = native(tiles + tile * side * side);
        fftwf_execute_dft(square, values, values);
    });
}

} // namespace zoneplate::cpu
