#pragma once

#include <QOpenGLWidget>

namespace zoneplate::studio {

class Badge;

/// An OpenGL view whose resources are made and released while its context is current, however often Qt replaces it.
class Canvas : public QOpenGLWidget {
    Q_OBJECT

public:
    Canvas();

    /// Text for the middle of an empty view.
    void setPlaceholder(const QString& text);
    /// Why nothing can be drawn; otherwise empty.
    [[nodiscard]] const QString& failure() const { return failure_; }

Q_SIGNALS:
    void visibilityChanged();

protected:
    /// May throw Error.
    virtual void createResources() = 0;
    virtual void destroyResources() = 0;
    /// Subclasses call this in their destructors.
    void release();
    void setFailure(const QString& cause);

    void initializeGL() override;
    bool event(QEvent* event) override;

private:
    Badge* notice_;
    QString placeholder_;
    QString failure_;
    QMetaObject::Connection contextEnding_;
};

/// What one turn of the wheel magnifies by.
double zoomFactor(const QWheelEvent& event);

} // namespace zoneplate::studio
