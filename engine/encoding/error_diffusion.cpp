#include "zoneplate/encoding/error_diffusion.hpp"

#include "zoneplate/compute/cpu/threads.hpp"

#include <vector>

namespace zoneplate {
namespace {

void diffusePlane(float* pixels, Size size) {
    // The errors of the row above, with a spare cell at each end.
    std::vector<float> errors(size.width + 2);
    for (long row = 0; row < size.height; ++row) {
        float* line = pixels + row * size.width;
        for (int column = 0; column < size.width; ++column) {
            line[column] += (errors[column] + 5 * errors[column + 1] + 3 * errors[column + 2]) / 16;
        }
        float error = 0;
        for (int column = 0; column < size.width; ++column) {
            const float wanted = line[column] + 7.0F / 16 * error;
            line[column] = static_cast<float>(wanted > 0.5F);
            error = wanted - line[column];
            errors[column + 1] = error;
        }
    }
}

} // namespace

void diffuseErrors(std::span<float> planes, Size size) {
    cpu::inParallel(std::ssize(planes), size.area(),
                    [&](long begin, long /*end*/) { diffusePlane(planes.data() + begin, size); });
}

} // namespace zoneplate
