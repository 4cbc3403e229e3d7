#include "engine/script/host.hpp"

#include "engine/platform/folders.hpp"

namespace tuff {
namespace {

/// Empty if that cannot be worked out.
Path resolved(const Path& path) {
    const Path real = realPath(path);
    // A link that is left leads to nothing yet, and a write would follow it.
    if (statusOf(real).isLink || utf8Of(path).find('\0') != std::string::npos) {
        return {};
    }
    return real.has_filename() ? real : real.parent_path();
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
