#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace zoneplate {

/// A file that is filled in any order, and perhaps by several runs in turn. Everything it throws is a FileError.
class PartFile {
public:
    enum class Mode : std::uint8_t { Existing, Create };

    /// `Create` makes the file if there is none. Links are not followed.
    PartFile(std::filesystem::path path, Mode mode);
    PartFile(const PartFile&) = delete;
    PartFile& operator=(const PartFile&) = delete;
    ~PartFile();

    /// Keeps other processes from locking it, for as long as it is open. False if one has it already.
    [[nodiscard]] bool lock() const;
    [[nodiscard]] std::size_t size() const;
    /// Up to `count` bytes; fewer at the end of the file.
    [[nodiscard]] std::string read(std::size_t offset, std::size_t count) const;

    void resize(std::size_t bytes) const;
    /// Sets the disk space aside, where the file system can.
    void reserve(std::size_t bytes) const;
    void write(std::size_t offset, std::span<const std::byte> bytes) const;
    template <class Range>
    void writeAll(std::size_t offset, const Range& values) const {
        write(offset, std::as_bytes(std::span(values)));
    }
    /// Returns when all that was written is on the disk, and frees its cache.
    void sync() const;

private:
    void check(bool succeeded) const;

    std::filesystem::path path_;
    int descriptor_;
};

} // namespace zoneplate
