#pragma once

#include "zoneplate/core/parameters.hpp"

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace zoneplate {

/// One parameter's declaration. Flags, forms, project files and the reference page are all made from these.
struct ParameterSpec {
    std::string name;                 ///< The flag without its dashes, and the key in files: "focus-to".
    std::string label;                ///< For forms: "Sweep to".
    std::string group;                ///< "Panel", "Scene", "Field", "Hologram", "Reconstruction" or "Machine".
    std::string unit;                 ///< What the text looks like: "length", "WxH", "angle,angle". Empty for choices.
    std::string range;                ///< In words: "100nm to 1mm".
    std::string help;                 ///< One or two sentences.
    std::vector<std::string> choices; ///< Every value, if there is a fixed list; "true" and "false" for a switch.
    /// Reads the text into its field. Throws ParameterError if it is malformed or out of range.
    std::function<void(Parameters&, std::string_view)> parse;
    /// The field as text that parse() reads back exactly.
    std::function<std::string(const Parameters&)> format;
};

/// Every parameter, in the order of forms and docs.
std::span<const ParameterSpec> parameterTable();

/// Throws ParameterError, suggesting a close name, if there is none.
const ParameterSpec& parameterSpec(std::string_view name);

} // namespace zoneplate
