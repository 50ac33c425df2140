#pragma once

#include "model/object_drag.hpp"
#include "model/scene_guides.hpp"
#include "model/studio.hpp"
#include "widgets/canvas.hpp"

namespace zoneplate::studio {

class SceneRenderer;

/// The cloud, the panel and its cone of light, to scale. Dragging the object edits it; dragging elsewhere orbits.
class SceneCanvas : public Canvas {
    Q_OBJECT

public:
    enum class Viewpoint : std::uint8_t { Overview, Object, Front, Side, Top };

    explicit SceneCanvas(Studio& studio);
    ~SceneCanvas() override;

    void setTool(Tool tool) { tool_ = tool; }
    /// The view then follows changes of the scene, until it is moved by hand.
    void lookFrom(Viewpoint viewpoint);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// Where a drag takes hold of the object. Empty if there is none.
    [[nodiscard]] QRectF objectOutline() const;

protected:
    void createResources() override;
    void destroyResources() override;
    void draw() override;

    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void followOutcome();
    void followParameters();
    void showReach();
    void reframe();
    void refresh();
    void setHovered(bool hovered);
    [[nodiscard]] bool grabsObject(QPointF place) const;
    [[nodiscard]] SceneGuides guides() const;

    Studio& studio_;
    std::unique_ptr<SceneRenderer> renderer_;
    std::shared_ptr<const ScenePoints> points_;
    Camera camera_;
    std::optional<Viewpoint> following_;
    Parameters framed_; ///< Those that the view was last framed for, or dragged to.
    Tool tool_ = Tool::Move;
    std::optional<ObjectDrag> drag_;
    QPointF grip_;
    bool hovered_ = false;
    Badge* reach_;
    Badge* scale_;
};

} // namespace zoneplate::studio
