#include "support/edits.hpp"

#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/units.hpp"

#include <fmt/core.h>

#include <map>

namespace zoneplate::test {
namespace {

constexpr std::size_t kMostChosen = 14;

using Values = std::vector<std::string>;

/// Values for the parameters that are no choice from a list. In `a..b unit`, a number is drawn.
std::map<std::string, Values> valuesToTry() {
    std::map<std::string, Values> values{
        {"size", {"48x32", "64x48", "33x47", "80x20"}},
        {"pitch", {"7..12um", "8umx10um"}},
        {"wavelength", {"450..650nm", "450..650nm", "638nm,520nm,450nm"}},
        {"distance", {"2..8mm", "-8..-2mm"}},
        {"scale", {"0.3..1.2", "1,0.5,0.2"}},
        {"rotation", {"0,40deg,0", "20deg,-70deg,10deg", "90deg,0,0"}},
        {"offset", {"40um,0,0", "0,-30um,1mm"}},
        {"seed", {"2", "3", "77"}},
        {"focal-length", {"100..300mm"}},
        {"bandwidth", {"0.4..1"}},
        {"tolerance", {"1e-2", "1e-4"}},
        {"carrier", {"0.2deg,0", "0.3deg,-0.3deg"}},
        {"frames", {"2", "3"}},
        {"frame", {"2"}},
        {"efficiency", {"0.02..0.3"}},
        {"iterations", {"1", "3"}},
        {"full-turn", {"180..255"}},
        {"stroke", {"2..3pi"}},
        {"design-wavelength", {"600..700nm"}},
        {"zernike", {"4=20nm", "5=-15nm,7=10nm"}},
        {"lens-term", {"200..900mm"}},
        {"lens", {"100..300mm"}},
        {"aperture", {"0.8..1"}},
        {"crosstalk", {"0..0.4"}},
        {"beam", {"0.4..2mm"}},
        {"zero-order", {"0..0.2"}},
        {"aberration", {"4=30nm", "6=20nm"}},
        {"focus", {"-8..8mm"}},
        {"focus-to", {"-8..8mm"}},
        {"exposure", {"-3..3"}},
        {"pupil", {"0.3..1"}},
        {"viewpoint", {"0.5,0", "-0.3,0.4"}},
    };
    for (const ParameterSpec& spec : parameterTable()) {
        // Other placements would take the model's coordinates for metres.
        if (!spec.choices.empty() && spec.name != "placement" && spec.name != "display" && spec.name != "device") {
            values.emplace(spec.name, spec.choices);
        }
    }
    return values;
}

std::string withNumberDrawn(Dice& dice, const std::string& value) {
    const std::size_t dots = value.find("..");
    if (dots == std::string::npos) {
        return value;
    }
    const std::size_t unit = std::min(value.find_first_not_of("-.0123456789", dots), value.size());
    const auto number = [&](std::size_t from, std::size_t to) { return parseNumber(value.substr(from, to - from)); };
    return fmt::format("{:.4g}{}", dice.between(number(0, dots), number(dots + 2, unit)), value.substr(unit));
}

} // namespace

Settings quickSettings() {
    Settings settings;
    settings.set("size", "48x32");
    settings.set("wavelength", "532nm");
    settings.set("distance", "4mm");
    settings.set("iterations", "2");
    settings.set("placement", "fit");
    return settings;
}

Edit drawEdit(Dice& dice, const Settings& current) {
    static const std::map<std::string, Values> kValues = valuesToTry();
    static const Settings kQuick = quickSettings();
    if (dice.below(kMostChosen) + kQuick.chosen().size() < current.chosen().size()) {
        const std::string& name = std::next(current.chosen().begin(), dice.below(current.chosen().size()))->first;
        if (!kQuick.isSet(name) && kValues.contains(name)) {
            return {name, ""};
        }
    }
    const auto& [name, values] = *std::next(kValues.begin(), dice.below(kValues.size()));
    return {name, withNumberDrawn(dice, values[dice.below(values.size())])};
}

} // namespace zoneplate::test
