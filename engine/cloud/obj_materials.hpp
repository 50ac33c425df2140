#pragma once

#include "zoneplate/cloud/model.hpp"

#include <map>

namespace zoneplate {

using Materials = std::map<std::string, Paint, std::less<>>;

/// Private. Adds the diffuse colours and textures of an MTL file. Throws FileError.
void readMaterials(const InputFile& file, Materials& materials, Surface& surface);

} // namespace zoneplate
