#include "engine/platform/posix/calls.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

namespace tuff::native {

File::~File() {
    if (number_ >= 0) {
        close();
    }
}

bool File::close() {
    return ::close(std::exchange(number_, -1)) == 0;
}

std::string lastError() {
    std::string text = std::generic_category().message(errno);
    text[0] = static_cast<char>(std::tolower(text[0]));
    return text;
}

Path parentOf(const Path& file) {
    return file.has_parent_path() ? file.parent_path() : Path(".");
}

Path followLinks(Path path) {
    constexpr int longestChain = 40;
    std::error_code error;
    for (int hop = 0; hop < longestChain && std::filesystem::is_symlink(path, error); ++hop) {
        path = path.parent_path() / std::filesystem::read_symlink(path, error);
    }
    return path;
}

std::optional<Path> createTemporary(const Path& beside, const std::function<bool(const Path&)>& create) {
    static std::atomic<unsigned> counter;
    do {
        if (Path name = parentOf(beside) / fmt::format(".tuff-{}-{}.tmp", ::getpid(), counter++);
            create(name)) {
            return name;
        }
    } while (errno == EEXIST);
    return std::nullopt;
}

std::vector<char*> argumentVector(const Path& program, const std::vector<std::string>& arguments) {
    std::vector<char*> words{const_cast<char*>(program.c_str())};
    for (const std::string& argument : arguments) {
        words.push_back(const_cast<char*>(argument.c_str()));
    }
    words.push_back(nullptr);
    return words;
}

bool writeAll(int descriptor, ByteView bytes) {
    constexpr std::size_t largeWrite = 256 << 10;
    [[maybe_unused]] const bool large = bytes.size() >= largeWrite;
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.subspan(std::max<ssize_t>(count, 0));
    }
#ifdef SYNC_FILE_RANGE_WRITE
    // The disk starts on it now, so that a sync has less to wait for. Any failure shows there.
    if (large) {
        ::sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    }
#endif
    return true;
}

bool renameOver(const Path& from, const Path& to) {
    if (::rename(from.c_str(), to.c_str()) != 0) {
        return false;
    }
    syncFolderOf(to);
    return true;
}

void syncFolderOf(const Path& file) {
    if (const File folder(::open(parentOf(file).c_str(), O_RDONLY | O_CLOEXEC)); folder) {
        ::fsync(folder.get());
    }
}

} // namespace tuff::native
