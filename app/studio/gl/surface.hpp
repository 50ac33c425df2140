#pragma once

#include <QWidget>

#include <functional>

namespace zoneplate::studio {

/// A widget that OpenGL draws into.
///
/// With a GPU it is a QOpenGLWidget. But one of those makes Qt compose the whole window with OpenGL at every repaint,
/// which takes a software renderer 15 to 90 ms. So there it is a plain widget, drawn off screen and copied.
class Surface {
public:
    /// Each is called with the context current. Qt may replace the context, and then `stop` and `start` come again.
    struct Client {
        std::function<void()> start;
        std::function<void()> stop;
        std::function<void()> draw; ///< The framebuffer is bound, and the viewport set.
    };

    /// Destroying the surface stops the client. Throws DeviceError if there is no OpenGL 3.3.
    static std::unique_ptr<Surface> create(QWidget& parent, Client client);
    virtual ~Surface() = default;

    virtual QWidget& widget() = 0;
    /// Makes the context current, and binds the framebuffer that is shown.
    virtual void bind() = 0;
    virtual void redraw() = 0;
    /// Draws, and reads the pixels back.
    virtual QImage readBack() = 0;
};

} // namespace zoneplate::studio
