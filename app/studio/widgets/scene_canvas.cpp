#include "widgets/scene_canvas.hpp"

#include "gl/scene_renderer.hpp"
#include "model/preview.hpp"
#include "model/text.hpp"
#include "widgets/beat.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"

#include <QMouseEvent>

namespace zoneplate::studio {
namespace {

constexpr double kGripMargin = 5;

/// Yaw and pitch, in the order of the viewpoints.
constexpr std::array<Vec2, 5> kDirections{{{0.42, 0.14}, {0.42, 0.2}, {0, 0}, {kPi / 2, 0}, {kPi / 2, kPi / 2}}};

} // namespace

SceneCanvas::SceneCanvas(Studio& studio)
    : studio_(studio), reach_(new Badge(*this, Qt::AlignLeft | Qt::AlignTop, kDanger)),
      scale_(new Badge(*this, Qt::AlignRight | Qt::AlignBottom, kMuted)) {
    reach_->setObjectName("reach");
    connect(&studio, &Studio::updated, this, &SceneCanvas::followOutcome);
    connectPaced(studio.session(), studio, &Studio::updated, *this, &SceneCanvas::showReach);
    connect(&studio.session(), &Session::changed, this, &SceneCanvas::followParameters);
    connect(&studio.session(), &Session::replaced, this, [this] {
        if (!following_) {
            lookFrom(Viewpoint::Overview);
        }
    });
    lookFrom(Viewpoint::Overview);
}

SceneCanvas::~SceneCanvas() {
    release();
}

void SceneCanvas::lookFrom(Viewpoint viewpoint) {
    following_ = viewpoint;
    const Vec2 direction = kDirections.at(static_cast<std::size_t>(viewpoint));
    camera_.yaw = direction.x;
    camera_.pitch = direction.y;
    reframe();
}

void SceneCanvas::followOutcome() {
    const Outcome& outcome = *studio_.outcome();
    if (std::exchange(points_, outcome.points) != outcome.points && !drag_) {
        reframe();
    }
    setPlaceholder(outcome.request.source.saved() ? tr("A saved hologram has no scene.") : QString());
    refresh();
}

void SceneCanvas::showReach() {
    const Outcome& outcome = *studio_.outcome();
    const std::size_t lost = outcome.scene ? outcome.scene->pointsOutOfReach : 0;
    reach_->display(lost == 0 ? QString() : tr("Out of reach: %1").arg(showCount(lost)));
}

void SceneCanvas::followParameters() {
    const Parameters& parameters = studio_.session().parameters();
    if (!drag_ && !giveSameField(framed_, parameters)) {
        reframe();
    }
    framed_ = parameters;
    refresh();
}

void SceneCanvas::reframe() {
    if (following_ == Viewpoint::Object && points_) {
        camera_.frame(points_->corners(studio_.session().parameters()));
    } else if (following_ && points_) {
        camera_.frame(guides().outline);
    }
    refresh();
}

void SceneCanvas::refresh() {
    scale_->display(points_ ? tr("Grid %1").arg(showLength(guides().gridStep)) : QString());
    redraw();
}

SceneGuides SceneCanvas::guides() const {
    if (!points_) {
        return {};
    }
    const Parameters& parameters = studio_.session().parameters();
    const QPalette& colours = palette();
    return {parameters,
            points_->corners(parameters),
            parameters.focus ? parameters.focus : studio_.outcome()->focus,
            {.grid = mixed(colours.color(kBorder), colours.color(kMuted), 0.1F),
             .panel = colours.color(kAccent),
             .cone = colours.color(kAccent),
             .focus = colours.color(kWarning),
             .box = hovered_ || drag_ ? colours.color(kMuted) : Qt::transparent}};
}

QRectF SceneCanvas::objectOutline() const {
    if (!points_) {
        return {};
    }
    QPolygonF corners;
    for (const Vec3& corner : points_->corners(studio_.session().parameters())) {
        corners << camera_.project(corner);
    }
    return corners.boundingRect().adjusted(-kGripMargin, -kGripMargin, kGripMargin, kGripMargin);
}

bool SceneCanvas::grabsObject(QPointF place) const {
    return tool_ != Tool::Orbit && objectOutline().contains(place);
}

void SceneCanvas::createResources() {
    renderer_ = std::make_unique<SceneRenderer>();
}

void SceneCanvas::destroyResources() {
    renderer_.reset();
}

void SceneCanvas::draw() {
    if (renderer_) {
        static const std::vector<std::uint8_t> kNoMarks;
        const auto& scene = studio_.outcome()->scene;
        renderer_->setPoints(points_, scene ? scene->outOfReach : kNoMarks);
        renderer_->draw(camera_, studio_.session().parameters(), guides(),
                        {palette().color(kCanvas), palette().color(kDanger), devicePixelRatio()});
    }
}

void SceneCanvas::resizeEvent(QResizeEvent* /*event*/) {
    camera_.view = size().expandedTo({1, 1});
    reframe();
}

void SceneCanvas::setHovered(bool hovered) {
    if (std::exchange(hovered_, hovered) != hovered) {
        setCursor(hovered ? Qt::OpenHandCursor : Qt::ArrowCursor);
        redraw();
    }
}

void SceneCanvas::mousePressEvent(QMouseEvent* event) {
    if (drag_) {
        return;
    }
    grip_ = event->position();
    if (event->button() == Qt::LeftButton && grabsObject(grip_)) {
        drag_ = {tool_, event->modifiers().testFlag(Qt::ShiftModifier), camera_, studio_.session().parameters()};
        studio_.session().beginDrag();
    }
}

void SceneCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF travel = event->position() - grip_;
    if (drag_) {
        try {
            const std::array actions{tr("move"), tr("turn"), tr("scaling")};
            Session& session = studio_.session();
            session.edit(drag_->applied(session.settings(), travel), actions.at(static_cast<std::size_t>(drag_->tool)));
        } catch (const ParameterError&) {
            return; // The object stays at the end of the parameter's range.
        }
    } else if (event->buttons() == Qt::NoButton) {
        setHovered(grabsObject(event->position()));
    } else {
        if (event->buttons() == Qt::LeftButton) {
            camera_.orbit(travel);
        } else {
            camera_.pan(travel);
        }
        grip_ = event->position();
        following_.reset();
        redraw();
    }
}

void SceneCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (drag_ && event->button() == Qt::LeftButton) {
        drag_.reset();
        grip_ = event->position();
        studio_.session().endDrag();
        redraw();
    }
}

void SceneCanvas::wheelEvent(QWheelEvent* event) {
    if (!drag_) {
        camera_.zoom(zoomFactor(*event), event->position());
        following_.reset();
        redraw();
    }
}

void SceneCanvas::leaveEvent(QEvent* /*event*/) {
    setHovered(false);
}

} // namespace zoneplate::studio
