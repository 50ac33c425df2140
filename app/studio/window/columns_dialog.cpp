#include "window/columns_dialog.hpp"

#include "model/text.hpp"
#include "widgets/parts.hpp"
#include "zoneplate/core/settings.hpp"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>
#include <QVBoxLayout>

namespace zoneplate::studio {
namespace {

QLabel* paragraph(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    return label;
}

QTableWidget* previewOf(const std::vector<std::vector<std::string>>& rows) {
    auto* preview =
        new QTableWidget(static_cast<int>(rows.size()), rows.empty() ? 0 : static_cast<int>(rows[0].size()));
    for (int row = 0; row < preview->rowCount(); ++row) {
        for (int column = 0; column < preview->columnCount(); ++column) {
            preview->setItem(row, column, new QTableWidgetItem(QString::fromStdString(rows[row][column])));
        }
    }
    preview->setEditTriggers(QAbstractItemView::NoEditTriggers);
    preview->setSelectionMode(QAbstractItemView::NoSelection);
    preview->verticalHeader()->hide();
    preview->resizeColumnsToContents();
    return preview;
}

} // namespace

std::optional<std::string> askForColumns(QWidget& window, const QString& fileName,
                                         const AmbiguousColumns::Table& table) {
    QDialog dialog(&window);
    dialog.setWindowTitle(QObject::tr("Choose the columns"));
    dialog.resize(640, 420);
    QTableWidget* preview = previewOf(table.rows);
    auto* choice = new QComboBox;
    choice->setEditable(true);
    choice->setCompleter(nullptr);
    choice->setAccessibleName(QObject::tr("Columns"));
    for (const std::string& candidate : table.candidates) {
        choice->addItem(QString::fromStdString(candidate));
    }
    QLabel* hint = paragraph({});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(
        paragraph(QObject::tr("The columns of %1 could mean several things. What do they hold?").arg(fileName)));
    for (QWidget* part : std::initializer_list<QWidget*>{preview, choice, hint, buttons}) {
        layout->addWidget(part);
    }

    const auto show = [=](const QString& text) {
        QString fault;
        QStringList names;
        try {
            Settings settings;
            settings.set("columns", text.toStdString());
            names = QString::fromStdString(settings.text("columns")).split(',');
        } catch (const ParameterError& error) {
            fault = asSentence(error.what());
        }
        if (fault.isEmpty() && (names.size() < 3 || names.size() > preview->columnCount())) {
            fault = QObject::tr("Name from 3 to %1 columns.").arg(preview->columnCount());
        }
        names.resize(preview->columnCount());
        preview->setHorizontalHeaderLabels(names.replaceInStrings("_", ""));
        hint->setText(fault.isEmpty()
                          ? QObject::tr("Name them in order: x, y, z, r, g, b, amplitude, phase, or _ to skip one.")
                          : fault);
        buttons->button(QDialogButtonBox::Open)->setEnabled(fault.isEmpty());
    };
    QObject::connect(choice, &QComboBox::editTextChanged, &dialog, show);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    show(choice->currentText());
    choice->setFocus();
    return dialog.exec() == QDialog::Accepted ? std::optional(choice->currentText().toStdString()) : std::nullopt;
}

} // namespace zoneplate::studio
