#include "gl/picture_renderer.hpp"

#include "zoneplate/core/error.hpp"

#include <QVector2D>
#include <QVector3D>

#include <cmath>

namespace zoneplate::studio {
namespace {

// About 5 ms of a software renderer's time.
constexpr long kSoftwareStepTexels = 600'000;
constexpr long kHardwareStepTexels = 1L << 30;
// What it costs to write a pixel, in texels read.
constexpr double kPixelCost = 4;

QVector3D asVector(const QColor& colour) {
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

int rowsWithin(long texels, double texelsPerRow) {
    return static_cast<int>(std::clamp(static_cast<double>(texels) / texelsPerRow, 1.0, 1e6));
}

} // namespace

PictureRenderer::PictureRenderer() : stepTexels_(drawsInSoftware() ? kSoftwareStepTexels : kHardwareStepTexels) {
    buildProgram(gather_, "cover.vert", "gather.frag");
    buildProgram(develop_, "cover.vert", "develop.frag");
    noVertices_.create();
    for (const ColourMap map : {ColourMap::None, ColourMap::Ember, ColourMap::Cyclic}) {
        ramps_[map] = std::make_unique<QOpenGLTexture>(colourRamp(map), QOpenGLTexture::DontGenerateMipMaps);
        ramps_[map]->setMinMagFilters(QOpenGLTexture::Nearest, QOpenGLTexture::Nearest);
    }
    warmUp();
}

/// Drivers finish compiling a shader when it first draws. That is done here, before the window is in use.
void PictureRenderer::warmUp() {
    // Not a power of two, for which a software renderer would compile a variant of its own.
    constexpr Size kSize{3, 3};
    const auto black = std::make_shared<std::array<float, kSize.area()>>();
    const Frame frame{.size = kSize, .planes = 1, .samples{black, black->data()}};
    const QSize view(kSize.width, kSize.height);
    GLint screen = 0;
    gl().glGetIntegerv(GL_FRAMEBUFFER_BINDING, &screen);
    begin({Picture(frame, {}, 0), view, QRectF({}, view)});
    while (gathering()) {
        step();
    }
    gl().glBindFramebuffer(GL_FRAMEBUFFER, screen);
    develop(view, 0, Qt::black);
    gl().glFinish();
    shown_ = {};
    transfer_.reset();
}

void PictureRenderer::begin(Job job) {
    std::erase_if(slots_, [&](const auto& slot) { return slot.first >= job.picture.frame.planes; });
    job_ = std::move(job);
    cleared_ = false;
    layer_ = 0;
    row_ = 0;
}

void PictureRenderer::step() {
    if (!job_) {
        return;
    }
    try {
        advance(*job_);
    } catch (...) {
        job_.reset();
        shown_ = {};
        throw;
    }
    if (layer_ == job_->picture.layers.size()) {
        std::swap(light_, shownLight_);
        shown_ = std::move(*job_);
        shown_.picture.frame.samples.reset();
        job_.reset();
    }
}

void PictureRenderer::advance(const Job& job) {
    // All planes are filled before any is drawn, as a GPU takes time to change between CUDA and OpenGL.
    for (const Picture::Layer& layer : job.picture.layers) {
        if (Slot& slot = slots_[layer.plane]; slot.holds.lock() != job.picture.frame.samples) {
            fillRows(job, slot, layer.plane);
            return;
        }
    }
    if (!std::exchange(cleared_, true)) {
        clearLight(job.view);
        return;
    }
    const Picture::Layer& layer = job.picture.layers[layer_];
    gatherRows(job, slots_[layer.plane], layer.tint);
}

void PictureRenderer::clearLight(QSize view) {
    if (!light_ || light_->size() != view) {
        light_ = std::make_unique<QOpenGLFramebufferObject>(view, QOpenGLFramebufferObject::NoAttachment, GL_TEXTURE_2D,
                                                            GL_RGBA32F);
    }
    if (!light_->bind()) {
        throw DeviceError("OpenGL cannot make a framebuffer for the view");
    }
    gl().glClearColor(0, 0, 0, 0);
    gl().glClear(GL_COLOR_BUFFER_BIT);
}

void PictureRenderer::fillRows(const Job& job, Slot& slot, int plane) {
    const Frame& frame = job.picture.frame;
    slot.holds.reset();
    if (!slot.texture || !slot.texture->suits(frame)) {
        slot.texture.emplace(frame.size, frame.device);
        return;
    }
    row_ = slot.texture->fill(frame, plane, row_, rowsWithin(2 * stepTexels_, frame.size.width));
    transfer_ = slot.texture->transfer();
    if (row_ == frame.size.height) {
        slot.holds = frame.samples;
        row_ = 0;
    }
}

void PictureRenderer::gatherRows(const Job& job, Slot& slot, const QColor& tint) {
    const Picture& picture = job.picture;
    const QPointF footprint(picture.frame.size.width / job.outline.width(),
                            picture.frame.size.height / job.outline.height());
    const bool averaged = picture.shrink != Picture::Shrink::Sample && std::max(footprint.x(), footprint.y()) > 1;
    const double texelsPerPixel = kPixelCost + (averaged ? (footprint.x() + 1) * (footprint.y() + 1) : 1);
    const QRect area = job.outline.toAlignedRect() & QRect({}, job.view);
    const int rows = std::min(area.height() - row_, rowsWithin(stepTexels_, texelsPerPixel * (area.width() + 1)));

    light_->bind();
    if (slot.texture) {
        slot.texture->bind();
    }
    gather_.bind();
    gather_.setUniformValue("corner", QPointF(job.outline.left(), job.view.height() - job.outline.top()));
    gather_.setUniformValue("footprint", footprint);
    gather_.setUniformValue("averaged", GLint{averaged});
    gather_.setUniformValue("squared", GLint{picture.shrink == Picture::Shrink::RootMeanSquare});
    gather_.setUniformValue("scale", picture.white > 0 ? static_cast<float>(1 / picture.white) : 0.0F);
    gather_.setUniformValue("tint", asVector(tint));
    gl().glViewport(area.left(), job.view.height() - area.top() - row_ - rows, area.width(), rows);
    gl().glEnable(GL_BLEND);
    gl().glBlendFunc(GL_ONE, GL_ONE);
    cover();
    gl().glDisable(GL_BLEND);

    row_ += rows;
    if (row_ == area.height()) {
        row_ = 0;
        ++layer_;
    }
}

void PictureRenderer::develop(QSize view, double exposure, const QColor& surround) {
    gl().glClearColor(surround.redF(), surround.greenF(), surround.blueF(), 1);
    gl().glClear(GL_COLOR_BUFFER_BIT);
    const Picture& picture = shown_.picture;
    if (picture.empty()) {
        return;
    }
    gl().glActiveTexture(GL_TEXTURE1);
    ramps_[picture.map]->bind();
    gl().glActiveTexture(GL_TEXTURE0);
    gl().glBindTexture(GL_TEXTURE_2D, shownLight_->texture());
    develop_.bind();
    develop_.setUniformValue("ramp", 1);
    develop_.setUniformValue("gain", static_cast<float>(std::exp2(exposure)));
    develop_.setUniformValue("squared", GLint{picture.shrink == Picture::Shrink::RootMeanSquare});
    develop_.setUniformValue("encoded", GLint{picture.shrink == Picture::Shrink::Mean});
    develop_.setUniformValue("mapped", GLint{picture.map != ColourMap::None});
    develop_.setUniformValue("surround", asVector(surround));
    const QSize area = view.boundedTo(shown_.view);
    gl().glViewport(0, 0, area.width(), area.height());
    cover();
}

void PictureRenderer::cover() {
    const QOpenGLVertexArrayObject::Binder binder(&noVertices_);
    gl().glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace zoneplate::studio
