#pragma once

#include "widgets/scene_canvas.hpp"

namespace zoneplate::studio {

/// The scene view with its tools and viewpoints.
class ScenePane : public QWidget {
    Q_OBJECT

public:
    explicit ScenePane(Studio& studio);

    [[nodiscard]] SceneCanvas& canvas() const { return *canvas_; }

private:
    QWidget* makeViewpoints();

    SceneCanvas* canvas_;
};

} // namespace zoneplate::studio
