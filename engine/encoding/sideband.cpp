#include "zoneplate/encoding/sideband.hpp"

#include "zoneplate/compute/fft_sizes.hpp"
#include "zoneplate/compute/loops.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/propagation/carrier.hpp"
#include "zoneplate/propagation/propagate.hpp"
#include "zoneplate/propagation/transfer.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

Buffer<ComplexF> upperSideband(Context& context, const FieldPlane& field, const Channel& channel) {
    // The cut is a smooth step inside the gap that the iris blocks, so it rings for only so many rows.
    const double ringing = 6 / (kSidebandGap * channel.y.bandwidth);
    const Size period = gridSize(context, fftLength(field.size.width), fftLength(field.size.height + ringing));
    const Buffer<ComplexF> gridBuffer = spectrumAboutCarrier(context, field.samples, channel, period);
    const FieldPlane grid{gridBuffer.data(), nullptr, period};
    const auto gapsPerRow = static_cast<float>(-2 / (period.height * kSidebandGap * channel.y.bandwidth));
    const float normalisation = 1 / static_cast<float>(period.area());
    forEachCell(context, period, [=] ZONEPLATE_KERNEL(int column, int row) {
        const float step =
            std::min(std::max(static_cast<float>(signedBin(row, period.height)) * gapsPerRow, 0.0F), 1.0F);
        ComplexF& value = grid.samples[grid.cell(column, row)];
        value.set(value * (step * step * (3 - 2 * step) * normalisation));
    });
    context.transform(grid.samples, period, Direction::Inverse);
    applyCarrier(context, grid, channel, 1);

    Buffer<ComplexF> result = context.allocate<ComplexF>(field.size.area());
    ComplexF* sideband = result.data();
    forEachCell(context, field.size, [=] ZONEPLATE_KERNEL(int column, int row) {
        sideband[field.cell(column, row)].set(grid.samples[grid.cell(column, row)]);
    });
    return result;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
