#include "zoneplate/cloud/formats.hpp"

namespace zoneplate {

CloudFormat formatOf(const InputFile& file) {
    const std::string start = file.bytes(0, 4096);
    if (isPly(start)) {
        return {"PLY", readPly};
    }
    if (isPcd(start)) {
        return {"PCD", readPcd};
    }
    file.fail("this is not a PLY or PCD point cloud");
}

} // namespace zoneplate
