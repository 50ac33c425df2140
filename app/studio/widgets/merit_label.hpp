#pragma once

#include "model/studio.hpp"

#include <QLabel>

namespace zoneplate::studio {

/// The signal-to-noise ratio or uniformity, efficiency and laser powers. They are greyed while they are of an earlier
/// hologram.
class MeritLabel : public QLabel {
public:
    explicit MeritLabel(Studio& studio);

private:
    void display(const Merit& merit);
    void follow();

    const Session& session_;
    std::optional<Request> measured_;
};

} // namespace zoneplate::studio
