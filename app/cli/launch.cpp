#include "launch.hpp"

#include <dlfcn.h>

#include <climits>
#include <cstdlib>

namespace zoneplate::cli {
namespace {

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// Empty unless a launcher started this process.
std::string_view launchedRank() {
    if (variable("ZONEPLATE_MPI") == "0" || variable("OMPI_COMM_WORLD_SIZE") == "1" || variable("PMI_SIZE") == "1") {
        return {};
    }
    const std::string_view rank = variable("PMIX_RANK");
    return rank.empty() ? variable("PMI_RANK") : rank;
}

int jobNumber(const Arguments& arguments) {
    std::string job = std::to_string(static_cast<int>(arguments.command)) + arguments.input.string();
    for (const std::filesystem::path& output : arguments.outputs) {
        job += '\n' + output.string();
    }
    return static_cast<int>(std::hash<std::string>()(job) % INT_MAX);
}

} // namespace

bool isLaterRank() {
    return !launchedRank().empty() && launchedRank() != "0";
}

std::unique_ptr<Ranks> joinRanks(const Arguments& arguments) {
    std::unique_ptr<Ranks> ranks;
    if (launchedRank().empty()) {
        return ranks;
    }
    const std::filesystem::path module =
        std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib/zoneplate/mpi.so";
    // MPI's own plug-ins need its symbols.
    void* library = dlopen(module.c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* join = library ? dlsym(library, "zoneplateJoinRanks") : nullptr;
    if (!join) {
        throw Error(std::string("started as an MPI rank, but MPI cannot be loaded (") + dlerror() +
                    "); with ZONEPLATE_MPI=0 each process works alone");
    }
    reinterpret_cast<void (*)(int, std::unique_ptr<Ranks>&)>(join)(jobNumber(arguments), ranks);
    return ranks;
}

} // namespace zoneplate::cli
