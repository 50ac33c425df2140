#include "zoneplate/cloud/arrays.hpp"
#include "zoneplate/cloud/cleaning.hpp"
#include "zoneplate/cloud/obj_materials.hpp"
#include "zoneplate/cloud/readers.hpp"

#include <tbb/global_control.h>

#include <cstdlib>

/// Of the files that this program is for.
extern const char* const kExtension;

namespace zoneplate {

// Draco and assimp parse their formats themselves, and are not part of these programs.
StoredModel readDraco(const InputFile& file, const ReadOptions& /*options*/, const Control& /*control*/) {
    file.fail("not fuzzed");
}

StoredModel readWithAssimp(const InputFile& file, const ReadOptions& options, const Control& control) {
    return readDraco(file, options, control);
}

namespace {

void check(const PointCloud& cloud) {
    const auto inRange = [](const Colour& colour) {
        return std::ranges::all_of(std::array{colour.red, colour.green, colour.blue},
                                   [](float level) { return level > -1e-3F && level < 1.001F; });
    };
    if (cloud.size() == 0 || !std::ranges::all_of(cloud.positions, isFinite) ||
        (!cloud.colours.empty() && cloud.colours.size() != cloud.size()) ||
        !std::ranges::all_of(cloud.colours, inRange)) {
        std::abort();
    }
}

void read(const InputFile& file) {
    if (kExtension == std::string_view("mtl")) {
        Materials materials;
        Surface surface;
        readMaterials(file, materials, surface);
        return;
    }
    // Some inputs take the ways that options open. Sampling is slow, so it gets the fewest.
    ReadOptions options{.columns = file.size() % 16 == 1 ? "_,x,y,z" : "", .fit = file.size() % 2 == 0};
    if (file.size() % 16 == 0) {
        options.spacing = [](const Box& bounds) { return std::sqrt(dot(bounds.extent(), bounds.extent())) / 16 + 1; };
    }
    if (kExtension == std::string_view("npy") && file.size() % 16 == 2) {
        readNpyDepths(file);
    }
    check(loadCloud(file, options).cloud);
}

} // namespace
} // namespace zoneplate

/// Whatever the bytes, a reader gives a valid cloud or a FileError.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) { // NOLINT(readability-identifier-naming)
    static const tbb::global_control kOneThread(tbb::global_control::max_allowed_parallelism, 1);
    try {
        zoneplate::read({std::string("absent/input.") + kExtension, {data, size}});
    } catch (const zoneplate::FileError&) {
        return 0;
    }
    return 0;
}
