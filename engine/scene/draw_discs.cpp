#include "zoneplate/scene/draw_discs.hpp"

#include "zoneplate/compute/atomic.hpp"
#include "zoneplate/compute/loops.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr long kMostThreads = 1 << 24;
constexpr float kRowsPerThread = 6;

/// The cells from `first` to `last` lie within `half` of a centre.
struct Stretch {
    int first;
    int last;

    ZONEPLATE_KERNEL Stretch(float centre, float half, int cells) {
        const auto bounded = [end = static_cast<float>(cells)](float value) {
            const float above = value > 0 ? value : 0;
            return static_cast<int>(above < end ? above : end);
        };
        first = bounded(std::ceil(centre - half));
        last = bounded(centre + half + 1) - 1;
    }
};

struct Drawing {
    const Disc* discs;
    DepthView view;
    Projection projection;
    const Sighting* peeled;

    /// Draws every `stride`th row, from the disc's row number `skip`.
    ZONEPLATE_KERNEL void draw(long index, int skip, int stride) const {
        const Disc disc = discs[index];
        const Footprint footprint(disc, projection);
        const Stretch columns(footprint.centre.x, std::sqrt(footprint.xx), view.size.width);
        const Stretch rows(footprint.centre.y, std::sqrt(footprint.yy), view.size.height);
        if (columns.first > columns.last || !(footprint.determinant() > 0)) {
            return;
        }
        const float radius = disc.radius * projection.heightPerUnit;
        for (int row = rows.first + skip; row <= rows.last; row += stride) {
            for (int column = columns.first; column <= columns.last; ++column) {
                const Footprint::Place place = footprint.at(static_cast<float>(column), static_cast<float>(row));
                const long cell = view.cell(column, row);
                if (place.outward <= 1 && (peeled == nullptr || place.height + DepthViews::thicknessOfSurface(radius) <
                                                                    heightOf(peeled[cell]))) {
                    // Bending the rim back is what lets the nearest centre win.
                    raiseAtomically(view.cells[cell], sightingOf(place.height - radius * place.outward,
                                                                 static_cast<std::uint32_t>(index)));
                }
            }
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
    forEach(context, count << bits, [=] ZONEPLATE_KERNEL(long thread) {
        const int threads = 1 << bits;
        drawing.draw(first + (thread >> bits), static_cast<int>(thread & (threads - 1)), threads);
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
