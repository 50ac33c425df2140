#pragma once

#include "model/file_watcher.hpp"
#include "model/loader.hpp"
#include "model/session.hpp"
#include "model/worker.hpp"

namespace zoneplate::studio {

/// The program without its widgets: it opens files into the session, and keeps the results in step with it.
class Studio : public QObject {
    Q_OBJECT

public:
    Studio();

    [[nodiscard]] Session& session() { return session_; }
    /// Never null.
    [[nodiscard]] const OutcomePtr& outcome() const { return outcome_; }
    /// Why the pictures do not show the settings, and will not until something changes; otherwise empty.
    [[nodiscard]] QString problem() const;

    /// Opens a cloud, a project, a saved hologram or a file of settings. `overrides` win over what the file says.
    void open(const std::filesystem::path& file, const Settings& overrides = {}, OpenAs purpose = OpenAs::Scene);
    /// Reads the files again, and keeps edits that are not saved.
    void reload();
    void setReloadOnChange(bool enabled) { reloadOnChange_ = enabled; }
    /// Asked before an opened file replaces a modified session.
    void setDiscardGuard(std::function<bool()> mayDiscard) { mayDiscard_ = std::move(mayDiscard); }
    /// Asked what the columns of a file hold, where that is ambiguous. It gives nothing to leave the file unopened.
    using ColumnChooser =
        std::function<std::optional<std::string>(const QString& fileName, const AmbiguousColumns::Table&)>;
    void setColumnChooser(ColumnChooser choose) { chooseColumns_ = std::move(choose); }

    /// Only these views are computed.
    void setViews(std::set<View> views);
    void setVideoWanted(bool wanted);
    void exportTo(Export::Kind kind, const std::filesystem::path& file);
    void cancel();

    [[nodiscard]] bool busy() const { return loader_.busy() || worker_.busy(); }
    [[nodiscard]] bool exporting() const { return worker_.exporting(); }
    [[nodiscard]] std::optional<Activity> activity() const;

Q_SIGNALS:
    /// outcome() or problem() has changed.
    void updated();
    void opened(const QString& file, const QStringList& notices);
    void exported(const QStringList& files);
    void measured(const zoneplate::studio::Merit& merit);
    /// A file could not be read or written.
    void failed(const QString& cause);

private:
    void adopt(const std::filesystem::path& file, const Document& document, const Settings& overrides);
    void reread(bool wholeProject);
    void resolveColumns(const AmbiguousColumns& error, const std::filesystem::path& file, Settings overrides);
    /// Whether the settings ask for another cloud than the one that was read, such as a mesh sampled more finely.
    [[nodiscard]] bool cloudIsStale() const;
    /// Reads a stale cloud again, once for each change of the settings that decide it.
    void catchUp();
    void watchFiles();
    void compute();

    Session session_;
    Settings overrides_;                ///< Those that the session was opened with, and is reloaded with.
    std::optional<Settings> rereadFor_; ///< Those that a stale cloud is being read again for, or could not be.
    std::set<View> views_;
    bool videoWanted_ = false;
    std::optional<Request> requested_;
    OutcomePtr outcome_ = std::make_shared<Outcome>();
    bool cancelled_ = false;
    bool conflicted_ = false;
    bool wasStale_ = false;
    bool opening_ = false; ///< The latest load is of another file, so a reload must not displace it.
    bool reloadOnChange_ = true;
    std::function<bool()> mayDiscard_ = [] { return true; };
    ColumnChooser chooseColumns_;
    FileWatcher watcher_;
    Loader loader_;
    Worker worker_;
};

} // namespace zoneplate::studio
