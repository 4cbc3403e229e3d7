#include "ui/shell/window/command_list.hpp"
#include "ui/shell/window/qt_text.hpp"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QPushButton>

namespace tuff {
namespace {

std::vector<const Command*> listOf(const Commands& commands) {
    std::vector<const Command*> all;
    std::ranges::transform(commands, std::back_inserter(all),
                           [](const Command& command) { return &command; });
    return all;
}

/// Gives the first chord at once, where Qt would wait a second for another.
class ChordEdit : public QKeySequenceEdit {
public:
    using QKeySequenceEdit::QKeySequenceEdit;

    std::function<void(QKeyCombination)> typed;

protected:
    void keyPressEvent(QKeyEvent* event) override {
        QKeySequenceEdit::keyPressEvent(event);
        if (!keySequence().isEmpty()) {
            const QKeyCombination keys =
                event->modifiers().testFlag(Qt::KeypadModifier) ? event->keyCombination() : keySequence()[0];
            clear();
            typed(keys);
        }
    }
};

class KeymapDialog : public QDialog {
public:
    KeymapDialog(QWidget& window, const Commands& commands, Keymap& keymap)
        : QDialog(&window), commands_(commands), keymap_(keymap), list_(listOf(commands), keymap, this) {
        setWindowTitle("Shortcuts");
        resize(520, 560);
        auto* presets = new QComboBox(this);
        for (const std::string_view preset : Keymap::presets) {
            presets->addItem(toQt(preset));
        }
        presets->setCurrentText(toQt(keymap.preset));
        connect(presets, &QComboBox::currentTextChanged, this, [this](const QString& preset) {
            keymap_.preset = preset.toStdString();
            list_.refresh();
        });
        keys_.typed = [this](QKeyCombination keys) {
            bind(QKeySequence(keys).toString().toStdString());
            list_.search.setFocus();
        };
        connect(&list_.rows, &QTreeWidget::itemClicked, this, [this] { keys_.setFocus(); });
        note_.setTextFormat(Qt::PlainText);

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons->addButton("Remove Key", QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
                [this] { bind(""); });
        connect(buttons->addButton("Reset All", QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
                [this] {
                    keymap_.chosen.clear();
                    list_.refresh();
                });

        auto* layout = new QFormLayout(this);
        layout->addRow("Preset", presets);
        layout->addRow(&list_);
        layout->addRow("New key", &keys_);
        layout->addRow(&note_);
        layout->addRow(buttons);
        list_.search.setFocus();
    }

private:
    void bind(const std::string& key) {
        const Command* chosen = list_.current();
        if (!chosen) {
            return;
        }
        note_.clear();
        for (const Command& command : commands_) {
            if (&command != chosen && std::ranges::count(keymap_.keysOf(command), key) > 0) {
                note_.setText(toQt(fmt::format("{} no longer runs “{}”.", key, command.title)));
            }
        }
        keymap_.bind(chosen->name, key);
        list_.refresh();
    }

    const Commands& commands_;
    Keymap& keymap_;
    CommandList list_;
    ChordEdit keys_{this};
    QLabel note_{"Click a command, then press its new key.", this};
};

} // namespace

std::optional<Keymap> askForKeymap(QWidget& window, const Commands& commands, Keymap keymap) {
    return KeymapDialog(window, commands, keymap).exec() == QDialog::Accepted ? std::optional(keymap)
                                                                              : std::nullopt;
}

} // namespace tuff
