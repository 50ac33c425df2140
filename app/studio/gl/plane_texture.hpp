#pragma once

#include "zoneplate/interop/texture_link.hpp"

#include <QOpenGLTexture>

namespace zoneplate::studio {

/// How a frame reached its textures.
struct Transfer {
    bool interop = false;
    QString obstacle; ///< Why it went through the host.

    bool operator==(const Transfer&) const = default;
};

/// A texture for one plane of frames of one size from one device. It is registered with CUDA once, if it can be.
class PlaneTexture {
public:
    /// Throws DeviceError if OpenGL cannot hold it.
    PlaneTexture(Size size, Device device);

    [[nodiscard]] bool suits(const Frame& frame) const { return frame.size == size_ && frame.device == device_; }
    [[nodiscard]] Transfer transfer() const { return {link_ != nullptr, obstacle_}; }

    /// Brings over at least these rows, and returns the row after the last that it brought.
    int fill(const Frame& frame, int plane, int firstRow, int rows);
    void bind() { texture_.bind(); }

private:
    Size size_;
    Device device_;
    QOpenGLTexture texture_{QOpenGLTexture::Target2D};
    std::unique_ptr<TextureLink> link_;
    QString obstacle_;
};

} // namespace zoneplate::studio
