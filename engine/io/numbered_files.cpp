#include "zoneplate/io/numbered_files.hpp"

#include "zoneplate/core/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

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
    std::map<std::uint64_t, std::string> otherwisePadded;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_.empty() ? "." : folder_, error)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with(before_)) {
            continue;
        }
        std::uint64_t number = 0;
        const char* end = name.data() + name.size();
        const std::from_chars_result read = std::from_chars(name.data() + before_.size(), end, number);
        if (read.ec == std::errc{} && (*this)[number].filename() == name) {
            numbers.push_back(number);
        } else if (read.ec == std::errc{} && std::string_view(read.ptr, end) == after_) {
            otherwisePadded[number] = name;
        }
    }
    std::ranges::sort(numbers);
    // %d would otherwise take only the last of scan_0001 to scan_1200, with no gap to show it.
    for (const auto& [number, name] : otherwisePadded) {
        if (!std::ranges::binary_search(numbers, number)) {
            throw FileError(fmt::format("{} would be left out, as the series calls it {}; %d stands for numbers "
                                        "without leading zeros, and %04d for at least four digits",
                                        (folder_ / name).string(), (*this)[number].filename().string()));
        }
    }
    if (numbers.empty()) {
        throw FileError(fmt::format("there are no numbered files such as {}{}", (*this)[1].string(),
                                    error ? ": " + error.message() : ""));
    }
    return numbers;
}

} // namespace zoneplate
