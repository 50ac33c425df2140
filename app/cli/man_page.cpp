#include "syntax.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zoneplate::cli {
namespace {

/// Text that roff prints as it is, at any place in a line.
std::string roff(std::string_view plain) {
    std::string text = R"(\&)";
    for (const char letter : plain) {
        switch (letter) {
        case '\\':
            text += R"(\e)";
            break;
        case '-':
            text += R"(\-)";
            break;
        case '|':
            text += R"(|\:)"; // A long list of choices may break here.
            break;
        default:
            text += letter;
        }
    }
    return text;
}

std::string entry(const OptionSyntax& option) {
    return fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(fmt::to_string(fmt::join(option.names, ", "))),
                       option.form.empty() ? "" : " \\fI" + roff(option.form) + "\\fR", roff(option.help));
}

/// Its operand and options, apart from the parameters.
std::string ownEntries(const CommandSyntax& command) {
    std::string text;
    if (!command.operand.empty()) {
        text = fmt::format(".TP\n.I {}\n{}\n", command.operand, roff(command.operandHelp));
    }
    for (const OptionSyntax& option : command.options) {
        text += option.group.empty() ? entry(option) : "";
    }
    return text;
}

std::vector<std::string> parametersOf(const CommandSyntax& command) {
    std::vector<std::string> names;
    for (const OptionSyntax& option : command.options) {
        if (!option.group.empty()) {
            names.push_back(option.names.back());
        }
    }
    return names;
}

std::string parameterSection(const Syntax& syntax) {
    std::string text = ".SH PARAMETERS\nA length or an angle is written with its unit, as in 8um or 1.5deg.\n";
    std::string group;
    for (const OptionSyntax& option : syntax.studio.options) {
        if (!option.group.empty()) {
            text += (option.group == group ? "" : ".SS " + option.group + '\n') + entry(option);
            group = option.group;
        }
    }
    return text;
}

std::string heading(const CommandSyntax& program, std::string_view title, std::string_view purpose,
                    std::string_view synopsis) {
    return fmt::format(".TH {} 1 \"\" \"Zoneplate " ZONEPLATE_VERSION "\"\n.nh\n.ad l\n.SH NAME\n{} \\- {}\n"
                       ".SH SYNOPSIS\n.B {}\n{}\n.SH DESCRIPTION\n{}\n{}",
                       title, program.name, purpose, program.name, synopsis, roff(program.help), ownEntries(program));
}

std::string seeAlso(std::string_view other) {
    return fmt::format(".SH SEE ALSO\n.BR {} (1)\n.PP\nThe manual begins at\n.I share/doc/zoneplate/README.md\n"
                       "in the folder where Zoneplate is installed.\n",
                       other);
}

} // namespace

std::string manPage(const Syntax& syntax) {
    std::string text = heading(syntax.program, "ZONEPLATE", "compute holograms of point clouds",
                               R"(\fICOMMAND\fR [\fIFILE\fR] [\fIOPTION\fR...])");
    text += ".SH COMMANDS\n";
    for (const CommandSyntax& command : syntax.commands) {
        text += fmt::format(".SS {}\n{}\n", command.name, roff(command.help));
        if (const std::vector<std::string> names = parametersOf(command); names == parametersOf(syntax.studio)) {
            text += "It takes all the parameters below.\n";
        } else if (!names.empty()) {
            text += roff(fmt::format("Of the parameters below, it takes {}.", fmt::join(names, ", "))) + '\n';
        }
        text += ownEntries(command);
    }
    return text + parameterSection(syntax) + R"(.SH EXIT STATUS
.TP
0
Done. Notices go to standard error.
.TP
1
A file, the scene or the device failed.
.TP
2
The command line or a parameter is wrong.
.SH EXAMPLES
.EX
zoneplate generate :sample \-o hologram.png
zoneplate reconstruct hologram.png \-o picture.png
.EE
)" + seeAlso(syntax.studio.name);
}

std::string studioManPage(const Syntax& syntax) {
    return heading(syntax.studio, "ZONEPLATE-STUDIO", "design holograms of point clouds on the desktop",
                   R"([\fIFILE\fR] [\fIOPTION\fR...])") +
           parameterSection(syntax) + R"(.SH FILES
.TP
.I \(ti/.config/zoneplate/zoneplate\-studio.conf
The layout, the theme and the recent files.
)" + seeAlso(syntax.program.name);
}

} // namespace zoneplate::cli
