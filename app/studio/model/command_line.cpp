#include "model/command_line.hpp"

#include "model/text.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/parameter_table.hpp"

#include <QCommandLineParser>
#include <QRegularExpression>

namespace zoneplate::studio {
namespace {

QString shellWord(QString word) {
    static const QRegularExpression kPlain(QRegularExpression::anchoredPattern("[A-Za-z0-9_.,:/+=-]+"));
    return kPlain.match(word).hasMatch() ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

} // namespace

QString equivalentCommand(const Source& source, const Settings& settings) {
    QStringList words{"zoneplate", source.saved() ? "reconstruct" : "generate", toText(source.file)};
    for (const ParameterSpec& spec : parameterTable()) {
        if (settings.isSet(spec.name)) {
            words << "--" + QString::fromStdString(spec.name) << QString::fromStdString(settings.text(spec.name));
        }
    }
    words << "-o" << (source.saved() ? "reconstruction.png" : "hologram.png");
    std::ranges::transform(words, words.begin(), shellWord);
    return words.join(' ');
}

Arguments parseArguments(const QStringList& words) {
    QCommandLineParser parser;
    parser.setApplicationDescription("Shows a point cloud's hologram and its reconstruction while you edit them.");
    parser.addPositionalArgument("file", "A cloud, a project or a saved hologram. By default, the sample scene.",
                                 "[file]");
    parser.addOptions({{{"h", "help"}, "Shows this help."}, {"version", "Shows the version."}});
    for (const ParameterSpec& spec : parameterTable()) {
        parser.addOption({QString::fromStdString(spec.name), QString::fromStdString(spec.help),
                          spec.unit.empty() ? "choice" : QString::fromStdString(spec.unit)});
    }
    if (!parser.parse(words)) {
        for (const QString& name : parser.unknownOptionNames()) {
            parameterSpec(name.toStdString()); // Throws, with a suggestion.
        }
        throw Error(parser.errorText().toStdString());
    }

    Arguments arguments{.files = parser.positionalArguments()};
    if (parser.isSet("help")) {
        arguments.reply = parser.helpText();
    } else if (parser.isSet("version")) {
        arguments.reply = "zoneplate-studio " ZONEPLATE_VERSION "\n";
    }
    for (const ParameterSpec& spec : parameterTable()) {
        if (const QString name = QString::fromStdString(spec.name); parser.isSet(name)) {
            arguments.settings.set(spec.name, parser.value(name).toStdString());
        }
    }
    return arguments;
}

} // namespace zoneplate::studio
