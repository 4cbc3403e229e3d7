#include "ui/shell/window/settings.hpp"

#include "ui/panels/panel_list.hpp"
#include "ui/shell/window/qt_text.hpp"
#include "ui/tools/tool.hpp"

#include <QFileInfo>
#include <QKeySequence>

namespace tuff {
namespace {

constexpr int mostRecentFiles = 12;
constexpr int mostExportTargets = 500;
constexpr int mostConsoleLines = 200;

constexpr std::array<std::pair<const char*, bool Appearance::*>, 5> appearanceKeys{
    {{"view/shadows", &Appearance::shadows},
     {"view/unlit", &Appearance::unlit},
     {"view/voxel_edges", &Appearance::voxelEdges},
     {"view/ground_grid", &Appearance::groundGrid},
     {"view/antialiasing", &Appearance::antialiasing}}};

/// An entry of such a list is an exported file's path, a line feed, and something about that file.
QString exportDetail(const QSettings& store, const char* list, const Path& path) {
    const QString start = pathToQt(path) + '\n';
    for (const QString& entry : store.value(list).toStringList()) {
        if (entry.startsWith(start)) {
            return entry.mid(start.size());
        }
    }
    return {};
}

void setExportDetail(QSettings& store, const char* list, const Path& path, const QString& detail) {
    const QString start = pathToQt(path) + '\n';
    QStringList entries = store.value(list).toStringList();
    entries.removeIf([&](const QString& entry) { return entry.startsWith(start); });
    entries.prepend(start + detail);
    store.setValue(list, entries.mid(0, mostExportTargets));
}

/// Before panels could be moved, four dividers were stored, also those that the user had never touched.
Dock dockFromDividers(const QSettings& store) {
    const auto changed = [&](const char* key, double untouched) {
        const double value = store.value(key).toDouble();
        return value > 0 && value < 1e5 && value != untouched ? std::optional(value) : std::nullopt;
    };
    Dock dock = standardDock();
    dock.columns[0].width = changed("panels/left_width", 248).value_or(dock.columns[0].width);
    dock.columns[1].width = changed("panels/right_width", 260).value_or(dock.columns[1].width);
    for (const auto& [panel, key, untouched] :
         {std::tuple("history", "panels/history_share", 0.25), {"layers", "panels/layers_share", 0.36}}) {
        if (const std::optional<double> share = changed(key, untouched)) {
            dock.groupOf(panel)->height =
                std::round(panelKind(panel).height * std::min(*share, 1.0) / untouched);
        }
    }
    return dock;
}

} // namespace

Settings::Settings(const Path& file) : store_(pathToQt(file), QSettings::IniFormat) {}

Path Settings::folder() const {
    return toPath(store_.fileName()).parent_path();
}

std::vector<Path> Settings::recentFiles() const {
    std::vector<Path> paths;
    for (const QString& file : store_.value("files/recent").toStringList()) {
        if (!file.isEmpty()) {
            paths.push_back(toPath(file));
        }
    }
    return paths;
}

void Settings::addRecentFile(const Path& path) {
    const QString file = QFileInfo(pathToQt(path)).absoluteFilePath();
    QStringList files = store_.value("files/recent").toStringList();
    files.removeAll(file);
    files.prepend(file);
    store_.setValue("files/recent", files.mid(0, mostRecentFiles));
}

std::vector<Path> Settings::libraryFolders() const {
    std::vector<Path> folders;
    for (const QString& folder : store_.value("library/folders").toStringList()) {
        if (isAbsolute(toPath(folder))) {
            folders.push_back(toPath(folder));
        }
    }
    return folders;
}

void Settings::setLibraryFolders(const std::vector<Path>& folders) {
    QStringList list;
    for (const Path& folder : folders) {
        list.append(pathToQt(folder));
    }
    store_.setValue("library/folders", list);
}

bool Settings::isExportTarget(const Path& path, const Path& document) const {
    return exportDetail(store_, "files/exported", path) == pathToQt(document);
}

void Settings::setExportTarget(const Path& path, const Path& document) {
    setExportDetail(store_, "files/exported", path, pathToQt(document));
}

std::optional<std::uint64_t> Settings::exportedHash(const Path& path) const {
    return parseNumber<std::uint64_t>(exportDetail(store_, "files/exported_hashes", path).toStdString());
}

void Settings::setExportedHash(const Path& path, std::uint64_t hash) {
    setExportDetail(store_, "files/exported_hashes", path, QString::number(hash));
}

Scrolling Settings::scrolling() const {
    const auto isOn = [&](const char* key) { return store_.value(key).toString().toLower() == "true"; };
    if (isOn("input/scrolling_orbits")) {
        return Scrolling::Orbits;
    }
    return isOn("input/scrolling_zooms") ? Scrolling::Zooms : Scrolling::ByDevice;
}

void Settings::setScrolling(Scrolling scrolling) {
    store_.setValue("input/scrolling_orbits", scrolling == Scrolling::Orbits);
    store_.setValue("input/scrolling_zooms", scrolling == Scrolling::Zooms);
}

void Settings::addConsoleLine(const QString& text) {
    QStringList lines = consoleLines();
    lines.removeAll(text);
    lines.prepend(text);
    store_.setValue("console/history", lines.mid(0, mostConsoleLines));
}

Dock Settings::dock() const {
    return store_.contains("panels/layout")
               ? Dock::fromText(store_.value("panels/layout").toString().toStdString(), standardDock())
               : dockFromDividers(store_);
}

void Settings::setDock(const Dock& dock) {
    store_.setValue("panels/layout", toQt(dock.toText()));
}

Appearance Settings::appearance() const {
    Appearance appearance;
    for (const auto& [key, member] : appearanceKeys) {
        if (const QString value = store_.value(key).toString().toLower();
            value == "true" || value == "false") {
            appearance.*member = value == "true";
        }
    }
    return appearance;
}

std::map<std::string, Values> Settings::toolOptions(const OperationRegistry& operations) const {
    std::map<std::string, Values> options;
    for (const Tool& tool : builtinTools()) {
        const std::vector<Parameter> parameters = tool.parametersWith(tool.operationIn(operations));
        for (const std::string& name : tool.options) {
            const QVariant stored = store_.value(toQt(fmt::format("tools/{}/{}", tool.name, name)));
            const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
            if (const Result<Value> value = parseValue(*parameter, stored.toString().toStdString());
                value && stored.isValid()) {
                options[tool.name][name] = *value;
            }
        }
    }
    return options;
}

void Settings::setToolOptions(const std::map<std::string, Values>& options) {
    for (const auto& [tool, values] : options) {
        for (const auto& [name, value] : values) {
            store_.setValue(toQt(fmt::format("tools/{}/{}", tool, name)), toQt(formatValue(value)));
        }
    }
}

std::uint64_t Settings::undoBytes() const {
    const std::int64_t megabytes = store_.value("history/megabytes").toLongLong();
    return megabytes >= fewestUndoMegabytes && megabytes <= mostUndoMegabytes ? megabytes << 20
                                                                              : defaultUndoBytes();
}

Keymap Settings::keymap() const {
    Keymap keymap;
    for (const std::string_view preset : Keymap::presets) {
        if (store_.value("input/preset").toString().compare(toQt(preset), Qt::CaseInsensitive) == 0) {
            keymap.preset = preset;
        }
    }
    for (const QString& entry : store_.allKeys()) {
        if (entry.startsWith("keys/")) {
            // Spelled as Qt spells it, so that equal keys compare equal.
            keymap.bind(entry.section('/', 1).toStdString(),
                        QKeySequence(store_.value(entry).toString()).toString().toStdString());
        }
    }
    return keymap;
}

void Settings::setKeymap(const Keymap& keymap) {
    store_.setValue("input/preset", toQt(keymap.preset));
    store_.remove("keys");
    for (const auto& [command, keys] : keymap.chosen) {
        store_.setValue(toQt("keys/" + command), keys.empty() ? "" : toQt(keys.front()));
    }
}

void Settings::setAppearance(const Appearance& appearance) {
    for (const auto& [key, member] : appearanceKeys) {
        store_.setValue(key, appearance.*member);
    }
}

} // namespace tuff
