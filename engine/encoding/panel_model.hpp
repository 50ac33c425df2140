#pragma once

#include "zoneplate/compute/phase.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/propagation/device_field.hpp"

#include <array>
#include <vector>

namespace zoneplate::ZONEPLATE_BACKEND {

/// The amplitude of the light that falls on the panel, with a mean intensity of 1.
class Beam {
public:
    Beam(const Parameters& parameters, const Channel& channel);

    [[nodiscard]] ZONEPLATE_KERNEL float at(int column, int row) const { return across_[column] * down_[row]; }

    /// Holds the tables that at() reads; keep it for as long as kernels use the beam.
    [[nodiscard]] Buffer<float> tabulate(Context& context);

private:
    Size size_;
    Cut cut_;
    Vec2 decay_; ///< Of the amplitude's logarithm, for each pixel squared.
    const float* across_ = nullptr;
    const float* down_ = nullptr;
};

/// What a pixel makes of the value that it holds.
struct PixelResponse {
    bool phase;
    Beam beam;
    float modulated; ///< Amplitudes.
    float unmodulated;
    const float* aberration; ///< Turns; may be null.
    float aberrationSign;
    int width;

    /// The part of the light that follows the value, and what else the pixel does to all of it.
    [[nodiscard]] ZONEPLATE_KERNEL ComplexF modulation(float value) const {
        const ComplexF turned = phasor(value);
        return ComplexF{phase ? turned.re : value, phase ? turned.im : 0} * modulated;
    }
    [[nodiscard]] ZONEPLATE_KERNEL ComplexF illumination(int column, int row) const {
        if (aberration == nullptr) {
            return {beam.at(column, row), 0};
        }
        return phasor(aberrationSign * aberration[static_cast<long>(row) * width + column]) * beam.at(column, row);
    }
    [[nodiscard]] ZONEPLATE_KERNEL ComplexF light(float value, int column, int row) const {
        return (modulation(value) + ComplexF{unmodulated, 0}) * illumination(column, row);
    }
};

/// A value for each pixel, with a border of zeros one pixel wide.
struct BorderedPlane {
    float* values;
    int width;

    static long floatsFor(Size size) { return Size{size.width + 2, size.height + 2}.area(); }
    [[nodiscard]] constexpr float& at(int column, int row) const {
        return values[(row + 1L) * (width + 2) + column + 1];
    }
};

/// The one model of a real panel, for reconstructions and optimisers alike: its beam, zero order and aberration, the
/// aperture of its pixels, and crosstalk. Crosstalk blurs the held values, not the light, so it is sampled at several
/// places in each pixel, and a step from 2π to 0 sweeps through all phases between.
class PanelModel {
public:
    /// The panel adds `aberrationSign` times `aberration`, which may be null.
    PanelModel(Context& context, const Parameters& parameters, const Channel& channel, const float* aberration,
               float aberrationSign);

    /// False for flat light on ideal samples.
    static bool isNeeded(const Parameters& parameters);

    [[nodiscard]] const PixelResponse& response() const { return response_; }
    /// If not, each pixel's response is already the light at that sample.
    [[nodiscard]] bool hasExtendedPixels() const { return aperture_ > 0; }

    /// The spectrum of the light within the Nyquist band, on a padded grid.
    void spectrumOf(const BorderedPlane& values, const FieldPlane& spectrum) const;

    /// For a phase panel: how fast each pixel's phase, in radians, brings the light toward a change of its spectrum.
    void slopeToward(const BorderedPlane& values, const FieldPlane& change, const BorderedPlane& slope) const;

    /// One place along one axis of a pixel.
    struct Tap {
        float offset;
        float share;
        float fromBefore; ///< The weights of the neighbours' values.
        float fromAfter;
    };

private:
    Context* context_;
    Size size_;
    float aperture_;
    PixelResponse response_;
    Buffer<float> beamTables_;
    std::vector<Tap> taps_;
};

} // namespace zoneplate::ZONEPLATE_BACKEND
