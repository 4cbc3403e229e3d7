#include "tuff/core/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <system_error>

namespace tuff {
namespace {

std::string lastSystemError() {
    std::string text = std::generic_category().message(errno);
    text[0] = static_cast<char>(std::tolower(text[0]));
    return text;
}

struct OpenFile {
    explicit OpenFile(int opened) : descriptor(opened) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() {
        if (descriptor >= 0) {
            ::close(descriptor);
        }
    }

    int descriptor;
};

const char* notAFile(const struct stat& info) {
    return S_ISDIR(info.st_mode) ? "it is a folder" : "it is not a regular file";
}

Result<Bytes> readRegularFile(const Path& path) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const OpenFile file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat info{};
    if (file.descriptor < 0 || ::fstat(file.descriptor, &info) != 0) {
        return fail("cannot be read: {}", lastSystemError());
    }
    if (!S_ISREG(info.st_mode)) {
        return fail("cannot be read: {}", notAFile(info));
    }
    if (static_cast<std::uint64_t>(info.st_size) > largestInputFile) {
        return fail("the file is larger than the limit of {} GiB", largestInputFile >> 30);
    }
    Bytes bytes(info.st_size);
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = ::read(file.descriptor, bytes.data() + done, bytes.size() - done);
        if (count == 0) {
            return fail("cannot be read: it shrank while it was being read");
        }
        if (count < 0 && errno != EINTR) {
            return fail("cannot be read: {}", lastSystemError());
        }
        done += std::max<ssize_t>(count, 0);
    }
    return bytes;
}

/// Follows links even to a file that does not exist yet.
Path followLinks(Path path) {
    constexpr int longestChain = 40;
    std::error_code error;
    for (int hop = 0; hop < longestChain && std::filesystem::is_symlink(path, error); ++hop) {
        path = path.parent_path() / std::filesystem::read_symlink(path, error);
    }
    return path;
}

Path folderOf(const Path& file) {
    return file.has_parent_path() ? file.parent_path() : Path(".");
}

} // namespace

Path programFolder() {
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
}

Result<Bytes> readFile(const Path& path) {
    return inFile(path.string(), readRegularFile(path));
}

FileReplacement::FileReplacement(Path path) : path_(std::move(path)), target_(followLinks(path_)) {
    open();
}

FileReplacement::~FileReplacement() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
    if (!temporary_.empty()) {
        ::unlink(temporary_.c_str());
    }
}

void FileReplacement::open() {
    struct stat old{};
    const bool exists = ::stat(target_.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) {
        failWith(lastSystemError());
        return;
    }
    if (exists && !S_ISREG(old.st_mode)) {
        failWith(notAFile(old));
        return;
    }
    // A rename would succeed, but the user protected this file on purpose.
    if (exists && ((old.st_mode & 0222) == 0 || ::access(target_.c_str(), W_OK) != 0)) {
        failWith("it is read-only");
        return;
    }

    static std::atomic<unsigned> counter;
    Path candidate;
    do {
        candidate = folderOf(target_) / fmt::format(".tuff-{}-{}.tmp", ::getpid(), counter++);
        descriptor_ =
            ::open(candidate.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    } while (descriptor_ < 0 && errno == EEXIST);
    if (descriptor_ < 0) {
        failWith(errno == ENOENT ? "its folder does not exist" : lastSystemError());
        return;
    }
    temporary_ = candidate;
    if (exists) {
        // Not every user or file system can do these, and the content matters more.
        std::ignore = ::fchown(descriptor_, old.st_uid, old.st_gid);
        std::ignore = ::fchmod(descriptor_, old.st_mode & 0777);
    }
}

void FileReplacement::failWith(std::string_view cause) {
    if (status_) {
        status_ = inFile<void>(path_.string(), fail("cannot be written: {}", cause));
    }
}

void FileReplacement::write(ByteView bytes) {
    [[maybe_unused]] const bool large = bytes.size() >= 1 << 19;
    while (status_ && !bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes = bytes.subspan(count);
        } else if (errno != EINTR) {
            failWith(lastSystemError());
        }
    }
#ifdef __linux__
    // The disk starts on it now, so that `sync` has less to wait for.
    if (large && status_) {
        ::sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
    }
#endif
}

Status FileReplacement::sync() {
    if (status_ && descriptor_ >= 0 &&
        (::fsync(descriptor_) != 0 || ::close(std::exchange(descriptor_, -1)) != 0)) {
        failWith(lastSystemError());
    }
    return status_;
}

Status FileReplacement::replaceTarget() {
    TUFF_ASSERT(status_ && descriptor_ < 0);
    if (::rename(temporary_.c_str(), target_.c_str()) != 0) {
        failWith(lastSystemError());
        return status_;
    }
    temporary_.clear();
    // Makes the rename itself outlast a power cut, where the file system can.
    if (const OpenFile folder(::open(folderOf(target_).c_str(), O_RDONLY | O_CLOEXEC));
        folder.descriptor >= 0) {
        ::fsync(folder.descriptor);
    }
    return {};
}

} // namespace tuff
