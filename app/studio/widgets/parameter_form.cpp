#include "widgets/parameter_form.hpp"

#include "widgets/parameter_row.hpp"
#include "widgets/parts.hpp"
#include "zoneplate/core/parameter_table.hpp"

namespace zoneplate::studio {
namespace {

/// The groups that are edited most come first. The others follow in the table's order.
constexpr std::array<std::string_view, 4> kFirstGroups{"Panel", "Hologram", "Scene", "Reconstruction"};

/// Rarely used rows, under a button at the end of a group.
struct Fold {
    std::string_view group;
    const char* buttonName;
    QString title;
    std::vector<std::string_view> parameters;

    [[nodiscard]] bool holds(const ParameterSpec& spec) const { return std::ranges::count(parameters, spec.name) > 0; }
};

std::vector<Fold> allFolds() {
    return {{"Scene", "moreScene", QToolButton::tr("Bounds and cut…"), {"bounds", "cut-from"}},
            {"Calibration",
             "moreCalibration",
             QToolButton::tr("Tables and corrections…"),
             {"response", "heights", "design-wavelength", "invert", "flatness", "zernike", "lens-term"}}};
}

std::vector<std::string> groupsInOrder() {
    std::vector<std::string> groups(kFirstGroups.begin(), kFirstGroups.end());
    for (const ParameterSpec& spec : parameterTable()) {
        if (std::ranges::count(groups, spec.group) == 0) {
            groups.push_back(spec.group);
        }
    }
    return groups;
}

void addFold(const Fold& fold, Session& session, QGridLayout& grid) {
    QToolButton* button =
        flatButton(fold.title, QToolButton::tr("Show the rarely used rows. What is set is always shown."));
    button->setObjectName(fold.buttonName);
    button->setCheckable(true);
    button->setAutoRaise(false);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid.addWidget(button, grid.rowCount(), 0, 1, 2);
    for (const std::string_view name : fold.parameters) {
        auto* row = new ParameterRow(parameterSpec(name), session, grid);
        row->setUnfolded(false);
        QObject::connect(button, &QToolButton::toggled, row, &ParameterRow::setUnfolded);
    }
}

} // namespace

QWidget* makeParameterForm(Session& session) {
    auto* form = new QWidget;
    auto* grid = new QGridLayout(form);
    grid->setContentsMargins(10, 0, 0, 10);
    grid->setHorizontalSpacing(3);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    const std::vector<Fold> folds = allFolds();
    for (const std::string& group : groupsInOrder()) {
        grid->addWidget(heading(QString::fromStdString(group)), grid->rowCount(), 0, 1, 3);
        for (const ParameterSpec& spec : parameterTable()) {
            const bool folded = std::ranges::any_of(folds, [&](const Fold& fold) { return fold.holds(spec); });
            if (spec.group == group && !folded) {
                new ParameterRow(spec, session, *grid);
            }
        }
        if (const auto fold = std::ranges::find(folds, group, &Fold::group); fold != folds.end()) {
            addFold(*fold, session, *grid);
        }
    }
    grid->setRowStretch(grid->rowCount(), 1);
    return scrolling(form);
}

} // namespace zoneplate::studio
