#include "zoneplate/encoding/encode.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/encoding/double_phase.hpp"
#include "zoneplate/encoding/error_diffusion.hpp"
#include "zoneplate/encoding/optimised_phase.hpp"
#include "zoneplate/encoding/panel_light.hpp"
#include "zoneplate/encoding/scaling.hpp"
#include "zoneplate/encoding/sideband.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

/// The phase or amplitude of one pixel, from the field there, scaled so that 1 is what the panel can reach.
template <Encoding Kind>
ZONEPLATE_KERNEL float patternOf(const ComplexF& value, int column, int row) {
    if constexpr (Kind == Encoding::Phase) {
        return turnsOf(value);
    } else if constexpr (Kind == Encoding::Amplitude) {
        return std::sqrt(value.power());
    } else if constexpr (Kind == Encoding::Imaginary) {
        return (1 + value.im) / 2;
    } else if constexpr (Kind == Encoding::Interference) {
        return (value + ComplexF{1, 0}).power() / 4;
    } else if constexpr (Kind == Encoding::DoublePhase) {
        return turnsOf(doublePhase(value, column, row));
    } else if constexpr (Kind == Encoding::Burckhardt) {
        // A value is a sum of two of the three cube roots of 1, with positive factors, which are at most 2/√3. The
        // carrier turns each pixel's root onto the real axis, so every pixel holds the factor of 1.
        return static_cast<float>(std::numbers::sqrt3 / 2) * value.re + std::abs(value.im) / 2;
    } else if constexpr (Kind == Encoding::Binary) {
        return value.re > 0 ? 1 : 0;
    } else {
        return (1 + value.re) / 2;
    }
}

template <Encoding Kind, bool Even>
void encodePixels(Context& context, const FieldPlane& field, float scale, Levels levels, Cut cut, float* drive) {
    forEachCell(context, field.size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const long cell = field.cell(column, row);
        drive[cell] =
            levels.driveFor<Even>(patternOf<Kind>(field.samples[cell] * scale, cut.left + column, cut.top + row));
    });
}

template <bool Even>
auto pixelEncoder(Encoding encoding) {
    switch (encoding) {
    case Encoding::Phase:
        return encodePixels<Encoding::Phase, Even>;
    case Encoding::Amplitude:
        return encodePixels<Encoding::Amplitude, Even>;
    case Encoding::Imaginary:
        return encodePixels<Encoding::Imaginary, Even>;
    case Encoding::Interference:
        return encodePixels<Encoding::Interference, Even>;
    case Encoding::DoublePhase:
        return encodePixels<Encoding::DoublePhase, Even>;
    case Encoding::Burckhardt:
        return encodePixels<Encoding::Burckhardt, Even>;
    case Encoding::Binary:
        return encodePixels<Encoding::Binary, Even>;
    default:
        return encodePixels<Encoding::Real, Even>;
    }
}

void encodeByPixel(Context& context, FieldPlane field, float scale, const Panel& panel, const Parameters& parameters,
                   float* drive) {
    const Encoding encoding = parameters.encoding;
    Buffer<ComplexF> buffer;
    if (const float* correction = panel.correction.get()) {
        buffer = context.allocate<ComplexF>(field.size.area());
        const ComplexF* wanted = field.samples;
        ComplexF* corrected = field.samples = buffer.data();
        forEach(context, field.size.area(),
                [=] ZONEPLATE_KERNEL(long pixel) { corrected[pixel].set(wanted[pixel] * phasor(correction[pixel])); });
    }
    // Diffusion starts from greys, whatever levels the panel has.
    const Levels levels = encoding == Encoding::DiffusedBinary
                              ? Levels({.encoding = encoding, .bits = Bits::Float}, nullptr)
                              : panel.levels;
    (levels.areEven() ? pixelEncoder<true>(encoding) : pixelEncoder<false>(encoding))(context, field, scale, levels,
                                                                                      cutOf(parameters), drive);
}

Overlap fitOf(Context& context, const FieldPlane& field, const float* drive, const Panel& panel,
              const Parameters& parameters) {
    const Buffer<ComplexF> buffer = context.allocate<ComplexF>(field.size.area());
    const ComplexF* light = buffer.data();
    panelLight(context, drive, panel, parameters, 1, {buffer.data(), nullptr, field.size}, Aberration::Corrected);
    return reduce<Overlap>(context, field.size.area(), [=] ZONEPLATE_KERNEL(Overlap & total, long pixel) {
        total.add(field.samples[pixel], light[pixel]);
    });
}

} // namespace

DeviceHologram encode(Context& context, const DeviceField& field, const Optics& optics, const Parameters& parameters,
                      std::span<const Brightness> ofPanel, const Control& control) {
    const Encoding encoding = parameters.encoding;
    const long pixels = field.size.area();
    std::vector<Buffer<ComplexF>> sidebands;
    std::vector<FieldPlane> planes;
    std::vector<Panel> panels;
    std::vector<Brightness> brightness;
    for (const Channel& channel : optics.channels) {
        panels.push_back(panelFor(context, parameters, channel));
        FieldPlane& plane = planes.emplace_back(field.plane(channel.index));
        if (recipeOf(encoding).iris == Recipe::Iris::UpperHalfOfBand) {
            plane.samples = sidebands.emplace_back(upperSideband(context, plane, channel)).data();
        }
        brightness.push_back(ofPanel.empty() ? brightnessOfField(context, plane.samples, pixels)
                                             : ofPanel[channel.index]);
    }

    Buffer<float> drive = context.allocate<float>(field.count());
    for (const Channel& channel : optics.channels) {
        const int index = channel.index;
        const double full = fullIntensity(encoding, brightness, index);
        if (encoding == Encoding::OptimisedPhase && full > 0) {
            optimisePhase(context, planes[index], panels[index], parameters, drive.data() + index * pixels,
                          control.step(index, field.channels));
        } else {
            encodeByPixel(context, planes[index], static_cast<float>(full > 0 ? 1 / std::sqrt(full) : 0), panels[index],
                          parameters, drive.data() + index * pixels);
        }
    }
    if (encoding == Encoding::DiffusedBinary) {
        std::vector<float> greys = context.download(drive.data(), field.count());
        diffuseErrors(greys, field.size);
        if (parameters.invert && parameters.bits != Bits::Float) {
            std::ranges::transform(greys, greys.begin(), [](float grey) { return 1 - grey; });
        }
        context.copyBytes(drive.data(), greys.data(), greys.size() * sizeof(float));
    }

    DeviceHologram hologram{field.size, std::move(drive).share()};
    for (int index = 0; index < field.channels; ++index) {
        hologram.fits.push_back(fitOf(context, planes[index], hologram.plane(index), panels[index], parameters));
        hologram.gain.push_back(gainOf(encoding, brightness, hologram.fits.back()));
    }
    return hologram;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
