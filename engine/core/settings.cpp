#include "zoneplate/core/settings.hpp"

#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/display/profile.hpp"

#include <algorithm>

namespace zoneplate {
namespace {

constexpr int kDefaultSweepPlanes = 5;

bool describesResponse(std::string_view name) {
    return name == "full-turn" || name == "stroke" || name == "response";
}

} // namespace

Parameters Settings::values() const {
    Parameters parameters;
    // These are three ways to say one thing, so the user's way replaces the profile's.
    const bool ownResponse = std::ranges::any_of(chosen_, describesResponse, &Values::value_type::first);
    for (const auto& [name, text] : profile_) {
        if (!ownResponse || !describesResponse(name)) {
            parameterSpec(name).parse(parameters, text);
        }
    }
    for (const auto& [name, text] : chosen_) {
        parameterSpec(name).parse(parameters, text);
    }
    if (parameters.focusTo && !isGiven("planes")) {
        parameters.planes = kDefaultSweepPlanes;
    }
    if (parameters.focalLength && !isGiven("placement")) {
        parameters.placement = Placement::Raw;
    }
    // A profile's plain phase says only what kind of panel it is.
    if (parameters.focalLength && !isSet("encoding") && parameters.encoding == Encoding::Phase) {
        parameters.encoding = Encoding::WeightedGs;
    }
    return parameters;
}

void Settings::set(std::string_view name, std::string_view text) {
    const ParameterSpec& spec = parameterSpec(name);
    Parameters scratch;
    spec.parse(scratch, text);
    if (spec.name == "display") {
        profile_ = scratch.display.empty() ? Values() : loadProfile(scratch.display).settings.chosen();
    }
    chosen_[spec.name] = spec.format(scratch);
}

void Settings::unset(std::string_view name) {
    chosen_.erase(parameterSpec(name).name);
    if (name == "display") {
        profile_.clear();
    }
}

bool Settings::isSet(std::string_view name) const {
    return chosen_.contains(name);
}

bool Settings::isGiven(std::string_view name) const {
    return isSet(name) || profile_.contains(name);
}

std::string Settings::text(std::string_view name) const {
    return parameterSpec(name).format(values());
}

void Settings::overrideWith(const Settings& other) {
    for (const auto& [name, text] : other.chosen_) {
        chosen_[name] = text;
    }
    if (other.isSet("display")) {
        profile_ = other.profile_;
    }
}

Parameters Settings::resolve() const {
    Parameters parameters = values();
    validate(parameters);
    return parameters;
}

} // namespace zoneplate
