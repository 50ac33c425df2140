#include "zoneplate/interop/texture_link.hpp"

#include "zoneplate/core/error.hpp"

namespace zoneplate {

std::unique_ptr<TextureLink> linkTexture(unsigned int /*texture*/, Size /*size*/, Device /*device*/) {
    throw DeviceError("this build has no CUDA");
}

} // namespace zoneplate
