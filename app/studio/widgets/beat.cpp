#include "widgets/beat.hpp"

#include <QCoreApplication>

namespace zoneplate::studio {

QTimer& nextBeat() {
    constexpr int kMilliseconds = 125;
    static auto* const kTimer = new QTimer(QCoreApplication::instance());
    if (!kTimer->isActive()) {
        kTimer->setSingleShot(true);
        kTimer->start(kMilliseconds);
    }
    return *kTimer;
}

void updateSoon(QWidget& widget) {
    onNextBeat<QWidget>(widget, &QWidget::update);
}

} // namespace zoneplate::studio
