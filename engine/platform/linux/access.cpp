#include "engine/platform/posix/calls.hpp"

#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <map>

namespace tuff::native {
namespace {

constexpr const char* aclName = "system.posix_acl_access";
constexpr auto noId = static_cast<std::uint32_t>(ACL_UNDEFINED_ID);

/// Permissions by tag and id, which is the order that the kernel asks for.
using Acl = std::map<std::pair<int, std::uint32_t>, unsigned>;

std::optional<Bytes> attributeOf(const Path& file, const char* name) {
    Bytes value(XATTR_SIZE_MAX);
    const ssize_t size = ::getxattr(file.c_str(), name, value.data(), value.size());
    return size < 0 ? std::nullopt : std::optional(Bytes(value.begin(), value.begin() + size));
}

void copyAttributes(const Path& from, int to) {
    std::string names(XATTR_LIST_MAX, '\0');
    names.resize(std::max<ssize_t>(::listxattr(from.c_str(), names.data(), names.size()), 0));
    for (const std::string_view listed : splitText(names, std::string_view("\0", 1))) {
        const std::string name(listed);
        // These vouch for the old content.
        const bool outdated =
            name == "security.capability" || name == "security.ima" || name == "security.evm";
        if (const std::optional<Bytes> value = attributeOf(from, name.c_str());
            value && !outdated && name != aclName) {
            ::fsetxattr(to, name.c_str(), value->data(), value->size(), 0);
        }
    }
}

/// What each entry really grants, so without the mask.
Acl effectiveAcl(const Path& file, mode_t mode) {
    Acl acl{{{ACL_USER_OBJ, noId}, (mode >> 6) & 7},
            {{ACL_GROUP_OBJ, noId}, (mode >> 3) & 7},
            {{ACL_OTHER, noId}, mode & 7}};
    const Bytes stored = attributeOf(file, aclName).value_or(Bytes());
    ByteReader reader(stored);
    reader.take(sizeof(posix_acl_xattr_header));
    while (reader.remaining() >= sizeof(posix_acl_xattr_entry)) {
        const auto entry = reader.read<posix_acl_xattr_entry>();
        if ((entry.e_tag & (ACL_USER | ACL_GROUP_OBJ | ACL_GROUP)) != 0) {
            // With an ACL, the mode's group bits are its mask.
            acl[{entry.e_tag, entry.e_id}] = entry.e_perm & (mode >> 3) & 7;
        }
    }
    return acl;
}

bool setAcl(int file, Acl acl) {
    unsigned mask = 0;
    bool extended = false;
    for (const auto& [who, permissions] : acl) {
        mask |= who.first == ACL_USER_OBJ || who.first == ACL_OTHER ? 0 : permissions;
        extended = extended || who.second != noId;
    }
    if (extended) {
        acl[{ACL_MASK, noId}] = mask;
    }
    Bytes value;
    appendValue(value, posix_acl_xattr_header{POSIX_ACL_XATTR_VERSION});
    for (const auto& [who, permissions] : acl) {
        appendValue(value, posix_acl_xattr_entry{static_cast<std::uint16_t>(who.first),
                                                 static_cast<std::uint16_t>(permissions), who.second});
    }
    return ::fsetxattr(file, aclName, value.data(), value.size(), 0) == 0;
}

} // namespace

void copyAccess(const Path& from, int to) {
    struct stat old{};
    if (::stat(from.c_str(), &old) != 0) {
        return;
    }
    copyAttributes(from, to);
    // Any member may keep the group, but only the superuser may keep another's ownership.
    const bool sameGroup = ::fchown(to, static_cast<uid_t>(-1), old.st_gid) == 0;
    const bool sameOwner = ::fchown(to, old.st_uid, static_cast<gid_t>(-1)) == 0;
    Acl acl = effectiveAcl(from, old.st_mode);
    if (!sameOwner) {
        acl[{ACL_USER, old.st_uid}] = acl[{ACL_USER_OBJ, noId}];
    }
    if (!sameGroup) {
        acl[{ACL_GROUP, old.st_gid}] |= std::exchange(acl[{ACL_GROUP_OBJ, noId}], acl[{ACL_OTHER, noId}]);
    }
    // This also drops an ACL that the new file has inherited from its folder.
    if (!setAcl(to, acl)) {
        ::fchmod(to, (old.st_mode & 0707) | (acl[{ACL_GROUP_OBJ, noId}] << 3));
    }
}

} // namespace tuff::native
