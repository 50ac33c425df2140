#pragma once

#include <string>
#include <vector>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

// What the programs take on their command lines, as plain data for the man pages and the shells.
namespace zoneplate::cli {

struct OptionSyntax {
    std::vector<std::string> names; ///< With their dashes, the long one last.
    std::string form;               ///< What the value looks like. Empty if there is none.
    std::string help;
    std::string group;              ///< Of the parameter table; empty for any other option.
    std::vector<std::string> words; ///< Values that a shell can offer.
    bool takesFile = false;
};

struct CommandSyntax {
    std::string name;
    std::string help;
    std::string operand; ///< The name of the file that it takes, if it takes one.
    std::string operandHelp;
    std::vector<OptionSyntax> options;
};

struct Syntax {
    CommandSyntax program;
    std::vector<CommandSyntax> commands;
    CommandSyntax studio;
};

Syntax syntaxOf(const CLI::App& parser);

/// The bash, zsh or fish script that completes both programs.
std::string bashCompletion(const Syntax& syntax);
std::string zshCompletion(const Syntax& syntax);
std::string fishCompletion(const Syntax& syntax);

/// In roff.
std::string manPage(const Syntax& syntax);
std::string studioManPage(const Syntax& syntax);

/// One of the five above, by a word of kPrintable. Throws UsageError.
std::string printable(const std::string& name, const Syntax& syntax);
inline constexpr const char* kPrintable = "bash|zsh|fish|man|studio-man";

} // namespace zoneplate::cli
