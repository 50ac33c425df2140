#include "zoneplate/propagation/propagate.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/propagation/carrier.hpp"
#include "zoneplate/propagation/transfer.hpp"

#include <string>

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

/// One axis of the spectrum.
struct Frequencies {
    double sinePerBin;
    float shiftPerSlope; ///< Pixels that a ray of slope 1 moves sideways.
    float farthestShift;
    float perFade;

    Frequencies(const Channel& channel, const Axis& axis, const AxisPadding& padding, double distance)
        : sinePerBin(channel.wavelength / (padding.period * axis.pitch)),
          shiftPerSlope(static_cast<float>(std::abs(distance) / axis.pitch)),
          farthestShift(static_cast<float>(padding.farthestShift)), perFade(static_cast<float>(1 / padding.fade)) {}

    [[nodiscard]] ZONEPLATE_KERNEL float kept(double sine, float cosine) const {
        const float past = (std::abs(static_cast<float>(sine)) / cosine * shiftPerSlope - farthestShift) * perFade;
        return std::abs(past) > 5 ? static_cast<float>(past < 0) : 0.5F * std::erfc(past);
    }
};

template <bool Fading>
void multiplyByTransfer(Context& context, ComplexF* spectrum, Size size, Frequencies across, Frequencies down,
                        Transfer transfer, Aperture aperture) {
    const float normalisation = 1.0F / static_cast<float>(size.area());
    // Rows of opposite frequency share their factors; where they are the same row, the last store counts.
    // Rows run down, so those at the top of the grid hold the light that travels toward −y.
    forEachCell(context, {size.width, size.height / 2 + 1}, [=] ZONEPLATE_KERNEL(int column, int row) {
        const double sineX = signedBin(column, size.width) * across.sinePerBin;
        const double sineY = row * down.sinePerBin;
        const double sineSquared = sineX * sineX + sineY * sineY;
        const float cosine = transfer.cosine(sineSquared);
        const float kept = Fading ? across.kept(sineX, cosine) * down.kept(sineY, cosine) : 1;
        const ComplexF factor = transfer(sineSquared) * (kept * normalisation);
        ComplexF& upper = spectrum[static_cast<long>(row) * size.width + column];
        ComplexF& lower = spectrum[static_cast<long>((size.height - row) % size.height) * size.width + column];
        const ComplexF upperProduct =
            upper * factor * (aperture.passes(static_cast<float>(sineX), -static_cast<float>(sineY)) ? 1.0F : 0.0F);
        const ComplexF lowerProduct =
            lower * factor * (aperture.passes(static_cast<float>(sineX), static_cast<float>(sineY)) ? 1.0F : 0.0F);
        upper.set(upperProduct);
        lower.set(lowerProduct);
    });
}

int positionOfZero(double first, int period) {
    return static_cast<int>(-first - std::floor(-first / period) * period);
}

} // namespace

PeriodicGrid PeriodicGrid::startingAt(ComplexF* samples, Size size, double left, double top) {
    return {samples, size, positionOfZero(left, size.width), positionOfZero(top, size.height)};
}

Size gridSize(const Context& context, double columns, double rows) {
    const double bytes = columns * rows * sizeof(ComplexF);
    const auto budget = static_cast<double>(context.memory().budget());
    if (!(bytes <= budget) || std::max(columns, rows) > std::numeric_limits<int>::max() / 4.0) {
        const auto whole = [](double value) { return std::to_string(std::llround(std::min(value, 1e18))); };
        throw OutOfMemoryError("not enough memory: the padded grid of " + whole(columns) + "x" + whole(rows) +
                               " needs " + whole(bytes / 1e6) + " MB, and the job may use " + whole(budget / 1e6) +
                               " MB");
    }
    return {static_cast<int>(columns), static_cast<int>(rows)};
}

Buffer<ComplexF> padded(Context& context, const ComplexF* field, Size size, Size period) {
    Buffer<ComplexF> buffer = context.zeros<ComplexF>(period.area());
    ComplexF* grid = buffer.data();
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        grid[static_cast<long>(row) * period.width + column].set(field[static_cast<long>(row) * size.width + column]);
    });
    return buffer;
}

Buffer<ComplexF> spectrumAboutCarrier(Context& context, const ComplexF* field, const Channel& channel, Size period) {
    Buffer<ComplexF> grid = padded(context, field, channel.size(), period);
    applyCarrier(context, {grid.data(), nullptr, period}, channel, -1);
    context.transform(grid.data(), period, Direction::Forward);
    return grid;
}

void propagate(Context& context, ComplexF* spectrum, const Padding& padding, const Channel& channel, double distance,
               const Aperture& aperture) {
    const Size size = gridSize(context, padding.x.period, padding.y.period);
    const Frequencies across(channel, channel.x, padding.x, distance);
    const Frequencies down(channel, channel.y, padding.y, distance);
    const bool fading = std::isfinite(std::min(padding.x.farthestShift, padding.y.farthestShift));
    (fading ? multiplyByTransfer<true> : multiplyByTransfer<false>)(context, spectrum, size, across, down,
                                                                    {channel.model, channel.wavelength, distance},
                                                                    aperture);
    context.transform(spectrum, size, Direction::Inverse);
}

} // namespace zoneplate::ZONEPLATE_BACKEND
