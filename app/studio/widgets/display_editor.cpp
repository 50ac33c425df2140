#include "widgets/display_editor.hpp"

#include "widgets/parts.hpp"
#include "zoneplate/display/profile.hpp"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFileDialog>

namespace zoneplate::studio {

DisplayEditor::DisplayEditor(QComboBox* list) : ParameterEditor(list), list_(list) {
    list->addItem(tr("none"), "none");
    for (const auto& [key, profile] : displayPresets()) {
        list->addItem(QString::fromStdString(profile.name), QString::fromStdString(key));
        if (!profile.unconfirmed.empty()) {
            list->setItemData(list->count() - 1,
                              toolTipOf(tr("Unconfirmed: %1").arg(QString::fromStdString(profile.unconfirmed))),
                              Qt::ToolTipRole);
        }
    }
    list->addItem(tr("From a file…"));
    list->setMaxVisibleItems(2 * list->count());
    list->view()->setMinimumWidth(list->sizeHint().width());
    ignoreStrayWheel(*list);
    connect(list, &QComboBox::activated, this, &DisplayEditor::choose);
}

void DisplayEditor::display(const QString& text) {
    shown_ = text;
    if (list_->findData(text) < 0) {
        list_->insertItem(list_->count() - 1, QFileInfo(text).fileName(), text);
    }
    list_->setCurrentIndex(list_->findData(text));
}

void DisplayEditor::choose() {
    QString choice = list_->currentData().toString();
    if (choice.isEmpty()) {
        choice = QFileDialog::getOpenFileName(list_, tr("Open a display profile"), {}, tr("Display profile (*.toml)"));
    }
    display(QString(shown_)); // It stays unless the choice is taken.
    if (!choice.isEmpty()) {
        Q_EMIT entered(choice == "none" ? QString() : choice);
    }
}

} // namespace zoneplate::studio
