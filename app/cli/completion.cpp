#include "syntax.hpp"

#include <fmt/format.h>

#include <map>

namespace zoneplate::cli {
namespace {

/// The first sentence, as the inside of single quotes. Each of the `special` characters gets a backslash.
std::string summary(const std::string& help, std::string_view special = "") {
    std::string text;
    for (const char letter : help.substr(0, help.find(". "))) {
        if (letter == '\'') {
            text += R"('\'')";
            continue;
        }
        if (special.find(letter) != std::string_view::npos) {
            text += '\\';
        }
        text += letter;
    }
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

std::string bashCase(const std::string& pattern, const CommandSyntax& command, std::vector<std::string> operands = {}) {
    std::vector<std::string> names;
    std::map<std::string, std::vector<std::string>> optionsByAction;
    for (const OptionSyntax& option : command.options) {
        for (const std::string& name : option.names) {
            names.push_back(name);
            if (!option.form.empty()) {
                optionsByAction[fmt::format("words='{}' files={}", fmt::join(option.words, " "),
                                            option.takesFile ? "yes" : "no")]
                    .push_back(name);
            }
        }
    }
    std::string text = fmt::format("    {})\n        case $option in\n", pattern);
    for (const auto& [action, options] : optionsByAction) {
        text += fmt::format("        {}) {} ;;\n", fmt::join(options, "|"), action);
    }
    return text + fmt::format("        *) words='{}' files={}\n"
                              "            [[ $word != -* ]] || words='{}' files=no ;;\n"
                              "        esac ;;\n",
                              fmt::join(operands, " "), command.operand.empty() ? "no" : "yes", fmt::join(names, " "));
}

std::string zshArguments(const CommandSyntax& command) {
    std::string text = "_arguments";
    for (const OptionSyntax& option : command.options) {
        std::string values = option.words.empty() ? " " : fmt::format("({})", fmt::join(option.words, " "));
        if (option.takesFile) {
            values =
                option.words.empty() ? "_files" : fmt::format("{{compadd {}; _files}}", fmt::join(option.words, " "));
        }
        for (const std::string& name : option.names) {
            const bool valued = !option.form.empty();
            text += fmt::format(" \\\n        '*{}{}[{}]{}'", name, valued && name.starts_with("--") ? "=" : "",
                                summary(option.help, "[]\\"),
                                valued ? fmt::format(":{}:{}", summary(option.form, ":"), values) : "");
        }
    }
    return command.operand.empty() ? text : text + fmt::format(" \\\n        '1:{}:_files'", command.operand);
}

std::string fishLines(const std::string& start, const CommandSyntax& command) {
    std::string text = command.operand.empty() ? start + " -f\n" : "";
    for (const OptionSyntax& option : command.options) {
        text += start;
        for (const std::string& name : option.names) {
            text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        }
        if (!option.form.empty()) {
            text += fmt::format(" {} -a '{}'", option.takesFile ? "-r -F" : "-x", fmt::join(option.words, " "));
        }
        text += fmt::format(" -d '{}'\n", summary(option.help, "\\"));
    }
    return text;
}

} // namespace

std::string bashCompletion(const Syntax& syntax) {
    std::string cases = bashCase("zoneplate-studio:*", syntax.studio);
    std::vector<std::string> commands;
    for (const CommandSyntax& command : syntax.commands) {
        cases += bashCase("*:" + command.name, command);
        commands.push_back(command.name);
    }
    cases += bashCase("*", syntax.program, commands);
    return fmt::format(R"(# Completes zoneplate and zoneplate-studio in bash.
_zoneplate() {{
    local word=$2 option=$3 words files
    # Bash parts --name=value into three words.
    [[ $option != = ]] || option=${{COMP_WORDS[COMP_CWORD - 2]}}
    case ${{1##*/}}:${{COMP_WORDS[COMP_CWORD > 1]}} in
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    [[ $files == no ]] || compopt -o default
}}
complete -F _zoneplate zoneplate zoneplate-studio
)",
                       cases);
}

std::string zshCompletion(const Syntax& syntax) {
    std::string text = "#compdef zoneplate zoneplate-studio\n";
    text += fmt::format("if [[ $service == zoneplate-studio ]]; then\n    {}\n    return\nfi\n",
                        zshArguments(syntax.studio));
    std::string commands;
    text += "case $CURRENT:$words[2] in\n";
    for (const CommandSyntax& command : syntax.commands) {
        text += fmt::format("(<3->:{})\n    shift words\n    (( CURRENT-- ))\n    {} ;;\n", command.name,
                            zshArguments(command));
        commands += fmt::format(" '{}:{}'", command.name, summary(command.help));
    }
    return text + fmt::format("(*)\n    local -a commands=({} )\n    {} \\\n"
                              "        '1:command:{{_describe command commands}}' ;;\nesac\n",
                              commands, zshArguments(syntax.program));
}

std::string fishCompletion(const Syntax& syntax) {
    const std::string first = "complete -c zoneplate -n __fish_use_subcommand";
    std::string text = "# Completes zoneplate and zoneplate-studio in fish.\n" + fishLines(first, syntax.program);
    for (const CommandSyntax& command : syntax.commands) {
        text += fmt::format("{} -a {} -d '{}'\n", first, command.name, summary(command.help, "\\"));
        text +=
            fishLines(fmt::format("complete -c zoneplate -n '__fish_seen_subcommand_from {}'", command.name), command);
    }
    return text + fishLines("complete -c zoneplate-studio", syntax.studio);
}

} // namespace zoneplate::cli
