#pragma once

#include "model/studio.hpp"

#include <QMenu>
#include <QThreadPool>

namespace zoneplate::studio {

/// Opening, saving and exporting, with their dialogs and questions.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Studio& studio, QWidget& window);

    /// Asks about unsaved changes and unfinished exports.
    bool mayClose();

Q_SIGNALS:
    void announced(const QString& text);
    void failed(const QString& cause);

private:
    void open(OpenAs purpose);
    bool save();
    bool saveAs();
    bool saveTo(const QString& file);
    void exportAs(Export::Kind kind);
    /// The dialog asks about the file that was named; this asks about the others that an export may write.
    bool mayOverwriteParts(Export::Kind kind, const std::filesystem::path& file);
    bool mayDiscard();
    /// Empty if the user cancels. Each filter names one suffix, which is added where it is left out.
    QString askWhereToWrite(const QString& title, const QString& name, const QStringList& filters);
    /// Enters what is half typed in the form, as the user expects it to count.
    void finishTyping();
    void remember(const QString& file);
    void listRecent(const QStringList& files);

    Studio& studio_;
    QWidget& window_;
    QMenu* recent_;
    QThreadPool writer_; ///< Writing the preferences waits for the disk, which would stall the window.
};

} // namespace zoneplate::studio
