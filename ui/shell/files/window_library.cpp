#include "ui/shell/files/window_library.hpp"

#include "engine/platform/private_files.hpp"
#include "ui/library/library.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/window/resource_files.hpp"

namespace tuff {

void addWindowLibrary(const SideFileHost& host, const FormatRegistry& formats, Settings& settings,
                      Clipboard& clipboard) {
    addLibrary(
        host.editor, formats,
        {.kitFolder = resourceFolder() / "kit",
         .cacheFolder = stateFolder().empty() ? Path() : stateFolder() / "thumbnails",
         .folders = [&settings] { return settings.libraryFolders(); },
         .setFolders = [&settings](const std::vector<Path>& folders) { settings.setLibraryFolders(folders); },
         .askForFolder =
             [host] { return askForFolder(&host.window, "Add Folder to Library", host.files.folder()); },
         .import = [host](const Path& path, const Values& place) { host.files.importLayers(path, place); },
         .stampWith = [&clipboard](const Path& path) { clipboard.stampWithFile(path); }});
}

} // namespace tuff
