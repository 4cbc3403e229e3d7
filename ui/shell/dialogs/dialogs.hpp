#pragma once

#include "engine/formats/format.hpp"
#include "ui/editor/desktop.hpp"

class QWidget;

// Modal dialogs. Names and messages are always shown as plain text.
namespace tuff {

std::optional<Path> askFileToOpen(QWidget* parent, const std::string& title, const Path& folder,
                                  const std::vector<FileKind>& kinds);
std::optional<Path> askForFolder(QWidget* parent, const std::string& title, const Path& start);
/// A name typed without an extension gets the first of `kind`.
std::optional<Path> askFileToWrite(QWidget* parent, const std::string& title, const Path& suggestion,
                                   const FileKind& kind);

/// Of any kind.
std::optional<Path> askFileToWrite(QWidget* parent, const std::string& title, const Path& suggestion);

enum class UnsavedChoice { Save, Discard, Cancel };
UnsavedChoice askAboutUnsaved(QWidget* parent, const std::string& documentName);

/// Which button Enter presses.
enum class Likeliest { FirstChoice, Cancel };
/// A button for each choice, and Cancel, which gives nothing.
std::optional<std::string> askToChoose(QWidget* parent, const std::string& headline,
                                       const std::string& detail, const std::vector<std::string>& choices,
                                       Likeliest likeliest);
/// A line for each, with a bullet.
std::string bulleted(const Warnings& items);

bool askToReplace(QWidget* parent, const std::string& headline, std::vector<std::string> fileNames);
/// `verb` is for the button that agrees.
bool askToWriteWithLosses(QWidget* parent, const char* verb, const std::string& fileName,
                          const Warnings& losses);
std::optional<std::string> askForText(QWidget* parent, const char* title, const char* label,
                                      const std::string& text);

void showError(QWidget* parent, const std::string& headline, const Error& error);
void showAbout(QWidget* parent);

} // namespace tuff
