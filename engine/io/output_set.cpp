#include "zoneplate/io/output_set.hpp"

#include "zoneplate/core/error.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <set>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& file, std::string_view cause) {
    throw FileError(fmt::format("{}: cannot be written: {}", file.string(), cause));
}

void checkCall(bool succeeded, const fs::path& file) {
    if (!succeeded) {
        fail(file, std::generic_category().message(errno));
    }
}

struct Closer {
    void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};

} // namespace

OutputSet::~OutputSet() {
    for (const Pending& each : pending_) {
        if (std::error_code ignored; !each.adopted) {
            fs::remove(each.temporary, ignored);
        }
    }
}

void OutputSet::protect(const fs::path& input) {
    inputs_.push_back(input);
}

fs::path OutputSet::writableTarget(const fs::path& file) const {
    std::error_code error;
    fs::path target = fs::weakly_canonical(fs::absolute(file, error), error);
    if (error) {
        fail(file, error.message());
    }
    if (!fs::is_directory(target.parent_path(), error)) {
        fail(file, "there is no folder " + target.parent_path().string());
    }
    checkCall(::access(target.parent_path().c_str(), W_OK) == 0, file);
    if (fs::exists(target, error)) {
        if (!fs::is_regular_file(target, error)) {
            fail(file, "a folder or a device has that name");
        }
        for (const fs::path& input : inputs_) {
            if (fs::equivalent(input, target, error)) {
                fail(file, "it is an input; choose another name");
            }
        }
        checkCall(::access(target.c_str(), W_OK) == 0, file);
    }
    return target;
}

void OutputSet::check(std::span<const fs::path> files) const {
    std::set<fs::path> targets;
    for (const fs::path& file : files) {
        if (!targets.insert(writableTarget(file)).second) {
            fail(file, "two outputs have that name");
        }
    }
}

void OutputSet::write(const fs::path& file, const std::function<void(const ByteSink&)>& produce) {
    const fs::path target = writableTarget(file);
    std::random_device random;
    const fs::path temporary = target.parent_path() / fmt::format(".zoneplate-{:08x}{:08x}.part", random(), random());
    std::unique_ptr<std::FILE, Closer> stream(std::fopen(temporary.c_str(), "wbxe"));
    checkCall(stream != nullptr, file);
    pending_.push_back({file, target, temporary});

    produce([&](std::span<const std::byte> bytes) {
        checkCall(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream.get()) == 1, file);
    });
    std::error_code error;
    if (const fs::file_status old = fs::status(target, error); fs::exists(old)) {
        fs::permissions(temporary, old.permissions(), error);
        // After a power cut, the old file must not have given way to one that never reached the disk.
        checkCall(std::fflush(stream.get()) == 0 && ::fdatasync(::fileno(stream.get())) == 0, file);
    }
    checkCall(std::fclose(stream.release()) == 0, file);
}

fs::path OutputSet::partOf(const fs::path& file) const {
    return writableTarget(file) += ".part";
}

void OutputSet::adopt(const fs::path& file) {
    const Pending& added = pending_.emplace_back(Pending{file, writableTarget(file), partOf(file), true});
    std::error_code error;
    if (const fs::file_status old = fs::status(added.target, error); fs::exists(old)) {
        fs::permissions(added.temporary, old.permissions(), error);
    }
}

void OutputSet::discard(const fs::path& file) {
    if (std::error_code error; fs::exists(file, error)) {
        check({&file, 1});
        discarded_.push_back(file);
    }
}

std::vector<fs::path> OutputSet::commit() {
    std::vector<fs::path> files;
    files.reserve(pending_.size());
    for (const Pending& each : pending_) {
        files.push_back(each.file);
    }
    check(files);
    for (const Pending& each : pending_) {
        checkCall(std::rename(each.temporary.c_str(), each.target.c_str()) == 0, each.file);
    }
    for (const fs::path& file : discarded_) {
        checkCall(std::remove(file.c_str()) == 0, file);
    }
    pending_.clear();
    discarded_.clear();
    return files;
}

} // namespace zoneplate
