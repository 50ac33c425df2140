#include "arguments.hpp"

#include "syntax.hpp"
#include "zoneplate/core/codecs.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/text.hpp"
#include "zoneplate/core/window.hpp"
#include "zoneplate/pipeline/sequence.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace zoneplate::cli {
namespace {

constexpr std::size_t kHelpIndent = 30;
constexpr std::size_t kHelpWidth = 70;

std::string wrapped(std::string text) {
    for (std::size_t start = 0; text.size() - start > kHelpWidth; ++start) {
        start = text.rfind(' ', start + kHelpWidth);
        text[start] = '\n';
    }
    return text;
}

std::string formOf(const ParameterSpec& spec) {
    std::string form = spec.unit;
    for (const std::string& choice : spec.choices) {
        form += (form.empty() ? "" : "|") + choice;
    }
    return form;
}

class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "zoneplate " ZONEPLATE_VERSION);
        app_.add_option_function<std::string>(
                "--print", [this](const std::string& name) { print(name); },
                "Print a shell's completion script, or a man page.")
            ->type_name(kPrintable);
        app_.footer("Try it:\n  zoneplate generate :sample -o field.npy -o hologram.png\n"
                    "  zoneplate reconstruct field.npy -o picture.png\n\n"
                    "zoneplate COMMAND --help lists the options of a command.");
        app_.get_formatter()->column_width(kHelpIndent);
        app_.require_subcommand(0, 1);
        app_.allow_extras(); // They are refused later, with a suggestion.

        const std::string cloud = "A point cloud, a mesh, a picture, a project, or :sample for the built-in scene.";
        CLI::App* generate = addCommand(Command::Generate, "generate", "Compute the hologram of a point cloud.");
        addInput(generate, "CLOUD",
                 cloud + " A name such as scan_%04d.ply is a numbered series. A saved field is encoded or converted.");
        addOutputs(generate, "The complex field (.npy, .ohc) or the encoded hologram (.png, .tif, .bmp, .csv).");
        addTile(generate);
        addSequence(generate);
        addParameters(generate);

        CLI::App* reconstruct =
            addCommand(Command::Reconstruct, "reconstruct", "Show what a hologram looks like at a depth.");
        addInput(reconstruct, "FIELD",
                 "A saved hologram (.npy, .ohc, .png, .tif, .bmp, .csv), or anything that generate takes.");
        addOutputs(reconstruct, "The intensity (.npy, or .tif with --bits float) or an sRGB picture (.png, .tif, "
                                ".bmp). A sweep numbers its files.");
        addParameters(reconstruct);

        CLI::App* info = addCommand(Command::Info, "info", "Describe a point cloud or a saved hologram.");
        addInput(info, "CLOUD", cloud + " A saved hologram gives its parameters.")->required();
        addJson(info);
        for (const char* name : {"columns", "depth-map", "depth-kind", "relief"}) {
            addParameter(info, parameterSpec(name));
        }

        addJson(addCommand(Command::Devices, "devices", "List the GPUs and the CPU."));
        addJson(addCommand(Command::Displays, "displays", "List the presets for --display."));

        CLI::App* bench =
            addCommand(Command::Bench, "bench", "Run the benchmark suite, or time a cloud's field and any --encoding.");
        addInput(bench, "CLOUD", cloud + " Without one, the suite runs.");
        addJson(bench);
        bench->add_flag("--markdown", arguments_.markdown, "Print the suite's tables in Markdown.")->excludes("--json");
        bench
            ->add_option("--rows", arguments_.rows, "Run only these rows of the suite, as in hd-1m,layers,cores,large.")
            ->type_name("NAME[,...]")
            ->delimiter(',')
            ->allow_extra_args(false);
        addTile(bench);
        addParameters(bench);
    }

    std::optional<Arguments> parse(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return std::nullopt;
        } catch (const CLI::ParseError& error) {
            refuseExtras();
            throw UsageError(error.what());
        }
        refuseExtras();
        if (app_.get_subcommands().empty()) {
            throw UsageError("give a command: " + alternatives(commandNames_) + "; --help says more");
        }
        return arguments_;
    }

private:
    [[noreturn]] void print(const std::string& name) const {
        std::cout << printable(name, syntaxOf(app_));
        throw CLI::Success();
    }

    CLI::App* addCommand(Command command, const std::string& name, const std::string& help) {
        commandNames_.push_back(name);
        return app_.add_subcommand(name, help)->footer("")->callback([this, command] { arguments_.command = command; });
    }

    CLI::Option* addInput(CLI::App* command, const std::string& name, const std::string& help) {
        const auto store = [this](const std::string& file) { arguments_.input = file; };
        return command->add_option_function<std::string>(name, store, wrapped(help))->type_name("");
    }

    static CLI::Option* addFiles(CLI::App* command, const std::string& name, std::vector<std::filesystem::path>& files,
                                 const std::string& help) {
        const auto store = [&files](const CLI::results_t& names) {
            files.assign(names.begin(), names.end());
            return true;
        };
        return command->add_option(name, CLI::callback_t(store), wrapped(help + " May be repeated."))
            ->type_name("FILE")
            ->take_all();
    }

    void addOutputs(CLI::App* command, const std::string& help) {
        addFiles(command, "-o,--output", arguments_.outputs, help)->required();
    }

    void addTile(CLI::App* command) {
        const auto store = [this](const std::string& text) { arguments_.tile = parseTile(text); };
        command
            ->add_option_function<std::string>(
                "--tile", store,
                wrapped("Compute in tiles of about this size. Without it, a hologram that is very "
                        "large or does not fit goes in the largest tiles that do."))
            ->type_name("WxH")
            ->take_last();
    }

    void addWindow(CLI::App* command) {
        const auto store = [this](const std::string& text) { arguments_.window = parseWindow(text); };
        command
            ->add_option_function<std::string>(
                "--window", store,
                wrapped("Take only this part of the hologram: a size, and the column and row of its top "
                        "left corner. Of a .npy or a .tif, no more is read."))
            ->type_name("WxH+X+Y")
            ->take_last();
    }

    void addSequence(CLI::App* command) {
        const auto store = [this](const std::string& text) {
            try {
                arguments_.turntable = codec::count(1, kMostTurntableSteps).parse(text);
            } catch (const Error& error) {
                throw UsageError(std::string("turntable: ") + error.what());
            }
        };
        command
            ->add_option_function<std::string>(
                "--turntable", store, wrapped("Spin the model once in so many steps, each with numbered files."))
            ->type_name("N")
            ->group("Sequence");
        command->add_option("--steps", arguments_.steps, "Write only these steps of a sequence, as in 7-20 or 7-.")
            ->type_name("RANGE")
            ->group("Sequence");
    }

    void addJson(CLI::App* command) { command->add_flag("--json", arguments_.json, "Print JSON."); }

    void addParameter(CLI::App* command, const ParameterSpec& spec) {
        const auto store = [this, &spec](const std::string& text) { arguments_.flags.set(spec.name, text); };
        command
            ->add_option_function<std::string>("--" + spec.name, store,
                                               wrapped(spec.help + " Default: " + spec.format({}) + "."))
            ->type_name(formOf(spec))
            ->group(spec.group)
            ->take_last();
    }

    void addParameters(CLI::App* command) {
        addWindow(command);
        addFiles(command, "--config", arguments_.configs,
                 "Take parameters from a project, an exported hologram or Openholo's XML. Flags override them.");
        for (const ParameterSpec& spec : parameterTable()) {
            addParameter(command, spec);
        }
    }

    void refuseExtras() const {
        std::vector<std::string> extras = app_.remaining(true);
        std::erase(extras, "--");
        if (extras.empty()) {
            return;
        }
        const std::string word = extras.front().substr(0, extras.front().find('='));
        const std::vector<CLI::App*> commands = app_.get_subcommands();
        if (commands.empty()) {
            throw UsageError(inQuotes(word) + " is not one of the commands " + alternatives(commandNames_) +
                             suggestion(word, commandNames_));
        }
        const CLI::App& command = *commands.front();
        if (!word.starts_with('-')) {
            throw UsageError(inQuotes(extras.front()) + " is one argument too many for " + command.get_name());
        }
        std::vector<std::string> options;
        for (const CLI::Option* option : command.get_options()) {
            options.push_back(option->get_name());
        }
        throw UsageError(command.get_name() + " has no option " + inQuotes(word) + suggestion(word, options));
    }

    CLI::App app_{"Zoneplate computes holograms of point clouds.", "zoneplate"};
    std::vector<std::string> commandNames_;
    Arguments arguments_;
};

} // namespace

std::optional<Arguments> parseArguments(int argc, const char* const* argv) {
    return Parser().parse(argc, argv);
}

} // namespace zoneplate::cli
