#include "tests/support/files.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <fcntl.h>
#include <grp.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

using namespace tuff;
using namespace tuff::test;

/// A replaced file stays as open, and as closed, to everyone as it was. The kernel is the judge.
class FileAccessTest : public QObject {
    Q_OBJECT

    static constexpr gid_t team = 4100;

    /// A user's own group has the user's number.
    struct User {
        uid_t id;
        std::vector<gid_t> groups;
    };

    static bool succeedsAs(const User& user, const std::function<bool()>& work) {
        const pid_t child = ::fork();
        if (child == 0) {
            const bool became = ::setgroups(user.groups.size(), user.groups.data()) == 0 &&
                                ::setgid(user.id) == 0 && ::setuid(user.id) == 0;
            ::_exit(became && work() ? 0 : 1);
        }
        int status = 1;
        return ::waitpid(child, &status, 0) == child && status == 0;
    }

    static bool may(const User& user, const Path& path, int access) {
        return succeedsAs(user, [&] { return ::access(path.c_str(), access) == 0; });
    }

    static bool saves(const User& user, const Path& path) {
        return succeedsAs(user, [&] {
            return addToHistory(path, VersionKind::Saved) &&
                   replaceFile(path, bytesOf(std::to_string(user.id)));
        });
    }

    /// As `setfacl -m u:ID:rw` leaves a file of mode 640.
    static bool grantThroughAcl(const Path& path, std::uint32_t user) {
        constexpr std::uint32_t none = UINT32_MAX;
        const std::array<std::uint32_t, 11> acl{2,    0x6'0001, none, 0x6'0002, user, 0x4'0004,
                                                none, 0x6'0010, none, 0x20,     none};
        return ::setxattr(path.c_str(), "system.posix_acl_access", acl.data(), sizeof(acl), 0) == 0;
    }

    static Path ownedFile(const TemporaryFolder& folder, const User& owner, mode_t mode) {
        const Path path = folder / "a.tuff";
        writeText(path, "old");
        TUFF_ASSERT(::chmod(path.parent_path().c_str(), 0777) == 0 &&
                    ::chown(path.c_str(), owner.id, team) == 0 && ::chmod(path.c_str(), mode) == 0);
        return path;
    }

private Q_SLOTS:
    static void extendedAttributesAreKept() {
        const TemporaryFolder folder;
        writeText(folder / "a", "old");
        if (::setxattr((folder / "a").c_str(), "user.xdg.tags", "props", 5, 0) != 0) {
            QSKIP("The file system has no extended attributes");
        }
        QVERIFY(replaceFile(folder / "a", bytesOf(std::string("new"))));
        std::string tags(5, ' ');
        ::getxattr((folder / "a").c_str(), "user.xdg.tags", tags.data(), tags.size());
        QCOMPARE(tags, "props");
    }

    static void aTeammatesFileKeepsItsGroup() {
        const User owner{4001, {team}};
        const User teammate{4002, {team}};
        if (!succeedsAs(owner, [] { return true; })) {
            QSKIP("Only the superuser can act as several users");
        }
        const TemporaryFolder folder;
        const Path path = ownedFile(folder, owner, 0660);
        QVERIFY(saves(teammate, path));
        struct stat info{};
        QVERIFY(::stat(path.c_str(), &info) == 0 && info.st_gid == team && (info.st_mode & 0777) == 0660);
        QVERIFY(saves(owner, path) && saves({4003, {team}}, path) && !may({4004, {}}, path, R_OK));
        QCOMPARE(historyOf(path).size(), 3U);
    }

    static void aGuestsSaveChangesNobodysRights() {
        const User owner{4001, {}};
        const User guest{4002, {}};
        const User reader{4003, {team}};
        if (!succeedsAs(owner, [] { return true; })) {
            QSKIP("Only the superuser can act as several users");
        }
        const TemporaryFolder folder;
        const Path path = ownedFile(folder, owner, 0640);
        if (!grantThroughAcl(path, guest.id) || !may(guest, path, W_OK)) {
            QSKIP("The file system has no ACLs");
        }
        QVERIFY(saves(guest, path));
        QVERIFY(may(owner, path, R_OK | W_OK) && may(reader, path, R_OK) && !may(reader, path, W_OK));
        QVERIFY(!may({4004, {guest.id}}, path, R_OK));
        QVERIFY(saves(owner, path) && may(guest, path, R_OK | W_OK));
    }
};

TUFF_TEST_CASE(FileAccessTest)
#include "file_access_test.moc"
