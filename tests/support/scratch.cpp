#include "support/scratch.hpp"

#include "zoneplate/core/error.hpp"

#include <fstream>
#include <set>
#include <sstream>

namespace zoneplate::test {

Scratch::Scratch() : path_(std::filesystem::canonical(folder_.path().toStdString())) {}

std::filesystem::path Scratch::write(const std::filesystem::path& name, std::string_view bytes) {
    create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::string Scratch::read(const std::filesystem::path& name) const {
    const std::ifstream file(path_ / name, std::ios::binary);
    if (!file) {
        throw std::runtime_error("there is no " + name.string());
    }
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

std::string Scratch::listing() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) {
        names.insert(entry.path().filename());
    }
    std::string text;
    for (const std::string& name : names) {
        text += (text.empty() ? "" : " ") + name;
    }
    return text;
}

std::string bytesOf(const std::function<void(const ByteSink&)>& produce) {
    std::string bytes;
    produce([&](std::span<const std::byte> piece) {
        bytes.append(reinterpret_cast<const char*>(piece.data()), piece.size());
    });
    return bytes;
}

std::string fileErrorOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const FileError& error) {
        return error.what();
    }
    return "no error";
}

std::string edited(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

} // namespace zoneplate::test
