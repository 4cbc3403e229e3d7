#include "tests/support/files.hpp"

#include "engine/document/flatten.hpp"
#include "engine/formats/palette/palette_file.hpp"

#include <QProcess>

#include <fstream>

namespace tuff::test {

const FormatRegistry& formats() {
    static const FormatRegistry all = builtinFormats();
    return all;
}

Path sourceFile(const std::string& relative) {
    return programFolder() / "source" / relative;
}

Path program(const std::string& name) {
    return programFolder().parent_path() / "bin" / (name + (onWindows ? ".exe" : ""));
}

Path sharedFolder() {
    return qEnvironmentVariable("TUFF_SHARED").toStdString();
}

std::vector<std::string> TemporaryFolder::names() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(*this / "")) {
        names.push_back(utf8Of(entry.path().filename()));
    }
    std::ranges::sort(names);
    return names;
}

void writeFile(const Path& path, ByteView content) {
    std::ofstream(path, std::ios::binary) << textOf(content);
}

std::string readText(const Path& path) {
    return std::string(textOf(readFile(path).value()));
}

Result<Document> parse(const std::string& name, ByteView bytes) {
    Progress progress;
    return parseDocument(formats(), Source(programFolder() / name, bytes), progress)
        .map(&LoadedDocument::document);
}

Result<std::vector<PaletteEntry>> paletteIn(const Path& path) {
    Progress progress;
    return loadPalette(formats(), path, progress).map([](const LoadedPalette& loaded) {
        return loaded.entries;
    });
}

Result<Document> load(const Path& path) {
    Progress progress;
    return loadDocument(formats(), path, progress).map(&LoadedDocument::document);
}

Result<Warnings> save(const Document& document, const Path& path, Values arguments) {
    TUFF_TRY(format, formatForWriting(formats(), path, document));
    Progress progress;
    return saveDocument(document, {path, format, std::move(arguments)}, progress);
}

Volume merged(const Document& document) {
    Progress progress;
    return flatten(document, progress).value().volume;
}

QString qtPathOf(const Path& path) {
    return QString::fromStdString(portableUtf8Of(path));
}

void setVariable(const char* name, const Path& value) {
    qputenv(name, QByteArray::fromStdString(utf8Of(value)));
}

Run run(const Path& executable, const Words& arguments) {
    QStringList words;
    std::ranges::transform(arguments, std::back_inserter(words), QString::fromStdString);
    QProcess process;
    process.start(qtPathOf(executable), words);
    const bool finished = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {finished ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace tuff::test
