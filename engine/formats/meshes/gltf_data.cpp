#include "engine/formats/meshes/gltf_data.hpp"

#include "engine/voxelize/triangle_mesh.hpp"

namespace tuff::gltf {
namespace {

/// An accessor without data is all zeros, at no cost in the file.
constexpr std::size_t mostUnstoredElements = 1 << 22;

[[noreturn]] void throwDamaged(std::string_view what) {
    throw BadJsonValue(fmt::format("the file is damaged or cut short: {}", what));
}

std::uint64_t sizeIn(const Json& json, std::string_view name) {
    return member(json, name).is_null() ? 0 : jsonInteger(member(json, name), 0, largestInputFile);
}

Result<Bytes> decodeBase64(std::string_view text) {
    static const auto values = [] {
        constexpr std::string_view digits =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        for (int letter = 0; letter < 256; ++letter) {
            table[letter] = static_cast<int>(digits.find(static_cast<char>(letter)));
        }
        return table;
    }();
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3);
    std::uint32_t bits = 0;
    int bitCount = 0;
    for (const std::uint8_t letter : bytesOf(text.substr(0, text.find('=')))) {
        if (values[letter] < 0) {
            return fail("embedded data is not in base 64");
        }
        bits = bits << 6 | values[letter];
        bitCount += 6;
        if (bitCount >= 8) {
            bytes.push_back(static_cast<std::uint8_t>(bits >> (bitCount -= 8)));
        }
    }
    return bytes;
}

std::string percentDecoded(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        std::uint8_t letter = 0;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(&uri[i + 1], &uri[i + 2] + 1, letter, 16).ptr == &uri[i + 2] + 1;
        text += escaped ? static_cast<char>(letter) : uri[i];
        i += escaped ? 2 : 0;
    }
    return text;
}

/// Numbers of one type in a view.
struct Elements {
    ByteView bytes;
    int type = 0;
    std::size_t stride = 0;

    static std::size_t sizeOf(int type) {
        const std::size_t size =
            type >= 5120 && type <= 5126 ? std::array{1, 1, 2, 2, 0, 4, 4}[type - 5120] : 0;
        if (size == 0) {
            throwDamaged("an accessor has an unknown type");
        }
        return size;
    }

    /// A stride of 0 is that of packed elements.
    static Elements in(ByteView view, const Json& place, int type, std::size_t width, std::size_t stride,
                       std::size_t count) {
        const std::size_t size = width * sizeOf(type);
        stride = stride == 0 ? size : stride;
        const std::uint64_t offset = sizeIn(place, "byteOffset");
        if (stride < size || offset + (count == 0 ? 0 : (count - 1) * stride + size) > view.size()) {
            throwDamaged("an accessor reaches beyond its data");
        }
        return {view.subspan(offset), type, stride};
    }

    double at(std::size_t element, std::size_t component, bool normalised) const {
        ByteReader reader(bytes.subspan(element * stride + component * sizeOf(type)));
        const auto scaled = [&]<class T>(T value) {
            return normalised ? std::max(-1.0, 1.0 * value / std::numeric_limits<T>::max()) : value;
        };
        switch (type) {
        case 5120:
            return scaled(reader.read<std::int8_t>());
        case 5121:
            return scaled(reader.u8());
        case 5122:
            return scaled(reader.read<std::int16_t>());
        case 5123:
            return scaled(reader.u16());
        case 5125:
            return reader.u32();
        default:
            return reader.read<float>();
        }
    }
};

std::uint32_t checkedIndex(double value, std::size_t count) {
    if (std::isnan(value) || value < 0 || value >= static_cast<double>(count)) {
        throwDamaged("an index is out of range");
    }
    return static_cast<std::uint32_t>(value);
}

} // namespace

const Json& member(const Json& json, std::string_view name) {
    static const Json nothing;
    const auto found = json.find(name);
    return found == json.end() ? nothing : *found;
}

const Json& Data::item(std::string_view list, const Json& number) const {
    const Json& items = member(root_, list);
    if (!items.is_array() || !number.is_number() || jsonInteger<std::uint32_t>(number) >= items.size()) {
        throwDamaged(fmt::format("it refers to one of its {} that is missing", list));
    }
    return items[jsonInteger<std::uint32_t>(number)];
}

Result<Bytes> Data::fromUri(const std::string& uri, Source::Reach reach) const {
    if (uri.starts_with("data:")) {
        return decodeBase64(std::string_view(uri).substr(uri.find(',') + 1));
    }
    return source_.readNamed(percentDecoded(uri), reach);
}

ByteView Data::view(const Json& number) {
    const Json& view = item("bufferViews", number);
    const Json& buffer = item("buffers", member(view, "buffer"));
    const auto [place, isNew] = resolved_.try_emplace(&buffer, binary_);
    if (isNew && buffer.contains("uri")) {
        Result<Bytes> bytes = fromUri(buffer["uri"].get_ref<const std::string&>(), Source::Reach::Inside);
        bufferBytes_ += bytes ? bytes->size() : 0;
        if (!bytes || bufferBytes_ > largestInputFile) {
            throw BadJsonValue(
                bytes ? fmt::format("its buffers are larger than the limit of {} GiB", largestInputFile >> 30)
                      : bytes.error().cause);
        }
        place->second = buffers_.emplace_back(std::move(*bytes));
    }
    if (sizeIn(view, "byteOffset") + sizeIn(view, "byteLength") > place->second.size() ||
        sizeIn(buffer, "byteLength") > place->second.size()) {
        throwDamaged("a buffer is shorter than it should be");
    }
    return place->second.subspan(sizeIn(view, "byteOffset"), sizeIn(view, "byteLength"));
}

std::size_t Data::countOf(const Json& accessor) const {
    return sizeIn(item("accessors", accessor), "count");
}

template <class Take>
void Data::forEachNumber(const Json& accessorNumber, const std::function<void(std::size_t)>& prepare,
                         Take take) {
    static const std::map<std::string, std::size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const Json& accessor = item("accessors", accessorNumber);
    const std::size_t count = countOf(accessorNumber);
    const auto width = widths.find(accessor.at("type").get<std::string>());
    const Json& viewNumber = member(accessor, "bufferView");
    if (width == widths.end() ||
        count > (viewNumber.is_null() ? mostUnstoredElements : 3 * mostMeshTriangles)) {
        throwDamaged("an accessor has an unknown type, or too many elements");
    }
    const int type = jsonInteger<int>(accessor.at("componentType"));
    const bool normalised = member(accessor, "normalized") == true;
    const auto copy = [&](const Elements& elements, std::size_t from, std::size_t to) {
        for (std::size_t component = 0; component < width->second; ++component) {
            take(to, component, elements.at(from, component, normalised));
        }
    };
    const Elements stored = viewNumber.is_null()
                                ? Elements()
                                : Elements::in(view(viewNumber), accessor, type, width->second,
                                               sizeIn(item("bufferViews", viewNumber), "byteStride"), count);
    prepare(count);
    for (std::size_t i = 0; i < count && !viewNumber.is_null(); ++i) {
        copy(stored, i, i);
    }
    if (const Json& sparse = member(accessor, "sparse"); !sparse.is_null()) {
        const std::size_t changes = jsonInteger(sparse.at("count"), 0, static_cast<std::int64_t>(count));
        const Json& where = sparse.at("indices");
        const Elements places = Elements::in(view(where.at("bufferView")), where,
                                             jsonInteger<int>(where.at("componentType")), 1, 0, changes);
        const Elements values = Elements::in(view(sparse.at("values").at("bufferView")), sparse["values"],
                                             type, width->second, 0, changes);
        for (std::size_t i = 0; i < changes; ++i) {
            copy(values, i, checkedIndex(places.at(i, 0, false), count));
        }
    }
}

std::vector<glm::vec4> Data::vectors(const Json& accessor) {
    std::vector<glm::vec4> all;
    forEachNumber(
        accessor, [&](std::size_t count) { all.resize(count, {0, 0, 0, 1}); },
        [&](std::size_t element, std::size_t component, double value) {
            all[element][static_cast<int>(component % 4)] = static_cast<float>(value);
        });
    return all;
}

std::vector<std::uint32_t> Data::indices(const Json& accessor, std::size_t vertexCount) {
    std::vector<std::uint32_t> all;
    forEachNumber(
        accessor,
        [&](std::size_t count) { all.resize(count, count == 0 ? 0 : checkedIndex(0, vertexCount)); },
        [&](std::size_t element, std::size_t, double value) {
            all[element] = checkedIndex(value, vertexCount);
        });
    return all;
}

std::array<double, 16> Data::firstMatrix(const Json& accessor) {
    std::array<double, 16> matrix{};
    forEachNumber(
        accessor, [](std::size_t) {},
        [&](std::size_t element, std::size_t component, double value) {
            matrix[component] = element == 0 ? value : matrix[component];
        });
    return matrix;
}

} // namespace tuff::gltf
