#pragma once

#include "ui/shell/files/document_files.hpp"
#include "ui/viewport/sprite_form.hpp"

class QImage;

namespace tuff {

/// Reads pictures in the background, and opens the form that makes a layer of them.
class SpriteImport {
public:
    SpriteImport(QWidget& window, Workbench& bench, BackgroundJobs& jobs, const DocumentFiles& files,
                 Path hintFile)
        : window_(window), bench_(bench), jobs_(jobs), files_(files), hintFile_(std::move(hintFile)) {}

    void addCommands();

    /// One picture opens the form. Several are imported at once, each as its name suggests.
    void importFiles(const std::vector<Path>& paths);
    void importImage(const QImage& image);

private:
    using Read = std::function<Result<SpriteSources>(Progress&)>;

    /// Adds what `read` gives, and the user's rules, to the draft. Then opens the form, or else commits.
    void continueWith(const SpriteDraft& draft, const Read& read, bool ask = true);
    std::optional<Path> askForPicture(const std::string& title, const Path& beside = {}) const;
    void choosePicture(const SpriteDraft& draft, PictureRole role);
    /// Returns whether they were changed.
    bool editRules();

    QWidget& window_;
    Workbench& bench_;
    BackgroundJobs& jobs_;
    const DocumentFiles& files_;
    Path hintFile_;
};

} // namespace tuff
