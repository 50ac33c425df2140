#pragma once

#include "model/device_watch.hpp"
#include "model/studio.hpp"

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>

namespace zoneplate::studio {

class ImageCanvas;

/// Progress and cancelling, the rate of holograms, the device, and the way by which images reach the screen.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(Studio& studio, const DeviceWatch& watch, ImageCanvas& reconstruction);

    /// Shows a line for a few seconds.
    void announce(const QString& text);

private:
    void poll();
    void showActivity();
    void showRate();
    void showTransfer();

    Studio& studio_;
    ImageCanvas& reconstruction_;
    QLabel* activity_;
    QProgressBar* progress_ = new QProgressBar;
    QToolButton* cancel_;
    QLabel* rate_;
    QLabel* transfer_;
    QLabel* device_;

    QString announcement_;
    Clock::time_point announced_;
    std::uint64_t lastHologram_ = 0;
    std::deque<Clock::time_point> paints_; ///< Of the distinct holograms of the last second.
};

} // namespace zoneplate::studio
