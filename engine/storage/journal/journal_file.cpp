#include "engine/storage/journal/journal_file.hpp"

#include "engine/storage/manifest.hpp"

namespace tuff {
namespace {

using namespace native;

constexpr std::string_view closingTag = "DONE";
constexpr std::uint32_t modifiedFlag = 1;
constexpr std::uint32_t nativeFlag = 2;

Bytes closingRecord(const JournalState& state) {
    Bytes record;
    appendValue(record, std::int64_t{state.time.time_since_epoch().count()});
    appendValue(record, (state.origin.modified ? modifiedFlag : 0) | (state.origin.native ? nativeFlag : 0));
    appendBytes(record, bytesOf(utf8Of(state.origin.path)));
    return record;
}

Result<JournalState> readCommit(const Section& manifest, const Section& closing,
                                const ManifestSources& sources) {
    TUFF_TRY(text, manifest.unpack());
    TUFF_TRY(document, readManifest(text, sources));
    TUFF_CHECK(validate(document));
    TUFF_TRY(record, closing.unpack());
    ByteReader reader(record);
    const std::chrono::milliseconds time(reader.read<std::int64_t>());
    const std::uint32_t flags = reader.u32();
    if (reader.overrun()) {
        return fail("a closing record is too short");
    }
    return JournalState{
        std::move(document),
        {pathFromUtf8(textOf(reader.rest())), (flags & nativeFlag) != 0, (flags & modifiedFlag) != 0},
        decltype(JournalState::time)(time)};
}

} // namespace

Result<std::unique_ptr<JournalWriter>> JournalWriter::create(const Path& path, const JournalState& state,
                                                             Progress& progress) {
    TUFF_TRY(file, AppendedFile::create(path));
    Bytes header;
    appendBytes(header, bytesOf(journalMagic));
    appendValue(header, journalVersion);
    TUFF_CHECK(file.append(header));
    auto writer = std::make_unique<JournalWriter>();
    writer->file_ = file;
    TUFF_CHECK(writer->append(state, progress));
    return writer;
}

Status JournalWriter::append(const JournalState& state, Progress& progress) {
    const Output out = [this](ByteView bytes) { return file_.append(bytes); };
    const std::size_t oldBlobs = blobs_.size();
    const std::string manifest = writeManifest(state.document, nodes_, blobs_, last_ ? &*last_ : nullptr);
    TUFF_CHECK(nodes_.writeSections(out, progress));
    for (const Shared<Bytes>& blob : std::span(blobs_).subspan(oldBlobs)) {
        TUFF_CHECK(writeSection(out, blobTag, *blob));
        otherBytes_ += blob->size();
    }
    TUFF_CHECK(writeSection(out, manifestTag, bytesOf(manifest)));
    TUFF_CHECK(writeSection(out, closingTag, closingRecord(state)));
    TUFF_CHECK(file_.sync());

    live_.add(state.document);
    if (last_) {
        live_.remove(*last_);
        otherBytes_ += manifest.size();
    }
    last_ = state.document;
    return {};
}

std::int64_t JournalWriter::waste() const {
    return static_cast<std::int64_t>(nodes_.nodeBytes() + otherBytes_ - 2 * live_.bytes());
}

Result<JournalState> readJournal(ByteView file, Progress& progress) {
    ByteReader reader(file);
    const bool marked = reader.text(journalMagic.size()) == journalMagic;
    if (const std::uint32_t version = reader.u32(); !marked || version == 0 || version > journalVersion) {
        return marked && version > journalVersion
                   ? fail("a newer Tuff wrote this journal; recover it with that")
                   : fail("the journal is damaged at its start");
    }
    std::vector<Section> sections;
    Blobs blobs;
    ByteView unread = reader.rest();
    for (Result<Section> section; (section = readSection(reader)); unread = reader.rest()) {
        if (section->tag == blobTag) {
            Result<Bytes> blob = section->unpack();
            if (!blob) {
                break;
            }
            blobs.emplace_back(std::move(*blob));
        }
        sections.push_back(*section);
    }
    TUFF_TRY(nodes, NodeTable::read(sections, NodeTable::Damage::Tolerate, progress));

    bool damaged = !isUnfinishedSection(unread);
    Result<JournalState> last = fail("the journal is damaged, and none of the work can be read");
    for (std::size_t i = 1; i < sections.size(); ++i) {
        TUFF_CHECK(progress.status());
        if (sections[i].tag != closingTag) {
            continue;
        }
        Result<JournalState> next =
            readCommit(sections[i - 1], sections[i], {nodes, blobs, last ? &last->document : nullptr});
        if (!next) {
            damaged = true;
            break;
        }
        last = std::move(next);
    }
    if (last) {
        last->beforeDamage = damaged;
    }
    return last;
}

} // namespace tuff
