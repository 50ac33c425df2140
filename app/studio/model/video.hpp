#pragma once

#include "zoneplate/pipeline/pipeline.hpp"

#include <QImage>
#include <QString>

namespace zoneplate::studio {

/// What the live output shows of one hologram, in turn and ready for a screen.
struct Video {
    std::vector<QImage> images;
    QString failure; ///< Why there are none.
};

using VideoPtr = std::shared_ptr<const Video>;

/// A failure is described in the result. Only Cancelled is thrown.
Video makeVideo(Pipeline& pipeline, const Parameters& parameters, const Control& control);

bool giveSameVideo(const Parameters& first, const Parameters& second);

} // namespace zoneplate::studio
