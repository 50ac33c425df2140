#include "bench/scratch_files.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/io/output_set.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

namespace zoneplate::bench {
namespace {

namespace fs = std::filesystem;

void writeFile(const fs::path& file, const std::function<void(const ByteSink&)>& produce) {
    OutputSet outputs;
    outputs.write(file, produce);
    outputs.commit();
}

} // namespace

ScratchFolder::ScratchFolder() {
    std::string name = fs::temp_directory_path() / "zoneplate-bench-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw FileError(name + ": cannot be made: " + std::generic_category().message(errno));
    }
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void writeColouredPly(const fs::path& file, const PointCloud& cloud) {
    writeFile(file, [&](const ByteSink& sink) {
        putAll(sink, fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\nproperty "
                                 "float y\nproperty float z\nproperty uchar red\nproperty uchar green\nproperty uchar "
                                 "blue\nend_header\n",
                                 cloud.size()));
        for (std::size_t index = 0; const Vec3& point : cloud.positions) {
            const auto level = static_cast<std::uint8_t>(128 + index++ % 128);
            put(sink,
                std::array{static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)});
            put(sink, std::array<std::uint8_t, 3>{level, 160, static_cast<std::uint8_t>(255 - level / 2)});
        }
    });
}

void writeXyz(const fs::path& file, const PointCloud& cloud) {
    writeFile(file, [&](const ByteSink& sink) {
        for (const Vec3& point : cloud.positions) {
            putAll(sink, fmt::format("{} {} {}\n", static_cast<float>(point.x), static_cast<float>(point.y),
                                     static_cast<float>(point.z)));
        }
    });
}

void runQuietly(const fs::path& program, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program);
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
    std::string alone = "ZONEPLATE_MPI=0";
    std::vector<char*> variables{alone.data()};
    for (char** variable = environ; variables.back() != nullptr; ++variable) {
        variables.push_back(*variable);
    }

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int failure = posix_spawn(&child, words.front(), &actions, nullptr, words.data(), variables.data());
    posix_spawn_file_actions_destroy(&actions);
    if (int status = 0; failure != 0 || waitpid(child, &status, 0) != child || status != 0) {
        throw Error(fmt::format("this command failed: {}", fmt::join(arguments, " ")));
    }
}

} // namespace zoneplate::bench
