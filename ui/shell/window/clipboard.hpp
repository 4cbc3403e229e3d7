#pragma once

#include "ui/shell/files/document_files.hpp"

namespace tuff {

/// Cut, copy and paste, and stamps. Voxels travel as a .tuff file on the system's clipboard, so they reach
/// other windows and other running editors.
class Clipboard {
public:
    Clipboard(Editor& editor, const FormatRegistry& formats, BackgroundJobs& jobs, DocumentFiles& files)
        : editor_(editor), formats_(formats), jobs_(jobs), files_(files) {}

    /// `pastePicture` returns whether the clipboard held a picture, and it took that.
    void addCommands(const std::function<bool()>& pastePicture);
    /// Makes a model the stamp, and takes the Stamp tool.
    void stampWithFile(const Path& path);

private:
    using Read = std::function<Result<LoadedDocument>(Progress&)>;
    using Use = std::function<void(const Shared<OperationInput>&)>;

    void copy(const char* verb);
    /// With the Object tool in hand, whole layers are copied and pasted.
    void copyObjects();
    void pasteObjects();
    /// Reads the clipboard once earlier copies are made. `use` gets a function that parses it, for a worker.
    void readClipboard(const std::function<void(const Read&)>& use);
    /// Brings a model into the active layer's grid, in the background.
    void take(const Read& read, const Use& use);
    void takeFromFile(const Path& path, const Use& use);
    void takeFromClipboard(const Use& use);
    void paste(const Shared<OperationInput>& supply);
    void stampWith(const Shared<OperationInput>& supply);

    Editor& editor_;
    const FormatRegistry& formats_;
    BackgroundJobs& jobs_;
    DocumentFiles& files_;
};

} // namespace tuff
