#include "model/session.hpp"

#include "model/text.hpp"
#include "zoneplate/cloud/sample_scene.hpp"
#include "zoneplate/core/parameter_table.hpp"

#include <QFileInfo>

namespace zoneplate::studio {

class Session::Edit : public QUndoCommand {
public:
    Edit(Session& session, Settings after, const QString& action)
        : QUndoCommand(action), session_(session), before_(session.settings()), after_(std::move(after)),
          drag_(session.drag_) {}

    void undo() override { session_.apply(before_); }
    void redo() override { session_.apply(after_); }
    [[nodiscard]] int id() const override { return drag_ > 0 ? drag_ : -1; }

    bool mergeWith(const QUndoCommand* next) override {
        after_ = dynamic_cast<const Edit&>(*next).after_;
        setObsolete(after_ == before_);
        return true;
    }

private:
    Session& session_;
    Settings before_;
    Settings after_;
    int drag_;
};

Session::Session() {
    constexpr int kStepsKept = 1000;
    history_.setUndoLimit(kStepsKept);
}

Session::~Session() {
    history_.disconnect(); // Its destructor would announce that it is clean.
}

bool Session::projectFileChanged() const {
    return QFileInfo::exists(toText(projectFile_)) && stampOf(projectFile_) != projectStamp_;
}

QString Session::title() const {
    const std::filesystem::path& file = projectFile_.empty() ? source_.file : projectFile_;
    return file == kSampleSceneName ? tr("Sample scene") : toText(file.filename());
}

void Session::replace(Project project, Source source, std::filesystem::path projectFile) {
    project_ = std::move(project);
    source_ = std::move(source);
    projectFile_ = std::move(projectFile);
    projectStamp_ = stampOf(projectFile_);
    history_.clear();
    apply(project_.settings);
    Q_EMIT replaced();
}

void Session::refresh(Source source, bool withProjectFile) {
    source_ = std::move(source);
    projectStamp_ = withProjectFile ? stampOf(projectFile_) : projectStamp_;
    apply(project_.settings); // A calibration file may have been mended, or spoilt.
}

void Session::save(const std::filesystem::path& file) {
    writeProject(file, project_);
    projectFile_ = file;
    projectStamp_ = stampOf(projectFile_);
    history_.setClean();
    Q_EMIT saved();
}

void Session::set(std::string_view name, std::string_view text) {
    Settings next = settings();
    next.set(name, text);
    edit(next, tr("change of %1").arg(QString::fromStdString(parameterSpec(name).name)));
}

void Session::reset(std::string_view name) {
    Settings next = settings();
    next.unset(name);
    edit(next, tr("reset of %1").arg(QString::fromStdString(parameterSpec(name).name)));
}

void Session::edit(const Settings& settings, const QString& action) {
    if (settings != project_.settings) {
        history_.push(new Edit(*this, settings, action));
    }
}

void Session::endDrag() {
    if (std::exchange(drag_, 0) != 0) {
        Q_EMIT dragEnded();
    }
}

void Session::apply(const Settings& settings) {
    project_.settings = settings;
    try {
        parameters_ = settings.resolve();
        conflict_.reset();
    } catch (const ParameterError& error) {
        conflict_ = error;
    }
    Q_EMIT changed();
}

} // namespace zoneplate::studio
