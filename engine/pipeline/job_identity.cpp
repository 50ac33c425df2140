#include "zoneplate/pipeline/job_identity.hpp"

#include "zoneplate/core/input_file.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/display/calibration_files.hpp"
#include "zoneplate/pipeline/parcel.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

/// Folds the bytes of a string or a vector into a checksum.
template <class Range>
void addTo(std::uint64_t& checksum, const Range& values) {
    constexpr std::uint64_t kOddFactor = 0x100000001b3;
    const std::string_view bytes(reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes());
    checksum = checksum * kOddFactor + std::hash<std::string_view>()(bytes);
}

} // namespace

std::string identityOf(const Parameters& parameters) {
    std::string lines = "version " ZONEPLATE_VERSION "\n";
    for (const ParameterSpec& spec : parameterTable()) {
        if (spec.group != "Machine" && spec.group != "Reconstruction") {
            lines += fmt::format("--{} {}\n", spec.name, spec.format(parameters));
        }
    }
    std::uint64_t checksum = 0;
    for (const std::filesystem::path& path : displayFiles(parameters)) {
        if (std::error_code ignored; exists(path, ignored)) {
            const InputFile file(path);
            addTo(checksum, file.bytes(0, file.size()));
        }
    }
    return lines + fmt::format("calibration files of checksum {:x}\n", checksum);
}

std::string identityOf(const PointCloud& cloud) {
    std::uint64_t checksum = 0;
    addTo(checksum, cloud.positions);
    addTo(checksum, cloud.colours);
    addTo(checksum, cloud.amplitudes);
    addTo(checksum, cloud.phases);
    return fmt::format("{} points of checksum {:x}\n", cloud.size(), checksum);
}

std::pair<std::string, std::string> firstDifference(std::string_view one, std::string_view other) {
    const std::string_view common(one.begin(), std::ranges::mismatch(one, other).in1);
    const std::size_t start = common.rfind('\n') + 1;
    const auto lineOf = [start](std::string_view text) {
        return std::string(text.substr(start, text.find('\n', start) - start));
    };
    return {lineOf(one), lineOf(other)};
}

void checkSameJob(Workers& workers, const std::string& identity, const Control& control) {
    if (const std::string leaders = shared(workers, identity, control); leaders != identity) {
        const auto [own, other] = firstDifference(identity, leaders);
        throw Error(fmt::format("this rank has {}, and rank 0 has {}", own, other));
    }
}

} // namespace zoneplate
