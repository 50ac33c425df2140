#include "zoneplate/cloud/read_cloud.hpp"

#include "zoneplate/cloud/cleaning.hpp"
#include "zoneplate/cloud/ply.hpp"
#include "zoneplate/cloud/sample_scene.hpp"
#include "zoneplate/core/text.hpp"

#include <array>

namespace zoneplate {
namespace {

struct CloudFormat {
    std::string_view name;
    bool (*recognises)(std::string_view start); ///< Given the first bytes of a file, whatever its name.
    PointCloud (*read)(const InputFile&, const Control&);
};

constexpr std::array kFormats{CloudFormat{"PLY", ply::recognises, ply::read}};
constexpr std::size_t kStartBytes = 256;

const CloudFormat& formatOf(const InputFile& file) {
    const std::string start = file.bytes(0, kStartBytes);
    std::vector<std::string> names;
    for (const CloudFormat& format : kFormats) {
        if (format.recognises(start)) {
            return format;
        }
        names.emplace_back(format.name);
    }
    file.refuseUtf16();
    file.fail("this is not a " + alternatives(names) + " point cloud: it begins with " +
              inQuotes(start.substr(0, std::min<std::size_t>(start.find_first_of("\r\n"), 16))));
}

} // namespace

PointCloud readCloud(const std::filesystem::path& file, const Control& control) {
    if (file == kSampleSceneName) {
        return sampleScene();
    }
    const InputFile input(file);
    PointCloud cloud;
    try {
        cloud = formatOf(input).read(input, control);
    } catch (const std::bad_alloc&) {
        input.fail("there is not enough memory to hold its points");
    }
    dropNonFinitePoints(cloud);
    if (cloud.size() == 0) {
        input.fail(cloud.droppedPoints == 0 ? "the file holds no points" : "none of its points is finite");
    }
    control.advance(1);
    return cloud;
}

} // namespace zoneplate
