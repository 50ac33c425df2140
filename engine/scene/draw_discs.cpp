#include "zoneplate/scene/draw_discs.hpp"

#include "zoneplate/compute/atomic.hpp"
#include "zoneplate/compute/loops.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr long kMostThreads = 1 << 24;
constexpr float kRowsPerThread = 12;
/// A CPU outlines this many discs with vector instructions before it fills them.
constexpr int kRun = kOnGpu ? 1 : 64;

/// The first cell at or after a place, within 0 to `cells`.
ZONEPLATE_KERNEL inline int cellFrom(float place, int cells) {
    const auto end = static_cast<float>(cells);
    const float above = place > 0 ? place : 0;
    return static_cast<int>(std::ceil(above < end ? above : end));
}

/// A run of discs as the view sees them, with the boxes of cells round them.
struct Outlines {
    template <class T>
    using Each = std::array<T, kRun>;

    Each<int> left, right, top, bottom; ///< The right and the bottom are just outside.
    Each<float> x, y, height;
    Each<float> xx, xy, yy;
    Each<float> slopeX, slopeY;
    Each<float> radius;
};

struct Drawing {
    const Disc* discs;
    DepthView view;
    Projection projection;
    const Sighting* peeled;

    ZONEPLATE_KERNEL void outline(const Disc& disc, Outlines& run, int slot) const {
        const SeenDisc seen(disc, projection);
        run.left[slot] = cellFrom(seen.centre.x - seen.halfWidth, view.size.width);
        run.right[slot] = cellFrom(seen.centre.x + seen.halfWidth, view.size.width);
        run.top[slot] = cellFrom(seen.centre.y - seen.halfHeight, view.size.height);
        run.bottom[slot] = cellFrom(seen.centre.y + seen.halfHeight, view.size.height);
        run.x[slot] = seen.centre.x;
        run.y[slot] = seen.centre.y;
        run.height[slot] = seen.centre.z;
        run.xx[slot] = seen.xx;
        run.xy[slot] = seen.xy;
        run.yy[slot] = seen.yy;
        run.slopeX[slot] = seen.slopeX;
        run.slopeY[slot] = seen.slopeY;
        run.radius[slot] = disc.radius * projection.heightPerUnit;
    }

    /// Fills every `stride`th row, from the disc's row number `skip`. It is one loop, because a CPU guesses the end
    /// of each short loop wrong.
    ZONEPLATE_KERNEL void fill(const Outlines& run, int slot, std::uint32_t disc, int skip, int stride) const {
        const int left = run.left[slot];
        const int right = run.right[slot];
        const int bottom = left < right ? run.bottom[slot] : 0;
        const float radius = run.radius[slot];
        for (int row = run.top[slot] + skip, column = left; row < bottom;) {
            const float x = static_cast<float>(column) - run.x[slot];
            const float y = static_cast<float>(row) - run.y[slot];
            const float outward = x * (run.xx[slot] * x + run.xy[slot] * y) + run.yy[slot] * y * y;
            const float height = run.height[slot] + run.slopeX[slot] * x + run.slopeY[slot] * y;
            const long cell = view.cell(column, row);
            const bool behind =
                peeled == nullptr || height + DepthViews::thicknessOfSurface(radius) < heightOf(peeled[cell]);
            const Sighting covered = -static_cast<Sighting>(outward <= 1 && behind);
            // Bending the rim back is what lets the nearest centre win.
            raiseAtomically(view.cells[cell], covered & sightingOf(height - radius * outward, disc));
            const int wraps = -static_cast<int>(column + 1 == right);
            row += stride & wraps;
            column += 1 + ((left - right) & wraps);
        }
    }

    ZONEPLATE_KERNEL void draw(long first, int count, int skip, int stride) const {
        Outlines run;
        ZONEPLATE_SIMD
        for (int slot = 0; slot < (kRun == 1 ? 1 : count); ++slot) {
            outline(discs[first + slot], run, slot);
        }
        for (int slot = 0; slot < (kRun == 1 ? 1 : count); ++slot) {
            fill(run, slot, static_cast<std::uint32_t>(first + slot), skip, stride);
        }
    }
};

void drawRange(Context& context, const Drawing& drawing, long first, long count, float largestRadius) {
    // A GPU shares the rows of large discs among 2^bits threads.
    const float rows = 2 * largestRadius * std::sqrt(dot(drawing.projection.rowY, drawing.projection.rowY));
    int bits = 0;
    while (kOnGpu && count > 0 && kRowsPerThread * static_cast<float>(1 << bits) < rows &&
           count << bits < kMostThreads) {
        ++bits;
    }
    // Counting in discs and not in runs keeps a CPU's pieces of work small.
    forEach(context, count << bits, [=] ZONEPLATE_KERNEL(long thread) {
        const int threads = 1 << bits;
        const long disc = thread >> bits;
        if (disc % kRun == 0) {
            drawing.draw(first + disc, static_cast<int>(count - disc < kRun ? count - disc : kRun),
                         static_cast<int>(thread & (threads - 1)), threads);
        }
    });
}

} // namespace

Buffer<Sighting> drawDiscs(Context& context, const DeviceDiscs& discs, const DepthView& view,
                           const Projection& projection, const Sighting* peeled) {
    Buffer<Sighting> cells = context.zeros<Sighting>(view.size.area());
    Drawing drawing{discs.discs.data(), view, projection, peeled};
    drawing.view.cells = cells.data();
    drawRange(context, drawing, 0, discs.small, discs.smallRadius);
    drawRange(context, drawing, discs.small, discs.count - discs.small, discs.largestRadius);
    return cells;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
