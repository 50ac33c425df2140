#include "zoneplate/encoding/encode.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/compute/phase.hpp"
#include "zoneplate/propagation/brightness.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

template <Encoding Kind, bool Mirrored>
void encodePlane(Context& context, const FieldPlane& field, bool upsideDown, float levelsPerAmplitude,
                 std::uint8_t* levels) {
    forEachCell(context, field.size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const ComplexF& value = field.samples[field.cell(column, row)];
        const float level =
            Kind == Encoding::Phase ? 256 * turnsOf(value) : std::sqrt((value * levelsPerAmplitude).power());
        levels[field.cell(Mirrored ? field.size.width - 1 - column : column,
                          upsideDown ? field.size.height - 1 - row : row)] = static_cast<int>(std::rint(level)) % 256;
    });
}

template <Encoding Kind>
auto planeEncoder(bool mirrored) {
    return mirrored ? encodePlane<Kind, true> : encodePlane<Kind, false>;
}

} // namespace

Buffer<std::uint8_t> encode(Context& context, const DeviceField& field, const Parameters& parameters) {
    const bool mirrored = parameters.flip == Flip::Horizontal || parameters.flip == Flip::Both;
    const bool upsideDown = parameters.flip == Flip::Vertical || parameters.flip == Flip::Both;
    const bool phase = parameters.encoding == Encoding::Phase;
    const double peak = phase ? 0 : brightnessOfField(context, field.samples.data(), field.count()).peak;
    const auto levelsPerAmplitude = static_cast<float>(peak > 0 ? 255 / std::sqrt(peak) : 0);
    const auto encoder = phase ? planeEncoder<Encoding::Phase>(mirrored) : planeEncoder<Encoding::Amplitude>(mirrored);

    Buffer<std::uint8_t> levels = context.allocate<std::uint8_t>(field.count());
    for (int channel = 0; channel < field.channels; ++channel) {
        encoder(context, field.plane(channel), upsideDown, levelsPerAmplitude,
                levels.data() + channel * field.size.area());
    }
    return levels;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
