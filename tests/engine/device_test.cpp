#include "support/devices.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/device/description.hpp"

#include <QProcess>
#include <QStandardPaths>
#include <QTest>

#include <algorithm>
#include <set>

using namespace zoneplate;

namespace {

constexpr double kMebibyte = 1 << 20;

/// One figure, without its unit.
QString askNvidiaSmi(Device device, const QString& figure) {
    QProcess process;
    process.start("nvidia-smi", {"--id=" + QString::fromStdString(device.properties().uuid), "--query-gpu=" + figure,
                                 "--format=csv,noheader,nounits"});
    process.waitForFinished();
    return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
}

DeviceFact factOf(const DeviceDescription& description, std::string_view key) {
    for (const DeviceSection& section : description) {
        if (const auto found = std::ranges::find(section.facts, key, &DeviceFact::key); found != section.facts.end()) {
            return *found;
        }
    }
    return {};
}

long flagsSetAt(ComputeCapability capability) {
    const Architecture architecture = architectureOf(capability);
    return std::ranges::count_if(architectureFlags(), [&](const auto& flag) { return architecture.*flag.member; });
}

} // namespace

class DeviceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void listEndsWithTheCpu() {
        const std::vector<Device> devices = allDevices();
        QCOMPARE(std::ssize(devices), Device::count() + 1);
        QCOMPARE(devices.back(), Device::cpu());
        QCOMPARE(devices.front().id(), Device::count() > 0 ? 0 : -1);
    }

    void invalidIdIsRefused() {
        QVERIFY_THROWS_EXCEPTION(DeviceError, Device{-1});
        QVERIFY_THROWS_EXCEPTION(DeviceError, Device{Device::count()});
        QVERIFY_THROWS_EXCEPTION(DeviceError, selectDevice(std::to_string(Device::count())));
        for (const char* text : {"", "gpu", "0x", "1.5", "99999999999"}) {
            QVERIFY_THROWS_EXCEPTION(ParameterError, selectDevice(text));
        }
    }

    void autoExplainsWhyItTookTheCpu() {
        const DeviceChoice choice = selectDevice("auto");
        QCOMPARE(choice.notice.empty(), choice.device.isCuda());
        QCOMPARE(selectDevice("cpu").device, Device::cpu());
        QVERIFY(selectDevice("cpu").notice.empty());
    }

    void cpuHasItsOwnProperties() {
        QVERIFY(cpuProperties().cores > 0);
        QVERIFY(cpuProperties().threads > 0);
        QVERIFY(!cpuProperties().vectorSet.empty());
        QVERIFY_THROWS_EXCEPTION(DeviceError, static_cast<void>(Device::cpu().pciAddress()));
        QVERIFY_THROWS_EXCEPTION(DeviceError, Device::cpu().setStackSize(4096));
    }

    void capabilitiesAreOrdered() {
        QVERIFY((ComputeCapability{7, 5} < ComputeCapability{8, 0}));
        QVERIFY((ComputeCapability{8, 6} < ComputeCapability{8, 9}));
        QVERIFY((ComputeCapability{10, 0} > ComputeCapability{9, 0}));
        QCOMPARE((ComputeCapability{12, 1}.text()), "12.1");
    }

    void pciAddressIsLowerCaseHexadecimal() { QCOMPARE((PciAddress{0xa, 0xcb, 1}.text()), "000a:cb:01"); }

    void flagsFollowTheCapability() {
        QCOMPARE(flagsSetAt({1, 0}), 0);
        QCOMPARE(flagsSetAt({1, 3}), 7);
        QCOMPARE(flagsSetAt({7, 5}), 17);
        QVERIFY(architectureOf({3, 0}).warpShuffle);
        QVERIFY(!architectureOf({3, 0}).dynamicParallelism);
    }

    void descriptionIsComplete_data() { test::addDeviceRows(); }
    void descriptionIsComplete() {
        ZONEPLATE_FETCH_DEVICE(device);
        DeviceDescription description = describe(device);
        description.push_back(describe(DeviceMonitor(device).sample()));
        const std::string text = plainText(description);
        std::set<std::string> keys;
        for (const DeviceSection& section : description) {
            for (const DeviceFact& fact : section.facts) {
                QVERIFY2(keys.insert(fact.key).second, fact.key.c_str());
                QVERIFY(!fact.text.empty());
                QVERIFY(text.find(fact.label) != std::string::npos);
            }
        }
        QCOMPARE(factOf(description, "name").text, device.name());
        QCOMPARE(factOf(description, "kind").text, device.isCuda() ? "cuda" : "cpu");
        QCOMPARE(selectDevice(factOf(description, "id").text).device, device);
        QCOMPARE(keys.contains("dynamic_parallelism"), device.isCuda());
        const auto free = std::get<std::int64_t>(factOf(description, "free_memory_bytes").value);
        QVERIFY(free > 0 && free <= std::get<std::int64_t>(factOf(description, "total_memory_bytes").value));
    }

    void liveFiguresShowTheirUnits() {
        const DeviceDescription live{describe(LiveStatistics{.load = 0.25, .memoryUsed = 3 << 19})};
        QCOMPARE(factOf(live, "load").text, "25 %");
        QCOMPARE(factOf(live, "used_memory_bytes").text, "1.5 MiB");
        QVERIFY(std::holds_alternative<std::monostate>(factOf(live, "power_watts").value));
    }

    void gpuBecomesCurrent_data() { test::addGpuRows(); }
    void gpuBecomesCurrent() {
        ZONEPLATE_FETCH_DEVICE(device);
        device.makeCurrent();
        QCOMPARE(Device::current(), device);
        for (const Device other : allDevices()) {
            describe(other);
            QCOMPARE(Device::current(), device);
        }
    }

    void stackSizeIsSet_data() { test::addGpuRows(); }
    void stackSizeIsSet() {
        ZONEPLATE_FETCH_DEVICE(device);
        const std::size_t before = device.stackSize();
        device.setStackSize(before + 1024);
        QCOMPARE(device.stackSize(), before + 1024);
        QVERIFY_THROWS_EXCEPTION(DeviceError, device.setStackSize(0));
        device.setStackSize(before);
        QCOMPARE(device.stackSize(), before);
    }

    void figuresAgreeWithNvidiaSmi_data() { test::addGpuRows(); }
    void figuresAgreeWithNvidiaSmi() {
        ZONEPLATE_FETCH_DEVICE(device);
        if (QStandardPaths::findExecutable("nvidia-smi").isEmpty()) {
            QSKIP("nvidia-smi is not installed");
        }
        const GpuProperties& gpu = device.properties();
        const auto text = [&](const char* figure) { return askNvidiaSmi(device, figure).toStdString(); };
        QCOMPARE(text("name"), gpu.name);
        QCOMPARE(text("compute_cap"), gpu.capability.text());
        QCOMPARE(text("driver_version"), factOf(describe(device), "driver_version").text);
        const QString address = askNvidiaSmi(device, "pci.bus_id").toLower();
        QVERIFY2(address.endsWith(QString::fromStdString(gpu.pci.text() + ".0")), qPrintable(address));

        const LiveStatistics live = DeviceMonitor(device).sample();
        const auto compare = [&](const char* figure, double ours, double margin) {
            bool offered = false;
            const double theirs = askNvidiaSmi(device, figure).toDouble(&offered);
            QVERIFY2(!offered || std::abs(ours - theirs) <= margin,
                     qPrintable(QString("%1 is %2, not %3").arg(figure).arg(ours).arg(theirs)));
        };
        const auto mebibytes = [](std::size_t bytes) { return static_cast<double>(bytes) / kMebibyte; };
        const double memory = mebibytes(gpu.memory);
        compare("memory.total", mebibytes(live.memoryTotal.value_or(0)), 1);
        compare("memory.total", memory + askNvidiaSmi(device, "memory.reserved").toDouble(), 0.01 * memory);
        compare("clocks.max.memory", gpu.memoryClock / 1e6, 1);
        compare("enforced.power.limit", live.powerLimit.value_or(0), 1);
        // These move while nvidia-smi starts, and other suites may be using the GPU.
        compare("memory.used", mebibytes(live.memoryUsed.value_or(0)), 0.25 * memory);
        compare("temperature.gpu", live.temperature.value_or(0), 15);
        compare("power.draw", live.power.value_or(-1000), live.powerLimit.value_or(200) / 2);
    }
};

ZONEPLATE_SUITE(device, DeviceTest)
#include "device_test.moc"
