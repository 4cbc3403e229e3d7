#pragma once

#include "engine/formats/load.hpp"
#include "engine/formats/save.hpp"

#include <QTemporaryDir>

namespace tuff::test {

#ifdef _WIN32
inline constexpr bool onWindows = true;
#else
inline constexpr bool onWindows = false;
#endif

const FormatRegistry& formats();

/// A file of the source tree.
Path sourceFile(const std::string& relative);
/// One of Tuff's programs.
Path program(const std::string& name);
/// The folder of sample files and checking tools that TUFF_SHARED names. Empty if it is not set.
Path sharedFolder();

class TemporaryFolder {
public:
    Path operator/(const std::string& name) const {
        return (Path(folder_.path().toStdString()) / name).make_preferred();
    }
    /// Sorted, hidden files included.
    std::vector<std::string> names() const;

private:
    QTemporaryDir folder_;
};

void writeFile(const Path& path, ByteView content);
inline void writeText(const Path& path, std::string_view text) {
    writeFile(path, bytesOf(text));
}
std::string readText(const Path& path);

/// Reads bytes as if they were a file of that name with no siblings.
Result<Document> parse(const std::string& name, ByteView bytes);
Result<Document> load(const Path& path);
/// The colours of a palette file or a model.
Result<std::vector<PaletteEntry>> paletteIn(const Path& path);
/// In the format that the path asks for.
Result<Warnings> save(const Document& document, const Path& path, Values arguments = {});
/// The visible layers, merged.
Volume merged(const Document& document);

/// `words` give a parameter that the error mentions as <tile_size>.
template <class T>
bool failsWith(const Result<T>& result, std::string_view words) {
    const auto bracketed = [](std::string_view name) { return fmt::format("<{}>", name); };
    return !result && result.error().message(bracketed).find(words) != std::string::npos;
}

struct Run {
    int status = -1;
    std::string out;
    std::string err;
};

/// A program's arguments, as texts and paths. Only outside Windows is a path a text by itself.
struct Words : std::vector<std::string> {
    struct Word {
        Word(const char* word) : text(word) {}
        Word(std::string word) : text(std::move(word)) {}
        Word(const Path& path) : text(utf8Of(path)) {}

        std::string text;
    };

    Words() = default;
    Words(std::vector<std::string> words) : vector(std::move(words)) {}
    Words(std::initializer_list<Word> words) { add(words); }

    Words& add(std::initializer_list<Word> words) {
        std::ranges::transform(words, std::back_inserter(*this), &Word::text);
        return *this;
    }
};

QString qtPathOf(const Path& path);
/// Sets a variable of the environment, also for the programs that are started later.
void setVariable(const char* name, const Path& value);

Run run(const Path& executable, const Words& arguments);
inline Run cli(const Words& arguments) {
    return run(program("tuff-cli"), arguments);
}

} // namespace tuff::test
