#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/carried.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/limits.hpp"
#include "engine/platform/buffered_file.hpp"
#include "engine/volume/volume_writer.hpp"

// Qubicle Binary: a list of named boxes of colours, of which the later wins an overlap.
namespace tuff {
namespace {

constexpr std::uint32_t runMark = 2;
constexpr std::uint32_t endOfSlice = 6;
constexpr int longestQbSide = 65'536;
constexpr std::size_t longestQbName = 255;
/// Readers hold a matrix as a plain array.
constexpr double mostMatrixCells = 1 << 28;
/// A layer carries its MatrixHeader, and its cells if their fourth bytes say more than "solid". The document
/// carries the QbHeader, and what followed the last matrix.
constexpr const char* qubicleAttachment = "qubicle";

struct QbHeader {
    std::uint32_t version = 0x101;
    std::uint32_t blueFirst = 0;
    /// The format's own names for this flag mislead. With 0, lettering reads rightly in Tuff's frame.
    std::uint32_t negatedZ = 0;
    std::uint32_t compressed = 1;
    std::uint32_t faceMasks = 0;
    std::uint32_t matrixCount = 0;

    bool valid() const { return std::max({blueFirst, negatedZ, compressed, faceMasks}) <= 1; }
    /// Between the file's frame and Tuff's, either way.
    GridTransform frame() const { return {{.sign = {1, 1, negatedZ != 0 ? -1 : 1}}}; }
    Rgb inChannelOrder(Rgb colour) const {
        return blueFirst != 0 ? Rgb{colour.b, colour.g, colour.r} : colour;
    }
};

/// In the file's frame.
struct MatrixHeader {
    std::string_view name;
    Int3 size{0};
    Int3 corner{0};

    static MatrixHeader read(ByteReader& reader) {
        return {reader.text(reader.u8()), reader.read<Int3>(), reader.read<Int3>()};
    }
    Box box() const { return Box{Int3(0), size}.empty() ? Box() : Box{corner, corner + size}; }
    /// Programs leave any corner in a matrix that has no cells.
    bool valid() const {
        return Box{Int3(0), Int3(longestQbSide + 1)}.contains(size) &&
               (Box{Int3(0), size}.empty() ||
                (Box::everything().contains(corner) && Box::everything().contains(box())));
    }
    Bytes bytes() const {
        const std::string counted = static_cast<char>(name.size()) + std::string(name);
        Bytes out(counted.begin(), counted.end());
        appendValue(out, std::array{size, corner});
        return out;
    }
};

struct Matrix {
    MatrixHeader header;
    ByteView cells;
    bool hasMasksOrAlpha = false;
};

struct QbFile {
    QbHeader header;
    std::vector<Matrix> matrices;
    ByteView trailer;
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
    if (!header.valid()) {
        return fail("this is not a Qubicle Binary file");
    }
    if (header.matrixCount == 0 || header.matrixCount > mostLayers) {
        return fail("the file has {} matrices, and must have 1 to {}", groupDigits(header.matrixCount),
                    groupDigits(mostLayers));
    }
    double voxels = 0;
    while (file.matrices.size() < header.matrixCount) {
        const MatrixHeader matrix = MatrixHeader::read(reader);
        if (reader.overrun()) {
            return fail("the file is cut short");
        }
        if (!matrix.valid()) {
            return fail("matrix \"{}\" is over {} voxels a side, or over {} from the origin",
                        cleanText(matrix.name), groupDigits(longestQbSide), groupDigits(coordinateLimit));
        }
        Matrix& stored = file.matrices.emplace_back(Matrix{matrix, reader.rest()});
        TUFF_CHECK(forEachRun(reader, matrix.size, header.compressed != 0,
                              [&](int, std::uint64_t, std::uint32_t count, std::uint32_t value) {
                                  voxels += count;
                                  stored.hasMasksOrAlpha = stored.hasMasksOrAlpha || value >> 24 != 255;
                              }));
        stored.cells = stored.cells.first(stored.cells.size() - reader.remaining());
    }
    TUFF_CHECK(checkListedVoxels(voxels));
    file.trailer = reader.rest();
    return file;
}

Result<Volume> volumeOfMatrix(const Matrix& matrix, const QbHeader& header, MaterialId material,
                              Progress& progress) {
    VolumeWriter writer;
    ByteReader reader(matrix.cells);
    const Int3 size = matrix.header.size;
    progress.start("Reading", size.z);
    int slices = 0;
    const auto paint = [&](int z, std::uint64_t first, std::uint32_t count, std::uint32_t value) {
        progress.advance(z - std::exchange(slices, z));
        const Voxel voxel(material, header.inChannelOrder(Voxel::fromBits(value).colour()));
        for (std::uint64_t index = first; index < first + count && !progress.cancelled(); ++index) {
            const Int3 cell = matrix.header.corner + Int3(index % size.x, index / size.x, z);
            writer.setSparingly({cell.x, cell.y, header.negatedZ != 0 ? -1 - cell.z : cell.z}, voxel);
        }
    };
    TUFF_CHECK(forEachRun(reader, size, header.compressed != 0, paint));
    TUFF_CHECK(progress.status());
    return writer.commit();
}

std::string unnamedMatrix(std::size_t index) {
    return fmt::format("Matrix {}", index + 1);
}

Result<Document> readQb(const ReadContext& context) {
    TUFF_TRY(file, parseQb(context.source.bytes()));
    if (!file.trailer.empty()) {
        context.warnings.push_back(
            fmt::format("could not read {} after the last matrix", countOf(file.trailer.size(), "byte")));
    }
    Document document;
    for (const Matrix& stored : file.matrices) {
        const MatrixHeader& matrix = stored.header;
        TUFF_TRY(volume,
                 volumeOfMatrix(stored, file.header, document.palette->defaultMaterial, context.progress));
        Layer layer{document.takeLayerId(),
                    matrix.name.empty() ? unnamedMatrix(document.layers.size()) : cleanText(matrix.name),
                    VolumeContent{volume}};
        // The layer may go into a document that has another header, so its box is carried in Tuff's frame.
        MatrixHeader own = matrix;
        own.corner = matrix.box().empty() ? matrix.corner : file.header.frame().box(matrix.box()).min;
        Bytes bytes = own.bytes();
        appendBytes(bytes, stored.hasMasksOrAlpha ? stored.cells : ByteView());
        carry(layer.attachments, qubicleAttachment, bytes);
        document.layers.emplace_back(std::move(layer));
    }
    std::ranges::reverse(document.layers);
    Bytes rest;
    appendValue(rest, file.header);
    appendBytes(rest, file.trailer);
    carry(document.attachments, qubicleAttachment, rest);
    return document;
}

void writeRuns(std::span<const std::uint32_t> slice, BufferedFile& out) {
    for (auto run = slice.begin(); run != slice.end();) {
        const std::uint32_t value = *run;
        const auto end = std::find_if(run, slice.end(), [&](std::uint32_t cell) { return cell != value; });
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

void writeCells(const MatrixHeader& matrix, const Volume& volume, const QbHeader& header, BufferedFile& out) {
    std::vector<Voxel> voxels(matrix.box().empty() ? 0 : std::size_t(matrix.size.x) * matrix.size.y);
    std::vector<std::uint32_t> cells(voxels.size());
    for (int z = 0; z < matrix.size.z && !out.stopped(); ++z) {
        if (!voxels.empty()) {
            volume.read(
                header.frame().box(matrix.box().slab(2, matrix.corner.z + z, matrix.corner.z + z + 1)),
                voxels);
        }
        // With face masks, 255 shows every face.
        std::ranges::transform(voxels, cells.begin(), [&](Voxel voxel) {
            return voxel.solid() ? Voxel(255, header.inChannelOrder(voxel.colour())).bits() : 0;
        });
        header.compressed != 0 ? writeRuns(cells, out) : out.write(bytesOf(cells));
    }
}

/// The cells that a layer carries, if they still give its voxels in that matrix. Otherwise nothing.
ByteView unchangedCells(const FlatLayer& leaf, const MatrixHeader& matrix, const QbHeader& header,
                        Progress& progress) {
    ByteReader reader(carried(leaf.attachments, qubicleAttachment));
    const bool sameSize = MatrixHeader::read(reader).size == matrix.size;
    const ByteView cells = reader.rest();
    const bool whole = sameSize && !cells.empty() &&
                       forEachRun(reader, matrix.size, header.compressed != 0, [](auto...) {}) &&
                       reader.remaining() == 0;
    return whole && volumeOfMatrix({matrix, cells}, header, Palette::standard().defaultMaterial, progress) ==
                        leaf.volume
               ? cells
               : ByteView();
}

/// A layer keeps the box that it was read with, by which games place it. One that would be huge is split.
Result<std::vector<MatrixHeader>> matricesOf(const FlatLayer& leaf, std::size_t index,
                                             const QbHeader& header) {
    ByteReader reader(carried(leaf.attachments, qubicleAttachment));
    const MatrixHeader kept = MatrixHeader::read(reader);
    const bool wasRead = !reader.overrun() && kept.valid();
    const std::string_view name = wasRead && kept.name.empty() && leaf.name == unnamedMatrix(index)
                                      ? ""
                                      : nameToWrite(leaf.name, kept.name);
    if (wasRead && kept.box().empty() && leaf.volume.empty()) {
        return std::vector{MatrixHeader{name, kept.size, kept.corner}};
    }
    const Box tight = leaf.volume.bounds();
    const Box whole = wasRead ? leaf.placement.boxCovering(kept.box(), leaf.voxelSize).joined(tight) : Box();
    const bool fits =
        !whole.empty() && whole.cellCount() <= mostMatrixCells && MatrixHeader{name, whole.size()}.valid();
    TUFF_TRY(boxes,
             fits || tight.empty()
                 ? std::vector{fits ? whole : Box{Int3(0), Int3(1)}}
                 : splitIntoParts({&leaf.volume, 1}, tight.cellCount() <= mostMatrixCells ? 4096 : 256));
    std::vector<MatrixHeader> matrices(boxes.size());
    std::ranges::transform(boxes, matrices.begin(), [&](const Box& box) {
        return MatrixHeader{name, box.size(), header.frame().box(box).min};
    });
    return matrices;
}

Status writeQb(const WriteContext& context) {
    ByteReader kept(carried(context.document.attachments, qubicleAttachment));
    auto header = kept.read<QbHeader>();
    header = kept.overrun() || !header.valid() ? QbHeader() : header;

    TUFF_TRY(leaves, flatLayersOf(context, UnseenLayers::Drop, longestQbName));
    std::vector<std::pair<const FlatLayer*, MatrixHeader>> matrices;
    double voxels = 0;
    double cells = 0;
    for (const FlatLayer& leaf : leaves) {
        TUFF_CHECK(checkListedVoxels(voxels += static_cast<double>(leaf.volume.solidCount())));
        TUFF_TRY(parts, matricesOf(leaf, matrices.size(), header));
        for (const MatrixHeader& part : parts) {
            matrices.emplace_back(&leaf, part);
            cells += part.box().cellCount();
        }
    }
    if (matrices.size() > mostLayers) {
        return fail("the model would need more than {} matrices", groupDigits(mostLayers));
    }
    header.matrixCount = static_cast<std::uint32_t>(matrices.size());
    header.compressed |= cells > mostMatrixCells ? 1 : 0;

    context.progress.start("Writing");
    BufferedFile out(context.sink.main(), context.progress);
    out.writeValue(header);
    for (const auto& [leaf, matrix] : matrices) {
        out.write(matrix.bytes());
        const ByteView asRead = unchangedCells(*leaf, matrix, header, context.progress);
        asRead.empty() ? writeCells(matrix, leaf->volume, header, out) : out.write(asRead);
    }
    out.write(kept.rest());
    return out.finish();
}

bool recognises(const Source& source) {
    const Result<QbFile> file = parseQb(source.bytes());
    return file && file->trailer.empty();
}

} // namespace

void addQubicleFormat(FormatRegistry& registry) {
    registry.add(withLayerWriter({"qubicle-qb", "Qubicle model", ".qb", {.layers = true}, recognises, readQb},
                                 writeQb));
}

} // namespace tuff
