#include "zoneplate/reconstruction/field_views.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/compute/phase.hpp"
#include "zoneplate/propagation/propagate.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

template <class Value>
Buffer<float> tabulate(Context& context, long count, const Value& value) {
    Buffer<float> buffer = context.allocate<float>(count);
    float* view = buffer.data();
    forEach(context, count, [=] ZONEPLATE_KERNEL(long index) { view[index] = value(index); });
    return buffer;
}

} // namespace

Buffer<float> phaseView(Context& context, const DeviceField& field) {
    const ComplexF* samples = field.samples.data();
    return tabulate(context, field.count(),
                    [=] ZONEPLATE_KERNEL(long index) { return static_cast<float>(2 * kPi) * turnsOf(samples[index]); });
}

Buffer<float> amplitudeView(Context& context, const DeviceField& field) {
    const ComplexF* samples = field.samples.data();
    return tabulate(context, field.count(),
                    [=] ZONEPLATE_KERNEL(long index) { return std::sqrt(samples[index].power()); });
}

Buffer<float> spectrumView(Context& context, const DeviceField& field) {
    const Size size = field.size;
    const float normalisation = 1 / std::sqrt(static_cast<float>(size.area()));
    Buffer<float> buffer = context.allocate<float>(field.count());
    for (int channel = 0; channel < field.channels; ++channel) {
        const Buffer<ComplexF> spectrum = padded(context, field.plane(channel).samples, size, size);
        context.transform(spectrum.data(), size, Direction::Forward);
        const PeriodicGrid centred{spectrum.data(), size, (size.width + 1) / 2, (size.height + 1) / 2};
        float* power = buffer.data() + channel * size.area();
        forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
            power[static_cast<long>(row) * size.width + column] = (centred.at(column, row) * normalisation).power();
        });
    }
    return buffer;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
