#pragma once

#include "model/session.hpp"

#include <QSpinBox>

namespace zoneplate::studio {

/// Steps through the frames, with their average before the first. It hides while there is only one.
class FrameStepper : public QSpinBox {
public:
    explicit FrameStepper(Session& session);

private:
    void follow();
    void choose(int frame);

    Session& session_;
};

} // namespace zoneplate::studio
