#pragma once

#include "zoneplate/core/parameters.hpp"

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace zoneplate {

/// The parameters that a user chose, by name and as text ("pitch" = "8um"). All others keep their defaults,
/// which are those of the display's profile where it has one.
class Settings {
public:
    using Values = std::map<std::string, std::string, std::less<>>;

    /// Throws ParameterError, and changes nothing, if the name is unknown or the value is not one it can take.
    /// The profile that `display` names is read now, and not again.
    void set(std::string_view name, std::string_view text);
    void unset(std::string_view name);
    [[nodiscard]] bool isSet(std::string_view name) const;
    /// By the user or by the profile.
    [[nodiscard]] bool isGiven(std::string_view name) const;

    /// The chosen value, or else the default, in a form that set() reads back exactly.
    [[nodiscard]] std::string text(std::string_view name) const;

    /// Takes over every value that `other` sets.
    void overrideWith(const Settings& other);

    /// Throws ParameterError if the values do not fit together.
    [[nodiscard]] Parameters resolve() const;
    /// The same values, which need not fit together yet.
    [[nodiscard]] Parameters values() const;

    [[nodiscard]] const Values& chosen() const { return chosen_; }
    bool operator==(const Settings&) const = default;

private:
    Values chosen_;
    Values profile_;
};

} // namespace zoneplate
