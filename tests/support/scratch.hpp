#pragma once

#include "zoneplate/io/bytes.hpp"

#include <QTemporaryDir>

#include <filesystem>
#include <string>
#include <vector>

namespace zoneplate::test {

/// A folder for a test's files, which goes when the test ends.
class Scratch {
public:
    Scratch();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    /// Makes the folders on the way, and returns the full path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes);
    [[nodiscard]] std::string read(const std::filesystem::path& name) const;
    /// The names in the folder, hidden ones too, sorted and with blanks between them.
    [[nodiscard]] std::string listing() const;

private:
    QTemporaryDir folder_;
    std::filesystem::path path_;
};

/// What `produce` gives to its sink.
std::string bytesOf(const std::function<void(const ByteSink&)>& produce);

/// The message of the FileError that `work` throws, or "no error".
std::string fileErrorOf(const std::function<void()>& work);

/// With the first `from` replaced; it must be there.
std::string edited(std::string text, std::string_view from, std::string_view to);

} // namespace zoneplate::test

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string& searched = (text);                                                                          \
        QVERIFY2(searched.find(part) != std::string::npos, searched.c_str());                                          \
    } while (false)
