#include "ui/shell/dialogs/hint_dialog.hpp"

#include "engine/sprite/hints/hint_file.hpp"
#include "ui/shell/dialogs/dialogs.hpp"
#include "ui/shell/window/qt_text.hpp"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace tuff {
namespace {

class HintDialog : public QDialog {
public:
    HintDialog(QWidget& window, HintRules& rules) : QDialog(&window), rules_(rules) {
        setWindowTitle("Shape Hints");
        resize(640, 560);
        list_.setHeaderLabels({"Word", "Shape", "Options", ""});
        list_.setRootIsDecorated(false);
        list_.header()->setStretchLastSection(false);
        list_.header()->setSectionResizeMode(2, QHeaderView::Stretch);
        options_.setPlaceholderText("Options, such as depth=2, back_view=mirror");
        word_.setPlaceholderText("Word");
        for (const std::string_view name : std::span(hintNames).subspan(1)) {
            shape_.addItem(toQt(name));
        }
        shape_.addItem(anyShape);
        note_.setTextFormat(Qt::PlainText);
        note_.setWordWrap(true);

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this);
        // A word that was typed but not added is surely meant too.
        connect(buttons, &QDialogButtonBox::accepted, this,
                [this] { word_.text().isEmpty() || add() ? accept() : void(); });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto* layout = new QGridLayout(this);
        layout->addWidget(&word_, 0, 0);
        layout->addWidget(&shape_, 0, 1);
        layout->addWidget(&options_, 0, 2);
        layout->setColumnStretch(2, 1);
        layout->addWidget(button("Add", [this] { add(); }), 0, 3);
        layout->addWidget(&list_, 1, 0, 1, 4);
        layout->addWidget(button("Move Up", [this] { moveUp(); }), 2, 0);
        layout->addWidget(button("Remove", [this] { remove(); }), 2, 1);
        layout->addWidget(button("Clear Mine", [this] { rules_.clear(); }), 2, 3);
        layout->addWidget(&note_, 3, 0, 1, 4);
        layout->addWidget(buttons, 4, 0, 1, 4);
        refresh();
        word_.setFocus();
    }

private:
    QPushButton* button(const char* title, const std::function<void()>& action) {
        auto* made = new QPushButton(title, this);
        made->setAutoDefault(false);
        connect(made, &QPushButton::clicked, this, [this, action] {
            chosen_ = list_.indexOfTopLevelItem(list_.currentItem());
            action();
            refresh();
        });
        return made;
    }

    bool add() {
        const QString shape = shape_.currentText() == anyShape ? "" : shape_.currentText();
        const Result<HintRule> rule = HintRule::make(word_.text().trimmed().toStdString(),
                                                     (shape + "," + options_.text().trimmed()).toStdString());
        note_.setText(rule ? explanation : toQt(capitalised(rule.error().text())));
        if (rule) {
            addRule(rules_, *rule);
            word_.clear();
            options_.clear();
        }
        return rule.has_value();
    }

    void moveUp() {
        if (chosen_ > 0 && chosen_ < std::ssize(rules_)) {
            std::swap(rules_[chosen_], rules_[chosen_ - 1]);
            --chosen_;
        }
    }

    void remove() {
        if (chosen_ >= 0 && chosen_ < std::ssize(rules_)) {
            rules_.erase(rules_.begin() + chosen_);
        }
    }

    void refresh() {
        list_.clear();
        for (const HintRules* rules : {&std::as_const(rules_), &builtinHintRules()}) {
            for (const HintRule& rule : *rules) {
                auto* item = new QTreeWidgetItem(
                    &list_, {toQt(rule.word), rule.hint == Hint::Auto ? anyShape : toQt(nameOf(rule.hint)),
                             toQt(rule.optionsText()), rules == &rules_ ? "Yours" : "Built in"});
                item->setFlags(item->flags().setFlag(Qt::ItemIsSelectable, rules == &rules_));
            }
        }
        list_.setCurrentItem(chosen_ < std::ssize(rules_) ? list_.topLevelItem(chosen_) : nullptr);
    }

    static constexpr const char* explanation = "The first rule whose word is in a picture's name chooses its "
                                               "shape, and any other options of import-sprite.";
    static constexpr const char* anyShape = "any";

    HintRules& rules_;
    int chosen_ = -1;
    QLineEdit word_{this};
    QComboBox shape_{this};
    QLineEdit options_{this};
    QTreeWidget list_{this};
    QLabel note_{explanation, this};
};

std::optional<HintRules> askForHintRules(QWidget& window, HintRules rules) {
    return HintDialog(window, rules).exec() == QDialog::Accepted ? std::optional(rules) : std::nullopt;
}

} // namespace

void editHintFile(QWidget& window, const Path& settingsFolder) {
    // A file that cannot be read is never written over.
    const Path file = settingsFolder / hintFileName;
    const Result<HintRules> rules = loadHintRules(file);
    const std::optional<HintRules> changed = rules ? askForHintRules(window, *rules) : std::nullopt;
    const Status status = changed ? saveHintRules(*changed, file) : rules.map([](const HintRules&) {});
    if (!status) {
        showError(&window, "The shape hints could not be changed", status.error());
    }
}

} // namespace tuff
