#include "ui/shell/dialogs/dialogs.hpp"

#include "engine/core/version.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/workspace/messages.hpp"

#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

namespace tuff {
namespace {

QString filterOf(const FileKind& kind) {
    return toQt(fmt::format("{} (*{})", kind.title, joinText(kind.extensions, " *")));
}

std::optional<Path> choose(QFileDialog& dialog) {
    // Qt's own dialog, where the desktop has none, is too narrow for its columns.
    dialog.resize(dialog.size().expandedTo({820, 480}));
    return dialog.exec() == QDialog::Accepted && !dialog.selectedFiles().empty()
               ? std::optional(toPath(dialog.selectedFiles().front()))
               : std::nullopt;
}

/// Qt's informative text guesses whether it is HTML, so both parts go into the main text, escaped.
void fill(QMessageBox& box, const std::string& headline, const std::string& detail) {
    box.setWindowTitle("Tuff");
    box.setTextFormat(Qt::RichText);
    box.setText("<p><b>" + toQt(headline).toHtmlEscaped() + "</b></p><p>" +
                toQt(detail).toHtmlEscaped().replace("\n", "<br>") + "</p>");
}

} // namespace

std::optional<Path> askFileToOpen(QWidget* parent, const std::string& title, const Path& folder,
                                  const std::vector<FileKind>& kinds) {
    QFileDialog dialog(parent, toQt(title), pathToQt(folder));
    dialog.setFileMode(QFileDialog::ExistingFile);
    QStringList filters;
    std::ranges::transform(kinds, std::back_inserter(filters), filterOf);
    dialog.setNameFilters(filters << "All files (*)");
    return choose(dialog);
}

std::optional<Path> askForFolder(QWidget* parent, const std::string& title, const Path& start) {
    QFileDialog dialog(parent, toQt(title), pathToQt(start));
    dialog.setFileMode(QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
    return choose(dialog);
}

std::optional<Path> askFileToWrite(QWidget* parent, const std::string& title, const Path& suggestion,
                                   const FileKind& kind) {
    QFileDialog dialog(parent, toQt(title), pathToQt(suggestion.parent_path()), filterOf(kind));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(toQt(kind.extensions.front()));
    dialog.selectFile(pathToQt(suggestion.filename()));
    while (std::optional<Path> path = choose(dialog)) {
        if (std::ranges::count(kind.extensions, extensionOf(*path)) > 0) {
            return path;
        }
        // The user has agreed to replace that file, so writing another in silence would mislead.
        if (QFile::exists(pathToQt(*path))) {
            showError(parent, fmt::format("“{}” was not replaced", fileNameOf(*path)),
                      {fmt::format("This writes {} files. File > Export writes other kinds",
                                   joinText(kind.extensions, " and "))});
            dialog.selectFile(pathToQt(path->replace_extension(kind.extensions.front())));
            continue;
        }
        // Qt takes the end of "house v1.2" for an extension. If the full name is taken, the dialog must ask
        // first.
        *path += kind.extensions.front();
        if (!QFile::exists(pathToQt(*path))) {
            return path;
        }
        dialog.selectFile(pathToQt(*path));
    }
    return std::nullopt;
}

std::optional<Path> askFileToWrite(QWidget* parent, const std::string& title, const Path& suggestion) {
    QFileDialog dialog(parent, toQt(title), pathToQt(suggestion.parent_path()));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.selectFile(pathToQt(suggestion.filename()));
    return choose(dialog);
}

UnsavedChoice askAboutUnsaved(QWidget* parent, const std::string& documentName) {
    QMessageBox box(parent);
    fill(box, fmt::format("Save the changes to “{}”?", documentName), "If you discard them, they are lost.");
    box.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.button(QMessageBox::Discard)->setText("&Discard");
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    if (answer == QMessageBox::Save) {
        return UnsavedChoice::Save;
    }
    return answer == QMessageBox::Discard ? UnsavedChoice::Discard : UnsavedChoice::Cancel;
}

std::optional<std::string> askForText(QWidget* parent, const char* title, const char* label,
                                      const std::string& text) {
    bool accepted = false;
    const QString typed =
        QInputDialog::getText(parent, title, label, QLineEdit::Normal, toQt(text), &accepted);
    return accepted ? std::optional(typed.toStdString()) : std::nullopt;
}

std::optional<std::string> askToChoose(QWidget* parent, const std::string& headline,
                                       const std::string& detail, const std::vector<std::string>& choices,
                                       Likeliest likeliest) {
    QMessageBox box(parent);
    fill(box, headline, detail);
    std::vector<QPushButton*> buttons;
    buttons.reserve(choices.size());
    for (const std::string& choice : choices) {
        buttons.push_back(box.addButton("&" + toQt(choice), QMessageBox::AcceptRole));
    }
    QPushButton* cancel = box.addButton(QMessageBox::Cancel);
    box.setDefaultButton(likeliest == Likeliest::Cancel ? cancel : buttons.front());
    box.exec();
    const auto chosen = std::ranges::find(buttons, box.clickedButton());
    return chosen == buttons.end() ? std::nullopt : std::optional(choices[chosen - buttons.begin()]);
}

std::string bulleted(const Warnings& items) {
    std::string list;
    for (const std::string& item : items) {
        list += "\n•  " + describeWarnings({item});
    }
    return list;
}

bool askToReplace(QWidget* parent, const std::string& headline, std::vector<std::string> fileNames) {
    constexpr std::size_t mostListed = 8;
    if (fileNames.size() > mostListed) {
        fileNames.resize(mostListed);
        fileNames.back() = "…";
    }
    return askToChoose(parent, headline, joinText(fileNames, "\n"), {"Replace"}, Likeliest::Cancel)
        .has_value();
}

bool askToWriteWithLosses(QWidget* parent, const char* verb, const std::string& fileName,
                          const Warnings& losses) {
    return askToChoose(parent, fmt::format("“{}” cannot keep everything", fileName),
                       fmt::format("To fit this format, Tuff has:\n{}\n\nWrite the file like that? Your "
                                   "document stays as it is.",
                                   bulleted(losses)),
                       {verb}, Likeliest::FirstChoice)
        .has_value();
}

void showError(QWidget* parent, const std::string& headline, const Error& error) {
    QMessageBox box(parent);
    fill(box, headline, describeError(error) + ".");
    box.exec();
}

void showAbout(QWidget* parent) {
    QMessageBox box(parent);
    fill(box, fmt::format("Tuff {}", version()),
         "A voxel editor, under the MIT licence.\n\nBuilt with Qt and Dear ImGui. Set in Inter (SIL Open "
         "Font Licence).");
    box.exec();
}

} // namespace tuff
