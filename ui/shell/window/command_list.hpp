#pragma once

#include "ui/workspace/keymap.hpp"

#include <QLineEdit>
#include <QTreeWidget>

namespace tuff {

/// A search field over a list of commands with their keys. The arrow keys move through the list while the
/// field has the focus.
class CommandList : public QWidget {
public:
    /// `keymap` must outlive it.
    CommandList(std::vector<const Command*> commands, const Keymap& keymap, QWidget* parent);

    /// Lists what matches the search again, best first.
    void refresh();
    /// The highlighted command. Null if nothing matches.
    const Command* current() const;

    QLineEdit search{this};
    QTreeWidget rows{this};
    /// Greys the commands that cannot run now.
    bool marksDisabled = false;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::vector<const Command*> commands_;
    std::vector<const Command*> shown_;
    const Keymap& keymap_;
};

/// The command palette. Returns the command that was chosen, or null.
const Command* askForCommand(QWidget& window, const Commands& commands, const Keymap& keymap);
/// The shortcuts dialog. It returns nothing if it is cancelled.
std::optional<Keymap> askForKeymap(QWidget& window, const Commands& commands, Keymap keymap);

} // namespace tuff
