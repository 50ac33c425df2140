#pragma once

#include "zoneplate/core/input_file.hpp"

#include <optional>
#include <string>
#include <vector>

namespace zoneplate {

/// The children of the root of an Openholo XML file, or the `Name = value` lines of a .config file. It remembers which
/// were asked for, to report the others.
/// Names are the current ones; older spellings are found under them.
class OpenholoTags {
public:
    explicit OpenholoTags(const InputFile& file);

    [[nodiscard]] bool has(const std::string& name) const;

    /// These throw FileError if the value is malformed, or if the tag is missing and there is no fallback.
    double number(const std::string& name, std::optional<double> fallback = {});
    int integer(const std::string& name, int low, int high, std::optional<int> fallback = {});
    bool flag(const std::string& name);

    /// Names the tag and its line.
    [[noreturn]] void failAt(const std::string& name, std::string_view cause) const;

    /// Notices for the tags that nothing asked for.
    [[nodiscard]] std::vector<std::string> leftOver() const;

private:
    struct Tag {
        std::string name;
        std::string spelling; ///< As in the file.
        std::string text;
        std::size_t offset = 0;
        bool used = false;
    };

    void readLines(std::string_view text);
    void readXml(std::string_view text);
    Tag* take(const std::string& name, bool required);

    InputFile file_; ///< As UTF-8.
    std::string rootName_;
    std::size_t rootOffset_ = 0;
    std::vector<Tag> tags_;
    std::vector<std::string> askedFor_;
};

} // namespace zoneplate
