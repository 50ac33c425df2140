#pragma once

#include "gl/surface.hpp"

namespace zoneplate::studio {

class Badge;

/// A view that OpenGL draws, with room for a note where there is nothing to draw.
class Canvas : public QWidget {
    Q_OBJECT

public:
    Canvas();

    /// Text for the middle of an empty view.
    void setPlaceholder(const QString& text);
    /// Why nothing can be drawn; otherwise empty.
    [[nodiscard]] const QString& failure() const { return failure_; }
    /// The view's pixels, as OpenGL draws them.
    [[nodiscard]] QImage readBack();

protected:
    // These three are called with the context current. The first may throw Error.
    virtual void createResources() = 0;
    virtual void destroyResources() = 0;
    virtual void draw() = 0;

    /// Subclasses call this in their destructors, while they can still destroy their resources.
    void release() { surface_.reset(); }
    /// Makes the context current, and binds the view's framebuffer. Resources must exist.
    void bind() { surface_->bind(); }
    void redraw();
    void setFailure(const QString& cause);

    bool event(QEvent* event) override;

private:
    std::unique_ptr<Surface> surface_;
    Badge* notice_;
    QString placeholder_;
    QString failure_;
};

/// What one turn of the wheel magnifies by.
double zoomFactor(const QWheelEvent& event);

} // namespace zoneplate::studio
