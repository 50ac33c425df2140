#pragma once

#include "gl/gl.hpp"
#include "gl/plane_texture.hpp"
#include "model/picture.hpp"

#include <QOpenGLFramebufferObject>
#include <QOpenGLVertexArrayObject>

#include <optional>

namespace zoneplate::studio {

/// Draws pictures in two passes. The first gathers the light under each of the view's pixels, and can be spread over
/// many short steps; the second, which is quick, develops the last one gathered onto the screen.
class PictureRenderer {
public:
    struct Job {
        Picture picture;
        QSize view;
        QRectF outline; ///< Of the image in the view.
        std::uint64_t hologram = 0;
    };

    /// Throws DeviceError.
    PictureRenderer();

    [[nodiscard]] bool gathering() const { return job_.has_value(); }
    void begin(Job job);
    /// Does a short part of the gathering, or on a GPU a whole plane. If it throws, the job is dropped.
    void step();

    /// Draws into the bound framebuffer, whose size is `view`.
    void develop(QSize view, double exposure, const QColor& surround);

    /// The job that develop() shows.
    [[nodiscard]] const Job& shown() const { return shown_; }
    [[nodiscard]] const std::optional<Transfer>& transfer() const { return transfer_; }

private:
    struct Slot {
        std::optional<PlaneTexture> texture;
        std::weak_ptr<const float> holds; ///< The samples of the frame that it was last filled from.
    };

    void advance(const Job& job);
    void fillRows(const Job& job, Slot& slot, int plane);
    void gatherRows(const Job& job, Slot& slot, const QColor& tint);
    void clearLight(QSize view);
    void cover();
    void warmUp();

    long stepTexels_;
    QOpenGLShaderProgram gather_;
    QOpenGLShaderProgram develop_;
    QOpenGLVertexArrayObject noVertices_;
    std::map<ColourMap, std::unique_ptr<QOpenGLTexture>> ramps_;
    std::map<int, Slot> slots_;
    std::unique_ptr<QOpenGLFramebufferObject> light_;
    std::unique_ptr<QOpenGLFramebufferObject> shownLight_;
    std::optional<Transfer> transfer_;

    std::optional<Job> job_;
    Job shown_;
    bool cleared_ = false;
    std::size_t layer_ = 0;
    int row_ = 0; ///< Of the plane while it is filled, and then of the view.
};

} // namespace zoneplate::studio
