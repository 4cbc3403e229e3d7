#include "engine/formats/meshes/ply_file.hpp"

#include <map>

namespace tuff::ply {
namespace {

constexpr std::size_t longestHeader = 1 << 16;

Result<NumberType> typeNamed(std::string_view name) {
    static const std::map<std::string, NumberType> types{{"char", {1, true}},
                                                         {"int8", {1, true}},
                                                         {"uchar", {1}},
                                                         {"uint8", {1}},
                                                         {"short", {2, true}},
                                                         {"int16", {2, true}},
                                                         {"ushort", {2}},
                                                         {"uint16", {2}},
                                                         {"int", {4, true}},
                                                         {"int32", {4, true}},
                                                         {"uint", {4}},
                                                         {"uint32", {4}},
                                                         {"float", {4, true, true}},
                                                         {"float32", {4, true, true}},
                                                         {"double", {8, true, true}},
                                                         {"float64", {8, true, true}}};
    const auto found = types.find(asciiLower(name));
    return found == types.end() ? fail("\"{}\" is no type of number", cleanText(shortened(name, 40)))
                                : Result<NumberType>(found->second);
}

Result<Property> propertyIn(const TextLine& line) {
    const bool isList = line.words.size() == 4 && asciiLower(line.words[0]) == "list";
    if (!isList && line.words.size() != 2) {
        return fail("a property needs a type and a name");
    }
    TUFF_TRY(type, typeNamed(line.words.end()[-2]));
    TUFF_TRY(lengthType, typeNamed(line.words[isList ? 1 : 0]));
    return Property{asciiLower(line.words.back()), type, isList ? std::optional(lengthType) : std::nullopt};
}

} // namespace

class PlyFile::NumberReader {
public:
    NumberReader(ByteView body, Encoding encoding) : reader_(body), encoding_(encoding) {}

    Result<double> next(NumberType type) {
        return encoding_ == Encoding::Text ? nextWord() : nextBinary(type);
    }

    Status nextProperty(const Property& property, std::vector<double>& values) {
        TUFF_TRY(length, property.lengthType ? next(*property.lengthType) : 1.0);
        if (std::isnan(length) || length < 0 || length > static_cast<double>(remaining())) {
            return fail("the file is cut short");
        }
        values.clear();
        while (static_cast<double>(values.size()) < length) {
            TUFF_TRY(value, next(property.type));
            values.push_back(value);
        }
        return {};
    }

    std::size_t remaining() const { return reader_.remaining(); }

private:
    Result<double> nextWord() {
        constexpr std::string_view spaces = " \t\r\n";
        reader_.take(std::min(textOf(reader_.rest()).find_first_not_of(spaces), remaining()));
        std::string word(reader_.text(std::min(textOf(reader_.rest()).find_first_of(spaces), remaining())));
        std::ranges::replace(word, ',', '.');
        // Windows once printed what is no number as "-1.#IND".
        const std::optional<double> value =
            word.find(".#") == std::string::npos ? parseNumber<double>(word) : NAN;
        if (!value) {
            return word.empty() ? fail("the file is cut short")
                                : fail("\"{}\" is not a number", cleanText(shortened(word, 40)));
        }
        return *value;
    }

    Result<double> nextBinary(NumberType type) {
        std::array<std::uint8_t, 8> bytes{};
        const ByteView stored = reader_.take(type.bytes);
        if (reader_.overrun()) {
            return fail("the file is cut short");
        }
        std::ranges::copy(stored, bytes.begin());
        std::ranges::reverse(std::span(bytes).first(encoding_ == Encoding::BigEndian ? type.bytes : 0));
        if (type.isReal) {
            return type.bytes == 4 ? ByteReader(bytes).read<float>() : std::bit_cast<double>(bytes);
        }
        const auto value = std::bit_cast<std::int64_t>(bytes);
        const std::int64_t range = std::int64_t{1} << 8 * type.bytes;
        return static_cast<double>(type.isSigned && value >= range / 2 ? value - range : value);
    }

    ByteReader reader_;
    Encoding encoding_;
};

std::optional<std::size_t> Element::find(std::initializer_list<std::string_view> names) const {
    const auto found = std::ranges::find_first_of(properties, names, {}, &Property::name);
    return found == properties.end() ? std::nullopt : std::optional<std::size_t>(found - properties.begin());
}

Status PlyFile::takeHeaderLine(const TextLine& line) {
    const std::string first = line.words.empty() ? "" : asciiLower(line.words[0]);
    if (line.keyword == "format") {
        constexpr std::array<std::string_view, 3> names{"ascii", "binary_little_endian", "binary_big_endian"};
        const auto* const found = std::ranges::find(names, first);
        encoding_ = static_cast<Encoding>((found - names.begin()) % 3);
        return found == names.end() ? fail("\"{}\" is no format of PLY", cleanText(shortened(first, 40)))
                                    : Status();
    }
    if (line.keyword == "element") {
        const auto count = parseNumber<std::uint64_t>(line.rest(1));
        elements.push_back({first, count.value_or(0)});
        return count ? Status() : fail("an element needs a name and a count");
    }
    if (line.keyword == "property" && !elements.empty()) {
        TUFF_TRY(property, propertyIn(line));
        elements.back().properties.push_back(property);
    } else if (line.keyword == "comment" && first == "texturefile") {
        textures.push_back(line.rest(1));
    }
    return {};
}

Result<PlyFile> PlyFile::open(const Source& source) {
    constexpr std::string_view last = "end_header";
    // The body may be binary, so the header is taken as bytes.
    const std::string_view start = textOf(source.bytes()).substr(0, longestHeader);
    const std::size_t end = start.find(last);
    if (end == std::string_view::npos) {
        return fail("the file is cut short, or is not a PLY file: its header has no end");
    }
    PlyFile file;
    Progress unwatched;
    TUFF_CHECK(forEachLine(start.substr(0, end), unwatched,
                           [&](const TextLine& line) { return file.takeHeaderLine(line); }));
    // After a carriage return, a line feed is data unless the header's first line also ends with both.
    const bool twoByteEnd = start.substr(end + last.size()).starts_with("\r\n") && start.find("\r\n") < end;
    file.body_ =
        source.bytes().subspan(std::min(source.bytes().size(), end + last.size() + (twoByteEnd ? 2 : 1)));
    return file;
}

Status PlyFile::readRows(const std::function<Status(const Element&, const Row&)>& take,
                         Progress& progress) const {
    NumberReader reader(body_, encoding_);
    progress.start("Reading", body_.size());
    for (const Element& element : elements) {
        Row row(element.properties.size());
        for (std::uint64_t number = 0; number < element.count && !row.empty(); ++number) {
            const std::size_t before = reader.remaining();
            Status status;
            for (std::size_t i = 0; i < row.size() && status; ++i) {
                status = reader.nextProperty(element.properties[i], row[i]);
            }
            if (status = status ? take(element, row) : status; !status) {
                return prefixed(status.error(), "{} {}: ", cleanText(shortened(element.name, 40)),
                                groupDigits(number + 1));
            }
            progress.advance(before - reader.remaining());
            TUFF_CHECK(progress.status());
        }
    }
    return {};
}

} // namespace tuff::ply
