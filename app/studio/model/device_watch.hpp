#pragma once

#include "model/facts.hpp"
#include "zoneplate/device/live_statistics.hpp"

#include <QObject>

#include <condition_variable>
#include <thread>

namespace zoneplate::studio {

/// A value for the `device` parameter, and what to call it.
struct DeviceOption {
    QString choice;
    QString name;
};

/// Asks the drivers about the devices on a thread of its own, as some of their calls take tenths of a second.
class DeviceWatch : public QObject {
    Q_OBJECT

public:
    static constexpr std::chrono::milliseconds kSamplePeriod{500};

    /// Describes this device, and samples it from now on. The first call also lists the devices.
    void follow(Device device);

Q_SIGNALS:
    void listed(const std::vector<zoneplate::studio::DeviceOption>& options);
    void described(const QString& name, const zoneplate::studio::Facts& facts);
    void sampled(const zoneplate::LiveStatistics& statistics, const zoneplate::studio::FactSection& text);

private:
    void run(const std::stop_token& quit);
    void list();
    void introduce(Device device);

    std::mutex mutex_;
    std::condition_variable_any wake_;
    Device wanted_ = Device::cpu();
    std::jthread thread_;
};

} // namespace zoneplate::studio
