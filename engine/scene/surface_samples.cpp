#include "zoneplate/scene/surface_samples.hpp"

#include "zoneplate/compute/loops.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

/// A wall is sampled again where a view sees this many times more of it than all the views before.
constexpr float kGainOverEdgeOn = 4;
constexpr float kBlendInRadii = 0.45F;
/// Keeps the names of samples apart from the indices of points.
constexpr std::uint32_t kFirstName = 0x80000000U;

/// The mean light of a cell and of those round it that show the same surface. It hides the outlines of large discs.
ZONEPLATE_KERNEL inline Colour blendedLight(const DepthView& view, const Colour* light, int column, int row,
                                            float radiusInCells, float thickness) {
    const Sighting own = view.cells[view.cell(column, row)];
    Colour sum = light[discOf(own)];
    const float reach = kBlendInRadii * (radiusInCells < 4096 ? radiusInCells : 4096);
    if (reach < 0.6F) {
        return sum;
    }
    float count = 1;
    int across = static_cast<int>(std::rint(reach));
    int down = across / 2;
    ZONEPLATE_UNROLL
    for (int turn = 0; turn < 4; ++turn) {
        const int x = column + across;
        const int y = row + down;
        if (x >= 0 && x < view.size.width && y >= 0 && y < view.size.height) {
            const Sighting other = view.cells[view.cell(x, y)];
            if (other != 0 && std::abs(heightOf(other) - heightOf(own)) < thickness) {
                sum = sum + light[discOf(other)];
                ++count;
            }
        }
        const int turned = -down;
        down = across;
        across = turned;
    }
    return 1 / count * sum;
}

} // namespace

void countSamples(Context& context, const Layer& layer, const ViewPlan& plan, const Disc* discs,
                  std::uint32_t* counts) {
    const NormalMap toLattice(plan.toLattice);
    forEachCell(context, layer.view.size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const DepthView& view = layer.view;
        const long cell = view.cell(column, row);
        const Sighting seen = view.cells[cell];
        bool fresh = seen != 0;
        if (fresh && layer.earlier.count > 0) {
            const Disc disc = discs[discOf(seen)];
            const Vec3F normal = toLattice(disc.normal);
            const Vec3F place = view.inLattice(static_cast<float>(column), static_cast<float>(row), heightOf(seen));
            fresh = layer.earlier.hide(place, disc.radius * layer.projection.heightPerUnit, normal,
                                       view.areaOf(normal) / kGainOverEdgeOn);
        }
        counts[layer.firstCell + cell] = fresh ? view.step * view.step : 0;
    });
}

void writeSamples(Context& context, const Layer& layer, const ViewPlan& plan, const Disc* discs,
                  const DiscLight& source, const std::uint32_t* starts, const SampleSink& sink) {
    const DepthView view = layer.view;
    const Projection projection = layer.projection;
    const long firstCell = layer.firstCell;
    const ViewLattice lattice = plan.lattice;
    const float sampleLight = plan.sampleLight;
    const float cellsPerUnit = std::sqrt(dot(projection.rowX, projection.rowX));
    const Colour* light = source.light;
    const bool shaded = source.shading != nullptr;
    const Shading shading{shaded ? source.shading->toPanel : NormalMap({}), narrowed(lattice.towardViewer(view))};
    forEachCell(context, view.size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const long cell = firstCell + view.cell(column, row);
        const long begin = starts[cell] - sink.first;
        const long end = starts[cell + 1] - sink.first;
        if (begin == end || end <= 0 || begin >= sink.count) {
            return;
        }
        const Disc disc = discs[discOf(view.cells[cell - firstCell])];
        const SeenDisc seen(disc, projection);
        const Colour colour = sampleLight * (shaded ? shading(disc.normal) : 1) *
                              blendedLight(view, light, column, row, disc.radius * cellsPerUnit,
                                           DepthViews::thicknessOfSurface(disc.radius * projection.heightPerUnit));
        const float fine = 1 / static_cast<float>(view.step);
        long slot = begin;
        for (int down = 0; down < view.step; ++down) {
            for (int across = 0; across < view.step; ++across, ++slot) {
                if (slot >= 0 && slot < sink.count) {
                    const float x = static_cast<float>(column) + (static_cast<float>(across) + 0.5F) * fine - 0.5F;
                    const float y = static_cast<float>(row) + (static_cast<float>(down) + 0.5F) * fine - 0.5F;
                    sink.positions[slot] = lattice.inPanel(view.inLattice(x, y, seen.heightAt(x, y)));
                    sink.light[slot] = colour;
                    sink.names[slot] = kFirstName + static_cast<std::uint32_t>(4 * cell + (slot - begin));
                }
            }
        }
    });
}

} // namespace zoneplate::ZONEPLATE_BACKEND
