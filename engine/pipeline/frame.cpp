#include "zoneplate/pipeline/frame.hpp"

#include "zoneplate/compute/context.hpp"
#include "zoneplate/core/error.hpp"

namespace zoneplate {

Planes<float> Frame::download() const {
    Planes<float> result{size, planes, std::vector<float>(planes * size.area())};
    copyFromDevice(device, result.samples.data(), samples.get(), result.samples.size() * sizeof(float));
    return result;
}

float Frame::at(int plane, int row, int column) const {
    if (plane < 0 || plane >= planes || row < 0 || row >= size.height || column < 0 || column >= size.width) {
        throw Error("that pixel is outside the frame");
    }
    float value = 0;
    copyFromDevice(device, &value, samples.get() + plane * size.area() + static_cast<long>(row) * size.width + column,
                   sizeof value);
    return value;
}

} // namespace zoneplate
