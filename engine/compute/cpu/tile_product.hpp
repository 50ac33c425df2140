#pragma once

#include "zoneplate/compute/arithmetic.hpp"
#include "zoneplate/compute/cpu/matrix_product.hpp"
#include "zoneplate/compute/cpu/threads.hpp"
#include "zoneplate/compute/tile_jobs.hpp"
#include "zoneplate/core/error.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <stop_token>
#include <vector>

namespace zoneplate::cpu {
namespace detail {

constexpr int kEntriesAtOnce = 32;

/// A complex matrix product takes three real ones: of the real parts, of the imaginary parts, and of their sums.
constexpr int kParts = 3;

/// This thread's room for one job.
template <class Real>
struct TileScratch {
    explicit TileScratch(long side) : profilePart(kEntriesAtOnce * side), sumPart(side * side) {
        constexpr std::size_t kAlignment = 64;
        thread_local std::vector<Real> storage;
        const std::size_t count = kParts * (2 * profilePart + sumPart);
        storage.resize(std::max(storage.size(), count + kAlignment));
        void* start = storage.data();
        std::size_t room = storage.size() * sizeof(Real);
        across = static_cast<Real*>(std::align(kAlignment, count * sizeof(Real), start, room));
        down = across + kParts * profilePart;
        sums = down + kParts * profilePart;
        std::fill_n(sums, kParts * sumPart, Real{0});
    }

    long profilePart;
    long sumPart;
    Real* across;
    Real* down;
    Real* sums;
};

template <class Profile, class Real>
void storeSample(const Profile& profile, const typename Profile::Term& term, std::uint32_t bin, int pass, int axis,
                 int index, Real* line, long partSize) {
    const typename Profile::Sample sample = profile.sample(bin, pass, axis, index);
    const Complex<Real> value = profile.value(term, axis, sample);
    const bool lit = profile.lit(term, axis, sample);
    const Real real = lit ? value.re : 0;
    const Real imaginary = lit ? value.im : 0;
    line[index] = real;
    line[partSize + index] = imaginary;
    line[2 * partSize + index] = real + imaginary;
}

template <class Profile, class Real>
ZONEPLATE_EACH_VECTOR_SET void sumJob(const Profile profile, const TileWork& work, const TileJob job,
                                      Complex<Real>* tile) {
    const int side = work.side;
    const TileScratch<Real> scratch(side);
    std::array<typename Profile::Term, kEntriesAtOnce> terms;
    for (std::uint32_t first = job.begin; first < job.end; first += kEntriesAtOnce) {
        const int count = static_cast<int>(std::min<std::uint32_t>(kEntriesAtOnce, job.end - first));
        for (int entry = 0; entry < count; ++entry) {
            terms[entry] = profile.term(job.bin, work.items[first + entry]);
            if (first + entry + kEntriesAtOnce < job.end) {
                prefetch(profile.storageOf(work.items[first + entry + kEntriesAtOnce]));
            }
        }
        for (int pass = 0; pass < profile.passes; ++pass) {
            for (long entry = 0; entry < count; ++entry) {
                const typename Profile::Term term = terms[entry];
#pragma GCC ivdep
                for (int index = 0; index < side; ++index) {
                    storeSample(profile, term, job.bin, pass, 0, index, scratch.across + entry * side,
                                scratch.profilePart);
                    storeSample(profile, term, job.bin, pass, 1, index, scratch.down + entry * side,
                                scratch.profilePart);
                }
            }
            for (int part = 0; part < kParts; ++part) {
                addMatrixProduct(scratch.down + part * scratch.profilePart, scratch.across + part * scratch.profilePart,
                                 count, side, scratch.sums + part * scratch.sumPart);
            }
        }
    }
    for (int row = 0; row < side; ++row) {
        const Real rowGain = profile.gain(1, row);
#pragma GCC ivdep
        for (int column = 0; column < side; ++column) {
            const long cell = static_cast<long>(row) * side + column;
            const Real reals = scratch.sums[cell];
            const Real imaginaries = scratch.sums[scratch.sumPart + cell];
            const Real mixed = scratch.sums[2 * scratch.sumPart + cell];
            tile[cell].set(Complex<Real>{reals - imaginaries, mixed - reals - imaginaries} *
                           (rowGain * profile.gain(0, column)));
        }
    }
}

} // namespace detail

template <class Profile>
void sumOuterProducts(Context& /*context*/, const Profile& profile, const TileWork& work,
                      Complex<RealOf<Profile::kArithmetic>>* tiles, const std::stop_token& stop) {
    inParallel(work.jobCount, 1, [&](long job, long /*end*/) {
        if (!stop.stop_requested()) {
            detail::sumJob(profile, work, work.jobs[job], tiles + job * work.side * work.side);
        }
    });
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

} // namespace zoneplate::cpu
