#pragma once

#include "model/source.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/file_stamp.hpp"
#include "zoneplate/io/project.hpp"

#include <QObject>
#include <QUndoStack>

#include <optional>

namespace zoneplate::studio {

/// The open document and the history of its edits.
class Session : public QObject {
    Q_OBJECT

public:
    Session();
    ~Session() override;

    [[nodiscard]] const Project& project() const { return project_; }
    [[nodiscard]] const Settings& settings() const { return project_.settings; }
    [[nodiscard]] const Source& source() const { return source_; }
    /// Empty until the project has been saved, unless it was opened from a project file.
    [[nodiscard]] const std::filesystem::path& projectFile() const { return projectFile_; }
    /// Whether another program has written the project file since it was read or saved.
    [[nodiscard]] bool projectFileChanged() const;
    [[nodiscard]] QString title() const;

    /// The latest values that fitted together.
    [[nodiscard]] const Parameters& parameters() const { return parameters_; }
    /// Why the settings do not fit together. They are kept all the same, as the next edit may complete them.
    [[nodiscard]] const std::optional<ParameterError>& conflict() const { return conflict_; }

    [[nodiscard]] QUndoStack& history() { return history_; }
    /// Until something is open, there is nothing to save.
    [[nodiscard]] bool isModified() const { return !source_.empty() && !history_.isClean(); }

    /// Starts afresh, with no history.
    void replace(Project project, Source source, std::filesystem::path projectFile);
    /// Takes the source as read again from its file, and keeps the settings and their history.
    /// `withProjectFile` says that the project file was read too, and agrees with them.
    void refresh(Source source, bool withProjectFile);
    /// Throws FileError.
    void save(const std::filesystem::path& file);

    /// Throws ParameterError, and changes nothing, if the parameter cannot take this value.
    void set(std::string_view name, std::string_view text);
    void reset(std::string_view name);
    /// `action` completes "Undo …".
    void edit(const Settings& settings, const QString& action);

    /// The edits between these two calls are undone as one.
    void beginDrag() { drag_ = ++drags_; }
    void endDrag();
    [[nodiscard]] bool dragging() const { return drag_ != 0; }

Q_SIGNALS:
    void changed();
    void replaced();
    void saved();
    void dragEnded();

private:
    class Edit;
    void apply(const Settings& settings);

    Project project_;
    Source source_;
    std::filesystem::path projectFile_;
    FileStamp projectStamp_;
    Parameters parameters_;
    std::optional<ParameterError> conflict_;
    QUndoStack history_;
    int drag_ = 0;
    int drags_ = 0;
};

} // namespace zoneplate::studio
