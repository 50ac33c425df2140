#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace zoneplate {

/// A file open for reading at any offset, from any thread. Everything it throws is a FileError that names the file.
/// It is read and not mapped, so a file that another program cuts short gives an error and not a signal.
class InputFile {
public:
    /// Throws unless this is a readable file with something in it.
    explicit InputFile(std::filesystem::path path);
    /// Bytes in memory, such as those decoded from a file, under that file's name.
    InputFile(std::filesystem::path path, std::string contents);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Throws, saying that the file is cut off, unless it holds `count` items from `offset` on.
    void require(std::size_t offset, std::size_t count, std::size_t itemSize, std::string_view items) const;

    void read(std::size_t offset, std::span<std::byte> destination) const;
    template <class Value>
    [[nodiscard]] Value readValue(std::size_t offset) const {
        Value value{};
        read(offset, std::as_writable_bytes(std::span(&value, 1)));
        return value;
    }
    /// Up to `count` bytes; fewer at the end of the file.
    [[nodiscard]] std::string bytes(std::size_t offset, std::size_t count) const;
    /// All of the file, which must be no larger than `limit`.
    [[nodiscard]] std::string whole(std::size_t limit) const;
    /// The same as UTF-8 with no byte-order mark, from UTF-8 or UTF-16.
    [[nodiscard]] std::string wholeText(std::size_t limit) const;

    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void failAtByte(std::size_t offset, std::string_view cause) const;
    /// Names the line that holds the byte at `offset`.
    [[noreturn]] void failAtLineOf(std::size_t offset, std::string_view cause) const;

private:
    std::filesystem::path path_;
    std::size_t size_ = 0;
    int descriptor_ = -1;
    std::string contents_; ///< Used where there is no descriptor.
};

/// Whether the file begins with UTF-16's byte-order mark.
bool isUtf16(const InputFile& file);
std::string utf8FromUtf16(const InputFile& file);

/// In lower case, with its dot: ".png".
std::string extensionOf(const std::filesystem::path& file);

} // namespace zoneplate
