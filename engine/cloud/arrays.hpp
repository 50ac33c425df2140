#pragma once

#include "zoneplate/core/image.hpp"
#include "zoneplate/core/input_file.hpp"

namespace zoneplate {

/// Private. A real .npy array of shape (H, W), as one plane. Throws FileError.
Planes<float> readNpyDepths(const InputFile& file);

} // namespace zoneplate
