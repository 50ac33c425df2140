#include "model/studio.hpp"

#include "model/text.hpp"
#include "zoneplate/cloud/sample_scene.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/display/calibration_files.hpp"
#include "zoneplate/io/file_type.hpp"

namespace zoneplate::studio {
namespace {

Source sourceOf(const std::filesystem::path& file, const Document& document) {
    return {document.recording.empty() ? document.project.cloud : file,
            document.cloud,
            document.recording,
            document.recordingFiles,
            document.origin,
            document.cloud ? std::optional(document.project.settings) : std::nullopt};
}

QStringList noticesOf(const Document& document) {
    QStringList notices;
    std::ranges::transform(document.notices, std::back_inserter(notices), &QString::fromStdString);
    return notices;
}

/// A new cloud is shown on the same panel. Only the pose, focus and way of reading that were found for the last model
/// are dropped.
Settings carriedToNextCloud(const Session& session) {
    Settings settings = session.settings();
    for (const ParameterSpec& spec : parameterTable()) {
        if (spec.group == "Input") {
            settings.unset(spec.name);
        }
    }
    if (session.source().saved()) {
        // These describe the saved file, and would keep the next encoding from choosing its own.
        for (const char* name : {"bandwidth", "carrier", "frame"}) {
            settings.unset(name);
        }
    }
    if (session.parameters().placement == Placement::Fit) {
        for (const char* name : {"scale", "rotation", "offset", "focus", "focus-to", "planes"}) {
            settings.unset(name);
        }
    }
    return settings;
}

/// The choice of device and its memory outlast every document.
Settings machineSettings(const Session& session) {
    Settings settings;
    for (const auto& [name, text] : session.settings().chosen()) {
        if (parameterSpec(name).group == "Machine") {
            settings.set(name, text);
        }
    }
    return settings;
}

Project projectOf(const Document& document, Settings carried) {
    carried.overrideWith(document.project.settings);
    return {document.project.cloud, std::move(carried)};
}

} // namespace

Studio::Studio() {
    connect(&session_, &Session::changed, this, &Studio::compute);
    connect(&session_, &Session::changed, this, &Studio::watchFiles);
    connect(&session_, &Session::saved, this, [this] {
        overrides_ = {};
        watchFiles();
        watcher_.acknowledge(session_.projectFile());
    });
    connect(&watcher_, &FileWatcher::changed, this, [this] {
        if (reloadOnChange_) {
            reload();
        }
    });
    connect(&loader_, &Loader::failed, this, &Studio::failed);
    connect(&loader_, &Loader::ambiguous, this, &Studio::resolveColumns);
    connect(this, &Studio::failed, this, &Studio::catchUp);
    connect(&worker_, &Worker::exportFailed, this, &Studio::failed);
    connect(&worker_, &Worker::measured, this, &Studio::measured);
    connect(&worker_, &Worker::exported, this, &Studio::exported);
    connect(&worker_, &Worker::computed, this, [this](const OutcomePtr& outcome) {
        outcome_ = outcome;
        cancelled_ = cancelled_ && (outcome->preview || outcome->request != requested_);
        Q_EMIT updated();
    });
    connect(&worker_, &Worker::abandoned, this, [this] {
        cancelled_ = true;
        Q_EMIT updated();
    });
}

QString Studio::problem() const {
    if (const auto& conflict = session_.conflict()) {
        return conflict->what();
    }
    if (cloudIsStale() && !loader_.busy()) {
        return tr("%1 was not read with these settings. Change them, or press F5 to try again.")
            .arg(toText(session_.source().file.filename()));
    }
    return cancelled_ ? tr("Cancelled. Change a parameter or press F5 to compute again.") : outcome_->failure;
}

void Studio::open(const std::filesystem::path& file, const Settings& overrides, OpenAs purpose) {
    const std::filesystem::path whole = file == kSampleSceneName ? file : std::filesystem::absolute(file);
    opening_ = true;
    rereadFor_.reset();
    loader_.load(whole, overrides, purpose, [this, whole, overrides](const Document& document) {
        adopt(whole, document, overrides);
        catchUp();
    });
}

void Studio::resolveColumns(const AmbiguousColumns& error, const std::filesystem::path& file, Settings overrides) {
    const auto columns =
        opening_ && chooseColumns_ ? chooseColumns_(toText(file.filename()), error.table()) : std::nullopt;
    if (!columns) {
        Q_EMIT failed(error.what());
        return;
    }
    overrides.set("columns", *columns);
    open(file, overrides);
}

bool Studio::cloudIsStale() const {
    const Source& source = session_.source();
    return source.openedWith && needsReopening(source.origin, *source.openedWith, session_.settings());
}

void Studio::adopt(const std::filesystem::path& file, const Document& document, const Settings& overrides) {
    Source source = sourceOf(file, document);
    const bool plainCloud = source.cloud && source.file == file;
    Project project = projectOf(document, plainCloud ? carriedToNextCloud(session_) : machineSettings(session_));

    if (!source.empty()) {
        if (session_.isModified() && !mayDiscard_()) {
            return;
        }
        // Saving into the companion of an export, such as field.npy.toml, would spoil that export.
        const bool isProject = !plainCloud && file.extension() == ".toml" && !fileTypeOf(file.stem());
        overrides_ = overrides;
        session_.replace(std::move(project), std::move(source), isProject ? file : std::filesystem::path());
    } else if (session_.source().empty()) {
        open(kSampleSceneName, project.settings);
    } else {
        session_.edit(project.settings, tr("settings from %1").arg(toText(file.filename())));
    }
    Q_EMIT opened(toText(file), noticesOf(document));
}

void Studio::reload() {
    reread(!session_.projectFile().empty() && !session_.isModified());
}

void Studio::reread(bool wholeProject) {
    if (session_.source().empty() || (opening_ && loader_.busy())) {
        return;
    }
    opening_ = false;
    rereadFor_ = session_.settings();
    const bool saved = session_.source().saved();
    const std::filesystem::path file = wholeProject ? session_.projectFile() : session_.source().file;
    const Settings& settings = wholeProject || saved ? overrides_ : session_.settings();
    loader_.load(file, settings, saved ? OpenAs::Hologram : OpenAs::Scene,
                 [this, file, wholeProject](const Document& document) {
                     rereadFor_.reset();
                     const Source source = sourceOf(file, document);
                     if (source.empty()) {
                         Q_EMIT failed(tr("%1 no longer names a cloud").arg(toText(file)));
                         return;
                     }
                     // A project or a saved hologram has settings of its own, which may have changed with the file.
                     const Project project = projectOf(document, machineSettings(session_));
                     if ((wholeProject || source.saved()) && !session_.isModified() && project != session_.project()) {
                         session_.replace(project, source, session_.projectFile());
                     } else if (source.file == session_.source().file) {
                         session_.refresh(source, wholeProject && !session_.isModified());
                     }
                     Q_EMIT opened({}, document.cloud ? noticesOf(document) : QStringList());
                 });
}

void Studio::watchFiles() {
    Parameters named = session_.settings().values();
    named.display.clear(); // A project keeps the values that its profile had.
    std::vector files = displayFiles(named);
    files.insert(files.end(), {session_.projectFile(), session_.source().file, named.depthMap});
    std::erase_if(files, [](const std::filesystem::path& file) { return file.empty() || file == kSampleSceneName; });
    watcher_.watch(files);
}

void Studio::setViews(std::set<View> views) {
    views_ = std::move(views);
    compute();
}

void Studio::setVideoWanted(bool wanted) {
    if (std::exchange(videoWanted_, wanted) != wanted) {
        compute();
    }
}

void Studio::catchUp() {
    if (!cloudIsStale()) {
        return;
    }
    if (!rereadFor_ || needsReopening(session_.source().origin, *rereadFor_, session_.settings())) {
        reread(false);
    }
    wasStale_ = true;
    Q_EMIT updated();
}

void Studio::compute() {
    if (cloudIsStale()) {
        catchUp();
        return;
    }
    const bool hadProblem = std::exchange(conflicted_, session_.conflict().has_value()) || cancelled_ || wasStale_;
    wasStale_ = false;
    rereadFor_.reset();
    Request request{session_.source(), session_.parameters(), views_, videoWanted_};
    if (!conflicted_ && !request.source.empty() && (request != requested_ || cancelled_)) {
        cancelled_ = false;
        requested_ = request;
        worker_.request(std::move(request));
    }
    if (hadProblem || conflicted_) {
        Q_EMIT updated();
    }
}

void Studio::exportTo(Export::Kind kind, const std::filesystem::path& file) {
    if (cloudIsStale()) {
        Q_EMIT failed(tr("%1 was not exported: the cloud has not yet been read with these settings")
                          .arg(toText(file.filename())));
        return;
    }
    worker_.enqueue({kind, file, session_.source(), session_.project()});
}

void Studio::cancel() {
    if (loader_.busy()) {
        loader_.cancel();
        Q_EMIT updated();
    } else {
        worker_.cancel();
    }
}

std::optional<Activity> Studio::activity() const {
    return loader_.busy() ? loader_.activity() : worker_.activity();
}

} // namespace zoneplate::studio
