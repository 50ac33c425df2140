#include "zoneplate/encoding/panel.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/display/calibration_files.hpp"
#include "zoneplate/display/wavefront.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

/// The wavefront plus `sign` times the flatness image, in −0.5 to 0.5 turn. The image lies over the exported one, and
/// so is flipped back.
std::shared_ptr<const float> phaseMap(Context& context, const Parameters& parameters, const Wavefront& wavefront,
                                      const float* image, float sign) {
    if (image == nullptr && wavefront.isFlat()) {
        return nullptr;
    }
    const Size size = parameters.size;
    const Cut cut = cutOf(parameters);
    const bool mirrored = parameters.flip == Flip::Horizontal || parameters.flip == Flip::Both;
    const bool upsideDown = parameters.flip == Flip::Vertical || parameters.flip == Flip::Both;
    Buffer<float> buffer = context.allocate<float>(size.area());
    float* turns = buffer.data();
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const int x = cut.left + column;
        const int y = cut.top + row;
        const long shown = static_cast<long>(upsideDown ? cut.panel.height - 1 - y : y) * cut.panel.width +
                           (mirrored ? cut.panel.width - 1 - x : x);
        turns[static_cast<long>(row) * size.width + column] =
            static_cast<float>(wrapped(wavefront.turnsAt(x, y) + (image != nullptr ? sign * image[shown] : 0)));
    });
    return std::move(buffer).share();
}

} // namespace

Panel panelFor(Context& context, const Parameters& parameters, const Channel& channel) {
    std::shared_ptr<const float> table;
    if (const std::vector<float> entries = Levels::tableFor(parameters, channel.wavelength); !entries.empty()) {
        table = context.upload(entries.data(), entries.size()).share();
    }
    Buffer<float> image;
    if (const std::shared_ptr<const Flatness> flatness = flatnessFor(parameters, channel.wavelength)) {
        image = context.upload(flatness->turns.plane(0), flatness->turns.samples.size());
    }
    const auto correction = [&](float sign) {
        Wavefront wavefront(parameters, channel.wavelength);
        wavefront.addZernike(parameters.zernike, sign).addLens(parameters.lensTerm, sign);
        return phaseMap(context, parameters, wavefront, image.data(), parameters.invert ? -sign : sign);
    };
    // The simulated bench always makes up for the lens term, as a real one does by moving its iris and its camera.
    const auto known = [&](const Zernike& terms) {
        Wavefront wavefront(parameters, channel.wavelength);
        return phaseMap(context, parameters, wavefront.addZernike(terms).addLens(parameters.lensTerm, -1), nullptr, 0);
    };
    return {.channel = channel,
            .levels = Levels(parameters, table.get()),
            .correction = correction(1),
            .aberration = parameters.aberration ? known(*parameters.aberration) : correction(-1),
            .levelTable = table};
}

} // namespace zoneplate::ZONEPLATE_BACKEND
