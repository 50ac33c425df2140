#pragma once

#include "widgets/parts.hpp"

namespace zoneplate::studio {

class ImageCanvas;

/// A round length in a corner of the view, which follows its zoom.
class ScaleBar : public Badge {
public:
    explicit ScaleBar(ImageCanvas& canvas);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();

    ImageCanvas& canvas_;
    double length_ = 0; ///< Logical pixels.
};

} // namespace zoneplate::studio
