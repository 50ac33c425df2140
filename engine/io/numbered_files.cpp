#include "zoneplate/io/numbered_files.hpp"

#include "zoneplate/core/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace zoneplate {

namespace fs = std::filesystem;

std::optional<NumberedFiles> NumberedFiles::parse(const fs::path& pattern) {
    const std::string name = pattern.filename().string();
    for (std::size_t digits = 0; digits <= 20; ++digits) {
        const std::string mark = digits == 0 ? "%d" : fmt::format("%0{}d", digits);
        if (const std::size_t start = name.rfind(mark); start != std::string::npos) {
            NumberedFiles files(pattern, std::max<std::size_t>(digits, 1));
            files.before_ = name.substr(0, start);
            files.after_ = name.substr(start + mark.size());
            return files;
        }
    }
    return std::nullopt;
}

NumberedFiles::NumberedFiles(const fs::path& file, std::size_t digits)
    : folder_(file.parent_path()), before_(file.stem().string() + '_'), after_(file.extension().string()),
      digits_(digits) {}

fs::path NumberedFiles::operator[](std::uint64_t number) const {
    return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

std::vector<std::uint64_t> NumberedFiles::existing() const {
    std::vector<std::uint64_t> numbers;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_.empty() ? "." : folder_, error)) {
        const std::string name = entry.path().filename().string();
        std::uint64_t number = 0;
        if (name.starts_with(before_) &&
            std::from_chars(name.data() + before_.size(), name.data() + name.size(), number).ec == std::errc{} &&
            (*this)[number].filename() == name) {
            numbers.push_back(number);
        }
    }
    if (numbers.empty()) {
        throw FileError(fmt::format("there are no numbered files such as {}{}", (*this)[1].string(),
                                    error ? ": " + error.message() : ""));
    }
    std::ranges::sort(numbers);
    return numbers;
}

} // namespace zoneplate
