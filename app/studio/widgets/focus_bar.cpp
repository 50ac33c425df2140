#include "widgets/focus_bar.hpp"

#include "model/lens_figures.hpp"
#include "model/object_drag.hpp"
#include "model/text.hpp"
#include "widgets/beat.hpp"
#include "widgets/image_canvas.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"
#include "zoneplate/core/units.hpp"

#include <QHBoxLayout>
#include <QPainter>
#include <QStyle>

#include <cmath>

namespace zoneplate::studio {
namespace {

constexpr int kSteps = 1000;
constexpr double kLeastMargin = 2e-3;
constexpr double kFarthestFocus = 10;
constexpr double kClickRadius = 12; // Logical pixels.

} // namespace

/// Draws the histogram of the scene's depths over its groove.
class DepthSlider : public UndoableSlider {
public:
    using UndoableSlider::UndoableSlider;

    void setDepths(const Histogram& depths, double nearest, double farthest) {
        QPolygonF profile;
        const auto bins = static_cast<double>(depths.counts.size());
        const auto tallest = static_cast<double>(depths.counts.empty() ? 1 : std::ranges::max(depths.counts) + 1);
        const auto along = [&](double bin) {
            return (std::lerp(depths.low, depths.high, bin / bins) - nearest) / (farthest - nearest);
        };
        for (double bin = 0.5; const std::uint64_t count : depths.counts) {
            profile << QPointF(along(bin++), std::sqrt(static_cast<double>(count) / tallest));
        }
        if (!profile.isEmpty()) {
            profile << QPointF(along(bins), 0) << QPointF(along(0), 0);
        }
        if (std::exchange(profile_, profile) != profile) {
            update();
        }
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QPainter painter(this);
        const double handle = style()->pixelMetric(QStyle::PM_SliderLength);
        const double groove = height() / 2.0 - 2;
        QColor ink = palette().color(kAccent);
        ink.setAlphaF(0.4F);
        painter.setPen(Qt::NoPen);
        painter.setBrush(ink);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.drawPolygon(QTransform(width() - handle, 0, 0, -groove, handle / 2, groove).map(profile_));
        painter.end();
        UndoableSlider::paintEvent(event);
    }

private:
    QPolygonF profile_; ///< In shares of the groove's length and of the room above it.
};

FocusBar::FocusBar(Studio& studio, ImageCanvas& reconstruction)
    : studio_(studio), reconstruction_(reconstruction), slider_(new DepthSlider(studio.session())),
      value_(plainLabel()), automatic_(flatButton(tr("Auto"), tr("Keep the middle of the scene in focus"))) {
    slider_->setObjectName("focusSlider");
    slider_->setRange(0, kSteps);
    slider_->setSingleStep(kSteps / 100);
    slider_->setPageStep(kSteps / 10);
    slider_->setMinimumHeight(32);
    slider_->setToolTip(toolTipOf(tr("The depth in focus, over a histogram of the points' depths. "
                                     "You can also click on the picture to focus there.")));
    value_->setMinimumWidth(fontMetrics().horizontalAdvance("-888.88 mm"));
    value_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    automatic_->setCheckable(true);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 3, 6, 0);
    row->addWidget(plainLabel(tr("Focus"), kMuted));
    row->addWidget(slider_, 1);
    row->addWidget(value_);
    row->addWidget(automatic_);

    connectPaced(studio.session(), studio, &Studio::updated, *this, &FocusBar::follow);
    connectPaced(studio.session(), studio.session(), &Session::changed, *this, &FocusBar::follow);
    connect(&reconstruction, &ImageCanvas::clicked, this, &FocusBar::focusOnPicture);
    connect(slider_, &QSlider::valueChanged, this, [this](int step) {
        focusAt(std::lerp(nearest_, farthest_, static_cast<double>(step) / kSteps));
        if (slider_->isSliderDown()) {
            follow();
        }
    });
    connect(automatic_, &QToolButton::clicked, this, [this](bool automatic) {
        if (automatic) {
            studio_.session().reset("focus");
        } else {
            focusAt(studio_.outcome()->focus.value_or(studio_.session().parameters().distance));
        }
    });
    follow();
}

void FocusBar::follow() {
    const Outcome& outcome = *studio_.outcome();
    const Parameters& parameters = studio_.session().parameters();
    const double focus = parameters.focus.value_or(outcome.focus.value_or(parameters.distance));
    value_->setText(showLength(focus, 5));
    automatic_->setChecked(!parameters.focus);
    if (slider_->isSliderDown()) {
        return;
    }
    // A saved hologram does not tell how deep its scene is.
    const double middle = parameters.focalLength ? 0 : parameters.distance;
    const double nearest = outcome.scene ? outcome.scene->bounds.min.z : middle;
    const double farthest = outcome.scene ? outcome.scene->bounds.max.z : middle;
    const double least =
        parameters.focalLength ? 4 * spotDepth(parameters, parameters.wavelengths.front()) : kLeastMargin;
    const double margin = std::max(least, (outcome.scene ? farthest - nearest : std::abs(nearest)) / 3);
    nearest_ = std::min(focus, nearest - margin);
    farthest_ = std::max(focus, farthest + margin);
    const QSignalBlocker blocker(slider_);
    slider_->setValue(static_cast<int>(std::lround(kSteps * (focus - nearest_) / (farthest_ - nearest_))));
    slider_->setDepths(outcome.scene ? outcome.scene->depths : Histogram{}, nearest_, farthest_);
}

void FocusBar::focusAt(double depth) {
    const double neat = roundedToStep(depth, (farthest_ - nearest_) / kSteps);
    studio_.session().set("focus", formatLength(std::clamp(neat, -kFarthestFocus, kFarthestFocus)));
}

void FocusBar::focusOnPicture(QPointF share) {
    const Outcome& outcome = *studio_.outcome();
    if (!outcome.points) {
        return;
    }
    const Picture& picture = reconstruction_.picture();
    const double radius =
        kClickRadius * std::max(reconstruction_.metresPerPixel(), picturePitch(outcome.request.parameters).x);
    if (const auto depth = outcome.points->depthAt(picture.place(share), radius, outcome.request.parameters)) {
        focusAt(*depth);
    }
}

} // namespace zoneplate::studio
