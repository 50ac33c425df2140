#include "zoneplate/compute/tile_line.hpp"

#include "zoneplate/compute/complex.hpp"

#include <algorithm>
#include <vector>

namespace zoneplate {
namespace {

constexpr int kWarp = 32;

/// Splits a length into `passes` radices, the largest first and the least as large as can be. Empty if there is no way.
std::vector<int> radicesOf(int length, int passes) {
    std::vector<int> best;
    for (const int radix : {2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 16}) {
        if (passes == 1 && length == radix) {
            return {radix};
        }
        if (passes > 1 && length % radix == 0) {
            std::vector<int> others = radicesOf(length / radix, passes - 1);
            if (!others.empty() && radix <= others.back()) {
                others.push_back(radix);
                best = others;
            }
        }
    }
    return best;
}

} // namespace

LineSchedule scheduleLines(const TileLine& line, int mostLines, std::size_t sharedBytes) {
    const int rows = line.cells / kLineLanes;
    // The two sixteenths of the spectrum around the highest frequency are never made.
    if (line.cells > kLongestTileLine || line.highest > (kLineLanes / 2 - 1) * rows) {
        return {};
    }
    LineSchedule schedule{.turns = (line.side + line.core() - 1) / line.core()};
    std::vector<int> radices;
    for (int passes = 1; radices.empty() && passes <= LineSchedule::kMostPasses; ++passes) {
        radices = radicesOf(rows, passes);
    }
    for (int done = 1; const int radix : radices) {
        schedule.passes[schedule.passCount++] = {radix, rows / radix, Divisor(done), line.cells / (done * radix)};
        done *= radix;
    }

    const int rowsPerTile = line.side / kLineLanes;
    for (int lines = mostLines; lines > 0 && !radices.empty(); lines /= 2) {
        const int step = std::max(kWarp, kLineLanes * lines);
        schedule.threads = (rows * lines + step - 1) / step * step;
        const std::size_t rowBytes = sizeof(ComplexF) * LineSchedule::kPaddedRow * lines;
        const int mostTiles = std::max(schedule.threads / lines / rowsPerTile, 1);
        const int rounds = (line.usedCount + mostTiles - 1) / mostTiles;
        schedule.tilesAtOnce = (line.usedCount + rounds - 1) / rounds;
        schedule.tilesPerTurn = Divisor((schedule.tilesAtOnce + schedule.turns - 1) / schedule.turns);
        schedule.sharedBytes = rowBytes * (rows + std::max(rows, schedule.tilesAtOnce * rowsPerTile));
        if (schedule.sharedBytes <= sharedBytes && (lines == 1 || 2 * schedule.threads <= kMostLineThreads)) {
            schedule.lines = lines;
            return schedule;
        }
    }
    return {};
}

} // namespace zoneplate
