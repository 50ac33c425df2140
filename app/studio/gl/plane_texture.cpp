#include "gl/plane_texture.hpp"

#include "gl/gl.hpp"
#include "zoneplate/core/error.hpp"

namespace zoneplate::studio {

PlaneTexture::PlaneTexture(Size size, Device device) : size_(size), device_(device) {
    GLint longest = 0;
    gl().glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    if (std::max(size.width, size.height) > longest) {
        throw DeviceError("this display shows images of up to " + std::to_string(longest) +
                          " pixels a side; larger ones can still be exported");
    }
    texture_.create();
    texture_.bind();
    gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl().glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, size.width, size.height, 0, GL_RED, GL_FLOAT, nullptr);
    texture_.release();
    if (gl().glGetError() == GL_OUT_OF_MEMORY) {
        throw OutOfMemoryError("OpenGL has no memory left for the image; it can still be exported");
    }
    try {
        link_ = linkTexture(texture_.textureId(), size, device);
    } catch (const DeviceError& error) {
        obstacle_ = error.what();
    }
}

int PlaneTexture::fill(const Frame& frame, int plane, int firstRow, int rows) {
    if (link_) {
        try {
            link_->copy(frame, plane);
            return size_.height;
        } catch (const DeviceError& error) {
            obstacle_ = error.what();
            link_.reset();
        }
    }
    rows = std::min(rows, size_.height - firstRow);
    const float* samples = frame.samples.get() + plane * size_.area() + static_cast<long>(firstRow) * size_.width;
    Planes<float> downloaded;
    if (device_.isCuda()) {
        const Frame band{.device = device_, .size{size_.width, rows}, .planes = 1, .samples{frame.samples, samples}};
        downloaded = band.download();
        samples = downloaded.plane(0);
    }
    texture_.bind();
    gl().glTexSubImage2D(GL_TEXTURE_2D, 0, 0, firstRow, size_.width, rows, GL_RED, GL_FLOAT, samples);
    return firstRow + rows;
}

} // namespace zoneplate::studio
