#include "syntax.hpp"

#include "arguments.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/display/profile.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <sstream>

namespace zoneplate::cli {
namespace {

std::string unwrapped(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    return text;
}

/// Of "auto|cpu|N", the words that stand for themselves.
std::vector<std::string> wordsOf(const std::string& form) {
    std::vector<std::string> words;
    std::istringstream parts(form.find('|') == std::string::npos ? "" : form);
    for (std::string word; std::getline(parts, word, '|');) {
        if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos) {
            words.push_back(word);
        }
    }
    return words;
}

OptionSyntax syntaxOf(const CLI::Option& option) {
    OptionSyntax syntax{.form = option.get_items_expected_max() == 0 ? "" : option.get_type_name(),
                        .help = unwrapped(option.get_description())};
    for (const std::string& name : option.get_snames()) {
        syntax.names.push_back("-" + name);
    }
    for (const std::string& name : option.get_lnames()) {
        syntax.names.push_back("--" + name);
    }
    for (const ParameterSpec& spec : parameterTable()) {
        if (option.check_lname(spec.name)) {
            syntax.group = spec.group;
        }
    }
    if (option.check_lname("display")) {
        for (const auto& [name, preset] : displayPresets()) {
            syntax.words.push_back(name);
        }
        syntax.takesFile = true;
    } else {
        syntax.words = wordsOf(syntax.form);
        syntax.takesFile = syntax.form == "file" || syntax.form == "FILE";
    }
    return syntax;
}

CommandSyntax commandOf(const CLI::App& command) {
    CommandSyntax syntax{.name = command.get_name(), .help = command.get_description()};
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_positional()) {
            syntax.operand = option->get_name(true);
            syntax.operandHelp = unwrapped(option->get_description());
        } else {
            syntax.options.push_back(syntaxOf(*option));
        }
    }
    return syntax;
}

} // namespace

Syntax syntaxOf(const CLI::App& parser) {
    Syntax syntax{.program = commandOf(parser)};
    for (const CLI::App* command : parser.get_subcommands({})) {
        syntax.commands.push_back(commandOf(*command));
    }
    syntax.studio = {.name = "zoneplate-studio",
                     .help = "Shows a point cloud's hologram and its reconstruction while you edit them.",
                     .operand = "FILE",
                     .operandHelp = "A cloud, a project or a saved hologram. By default, the sample scene.",
                     .options = {syntaxOf(*parser.get_help_ptr()), syntaxOf(*parser.get_version_ptr())}};
    for (const ParameterSpec& spec : parameterTable()) {
        syntax.studio.options.push_back(syntaxOf(*parser.get_subcommand("generate")->get_option("--" + spec.name)));
    }
    return syntax;
}

std::string printable(const std::string& name, const Syntax& syntax) {
    const std::vector<std::string> names = wordsOf(kPrintable);
    const std::array writers{bashCompletion, zshCompletion, fishCompletion, manPage, studioManPage};
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw UsageError("--print takes " + alternatives(names) + ", not " + inQuotes(name));
    }
    return writers.at(found - names.begin())(syntax);
}

} // namespace zoneplate::cli
