#include "zoneplate/core/input_file.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <iconv.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <memory>

namespace zoneplate {

InputFile::InputFile(std::filesystem::path path) : path_(std::move(path)) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path_, error);
    if (status.type() == std::filesystem::file_type::not_found) {
        fail("there is no such file");
    }
    if (!error && !is_regular_file(status)) {
        fail(is_directory(status) ? "this is a folder, not a file" : "this is a pipe or a device, not a file");
    }
    size_ = std::filesystem::file_size(path_, error);
    if (error) {
        fail("cannot be read: " + error.message());
    }
    if (size_ == 0) {
        fail("the file is empty");
    }
    descriptor_ = ::open(path_.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ < 0) {
        fail("cannot be read: " + std::generic_category().message(errno));
    }
}

InputFile::InputFile(std::filesystem::path path, std::string contents)
    : path_(std::move(path)), size_(contents.size()), contents_(std::move(contents)) {
    if (size_ == 0) {
        fail("the file is empty");
    }
}

InputFile::~InputFile() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
}

void InputFile::require(std::size_t offset, std::size_t count, std::size_t itemSize, std::string_view items) const {
    const std::size_t room = offset < size_ ? size_ - offset : 0;
    if (itemSize > 0 && count > room / itemSize) {
        failAtByte(size_, fmt::format("the file is cut off: it should hold {} {}, but has room for only {}", count,
                                      items, room / itemSize));
    }
}

void InputFile::read(std::size_t offset, std::span<std::byte> destination) const {
    while (!destination.empty()) {
        const ssize_t count =
            descriptor_ < 0 ? static_cast<ssize_t>(contents_.copy(reinterpret_cast<char*>(destination.data()),
                                                                  destination.size(), std::min(offset, size_)))
                            : ::pread(descriptor_, destination.data(), destination.size(), static_cast<off_t>(offset));
        if (count == 0) {
            failAtByte(std::min(offset, size_), "the file is cut off");
        }
        if (count > 0) {
            offset += count;
            destination = destination.subspan(count);
        } else if (errno != EINTR) {
            failAtByte(offset, "cannot be read: " + std::generic_category().message(errno));
        }
    }
}

std::string InputFile::bytes(std::size_t offset, std::size_t count) const {
    std::string text(std::min(count, size_ - std::min(offset, size_)), '\0');
    read(offset, std::as_writable_bytes(std::span(text)));
    return text;
}

std::string InputFile::wholeText(std::size_t limit) const {
    const std::string stored = whole(limit);
    const std::string text = isUtf16(*this) ? utf8FromUtf16(*this) : stored;
    constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
    return text.substr(text.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
}

std::string InputFile::whole(std::size_t limit) const {
    if (size_ > limit) {
        fail(fmt::format("at {} it is larger than the limit of {} for such a file", describeBytes(size_),
                         describeBytes(limit)));
    }
    return bytes(0, size_);
}

void InputFile::fail(std::string_view cause) const {
    throw FileError(fmt::format("{}: {}", path_.string(), cause));
}

void InputFile::failAtByte(std::size_t offset, std::string_view cause) const {
    fail(fmt::format("byte {}: {}", offset, cause));
}

void InputFile::failAtLineOf(std::size_t offset, std::string_view cause) const {
    constexpr std::size_t kBlock = 1 << 20;
    std::size_t line = 1;
    char previous = 0;
    for (std::size_t start = 0; start < offset; start += kBlock) {
        for (const char letter : bytes(start, std::min(kBlock, offset - start))) {
            line += letter == '\r' || (letter == '\n' && previous != '\r') ? 1 : 0;
            previous = letter;
        }
    }
    fail(fmt::format("line {}: {}", line, cause));
}

bool isUtf16(const InputFile& file) {
    const std::string mark = file.bytes(0, 2);
    return mark == "\xff\xfe" || mark == "\xfe\xff";
}

std::string utf8FromUtf16(const InputFile& file) {
    constexpr std::size_t kPieceBytes = 1 << 16;
    iconv_t opened = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        file.fail("this is UTF-16 text, which this system cannot decode; save it as UTF-8");
    }
    const std::unique_ptr<void, int (*)(iconv_t)> decoder(opened, iconv_close);
    std::string text;
    text.reserve(file.size() / 2);
    std::string decoded(2 * kPieceBytes, '\0');
    for (std::size_t offset = 0; offset < file.size();) {
        std::string piece = file.bytes(offset, kPieceBytes);
        char* source = piece.data();
        char* target = decoded.data();
        std::size_t left = piece.size();
        std::size_t room = decoded.size();
        iconv(opened, &source, &left, &target, &room);
        if (left == piece.size()) {
            file.failAtByte(offset, "the UTF-16 text is cut off or corrupt");
        }
        offset += piece.size() - left;
        text.append(decoded.data(), target);
    }
    return text;
}

std::string extensionOf(const std::filesystem::path& file) {
    return lowerCase(file.extension().string());
}

} // namespace zoneplate
