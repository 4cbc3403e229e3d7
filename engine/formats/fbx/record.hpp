#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/coords.hpp"
#include "engine/platform/buffered_file.hpp"

#include <array>
#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <vector>

// The container of binary FBX 7.4: a tree of records, each with a name and a list of typed values.

namespace tuff::fbx {

inline constexpr std::int32_t fileVersion = 7400;

class Record {
public:
    template <class... Value>
    explicit Record(std::string name, const Value&... values) : name_(std::move(name)) {
        (append(values), ...);
    }

    /// Adds a child. The reference stays valid.
    template <class... Value>
    Record& add(std::string name, const Value&... values) {
        return children_.emplace_back(std::move(name), values...);
    }
    void adopt(Record child) { children_.push_back(std::move(child)); }

    const std::string& name() const { return name_; }
    const std::list<Record>& children() const { return children_; }

    /// In bytes, with its children.
    std::uint64_t size() const;
    /// `offset` is the record's place in the file.
    void write(BufferedFile& out, std::uint64_t offset) const;

private:
    void append(bool flag) { appendScalar('C', static_cast<std::uint8_t>(flag ? 1 : 0)); }
    void append(std::int32_t number) { appendScalar('I', number); }
    void append(std::int64_t number) { appendScalar('L', number); }
    void append(double number) { appendScalar('D', number + 0.0); }
    /// As three values.
    void append(Real3 vector);
    void append(const char* text) { append(std::string(text)); }
    void append(const std::string& text) { appendSized('S', bytesOf(text)); }
    void append(const Bytes& raw) { appendSized('R', raw); }
    void append(const std::vector<std::int32_t>& array) { appendArray('i', array.size(), bytesOf(array)); }
    void append(const std::vector<std::int64_t>& array) { appendArray('l', array.size(), bytesOf(array)); }
    void append(const std::vector<float>& array) { appendArray('f', array.size(), bytesOf(array)); }
    void append(const std::vector<double>& array) { appendArray('d', array.size(), bytesOf(array)); }

    template <class Number>
    void appendScalar(char type, Number number) {
        ++valueCount_;
        values_ += type;
        values_ += textOf(bytesOf(std::array{number}));
    }
    void appendSized(char type, ByteView bytes);
    void appendArray(char type, std::size_t count, ByteView bytes);
    bool endsWithNullRecord() const;

    std::string name_;
    std::uint32_t valueCount_ = 0;
    std::string values_;
    std::list<Record> children_;
};

/// Writes a file of the root's children. Fails if that is too large for the format.
Status writeRecords(const Record& root, BufferedFile& out, Progress& progress);

/// Adds the records that Autodesk's reader checks against the file's footer.
void addFileIdentity(Record& root);

} // namespace tuff::fbx
