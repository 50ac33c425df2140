#pragma once

#include <QString>

#include <cstdint>
#include <vector>

namespace zoneplate::studio {

struct Fact {
    QString label; ///< Empty for a remark that takes the whole line.
    QString value;
    QString help;

    bool operator==(const Fact&) const = default;
};

struct FactSection {
    QString title;
    std::vector<Fact> facts;
    std::vector<std::uint64_t> histogram; ///< Drawn under the title, and not copied as text.

    bool operator==(const FactSection&) const = default;
};

/// A table of labelled values, as the docks show and copy them.
using Facts = std::vector<FactSection>;

QString asText(const Facts& facts);

} // namespace zoneplate::studio
