#include "zoneplate/propagation/brightness.hpp"

#include "zoneplate/compute/loops.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr double intensityOf(const ComplexF& sample) {
    return sample.as<double>().power();
}

constexpr double intensityOf(float sample) {
    return sample;
}

template <class Sample>
Brightness brightnessOf(Context& context, const Sample* samples, long count) {
    return reduce<Brightness>(context, count, [=] ZONEPLATE_KERNEL(Brightness & total, long index) {
        const double intensity = intensityOf(samples[index]);
        total.merge({intensity, intensity * intensity, intensity});
    });
}

} // namespace

Brightness brightnessOfField(Context& context, const ComplexF* samples, long count) {
    return brightnessOf(context, samples, count);
}

Brightness brightnessOfIntensity(Context& context, const float* samples, long count) {
    return brightnessOf(context, samples, count);
}

} // namespace zoneplate::ZONEPLATE_BACKEND
