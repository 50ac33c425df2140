#include "model/device_watch.hpp"

#include "model/background.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/device/description.hpp"

namespace zoneplate::studio {
namespace {

FactSection asFacts(const DeviceSection& section) {
    FactSection result{QString::fromStdString(section.title)};
    for (const DeviceFact& fact : section.facts) {
        result.facts.push_back({QString::fromStdString(fact.label), QString::fromStdString(fact.text)});
    }
    return result;
}

} // namespace

void DeviceWatch::follow(Device device) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(wanted_, device) != device) {
        wake_.notify_one();
    }
    if (!thread_.joinable()) {
        thread_ = std::jthread([this](const std::stop_token& quit) { run(quit); });
    }
}

void DeviceWatch::run(const std::stop_token& quit) {
    list();
    std::unique_lock lock(mutex_);
    while (!quit.stop_requested()) {
        const Device device = wanted_;
        lock.unlock();
        introduce(device);
        DeviceMonitor monitor(device);
        lock.lock();
        while (!wake_.wait_for(lock, quit, kSamplePeriod, [&] { return wanted_ != device; }) &&
               !quit.stop_requested()) {
            lock.unlock();
            const LiveStatistics sample = monitor.sample();
            QMetaObject::invokeMethod(this, [this, sample] { Q_EMIT sampled(sample, asFacts(describe(sample))); });
            lock.lock();
        }
    }
}

void DeviceWatch::list() {
    std::vector<DeviceOption> options{{"auto", tr("The best device there is")}};
    for (const Device& device : allDevices()) {
        QString name;
        try {
            name = QString::fromStdString(device.name());
        } catch (const Error& error) {
            name = explain(error);
        }
        const QString id = QString::number(device.id());
        options.push_back(device.isCuda() ? DeviceOption{id, "GPU " + id + ": " + name}
                                          : DeviceOption{"cpu", "CPU: " + name});
    }
    QMetaObject::invokeMethod(this, [this, options] { Q_EMIT listed(options); });
}

void DeviceWatch::introduce(Device device) {
    QString name = device.isCuda() ? tr("GPU %1").arg(device.id()) : tr("CPU");
    Facts facts;
    try {
        name = device.isCuda() ? QString::fromStdString(device.name()) : name;
        std::ranges::transform(describe(device), std::back_inserter(facts), asFacts);
    } catch (const Error& error) {
        facts = {{name, {{tr("Failure"), explain(error)}}}};
    }
    QMetaObject::invokeMethod(this, [this, name, facts] { Q_EMIT described(name, facts); });
}

} // namespace zoneplate::studio
