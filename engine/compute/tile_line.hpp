#pragma once

#include <cstddef>

namespace zoneplate {

/// A line is transformed as this many interleaved parts, each by threads of its own.
inline constexpr int kLineLanes = 16;
/// A block has at most this many threads, and one of them for every kLineLanes cells.
inline constexpr int kMostLineThreads = 512;
inline constexpr int kLongestTileLine = kLineLanes * kMostLineThreads;

/// A periodic line of cells, and the tiles that overlap along it. Tile t starts at cell t·core − margin.
struct TileLine {
    int cells = 0; ///< A length from fft_sizes.hpp.
    int side = 0;  ///< 64, 128, 192 or 256.
    int margin = 0;
    int cores = 0;
    int firstUsed = 0; ///< All other tiles are empty.
    int usedCount = 0;
    int highest = 0; ///< The band is the frequencies −highest to highest − 1.

    [[nodiscard]] constexpr int core() const { return side - 2 * margin; }
};

/// Divides small numbers by multiplying, which a GPU does many times faster.
struct Divisor {
    int value;
    float inverse;

    constexpr explicit Divisor(int divisor = 1) : value(divisor), inverse(1 / static_cast<float>(divisor)) {}

    /// Rounds down. The dividend is from 0 to a million.
    [[nodiscard]] constexpr int into(int dividend) const {
        return static_cast<int>((static_cast<float>(dividend) + 0.5F) *
                                inverse); // NOLINT(bugprone-incorrect-roundings)
    }
};

/// One of Stockham's passes over a part of a line.
struct LinePass {
    int radix = 0;
    int groups = 0;   ///< The part's length over the radix.
    Divisor done{1};  ///< The product of the radices before.
    int rootStep = 0; ///< cells / (done · radix)
};

/// How a block of GPU threads shares out the work on a few lines.
struct LineSchedule {
    static constexpr int kMostPasses = 4;
    /// Shared memory holds rows of kLineLanes values. With one more, threads that each take a row use different banks.
    static constexpr int kPaddedRow = kLineLanes + 1;

    int lines = 0; ///< 0 if not even one fits.
    int threads = 0;
    int tilesAtOnce = 0;
    int turns = 0; ///< Tiles this far apart do not overlap.
    Divisor tilesPerTurn{1};
    int passCount = 0;
    LinePass passes[kMostPasses];
    std::size_t sharedBytes = 0;
};

/// Takes as many lines at once as suit a GPU with this much shared memory for a block, up to `mostLines`.
LineSchedule scheduleLines(const TileLine& line, int mostLines, std::size_t sharedBytes);

} // namespace zoneplate
