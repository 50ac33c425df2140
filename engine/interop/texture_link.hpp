#pragma once

#include "zoneplate/pipeline/frame.hpp"

#include <memory>

namespace zoneplate {

/// Lets a GPU write frames into an OpenGL texture, with no copy through the host.
///
/// The texture's context must be current on the calling thread for every call and for destruction. Destroy the link
/// before resizing or deleting the texture.
class TextureLink {
public:
    TextureLink() = default;
    TextureLink(const TextureLink&) = delete;
    TextureLink& operator=(const TextureLink&) = delete;
    virtual ~TextureLink() = default;

    /// Copies one plane, top row first, and returns when the frame is no longer needed.
    /// Throws DeviceError if the frame's device or size is not the link's, or if CUDA fails.
    virtual void copy(const Frame& frame, int plane) = 0;
};

/// Registers a GL_TEXTURE_2D of format GL_R32F and this size. Throws DeviceError, saying why, where the device cannot
/// write to it; frames must then be uploaded through the host.
std::unique_ptr<TextureLink> linkTexture(unsigned int texture, Size size, Device device);

} // namespace zoneplate
