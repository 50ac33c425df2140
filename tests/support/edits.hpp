#pragma once

#include "support/dice.hpp"
#include "zoneplate/core/settings.hpp"

#include <string>

namespace zoneplate::test {

/// What a user might do to one parameter.
struct Edit {
    std::string name;
    std::string text; ///< Empty puts the default back.
};

/// A panel and a scene so small that every edit of drawEdit() is quick.
Settings quickSettings();

/// An edit of any parameter that names neither a file nor a device. Its value is in range, but need not fit the others.
/// The more is chosen, the likelier an edit puts a default back, so a long run stays near settings that work.
Edit drawEdit(Dice& dice, const Settings& current);

} // namespace zoneplate::test
