#include "zoneplate/pipeline/video.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/io/packing.hpp"

namespace zoneplate {

std::vector<Image> videoImages(Pipeline& pipeline, const Parameters& parameters, const Control& control) {
    if (packedDepth(parameters) != Bits::Eight) {
        throw ParameterError("bits",
                             "bits: a monitor is fed 8 bits, or 10 with a packing that spreads them over the colours");
    }
    std::vector<Image> images;
    Packer packer(parameters);
    Parameters one = parameters;
    for (int index = 0; index < parameters.frames; ++index) {
        one.frame = parameters.frames > 1 ? index + 1 : parameters.frame;
        for (Raster& image : packer.add(pipeline.hologram(one, control.step(index, parameters.frames)).levels)) {
            images.push_back(std::get<Image>(std::move(image)));
        }
    }
    return images;
}

} // namespace zoneplate
