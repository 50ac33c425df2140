#include "widgets/folded_rows.hpp"

#include "widgets/parts.hpp"

namespace zoneplate::studio {
namespace {

constexpr std::array<std::string_view, 7> kRarelyUsed{"response", "heights", "design-wavelength", "invert",
                                                      "flatness", "zernike", "lens-term"};

QToolButton* foldButton(QGridLayout& grid) {
    auto* button = grid.parentWidget()->findChild<QToolButton*>("moreCalibration");
    if (button == nullptr) {
        button = flatButton(QToolButton::tr("Tables and corrections…"),
                            QToolButton::tr("Show the rest of the calibration. What is set is always shown."));
        button->setObjectName("moreCalibration");
        button->setCheckable(true);
        button->setAutoRaise(false);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid.addWidget(button, grid.rowCount(), 0, 1, 2);
    }
    return button;
}

} // namespace

void addParameterRow(const ParameterSpec& spec, Session& session, QGridLayout& grid) {
    const QToolButton* button = std::ranges::count(kRarelyUsed, spec.name) > 0 ? foldButton(grid) : nullptr;
    auto* row = new ParameterRow(spec, session, grid);
    if (button != nullptr) {
        row->setUnfolded(false);
        QObject::connect(button, &QToolButton::toggled, row, &ParameterRow::setUnfolded);
    }
}

} // namespace zoneplate::studio
