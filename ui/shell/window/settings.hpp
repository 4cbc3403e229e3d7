#pragma once

#include "engine/platform/files.hpp"
#include "ui/panels/gui.hpp"

#include <QSettings>

namespace tuff {

/// What the editor remembers between runs. A value that is missing or damaged gives its default.
class Settings {
public:
    /// The user's own settings.
    Settings() : store_(QSettings::IniFormat, QSettings::UserScope, "tuff", "tuff") {}
    explicit Settings(const Path& file);

    /// The folder in which the settings are kept.
    Path folder() const;

    /// The newest comes first.
    std::vector<Path> recentFiles() const;
    void addRecentFile(const Path& path);
    void clearRecentFiles() { store_.remove("files/recent"); }

    std::vector<Path> libraryFolders() const;
    void setLibraryFolders(const std::vector<Path>& folders);

    /// Whether the user has lately chosen that file for an export of that document.
    bool isExportTarget(const Path& path, const Path& document) const;
    void setExportTarget(const Path& path, const Path& document);
    /// The content hash of what was last exported to a file, if that is known.
    std::optional<std::uint64_t> exportedHash(const Path& path) const;
    void setExportedHash(const Path& path, std::uint64_t hash);

    /// What was run in the console, newest first.
    QStringList consoleLines() const { return store_.value("console/history").toStringList(); }
    void addConsoleLine(const QString& text);

    QByteArray windowGeometry() const { return store_.value("window/geometry").toByteArray(); }
    void setWindowGeometry(const QByteArray& geometry) { store_.setValue("window/geometry", geometry); }

    Dock dock() const;
    void setDock(const Dock& dock);
    Appearance appearance() const;
    void setAppearance(const Appearance& appearance);
    /// The changed options of each tool, as in ToolSettings.
    std::map<std::string, Values> toolOptions(const OperationRegistry& operations) const;
    void setToolOptions(const std::map<std::string, Values>& options);

    /// The most bytes that only undo may hold.
    std::uint64_t undoBytes() const;
    void setUndoMegabytes(std::int64_t megabytes) {
        store_.setValue("history/megabytes", qlonglong{megabytes});
    }
    static constexpr std::int64_t fewestUndoMegabytes = 16;
    static constexpr std::int64_t mostUndoMegabytes = 1 << 24;

    Keymap keymap() const;
    void setKeymap(const Keymap& keymap);
    Scrolling scrolling() const;
    void setScrolling(Scrolling scrolling);

private:
    QSettings store_;
};

} // namespace tuff
