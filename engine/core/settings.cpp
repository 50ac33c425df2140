#include "zoneplate/core/settings.hpp"

#include "zoneplate/core/parameter_table.hpp"

namespace zoneplate {
namespace {

constexpr int kDefaultSweepPlanes = 5;

/// The chosen values, and the defaults that follow from them.
Parameters withDefaults(const Settings& settings) {
    Parameters parameters;
    for (const auto& [name, text] : settings.chosen()) {
        parameterSpec(name).parse(parameters, text);
    }
    if (parameters.focusTo && !settings.isSet("planes")) {
        parameters.planes = kDefaultSweepPlanes;
    }
    if (parameters.focalLength && !settings.isSet("placement")) {
        parameters.placement = Placement::Raw;
    }
    if (parameters.focalLength && !settings.isSet("encoding")) {
        parameters.encoding = Encoding::WeightedGs;
    }
    return parameters;
}

} // namespace

void Settings::set(std::string_view name, std::string_view text) {
    const ParameterSpec& spec = parameterSpec(name);
    Parameters scratch;
    spec.parse(scratch, text);
    chosen_[spec.name] = spec.format(scratch);
}

void Settings::unset(std::string_view name) {
    chosen_.erase(parameterSpec(name).name);
}

bool Settings::isSet(std::string_view name) const {
    return chosen_.contains(name);
}

std::string Settings::text(std::string_view name) const {
    return parameterSpec(name).format(withDefaults(*this));
}

void Settings::overrideWith(const Settings& other) {
    for (const auto& [name, text] : other.chosen_) {
        chosen_[name] = text;
    }
}

Parameters Settings::resolve() const {
    Parameters parameters = withDefaults(*this);
    validate(parameters);
    return parameters;
}

} // namespace zoneplate
