#pragma once

#include "zoneplate/compute/context.hpp"

#include <numeric>

// Fourier transforms of up to 16 values in one thread's registers. Every index is known once the loops are unrolled.
namespace zoneplate::cuda::detail {

/// exp(2πi·n/Length), worked out by the compiler.
template <int Length>
struct UnitRoots {
    ComplexF at[Length]{};

    constexpr UnitRoots() {
        for (int n = 0; n < Length; ++n) {
            ComplexD sum{};
            ComplexD term{1, 0};
            for (int power = 1; power < 40; ++power) {
                sum += term;
                term = term * ComplexD{0, 2 * kPi * n / Length / power};
            }
            at[n] = sum.as<float>();
        }
    }
};

template <Direction Sign>
__device__ ComplexF quarterTurned(ComplexF value) {
    return Sign == Direction::Forward ? ComplexF{value.im, -value.re} : ComplexF{-value.im, value.re};
}

/// The first factor of a length that is split, or 1 if it is not.
constexpr int firstFactor(int length) {
    if (length % 4 == 0 && length > 4) {
        return 4;
    }
    if (length % 2 == 0 && length > 2) {
        return 2;
    }
    return length % 3 == 0 && length > 3 ? 3 : 1;
}

template <Direction Sign, int Length>
__device__ __forceinline__ void transformValues(ComplexF (&values)[Length]);

/// Values at opposite places share their cosines and sines.
template <Direction Sign, int Length>
__device__ __forceinline__ void transformOdd(ComplexF (&values)[Length]) {
    constexpr UnitRoots<Length> kRoots;
    constexpr int kHalf = Length / 2;
    const ComplexF first = values[0];
    ComplexF sums[kHalf];
    ComplexF differences[kHalf];
#pragma unroll
    for (int n = 1; n <= kHalf; ++n) {
        sums[n - 1] = values[n] + values[Length - n];
        differences[n - 1] = quarterTurned<Sign>(values[n] - values[Length - n]);
        values[0] += sums[n - 1];
    }
#pragma unroll
    for (int k = 1; k <= kHalf; ++k) {
        ComplexF even = first + sums[0] * kRoots.at[k].re;
        ComplexF odd = differences[0] * kRoots.at[k].im;
#pragma unroll
        for (int n = 2; n <= kHalf; ++n) {
            even += sums[n - 1] * kRoots.at[n * k % Length].re;
            odd += differences[n - 1] * kRoots.at[n * k % Length].im;
        }
        values[k] = even + odd;
        values[Length - k] = even - odd;
    }
}

/// Cooley and Tukey's split or, where the factors are coprime, Good and Thomas's, which needs no twiddle factors.
template <Direction Sign, int First, int Second>
__device__ __forceinline__ void transformSplit(ComplexF (&values)[First * Second]) {
    constexpr int kLength = First * Second;
    constexpr bool kCoprime = std::gcd(First, Second) == 1;
    constexpr UnitRoots<kLength> kRoots;
    ComplexF between[First][Second];
#pragma unroll
    for (int b = 0; b < Second; ++b) {
        ComplexF part[First];
#pragma unroll
        for (int a = 0; a < First; ++a) {
            part[a] = values[(a * Second + b * (kCoprime ? First : 1)) % kLength];
        }
        transformValues<Sign>(part);
#pragma unroll
        for (int a = 0; a < First; ++a) {
            if (kCoprime || a * b == 0) {
                between[a][b] = part[a];
            } else if (4 * a * b == kLength) {
                between[a][b] = quarterTurned<Sign>(part[a]);
            } else {
                const ComplexF root = kRoots.at[a * b];
                between[a][b] = part[a] * (Sign == Direction::Forward ? root.conjugate() : root);
            }
        }
    }
#pragma unroll
    for (int a = 0; a < First; ++a) {
        transformValues<Sign>(between[a]);
    }
#pragma unroll
    for (int k = 0; k < kLength; ++k) {
        values[k] = between[k % First][kCoprime ? k % Second : k / First];
    }
}

template <Direction Sign, int Length>
__device__ __forceinline__ void transformValues(ComplexF (&values)[Length]) {
    constexpr int kFirst = firstFactor(Length);
    if constexpr (kFirst > 1) {
        transformSplit<Sign, kFirst, Length / kFirst>(values);
    } else if constexpr (Length == 2) {
        const ComplexF difference = values[0] - values[1];
        values[0] += values[1];
        values[1] = difference;
    } else {
        transformOdd<Sign>(values);
    }
}

/// Multiplies values[n] by roots[index] to the power n. Two factors come from the table, and no other is more than
/// three products away from them, which keeps both the loads and the rounding low.
template <int Length>
__device__ __forceinline__ void twiddle(ComplexF (&values)[Length], const ComplexF* roots, int index) {
    ComplexF powers[Length];
#pragma unroll
    for (int n = 1; n < Length; ++n) {
        if (n == 1 || n == 4) {
            powers[n] = roots[n * index];
        } else {
            const int step = n % 4 == 0 ? 4 : (n < 4 ? 1 : n % 4);
            powers[n] = powers[n - step] * powers[step];
        }
        values[n] = values[n] * powers[n];
    }
}

} // namespace zoneplate::cuda::detail
