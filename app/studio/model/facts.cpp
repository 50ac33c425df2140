#include "model/facts.hpp"

namespace zoneplate::studio {

QString asText(const Facts& facts) {
    QString text;
    for (const FactSection& section : facts) {
        text += (text.isEmpty() ? "" : "\n") + section.title + '\n';
        for (const Fact& fact : section.facts) {
            text += "  " + fact.label + (fact.label.isEmpty() ? "" : ": ") + fact.value + '\n';
        }
    }
    return text;
}

} // namespace zoneplate::studio
