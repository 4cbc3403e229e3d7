#pragma once

#include "engine/formats/stream.hpp"

#include <tiny_gltf.h>

#include <memory>
#include <stdexcept>

namespace tuff::gltf {

/// A glTF file as tinygltf has parsed it. No number in it has been checked, and no buffer or image is loaded.
/// Its animations are empty.
struct ParsedFile {
    tinygltf::Model model;
    /// The length that each buffer states.
    std::vector<std::uint64_t> bufferLengths;
    /// A GLB's own buffer.
    ByteView binary;
};

/// Reads both the binary and the text form, and opens no other file. The source must outlive the result.
Result<ParsedFile> parseGltf(const Source& source);

/// What reading a parsed file throws, and `readGltf` makes an error.
struct BadFile : std::runtime_error {
    explicit BadFile(const Error& failure)
        : std::runtime_error(failure.text()), error(std::make_shared<const Error>(failure)) {}
    explicit BadFile(const std::string& cause) : BadFile(fail("{}", cause).value()) {}

    std::shared_ptr<const Error> error;
};

[[noreturn]] void throwDamaged(std::string_view what);

/// The item of one of the file's lists that a number refers to.
template <class T>
const T& item(const std::vector<T>& list, int number, std::string_view listName) {
    if (number < 0 || number >= std::ssize(list)) {
        throwDamaged(fmt::format("it refers to one of its {} that is missing", listName));
    }
    return list[number];
}

/// Each of these gives a named member, or a null value if it is absent.
const tinygltf::Value& member(const tinygltf::Value& object, const std::string& name);
const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const std::string& name);

inline bool isNull(const tinygltf::Value& value) {
    return value.Type() == tinygltf::NULL_TYPE;
}
inline double numberOr(const tinygltf::Value& value, double otherwise) {
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}
/// The number of an item, or -1.
inline int referenceIn(const tinygltf::Value& value) {
    return value.IsInt() ? value.GetNumberAsInt() : -1;
}

/// Makes a vector from a list of enough numbers. An empty list gives `otherwise`.
template <class Vector>
Vector vectorOr(const std::vector<double>& list, Vector otherwise) {
    if (!list.empty() && std::ssize(list) < Vector::length()) {
        throwDamaged("a list of numbers is too short");
    }
    for (int i = 0; i < Vector::length() && !list.empty(); ++i) {
        otherwise[i] = list[i];
    }
    return otherwise;
}

template <class Vector>
Vector vectorOr(const tinygltf::Value& list, Vector otherwise) {
    std::vector<double> numbers(list.ArrayLen());
    for (int i = 0; i < std::ssize(numbers); ++i) {
        numbers[i] = numberOr(list.Get(i), 0);
    }
    return vectorOr(numbers, otherwise);
}

} // namespace tuff::gltf
