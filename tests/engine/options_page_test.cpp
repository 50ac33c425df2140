#include "support/suite.hpp"
#include "zoneplate/core/parameter_table.hpp"

#include <QFile>
#include <QFileInfo>
#include <QTest>

using namespace zoneplate;

namespace {

constexpr std::string_view kTablesBegin = "<!-- From here on, this page is made from the parameter table. -->\n";

std::string tables() {
    std::string text;
    std::string group;
    for (const ParameterSpec& spec : parameterTable()) {
        if (spec.group != group) {
            group = spec.group;
            text += "\n## " + group + "\n\n| Option | Default | Values | Meaning |\n|---|---|---|---|\n";
        }
        const std::string form = QString::fromStdString(spec.unit).replace('|', "\\|").toStdString();
        text += "| `--" + spec.name + (form.empty() ? "" : " " + form) + "` | `" + spec.format({}) + "` | " +
                spec.range + " | " + spec.help + " |\n";
    }
    return text;
}

} // namespace

class OptionsPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pageAgreesWithTheTable() {
        QFile stored(":/options.md");
        QVERIFY(stored.open(QFile::ReadOnly));
        const std::string page = stored.readAll().toStdString();
        const std::string current = page.substr(0, page.find(kTablesBegin)).append(kTablesBegin) + tables();
        if (page != current) {
            QFile fresh("options.md.new");
            QVERIFY(fresh.open(QFile::WriteOnly));
            fresh.write(current.c_str());
            QFAIL(qPrintable("docs/options.md is out of date; replace it with " + QFileInfo(fresh).absoluteFilePath()));
        }
    }
};

ZONEPLATE_SUITE(options_page, OptionsPageTest)
#include "options_page_test.moc"
