#include "zoneplate/cloud/readers.hpp"

#include "zoneplate/cloud/cleaning.hpp"
#include "zoneplate/cloud/text_lines.hpp"
#include "zoneplate/cloud/text_numbers.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/units.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

constexpr std::size_t kLeastVertexBytes = 6;

/// The letters before "off" in a file's first word, which say what a vertex holds beside its position.
std::optional<std::string> prefixOf(const std::string& keyword) {
    const std::size_t end = keyword.find_first_not_of("stcn");
    const bool off = end <= 4 && keyword.compare(end, 3, "off") == 0 &&
                     keyword.find_first_not_of("0123456789", end + 3) == std::string::npos;
    return off ? std::optional(keyword.substr(0, end)) : std::nullopt;
}

Colour takeColour(std::string_view& text) {
    const auto level = [&] { return static_cast<float>(takeNumber(text)); };
    return {level(), level(), level()};
}

class OffReader {
public:
    explicit OffReader(const InputFile& file) : file_(file) {}

    void take(std::string_view text) {
        if (!prefix_) {
            std::string_view rest = text;
            prefix_ = prefixOf(lowerCase(takeWord(rest)));
            if (!prefix_) {
                throw Error("expected OFF");
            }
            text.remove_prefix(prefix_->size() + 3); // ModelNet has no line end before the counts.
            skipBlanks(text);
        }
        if (text.empty()) {
            return;
        }
        if (!vertices_) {
            takeCounts(text);
        } else if (model_.vertices.size() < *vertices_) {
            takeVertex(text);
        } else if (model_.surface.faceEnds.size() < faces_) {
            takeFace(text);
        }
    }

    StoredModel finish() {
        if (!vertices_ || model_.vertices.size() < *vertices_ || model_.surface.faceEnds.size() < faces_) {
            file_.failAtLineOf(file_.size(), "the file is cut off before its last vertex or face");
        }
        normaliseColours(model_.vertices.colours, ColourStorage::Real);
        if (model_.vertices.colours.empty() && tints_.size() == faces_) {
            normaliseColours(tints_, ColourStorage::Real);
            for (const Colour& tint : tints_) {
                model_.surface.paints.push_back({tint});
            }
        }
        return std::move(model_);
    }

private:
    void takeCounts(std::string_view text) {
        if (lowerCase(text).starts_with("binary")) {
            throw Error("binary OFF cannot be read; save it as text or as PLY");
        }
        vertices_ = parseWholeNumber(takeWord(text));
        faces_ = parseWholeNumber(takeWord(text));
        if (*vertices_ > std::min(kMostPoints, file_.size() / kLeastVertexBytes)) {
            throw Error(fmt::format("the file is cut off: it has no room for {} vertices", *vertices_));
        }
        model_.vertices.positions.reserve(*vertices_);
    }

    void takeVertex(std::string_view text) {
        model_.vertices.positions.push_back({takeNumber(text), takeNumber(text), takeNumber(text)});
        if (prefix_->find('n') != std::string::npos) {
            takeColour(text); // The normal.
        }
        if (prefix_->find('c') != std::string::npos) {
            model_.vertices.colours.push_back(takeColour(text));
        }
    }

    void takeFace(std::string_view text) {
        for (std::uint64_t corners = parseWholeNumber(takeWord(text)); corners > 0; --corners) {
            const double vertex = takeNumber(text);
            if (!(vertex >= 0 && vertex < static_cast<double>(*vertices_))) {
                throw Error(fmt::format("a face uses vertex {}, but there are only {}", vertex, *vertices_));
            }
            model_.surface.corners.push_back(static_cast<std::uint32_t>(vertex));
        }
        model_.surface.endFace();
        if (wordsOf(text).size() >= 3) {
            tints_.push_back(takeColour(text));
        }
    }

    const InputFile& file_;
    std::optional<std::string> prefix_;
    std::optional<std::size_t> vertices_;
    std::size_t faces_ = 0;
    std::vector<Colour> tints_;
    StoredModel model_;
};

} // namespace

bool isOff(std::string_view start) {
    return prefixOf(firstKeyword(start)).has_value();
}

StoredModel readOff(const InputFile& file, const ReadOptions& /*options*/, const Control& control) {
    OffReader reader(file);
    visitLines(file, 0, control, [&](const Line& line) {
        if (!line.text.starts_with('#')) {
            reader.take(line.text.substr(0, line.text.find('#')));
        }
        return true;
    });
    return reader.finish();
}

} // namespace zoneplate
