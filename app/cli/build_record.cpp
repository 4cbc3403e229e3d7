#include "app/cli/build_record.hpp"

#include "engine/storage/json.hpp"

#include <algorithm>
#include <filesystem>

namespace tuff::cli {
namespace {

/// Engines pass over a file whose name starts with a dot.
constexpr const char* buildRecordName = ".tuff-build.json";

std::string hexOf(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

} // namespace

void BuildRecord::load() {
    const auto read = [](const Json& json) -> Result<std::map<std::string, Entry>> {
        std::map<std::string, Entry> entries;
        for (const auto& [output, entry] : json.at("outputs").items()) {
            entries[output] = {entry.at("recipe").get<std::string>(), entry.at("files").get<Fingerprints>()};
        }
        return entries;
    };
    entries_ = readingJson(readFile(folder_ / buildRecordName).value_or(Bytes()), read).value_or(entries_);
}

Status BuildRecord::save() const {
    Json outputs = Json::object();
    for (const auto& [output, entry] : entries_) {
        outputs[output] = {{"recipe", entry.recipe}, {"files", entry.files}};
    }
    return replaceFile(folder_ / buildRecordName, bytesOf(dumpJson({{"outputs", outputs}}) + "\n"));
}

bool BuildRecord::isUpToDate(const Path& output, std::uint64_t recipe) {
    const auto found = entries_.find(keyOf(output));
    return found != entries_.end() && found->second.recipe == hexOf(recipe) &&
           std::ranges::all_of(found->second.files, [&](const auto& file) {
               return fingerprintOf(folder_ / file.first) == file.second;
           });
}

bool BuildRecord::hasChanged(const Path& output) {
    const auto found = entries_.find(keyOf(output));
    const std::string now = fingerprintOf(output);
    return found != entries_.end() && !now.empty() && found->second.files[found->first] != now;
}

void BuildRecord::note(const Path& output, std::uint64_t recipe, Fingerprints files) {
    entries_[keyOf(output)] = {hexOf(recipe), std::move(files)};
}

BuildRecord::Fingerprints BuildRecord::fingerprintsOf(const std::vector<Path>& files) {
    Fingerprints fingerprints;
    for (const Path& file : files) {
        fingerprints[keyOf(file)] = fingerprintOf(file);
    }
    return fingerprints;
}

std::string BuildRecord::keyOf(const Path& file) const {
    // Links are followed in the folders alone, so that a link which is pointed elsewhere is a change.
    const Path whole = absolutePath(file);
    return portableUtf8Of(
        normalPath(relativePath(realPath(whole.parent_path()), realPath(folder_)) / whole.filename()));
}

std::string BuildRecord::fingerprintOf(const Path& file) {
    std::optional<FileVersion>& version = versions_[file];
    version = versionOf(file, version);
    // An engine rewrites its import settings, which is no reason to export again.
    const bool settings = extensionOf(file) == ".import" || extensionOf(file) == ".meta";
    return version ? hexOf(settings ? 0 : version->contentHash) : "";
}

} // namespace tuff::cli
