#include "zoneplate/io/packing.hpp"

#include "zoneplate/io/raster_edits.hpp"

namespace zoneplate {

bool splitsWavelengths(const Parameters& parameters) {
    const std::size_t count = parameters.wavelengths.size();
    return count > 1 && !(count == 3 && parameters.merge);
}

std::vector<Raster> packed(Raster levels, const Parameters& parameters) {
    std::vector<Raster> images;
    if (!splitsWavelengths(parameters)) {
        images.push_back(std::move(levels));
        return images;
    }
    for (int channel = 0; channel < std::ssize(parameters.wavelengths); ++channel) {
        images.push_back(onePlaneOf(levels, channel));
    }
    return images;
}

} // namespace zoneplate
