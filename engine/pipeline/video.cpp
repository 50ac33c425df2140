#include "zoneplate/pipeline/video.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/io/packing.hpp"

namespace zoneplate {

std::vector<Image> videoImages(Pipeline& pipeline, const Parameters& parameters, const Control& control) {
    if (parameters.bits != Bits::Eight) {
        throw ParameterError("bits", "bits: a monitor is fed 8 bits");
    }
    std::vector<Image> images;
    Parameters one = parameters;
    for (int index = 0; index < parameters.frames; ++index) {
        one.frame = parameters.frames > 1 ? index + 1 : parameters.frame;
        for (Raster& image : packed(pipeline.hologram(one, control.step(index, parameters.frames)).levels, one)) {
            images.push_back(std::get<Image>(std::move(image)));
        }
    }
    return images;
}

} // namespace zoneplate
