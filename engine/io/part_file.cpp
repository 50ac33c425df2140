#include "zoneplate/io/part_file.hpp"

#include "zoneplate/core/error.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace zoneplate {

PartFile::PartFile(std::filesystem::path path, Mode mode)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | (mode == Mode::Create ? O_CREAT : 0), 0666)) {
    check(descriptor_ >= 0);
}

PartFile::~PartFile() {
    ::close(descriptor_);
}

void PartFile::check(bool succeeded) const {
    if (!succeeded) {
        const std::string cause = std::generic_category().message(errno);
        throw FileError(fmt::format("{}: cannot be written: {}", path_.string(), cause));
    }
}

bool PartFile::lock() const {
    // Some cluster file systems have no locks, which is no reason to refuse the work.
    return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::size_t PartFile::size() const {
    struct stat status{};
    check(::fstat(descriptor_, &status) == 0);
    return status.st_size;
}

std::string PartFile::read(std::size_t offset, std::size_t count) const {
    std::string bytes(count, '\0');
    const ssize_t found = ::pread(descriptor_, bytes.data(), count, static_cast<off_t>(offset));
    check(found >= 0);
    bytes.resize(found);
    return bytes;
}

void PartFile::resize(std::size_t bytes) const {
    check(::ftruncate(descriptor_, static_cast<off_t>(bytes)) == 0);
}

void PartFile::reserve(std::size_t bytes) const {
    resize(bytes);
    check(::fallocate(descriptor_, 0, 0, static_cast<off_t>(bytes)) == 0 || errno == EOPNOTSUPP || errno == ENOSYS);
}

void PartFile::write(std::size_t offset, std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        check(written > 0);
        offset += written;
        bytes = bytes.subspan(written);
    }
}

void PartFile::sync() const {
    check(::fdatasync(descriptor_) == 0);
    ::posix_fadvise(descriptor_, 0, 0, POSIX_FADV_DONTNEED);
}

} // namespace zoneplate
