#pragma once

#include <optional>
#include <string>

class QWidget;

// A crash leaves a report in the state folder, which the next start shows. Tuff sends it nowhere.
namespace tuff {

/// Has a crash of this program leave a report. It names the graphics driver if OpenGL is loaded by now.
void watchForCrashes();

/// The report of a crash that nobody has seen yet. It names no folder.
std::optional<std::string> takeCrashReport();

/// It does not wait for the user.
void showCrashReport(QWidget& window, const std::string& report);

} // namespace tuff
