#include "engine/formats/meshes/gltf_accessors.hpp"

#include "engine/voxelize/triangle_mesh.hpp"

namespace tuff::gltf {
namespace {

/// An accessor without data is all zeros, at no cost in the file.
constexpr std::size_t mostUnstoredElements = 1 << 22;

/// Numbers of one type in a view.
struct Elements {
    ByteView bytes;
    int type = 0;
    std::size_t width = 0;
    /// 0 for packed elements.
    std::size_t stride = 0;

    std::size_t componentSize() const {
        const int size = tinygltf::GetComponentSizeInBytes(type);
        if (size <= 0 || type == TINYGLTF_COMPONENT_TYPE_INT || type == TINYGLTF_COMPONENT_TYPE_DOUBLE) {
            throwDamaged("an accessor has an unknown type");
        }
        return size;
    }

    /// Those from an offset, once so many are known to be there.
    Elements checked(std::uint64_t offset, std::size_t count) const {
        const std::size_t size = width * componentSize();
        const std::size_t step = stride == 0 ? size : stride;
        if (step < size || offset > bytes.size() ||
            (count == 0 ? 0 : (count - 1) * step + size) > bytes.size() - offset) {
            throwDamaged("an accessor reaches beyond its data");
        }
        return {bytes.subspan(offset), type, width, step};
    }

    double at(std::size_t element, std::size_t component, bool normalised) const {
        ByteReader reader(bytes.subspan(element * stride + component * componentSize()));
        const auto scaled = [&]<class T>(T value) {
            return normalised ? std::max(-1.0, 1.0 * value / std::numeric_limits<T>::max()) : value;
        };
        switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return scaled(reader.read<std::int8_t>());
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return scaled(reader.u8());
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return scaled(reader.read<std::int16_t>());
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return scaled(reader.u16());
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return reader.u32();
        default:
            return reader.read<float>();
        }
    }
};

} // namespace

std::uint32_t checkedIndex(double value, std::size_t count) {
    if (std::isnan(value) || value < 0 || value >= static_cast<double>(count)) {
        throwDamaged("an index is out of range");
    }
    return static_cast<std::uint32_t>(value);
}

std::size_t Accessors::countOf(int accessor) const {
    // Beyond every limit, and still safe to add up.
    return std::min<std::uint64_t>(item(model_.accessors, accessor, "accessors").count, UINT32_MAX);
}

template <class Take>
void Accessors::forEachNumber(int number, const DracoAttribute* draco,
                              const std::function<void(std::size_t)>& prepare, Take take) {
    const tinygltf::Accessor& accessor = item(model_.accessors, number, "accessors");
    const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(accessor.type));
    std::size_t count = accessor.count;
    Elements stored;
    if (draco) {
        // Encoders do not all state the count that decoding gives.
        stored = {draco->elements, draco->componentType,
                  static_cast<std::size_t>(std::max(draco->components, 1))};
        count = stored.bytes.size() / (stored.width * stored.componentSize());
    } else if (accessor.bufferView >= 0) {
        stored = {buffers_.view(accessor.bufferView), accessor.componentType, width,
                  model_.bufferViews[accessor.bufferView].byteStride};
    }
    if (count > (stored.width == 0 ? mostUnstoredElements : 3 * mostMeshTriangles)) {
        throwDamaged("an accessor has too many elements");
    }
    stored = stored.width == 0 ? stored : stored.checked(draco ? 0 : accessor.byteOffset, count);
    const auto copy = [&](const Elements& elements, std::size_t from, std::size_t to) {
        for (std::size_t component = 0; component < std::min(width, elements.width); ++component) {
            take(to, component, elements.at(from, component, accessor.normalized));
        }
    };
    prepare(count);
    for (std::size_t i = 0; i < count; ++i) {
        copy(stored, i, i);
    }
    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        const std::size_t changes = checkedIndex(sparse.count, count + 1);
        const Elements places =
            Elements{buffers_.view(sparse.indices.bufferView), sparse.indices.componentType, 1}.checked(
                sparse.indices.byteOffset, changes);
        const Elements values =
            Elements{buffers_.view(sparse.values.bufferView), accessor.componentType, width}.checked(
                sparse.values.byteOffset, changes);
        for (std::size_t i = 0; i < changes; ++i) {
            copy(values, i, checkedIndex(places.at(i, 0, false), count));
        }
    }
}

std::vector<glm::vec4> Accessors::vectors(int accessor, glm::vec4 rest, const DracoAttribute* draco) {
    std::vector<glm::vec4> all;
    forEachNumber(
        accessor, draco, [&](std::size_t count) { all.resize(count, rest); },
        [&](std::size_t element, std::size_t component, double value) {
            all[element][static_cast<int>(component % 4)] = static_cast<float>(value);
        });
    return all;
}

std::vector<std::uint32_t> Accessors::indices(int accessor, std::size_t vertexCount) {
    std::vector<std::uint32_t> all;
    forEachNumber(
        accessor, nullptr,
        [&](std::size_t count) { all.resize(count, count == 0 ? 0 : checkedIndex(0, vertexCount)); },
        [&](std::size_t element, std::size_t, double value) {
            all[element] = checkedIndex(value, vertexCount);
        });
    return all;
}

glm::dmat4 Accessors::firstMatrix(int accessor) {
    glm::dmat4 matrix(0);
    forEachNumber(
        accessor, nullptr, [](std::size_t) {},
        [&](std::size_t element, std::size_t component, double value) {
            if (element == 0) {
                matrix[static_cast<int>(component / 4)][static_cast<int>(component % 4)] = value;
            }
        });
    return matrix;
}

} // namespace tuff::gltf
