#include "support/suite.hpp"
#include "zoneplate/device/host.hpp"
#include "zoneplate/device/live_statistics.hpp"

#include <QTemporaryDir>
#include <QTest>

#include <fstream>

using namespace zoneplate;

namespace {

/// A stand-in for /proc and /sys, with 8 MiB of memory of which 6 are available.
class Machine {
public:
    Machine() { write("proc/meminfo", "MemTotal:       8192 kB\nMemFree:  1024 kB\nMemAvailable:   6144 kB\n"); }

    [[nodiscard]] std::filesystem::path root() const { return folder_.path().toStdString(); }

    void write(const char* file, const char* text) const {
        std::filesystem::create_directories((root() / file).parent_path());
        std::ofstream(root() / file) << text;
    }

private:
    QTemporaryDir folder_;
};

} // namespace

class HostTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void unlimitedGroupHasTheMachinesMemory() {
        const Machine machine;
        machine.write("proc/self/cgroup", "0::/\n");
        machine.write("sys/fs/cgroup/memory.max", "max\n");
        QCOMPARE(hostMemory(machine.root()).total, 8U << 20U);
        QCOMPARE(hostMemory(machine.root()).available, 6U << 20U);
    }

    void limitOfAParentGroupHolds() {
        const Machine machine;
        machine.write("proc/self/cgroup", "0::/jobs/42\n");
        machine.write("sys/fs/cgroup/jobs/42/memory.max", "max\n");
        machine.write("sys/fs/cgroup/jobs/memory.max", "5000\n");
        machine.write("sys/fs/cgroup/jobs/memory.current", "4000\n");
        machine.write("sys/fs/cgroup/jobs/memory.stat", "anon 2500\ninactive_file 1000\nactive_file 500\n");
        QCOMPARE(hostMemory(machine.root()).total, 5000U);
        QCOMPARE(hostMemory(machine.root()).available, 2500U);
    }

    void olderGroupsAreReadInAContainer() {
        const Machine machine;
        machine.write("proc/self/cgroup", "5:cpu:/docker/ab\n4:memory:/docker/ab\n");
        machine.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
        machine.write("sys/fs/cgroup/memory/memory.usage_in_bytes", "5100\n");
        QCOMPARE(hostMemory(machine.root()).total, 5000U);
        QCOMPARE(hostMemory(machine.root()).available, 0U);
    }

    void waitingIsNotLoad() {
        const Machine machine;
        machine.write("proc/stat", "cpu  10 20 30 400 500 1 2 3 7 7\ncpu0 1 1 1 1 1 1 1 1 1 1\n");
        QCOMPARE(cpuTime(machine.root()).busy, 66U);
        QCOMPARE(cpuTime(machine.root()).total, 966U);
    }

    void temperatureComesFromTheProcessorsSensor() {
        const Machine machine;
        machine.write("sys/class/hwmon/hwmon0/name", "nvme\n");
        machine.write("sys/class/hwmon/hwmon0/temp1_input", "30000\n");
        QVERIFY(!cpuTemperature(machine.root()));
        machine.write("sys/class/hwmon/hwmon1/name", "k10temp\n");
        machine.write("sys/class/hwmon/hwmon1/temp1_input", "61500\n");
        QCOMPARE(cpuTemperature(machine.root()), 61.5);
    }

    void monitorFollowsThisMachine() {
        if (cpuTime().total == 0) {
            QSKIP("this kernel does not count processor time");
        }
        DeviceMonitor monitor(Device::cpu());
        LiveStatistics live;
        QVERIFY(QTest::qWaitFor([&] { return (live = monitor.sample()).load.has_value(); }));
        QVERIFY(live.memoryUsed > 0U && live.memoryUsed <= live.memoryTotal);
    }
};

ZONEPLATE_SUITE(host, HostTest)
#include "host_test.moc"
