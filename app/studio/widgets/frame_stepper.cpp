#include "widgets/frame_stepper.hpp"

#include "widgets/parts.hpp"

namespace zoneplate::studio {

FrameStepper::FrameStepper(Session& session) : session_(session) {
    setObjectName("frameStepper");
    setAccessibleName(tr("Frame shown"));
    setToolTip(toolTipOf(tr("Step through the frames, or show their average")));
    setPrefix(tr("Frame "));
    setLocale(QLocale::c());
    setMaximum(0);
    setWrapping(true);
    setKeyboardTracking(false);
    hide();
    connect(this, &QSpinBox::valueChanged, this, &FrameStepper::choose);
    connect(&session, &Session::changed, this, &FrameStepper::follow);
}

void FrameStepper::follow() {
    const Parameters& parameters = session_.parameters();
    const QSignalBlocker blocker(this);
    if (maximum() != parameters.frames) {
        setRange(0, parameters.frames);
        setSpecialValueText(tr("Average of %1").arg(parameters.frames));
        setSuffix(tr(" of %1").arg(parameters.frames));
    }
    setValue(parameters.average ? 0 : parameters.frame);
    setVisible(parameters.frames > 1);
}

void FrameStepper::choose(int frame) {
    Settings settings = session_.settings();
    if (frame == 0) {
        settings.unset("average");
        settings.unset("frame");
    } else {
        settings.set("average", "false");
        settings.set("frame", std::to_string(frame));
    }
    session_.edit(settings, tr("change of frame"));
}

} // namespace zoneplate::studio
