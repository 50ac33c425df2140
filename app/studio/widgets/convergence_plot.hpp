#pragma once

#include "model/studio.hpp"

#include <QWidget>

namespace zoneplate::studio {

/// The uniformity and efficiency of a spot array after each round, for every wavelength. It hides for other holograms.
class ConvergencePlot : public QWidget {
public:
    explicit ConvergencePlot(Studio& studio);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void drawCurves(QPainter& painter, const QRectF& area, double SpotFigures::* figure) const;

    std::vector<Quality> quality_;
};

} // namespace zoneplate::studio
