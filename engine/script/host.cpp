#include "engine/script/host.hpp"

namespace tuff {
namespace {

/// Empty if that cannot be worked out.
Path resolved(const Path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    // The first pass leaves links that follow a folder which does not exist, as in "none/../link".
    const Path once = fs::weakly_canonical(fs::absolute(path, error), error);
    const Path twice = fs::weakly_canonical(once, error);
    // A link that is left leads to nothing yet, and a write would follow it.
    if (fs::is_symlink(twice, error) || utf8Of(path).find('\0') != std::string::npos) {
        return {};
    }
    return twice.has_filename() ? twice : twice.parent_path();
}

} // namespace

void FileGrants::grant(Access access, const Path& path) {
    if (const Path real = resolved(path); !real.empty()) {
        granted_.emplace_back(access, real);
    }
}

Result<Path> FileGrants::check(Access access, const Path& path) const {
    Path real = resolved(path);
    for (const auto& [allowed, place] : granted_) {
        if (allowed == access && std::ranges::mismatch(place, real).in1 == place.end()) {
            return real;
        }
    }
    const auto other = otherWaysToGrant.find(access);
    return fail("the script may not {0} \"{1}\", as the user has not chosen it; use tuff.ask_to_{0}{2}",
                access == Access::Read ? "read" : "write", cleanText(shortened(utf8Of(path), 200)),
                other == otherWaysToGrant.end() ? "" : ", or " + other->second);
}

} // namespace tuff
