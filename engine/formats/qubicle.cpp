#include "engine/formats/buffered_file.hpp"
#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/limits.hpp"
#include "engine/volume/volume_writer.hpp"

// Qubicle Binary: a list of named boxes of colours, of which the later wins an overlap.
namespace tuff {
namespace {

constexpr std::uint32_t runMark = 2;
constexpr std::uint32_t endOfSlice = 6;
constexpr int longestQbSide = 65'536;
constexpr std::size_t longestQbName = 255;

struct QbHeader {
    std::uint32_t version = 0x101;
    std::uint32_t blueFirst = 0;
    /// The format's own names for this flag mislead. With 0, lettering reads rightly in Tuff's frame.
    std::uint32_t negatedZ = 0;
    std::uint32_t compressed = 1;
    std::uint32_t faceMasks = 0;
    std::uint32_t matrixCount = 0;
};

struct Matrix {
    std::string name;
    Box box;
    ByteView cells;
};

struct QbFile {
    QbHeader header;
    std::vector<Matrix> matrices;
    std::size_t trailingBytes = 0;
};

/// Calls `visit(z, first index in the slice, count, value)` for each solid run.
template <class Visit>
Status forEachRun(ByteReader& reader, Int3 size, bool compressed, Visit visit) {
    const std::uint64_t area = std::uint64_t(size.x) * size.y;
    for (int z = 0; z < size.z && (compressed || area > 0); ++z) {
        for (std::uint64_t index = 0; compressed || index < area;) {
            std::uint32_t count = 1;
            std::uint32_t value = reader.u32();
            if (compressed && value == endOfSlice) {
                break;
            }
            if (compressed && value == runMark) {
                count = reader.u32();
                value = reader.u32();
            }
            if (reader.overrun()) {
                return fail("the file is cut short");
            }
            if (index + count > area) {
                return fail("the file is damaged: a run passes the end of its slice");
            }
            if (value >> 24 != 0) {
                visit(z, index, count, value);
            }
            index += count;
        }
    }
    return {};
}

Result<QbFile> parseQb(ByteView bytes) {
    ByteReader reader(bytes);
    QbFile file{reader.read<QbHeader>()};
    const QbHeader& header = file.header;
    if (reader.overrun()) {
        return fail("the file is cut short");
    }
    if (std::max({header.blueFirst, header.negatedZ, header.compressed, header.faceMasks}) > 1) {
        return fail("this is not a Qubicle Binary file");
    }
    if (header.matrixCount == 0 || header.matrixCount > mostLayers) {
        return fail("the file has {} matrices, and must have 1 to {}", groupDigits(header.matrixCount),
                    groupDigits(mostLayers));
    }
    double voxels = 0;
    while (file.matrices.size() < header.matrixCount) {
        std::string name = cleanText(reader.text(reader.u8()));
        const auto size = reader.read<Int3>();
        const auto corner = reader.read<Int3>();
        if (reader.overrun()) {
            return fail("the file is cut short");
        }
        if (!Box{Int3(0), Int3(longestQbSide + 1)}.contains(size) || !Box::everything().contains(corner) ||
            !Box::everything().contains(Box{corner, corner + size})) {
            return fail("matrix \"{}\" is over {} voxels a side, or over {} from the origin", name,
                        groupDigits(longestQbSide), groupDigits(coordinateLimit));
        }
        file.matrices.push_back({std::move(name), {corner, corner + size}, reader.rest()});
        TUFF_CHECK(
            forEachRun(reader, size, header.compressed != 0,
                       [&](int, std::uint64_t, std::uint32_t count, std::uint32_t) { voxels += count; }));
    }
    TUFF_CHECK(checkListedVoxels(voxels));
    file.trailingBytes = reader.remaining();
    return file;
}

Result<Volume> volumeOfMatrix(const Matrix& matrix, const QbHeader& header, MaterialId material,
                              Progress& progress) {
    VolumeWriter writer;
    ByteReader reader(matrix.cells);
    const Int3 size = matrix.box.size();
    progress.start("Reading", size.z);
    int slices = 0;
    const auto paint = [&](int z, std::uint64_t first, std::uint32_t count, std::uint32_t value) {
        progress.advance(z - std::exchange(slices, z));
        const Rgb stored = Voxel::fromBits(value).colour();
        const Voxel voxel(material, header.blueFirst != 0 ? Rgb{stored.b, stored.g, stored.r} : stored);
        for (std::uint64_t index = first; index < first + count && !progress.cancelled(); ++index) {
            const Int3 cell = matrix.box.min + Int3(index % size.x, index / size.x, z);
            writer.setSparingly({cell.x, cell.y, header.negatedZ != 0 ? -1 - cell.z : cell.z}, voxel);
        }
    };
    TUFF_CHECK(forEachRun(reader, size, header.compressed != 0, paint));
    TUFF_CHECK(progress.status());
    return writer.commit();
}

Result<Document> readQb(const ReadContext& context) {
    TUFF_TRY(file, parseQb(context.source.bytes()));
    if (file.trailingBytes > 0) {
        context.warnings.push_back(
            fmt::format("ignored {} after the last matrix", countOf(file.trailingBytes, "byte")));
    }
    Document document;
    for (const Matrix& matrix : file.matrices) {
        TUFF_TRY(volume,
                 volumeOfMatrix(matrix, file.header, document.palette->defaultMaterial, context.progress));
        const std::string name =
            matrix.name.empty() ? fmt::format("Matrix {}", document.nextLayerId) : matrix.name;
        document.layers.emplace_back(Layer{document.takeLayerId(), name, VolumeContent{volume}});
    }
    std::ranges::reverse(document.layers);
    return document;
}

void writeSlice(std::span<const Voxel> slice, BufferedFile& out) {
    const auto cellOf = [](Voxel voxel) { return voxel.solid() ? voxel.bits() | 0xFF000000 : 0; };
    for (auto run = slice.begin(); run != slice.end();) {
        const std::uint32_t value = cellOf(*run);
        const auto end = std::find_if(run, slice.end(), [&](Voxel voxel) { return cellOf(voxel) != value; });
        const auto count = static_cast<std::uint32_t>(end - run);
        if (count > 2) {
            out.writeValue(std::array{runMark, count});
        } else if (count == 2) {
            out.writeValue(value);
        }
        out.writeValue(value);
        run = end;
    }
    out.writeValue(endOfSlice);
}

/// Readers hold a matrix as a plain array, so a layer that would make a huge one is split.
Result<std::vector<Box>> matricesOf(const Volume& volume) {
    if (volume.empty()) {
        return std::vector{Box{Int3(0), Int3(1)}};
    }
    return splitIntoParts({&volume, 1}, volume.bounds().cellCount() <= 1 << 28 ? 4096 : 256);
}

Status writeQb(const WriteContext& context) {
    TUFF_TRY(leaves, leavesOf(context, UnseenLayers::Drop, longestQbName));
    std::vector<std::pair<const Leaf*, Box>> matrices;
    double voxels = 0;
    for (const Leaf& leaf : leaves) {
        TUFF_CHECK(checkListedVoxels(voxels += static_cast<double>(leaf.volume.solidCount())));
        TUFF_TRY(boxes, matricesOf(leaf.volume));
        for (const Box& box : boxes) {
            matrices.emplace_back(&leaf, box);
        }
    }
    if (matrices.size() > mostLayers) {
        return fail("the model would need more than {} matrices", groupDigits(mostLayers));
    }

    context.progress.start("Writing");
    BufferedFile out(context.sink.main(), context.progress);
    out.writeValue(QbHeader{.matrixCount = static_cast<std::uint32_t>(matrices.size())});
    std::vector<Voxel> slice;
    for (const auto& [leaf, box] : matrices) {
        out.writeValue(static_cast<std::uint8_t>(leaf->name.size()));
        out.write(leaf->name);
        out.writeValue(std::array{box.size(), box.min});
        slice.resize(std::size_t(box.size().x) * box.size().y);
        for (int z = box.min.z; z < box.max.z && !out.stopped(); ++z) {
            leaf->volume.read(box.slab(2, z, z + 1), slice);
            writeSlice(slice, out);
        }
    }
    return out.finish();
}

bool recognises(const Source& source) {
    const Result<QbFile> file = parseQb(source.bytes());
    return file && file->trailingBytes == 0;
}

} // namespace

void addQubicleFormat(FormatRegistry& registry) {
    registry.add(withLayerWriter({"qubicle-qb", "Qubicle model", ".qb", {.layers = true}, recognises, readQb},
                                 writeQb));
}

} // namespace tuff
