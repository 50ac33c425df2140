#include "zoneplate/encoding/quality.hpp"

#include "zoneplate/compute/fft_sizes.hpp"
#include "zoneplate/compute/loops.hpp"
#include "zoneplate/encoding/iris.hpp"
#include "zoneplate/encoding/overlap.hpp"
#include "zoneplate/encoding/panel_light.hpp"
#include "zoneplate/propagation/propagate.hpp"
#include "zoneplate/propagation/transfer.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

Quality qualityOf(Context& context, const FieldPlane& field, const float* drive, const Channel& channel,
                  const Parameters& parameters) {
    const Size period = gridSize(context, fftLength(2.0 * field.size.width), fftLength(2.0 * field.size.height));
    const Buffer<ComplexF> light = context.allocate<ComplexF>(field.size.area());
    panelLight(context, drive, panelFor(context, parameters, channel), parameters, 1,
               {light.data(), nullptr, field.size}, Aberration::Simulated);
    const Buffer<ComplexF> wantedBuffer = spectrumAboutCarrier(context, field.samples, channel, period);
    const Buffer<ComplexF> givenBuffer = spectrumAboutCarrier(context, light.data(), channel, period);

    const ComplexF* wanted = wantedBuffer.data();
    const ComplexF* given = givenBuffer.data();
    const Aperture iris = irisOf(parameters.encoding, channel);
    const auto sinePerColumn = static_cast<float>(channel.wavelength / (period.width * channel.x.pitch));
    const auto sinePerRow = static_cast<float>(-channel.wavelength / (period.height * channel.y.pitch));
    // Rows are multiples of this long, which spares most of the divisions.
    constexpr int kRun = kOnGpu ? 2 : 16;
    const int runsAcross = period.width / kRun;
    const auto overlap =
        reduce<Overlap>(context, period.area() / kRun, [=] ZONEPLATE_KERNEL(Overlap & total, long run) {
            const int row = static_cast<int>(run / runsAcross);
            const int first = static_cast<int>(run - static_cast<long>(row) * runsAcross) * kRun;
            const float sineY = static_cast<float>(signedBin(row, period.height)) * sinePerRow;
            for (int step = 0; step < kRun; ++step) {
                if (iris.passes(static_cast<float>(signedBin(first + step, period.width)) * sinePerColumn, sineY)) {
                    total.add(wanted[run * kRun + step], given[run * kRun + step]);
                }
            }
        });
    // Rounding in float32 hides anything better.
    const double noise = std::max(overlap.given - overlap.signal(), 1e-12 * overlap.given);
    return {overlap.signal() > 0 ? 10 * std::log10(overlap.signal() / noise) : -kInfinity,
            overlap.signal() / static_cast<double>(period.area()) / static_cast<double>(field.size.area())};
}

} // namespace zoneplate::ZONEPLATE_BACKEND
