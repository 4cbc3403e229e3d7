#include "ui/shell/window/command_list.hpp"

#include "ui/panels/theme.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/shell/window/qt_theme.hpp"

#include <QApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QVBoxLayout>

namespace tuff {
namespace {

/// What people look for who do not know a command's title.
const std::map<std::string, QString> otherWords{
    {"export.glb", "godot unity unreal blender three.js game engine mesh collider"},
    {"export.stl", "3d print"},
    {"file.import-sprite", "sheet animation picture image png aseprite heightmap"},
    {"file.save-back", "overwrite magicavoxel"},
    {"frame.play", "animate flipbook frames clip pause stop"},
    {"help.manual", "documentation"},
    {"layer.flipbook", "animate frames"},
    {"mode.animate", "animation timeline keyframe dope sheet flipbook"},
    {"mode.erase", "carve dig remove"},
    {"mode.rig", "skeleton bones joints walk biped quadruped animation"},
    {"model.break", "fracture shatter destroy"},
    {"palette.edit", "material glow emission metal glass roughness liquid"},
    {"shortcuts", "keys keyboard preferences settings"},
    {"view.bones", "animation animate skeleton rig armature"},
    {"view.onion_skins", "animation animate ghost"}};

/// Lower is better. Nothing unless every word is in the title, the name or its other words.
std::optional<int> rank(const Command& command, const QString& query) {
    const QString title = toQt(command.title);
    const QString text = title + " " + toQt(command.name) + " " + QString(title).replace("olour", "olor") +
                         " " + (otherWords.contains(command.name) ? otherWords.at(command.name) : "");
    const QStringList words = QString(query).remove("...").split(' ', Qt::SkipEmptyParts);
    if (!std::ranges::all_of(words,
                             [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); })) {
        return std::nullopt;
    }
    if (QString(title).remove("…").compare(query.trimmed(), Qt::CaseInsensitive) == 0) {
        return 0;
    }
    return title.startsWith(query.trimmed(), Qt::CaseInsensitive) ? 1 : 2;
}

} // namespace

CommandList::CommandList(std::vector<const Command*> commands, const Keymap& keymap, QWidget* parent)
    : QWidget(parent), commands_(std::move(commands)), keymap_(keymap) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(&search);
    layout->addWidget(&rows);
    search.setPlaceholderText("Search commands");
    search.setObjectName("commandSearch");
    search.installEventFilter(this);
    rows.setColumnCount(2);
    rows.setHeaderHidden(true);
    rows.setRootIsDecorated(false);
    rows.setFocusPolicy(Qt::NoFocus);
    rows.header()->setStretchLastSection(false);
    rows.header()->setSectionResizeMode(0, QHeaderView::Stretch);
    rows.header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(&search, &QLineEdit::textChanged, this, [this] {
        shown_.clear();
        refresh();
    });
    refresh();
}

void CommandList::refresh() {
    const Command* chosen = current();
    shown_.clear();
    std::ranges::copy_if(commands_, std::back_inserter(shown_), [this](const Command* command) {
        return rank(*command, search.text()).has_value();
    });
    std::ranges::stable_sort(shown_, {},
                             [this](const Command* command) { return rank(*command, search.text()); });
    rows.clear();
    for (const Command* command : shown_) {
        auto* row =
            new QTreeWidgetItem({toQt(command->title), toQt(joinText(keymap_.keysOf(*command), "   "))});
        row->setForeground(1, toColour(theme::mutedText));
        if (marksDisabled && !command->canRun()) {
            row->setForeground(0, toColour(theme::disabledText));
            row->setToolTip(0, toQt(command->disabledReason()));
        }
        row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        rows.addTopLevelItem(row);
        if (command == chosen || command == shown_.front()) {
            rows.setCurrentItem(row);
        }
    }
    if (shown_.empty()) {
        auto* row = new QTreeWidgetItem(&rows, {"No command matches"});
        row->setFlags(Qt::NoItemFlags);
    }
}

const Command* CommandList::current() const {
    const int index = rows.indexOfTopLevelItem(rows.currentItem());
    return index >= 0 && index < std::ssize(shown_) ? shown_[index] : nullptr;
}

bool CommandList::eventFilter(QObject* watched, QEvent* event) {
    constexpr std::array listKeys{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown};
    if (event->type() == QEvent::KeyPress &&
        std::ranges::count(listKeys, static_cast<QKeyEvent*>(event)->key()) > 0) {
        QApplication::sendEvent(&rows, event);
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

const Command* askForCommand(QWidget& window, const Commands& commands, const Keymap& keymap) {
    std::vector<const Command*> available;
    for (const Command& command : commands) {
        if (command.name != "commands") {
            available.push_back(&command);
        }
    }
    std::ranges::stable_partition(available, &Command::canRun);
    QDialog dialog(&window, Qt::Popup);
    dialog.setObjectName("commandPalette");
    QVBoxLayout layout(&dialog);
    layout.setContentsMargins(8, 8, 8, 8);
    CommandList list(available, keymap, &dialog);
    list.marksDisabled = true;
    list.refresh();
    layout.addWidget(&list);
    QObject::connect(&list.search, &QLineEdit::returnPressed, &dialog, &QDialog::accept);
    QObject::connect(&list.rows, &QTreeWidget::itemClicked, &dialog, &QDialog::accept);
    dialog.resize(480, 380);
    dialog.move(window.mapToGlobal(QPoint((window.width() - dialog.width()) / 2, 84)));
    list.search.setFocus();
    return dialog.exec() == QDialog::Accepted ? list.current() : nullptr;
}

} // namespace tuff
