#pragma once

#include "model/picture.hpp"

#include <QWidget>

namespace zoneplate::studio {

/// A picture's scale of colours, with its histogram alongside on the same axis.
class ColourBar : public QWidget {
public:
    ColourBar();

    void display(const Picture& picture, double exposure);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// How far up the bar a value lies, 0 to 1.
    [[nodiscard]] double levelOf(double value) const;
    [[nodiscard]] QString labelOf(double value) const;
    void drawHistogram(QPainter& painter, const QRectF& area, const Picture::Layer& layer) const;

    Picture picture_;
    double top_ = 1;
};

} // namespace zoneplate::studio
