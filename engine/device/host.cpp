#include "zoneplate/device/host.hpp"

#include "zoneplate/device/properties.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>
#include <oneapi/tbb/info.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <set>
#include <sstream>
#include <thread>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;

/// The rest of the first line that starts with `key`, less separators; empty if there is none.
std::string readText(const fs::path& file, std::string_view key = {}) {
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        if (line.starts_with(key)) {
            return line.substr(std::min(line.size(), line.find_first_not_of(" \t:", key.size())));
        }
    }
    return {};
}

std::optional<std::size_t> readNumber(const fs::path& file, std::string_view key = {}) {
    const std::string text = readText(file, key);
    std::size_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc{}) {
        return std::nullopt;
    }
    return number;
}

/// Where one version of control groups keeps its memory figures.
struct GroupLayout {
    std::string_view marker; ///< Comes before the group's path in /proc/self/cgroup.
    const char* mount;
    const char* limit;
    const char* usage;
    std::array<std::string_view, 2> cache;
};

constexpr std::array<GroupLayout, 2> kGroupLayouts{{
    {"0::/", "sys/fs/cgroup", "memory.max", "memory.current", {"inactive_file ", "active_file "}},
    {":memory:/",
     "sys/fs/cgroup/memory",
     "memory.limit_in_bytes",
     "memory.usage_in_bytes",
     {"total_inactive_file ", "total_active_file "}},
}};

void applyGroupLimit(const fs::path& folder, const GroupLayout& layout, HostMemory& memory) {
    const auto limit = readNumber(folder / layout.limit);
    if (!limit) {
        return;
    }
    std::size_t used = readNumber(folder / layout.usage).value_or(0);
    for (const std::string_view key : layout.cache) {
        used -= std::min(used, readNumber(folder / "memory.stat", key).value_or(0));
    }
    memory.total = std::min(memory.total, *limit);
    memory.available = std::min(memory.available, *limit - std::min(*limit, used));
}

int countCores() {
    const auto threads = static_cast<int>(std::thread::hardware_concurrency());
    std::set<std::string> cores;
    for (int thread = 0; thread < threads; ++thread) {
        cores.insert(readText(fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", thread)));
    }
    cores.erase("");
    return cores.empty() ? threads : static_cast<int>(cores.size());
}

std::string vectorSet() {
    // Highway lists the best target first, and has its own name for AVX-512.
    const std::string name = hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
    return name.starts_with("AVX3") ? "AVX-512" : name;
}

CpuProperties readCpuProperties() {
    const std::string model = readText("/proc/cpuinfo", "model name");
    return {model.empty() ? "CPU" : model, countCores(), tbb::info::default_concurrency(), vectorSet()};
}

} // namespace

const CpuProperties& cpuProperties() {
    static const CpuProperties properties = readCpuProperties();
    return properties;
}

HostMemory hostMemory(const fs::path& root) {
    const auto bytes = [&](std::string_view key) { return 1024 * readNumber(root / "proc/meminfo", key).value_or(0); };
    HostMemory memory{bytes("MemTotal:"), bytes("MemAvailable:")};
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        for (const GroupLayout& layout : kGroupLayouts) {
            const std::size_t marker = line.find(layout.marker);
            if (marker == std::string::npos) {
                continue;
            }
            fs::path folder = root / layout.mount;
            applyGroupLimit(folder, layout, memory);
            for (const fs::path& level : fs::path(line.substr(marker + layout.marker.size()))) {
                applyGroupLimit(folder /= level, layout, memory);
            }
        }
    }
    return memory;
}

CpuTime cpuTime(const fs::path& root) {
    // The columns are user, nice, system, idle, iowait, irq, softirq and steal. Later ones repeat parts of these.
    std::istringstream columns(readText(root / "proc/stat", "cpu "));
    CpuTime time;
    std::uint64_t ticks = 0;
    for (int column = 0; column < 8 && columns >> ticks; ++column) {
        time.total += ticks;
        time.busy += column == 3 || column == 4 ? 0 : ticks;
    }
    return time;
}

std::optional<double> cpuTemperature(const fs::path& root) {
    std::error_code missing;
    for (const auto& sensor : fs::directory_iterator(root / "sys/class/hwmon", missing)) {
        const std::string driver = readText(sensor.path() / "name");
        if (driver != "coretemp" && driver != "k10temp" && driver != "cpu_thermal") {
            continue;
        }
        if (const auto millidegrees = readNumber(sensor.path() / "temp1_input")) {
            return static_cast<double>(*millidegrees) / 1000;
        }
    }
    return std::nullopt;
}

} // namespace zoneplate
