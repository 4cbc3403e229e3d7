#include "ui/shell/files/window_desktop.hpp"

#include "ui/shell/dialogs/dialogs.hpp"

namespace tuff {

std::optional<Path> WindowDesktop::askFileToOpen(const std::string& title, const FileKind& kind,
                                                 const Path& folder) {
    return tuff::askFileToOpen(&host_.window, title, folder.empty() ? host_.files.folder() : folder, {kind});
}

std::optional<Path> WindowDesktop::askFileToWrite(const std::string& title, const FileKind& kind,
                                                  const std::string& ending) {
    return tuff::askFileToWrite(&host_.window, title, host_.files.suggestion(ending), kind);
}

std::optional<std::string> WindowDesktop::askForText(const char* title, const char* label,
                                                     const std::string& text) {
    return tuff::askForText(&host_.window, title, label, text);
}

bool WindowDesktop::askToReplace(const std::string& headline, const Path& file) {
    return tuff::askToReplace(&host_.window, headline, {cleanText(utf8Of(file))});
}

void WindowDesktop::showError(const std::string& headline, const Error& error) {
    tuff::showError(&host_.window, headline, error);
}

} // namespace tuff
