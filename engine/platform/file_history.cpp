#include "engine/platform/file_history.hpp"

#include "engine/platform/file_versions.hpp"

#include <algorithm>
#include <map>

namespace tuff {
namespace {

constexpr std::string_view openedMark = "-opened";

/// By the number that starts each name, newest first.
using Versions = std::map<std::uint32_t, KeptVersion, std::greater<>>;

Path historyFolderOf(const Path& file) {
    const Path real = backupOf(file).replace_extension();
    return real.parent_path() / historyFolderName / real.filename();
}

KeptVersion describeVersion(const Path& path, VersionKind kind) {
    return {path, kind, std::chrono::floor<std::chrono::seconds>(statusOf(path).written)};
}

Versions versionsIn(const Path& folder) {
    Versions versions;
    for (const Path& entry : entriesOf(folder)) {
        const std::string name = utf8Of(entry.filename());
        const std::string digits = name.substr(0, name.find_first_of("-."));
        if (const auto number = parseNumber<std::uint32_t>(digits);
            number && name.ends_with(backupExtension)) {
            const bool opened = name.starts_with(digits + std::string(openedMark));
            versions[*number] = describeVersion(entry, opened ? VersionKind::Opened : VersionKind::Saved);
        }
    }
    return versions;
}

bool holdsAnotherVersion(const Path& backup, const Versions& versions) {
    return isFile(backup) &&
           std::ranges::none_of(versions,
                                [&](const auto& kept) { return sameFile(backup, kept.second.path); }) &&
           std::ranges::none_of(versions,
                                [&](const auto& kept) { return sameBytes(backup, kept.second.path); });
}

Status makeHistoryFolder(const Path& folder) {
    const Path all = folder.parent_path();
    TUFF_CHECK(makeFolderLikeItsParent(all));
    // Old versions must not be published with a project.
    if (!pathExists(all / ".gitignore")) {
        FileReplacement ignored(all / ".gitignore");
        ignored.write(bytesOf(std::string_view("*\n")));
        TUFF_CHECK(ignored.sync());
        TUFF_CHECK(ignored.replaceTarget());
    }
    return makeFolderLikeItsParent(folder);
}

void dropOldVersions(const Versions& versions) {
    std::size_t seen = 0;
    std::size_t opened = 0;
    std::uint64_t bytes = 0;
    for (const auto& [number, version] : versions) {
        const bool wasOpened = version.kind == VersionKind::Opened;
        ++seen;
        opened += wasOpened ? 1 : 0;
        const std::uint64_t size = statusOf(version.path).size;
        const bool always = seen == 1 || seen == versions.size() || (wasOpened && opened == 1);
        const bool recent = seen <= versionsKept || (wasOpened && opened <= versionsKept);
        if (always || (recent && bytes + size <= mostHistoryBytes)) {
            bytes += size;
        } else {
            removeEntry(version.path);
        }
    }
}

} // namespace

std::vector<KeptVersion> historyOf(const Path& file) {
    const Versions versions = versionsIn(historyFolderOf(file));
    std::vector<KeptVersion> list;
    if (holdsAnotherVersion(backupOf(file), versions)) {
        list.push_back(describeVersion(backupOf(file), VersionKind::Saved));
    }
    for (const auto& [number, version] : versions) {
        list.push_back(version);
    }
    return list;
}

Status addToHistory(const Path& file, VersionKind kind) {
    if (!pathExists(file)) {
        return {};
    }
    const Path folder = historyFolderOf(file);
    TUFF_CHECK(makeHistoryFolder(folder));
    Versions versions = versionsIn(folder);
    const auto add = [&](const Path& content, VersionKind as) {
        const std::uint32_t number = versions.empty() ? 1 : versions.begin()->first + 1;
        const Path name =
            folder / fmt::format("{:04}{}{}{}", number, as == VersionKind::Opened ? openedMark : "",
                                 extensionOf(file), backupExtension);
        return keepCopy(content, name).map([&] { versions[number] = {name, as}; });
    };
    // The next backup would replace it.
    if (holdsAnotherVersion(backupOf(file), versions)) {
        TUFF_CHECK(add(backupOf(file), VersionKind::Saved));
    }
    // A save that failed has kept it already.
    if (versions.empty() || kind != versions.begin()->second.kind ||
        !sameBytes(file, versions.begin()->second.path)) {
        TUFF_CHECK(add(file, kind));
    }
    dropOldVersions(versions);
    return {};
}

} // namespace tuff
