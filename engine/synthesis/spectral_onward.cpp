#include "zoneplate/synthesis/spectral_onward.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/propagation/transfer.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

/// How a piece's padded grid lies in the window's spectrum, along one axis. Both have the same period, and so the same
/// bins; the piece's are counted from the one nearest to the middle of its band.
struct Placing {
    int samples;
    int period;
    int middleBin;
    double sinePerBin;
    const ComplexF* ramp;   ///< By sample: what is left of the band's middle frequency.
    const ComplexF* factor; ///< By bin: the shift to the grid's start, the panel's filter and the normalisation.

    [[nodiscard]] constexpr int binOf(int index) const { return middleBin + signedBin(index, samples); }
    [[nodiscard]] constexpr int cellOf(int bin) const { return bin < 0 ? bin + period : bin; }
};

Placing placingAlong(Context& context, const Beam& beam, const Axis& axis, const GridAxis& grid, int samples,
                     int period, ComplexF* tables) {
    const double middle = beam.frequencyOf(beam.x.band.middle) * period;
    const Placing placing{
        samples, period,          static_cast<int>(std::lround(middle)), beam.wavelength / (period * axis.pitch),
        tables,  tables + samples};
    const double start = grid.pixels.first / period;
    const Band filter = wholeBand(axis);
    const bool unfiltered = beam.x.narrowed;
    forEach(context, samples, [=] ZONEPLATE_KERNEL(long index) {
        const int bin = signedBin(static_cast<int>(index), samples);
        const double along = start + static_cast<double>(index) / samples;
        const double passed = unfiltered ? filter.passes((placing.middleBin + bin) * placing.sinePerBin) : 1;
        tables[index] = phasor(static_cast<float>(wrapped((middle - placing.middleBin) * along)));
        tables[samples + index] =
            phasor(static_cast<float>(wrapped(-bin * start))) * static_cast<float>(passed / samples);
    });
    return placing;
}

void pad(Context& context, const ComplexF* light, Size size, ComplexF* grid, Placing across, Placing down) {
    context.clearBytes(grid, static_cast<long>(across.samples) * down.samples * sizeof(ComplexF));
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        grid[static_cast<long>(row) * across.samples + column].set(light[static_cast<long>(row) * size.width + column] *
                                                                   (across.ramp[column] * down.ramp[row]));
    });
}

/// In place, `sum` is the grid itself.
template <bool InPlace>
void carry(Context& context, const ComplexF* grid, Placing across, Placing down, Transfer transfer, ComplexF* sum) {
    forEachCell(context, {across.samples, down.samples}, [=] ZONEPLATE_KERNEL(int column, int row) {
        const int binX = across.binOf(column);
        const int binY = down.binOf(row);
        const double sineX = binX * across.sinePerBin;
        const double sineY = binY * down.sinePerBin;
        const long cell = static_cast<long>(row) * across.samples + column;
        const ComplexF value =
            grid[cell] * transfer(sineX * sineX + sineY * sineY) * (across.factor[column] * down.factor[row]);
        ComplexF& target =
            sum[InPlace ? cell : static_cast<long>(down.cellOf(binY)) * across.period + across.cellOf(binX)];
        target.set(InPlace ? value : target + value);
    });
}

} // namespace

void WindowSpectrum::add(Context& context, Buffer<ComplexF> light, const SpectralPlan& plan, Size padded) {
    const Buffer<ComplexF> tables = context.allocate<ComplexF>(2L * (padded.width + padded.height));
    const Placing across =
        placingAlong(context, plan.beam, channel_.x, plan.x, padded.width, period_.width, tables.data());
    const Placing down = placingAlong(context, plan.beam.transposed(), channel_.y, plan.y, padded.height,
                                      period_.height, tables.data() + 2L * padded.width);
    Buffer<ComplexF> grid = context.allocate<ComplexF>(padded.area());
    pad(context, light.data(), {static_cast<int>(plan.x.samples), static_cast<int>(plan.y.samples)}, grid.data(),
        across, down);
    light = {};
    context.transform(grid.data(), padded, Direction::Forward);

    const Transfer transfer(channel_.model, channel_.wavelength, plan.commonDepth);
    if (sum_.data() == nullptr && padded == period_ && across.middleBin == 0 && down.middleBin == 0) {
        carry<true>(context, grid.data(), across, down, transfer, grid.data());
        sum_ = std::move(grid);
        return;
    }
    if (sum_.data() == nullptr) {
        sum_ = context.zeros<ComplexF>(period_.area());
    }
    carry<false>(context, grid.data(), across, down, transfer, sum_.data());
}

Buffer<ComplexF> WindowSpectrum::light(Context& context) && {
    context.transform(sum_.data(), period_, Direction::Inverse);
    return std::move(sum_);
}

} // namespace zoneplate::ZONEPLATE_BACKEND
