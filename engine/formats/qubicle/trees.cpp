#include "engine/document/pivot.hpp"
#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/compression.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/limits.hpp"
#include "engine/formats/node_scene.hpp"
#include "engine/volume/volume_writer.hpp"

// Qubicle Binary Tree, and Qubicle's own project file. Both are trees of matrices, whose cells are columns
// along y, by z and then x. A cell is a colour and a mask, which is 0 for air.
namespace tuff {
namespace {

constexpr std::string_view qbtMagic = "QB 2";
constexpr std::string_view qbclMagic = "QBCL";
constexpr int longestMatrixSide = 65'535;
constexpr double mostTreeCells = 1 << 28;
constexpr std::size_t longestMatrixName = 255;

enum class QubicleNode : std::uint32_t { Matrix, Model, Compound };

struct TreeMatrix {
    Int3 position{0};
    Int3 size{0};
    glm::vec3 pivot{0};
    ByteView packed;
};

class QubicleTreeParser {
public:
    QubicleTreeParser(const ReadContext& context, bool isProject)
        : context_(context), reader_(context.source.bytes()), isProject_(isProject) {}

    Result<Document> run() {
        TUFF_CHECK(isProject_ ? readProjectHeader() : readTreeHeader());
        TUFF_CHECK(readNode(document_.layers, Int3(0), 0));
        // The root is a model, which is no group of the user's.
        if (document_.layers.size() == 1 && document_.layers[0]->asGroup() && rootIsModel_) {
            document_.layers = LayerList(document_.layers[0]->children());
        }
        if (document_.layers.empty()) {
            return fail("the file has no matrices");
        }
        if (scaled_) {
            context_.warnings.emplace_back("left out the scales that Qubicle applies when it exports a mesh");
        }
        return document_;
    }

private:
    static Failure cutShort() { return fail("the file is cut short"); }
    std::string name() { return cleanText(reader_.text(reader_.u32())); }

    Status readProjectHeader() {
        const bool marked = reader_.text(4) == qbclMagic;
        const auto [program, version, width, height] = reader_.read<std::array<std::uint32_t, 4>>();
        if (!marked || (version != 2 && !reader_.overrun())) {
            return fail("this is not a Qubicle project of version 2");
        }
        // A thumbnail, seven texts such as the author, and an id.
        reader_.take(std::min<std::uint64_t>(std::uint64_t{width} * height, UINT32_MAX) * 4);
        for (int i = 0; i < 7; ++i) {
            name();
        }
        reader_.take(16);
        return {};
    }

    Status readTreeHeader() {
        const bool marked = reader_.text(4) == qbtMagic;
        reader_.u16();
        scaled_ = reader_.read<glm::vec3>() != glm::vec3(1);
        const bool hasMap = reader_.text(8) == "COLORMAP";
        colourMap_ = reader_.take(std::uint64_t{4} * reader_.u32());
        const bool sound = reader_.text(8) == "DATATREE" && marked && hasMap;
        return sound || reader_.overrun() ? Status() : fail("this is not a Qubicle Binary Tree");
    }

    TreeMatrix readMatrix() {
        TreeMatrix matrix;
        matrix.size = isProject_ ? reader_.read<Int3>() : Int3(0);
        matrix.position = reader_.read<Int3>();
        scaled_ = (!isProject_ && reader_.read<Int3>() != Int3(1)) || scaled_;
        matrix.pivot = reader_.read<glm::vec3>();
        matrix.size = isProject_ ? matrix.size : reader_.read<Int3>();
        matrix.packed = reader_.take(reader_.u32());
        return matrix;
    }

    /// `origin` is where the parent lies, from which a project does not count.
    Status readNode(LayerList& siblings, Int3 origin, int depth) {
        TUFF_CHECK(checkRoomForNode(depth, document_.nextLayerId));
        const auto type = reader_.read<QubicleNode>();
        const std::uint32_t bytes = reader_.u32();
        if (type > QubicleNode::Compound) {
            reader_.take(bytes);
            return isProject_ || reader_.overrun()
                       ? fail("the file is damaged: it has a node of no known type")
                       : Status();
        }
        Layer layer{document_.takeLayerId(), isProject_ || type != QubicleNode::Model ? name() : "",
                    GroupContent()};
        layer.name = layer.name.empty() ? fmt::format("Matrix {}", document_.nextLayerId - 1) : layer.name;
        const auto [visible, open, locked] =
            isProject_ ? reader_.read<std::array<std::uint8_t, 3>>() : std::array<std::uint8_t, 3>{1};
        layer.visible = visible != 0;
        layer.locked = locked != 0;
        rootIsModel_ = depth == 0 ? type == QubicleNode::Model : rootIsModel_;
        reader_.take(isProject_ && type == QubicleNode::Model ? 36 : 0);
        const TreeMatrix matrix =
            type == QubicleNode::Model ? TreeMatrix{isProject_ ? origin : Int3(0)} : readMatrix();
        const std::uint32_t children = type == QubicleNode::Matrix ? 0 : reader_.u32();
        TUFF_CHECK(checkMatrix(matrix));
        layer.transform.offset = isProject_ ? matrix.position - origin : matrix.position;
        layer.pivot = pivotNear(matrix.pivot);

        // A compound's own cells are only its children, merged.
        if (type != QubicleNode::Model && children == 0) {
            TUFF_TRY(volume, readCells(matrix));
            layer.content = VolumeContent{volume};
        }
        for (std::uint32_t i = 0; i < children; ++i) {
            TUFF_CHECK(readNode(layer.children(), matrix.position, depth + 1));
        }
        std::ranges::reverse(layer.children());
        siblings.emplace_back(std::move(layer));
        return {};
    }

    Status checkMatrix(const TreeMatrix& matrix) const {
        if (reader_.overrun()) {
            return cutShort();
        }
        const bool sound = Box{Int3(0), Int3(longestMatrixSide + 1)}.contains(matrix.size) &&
                           Box{Int3(0), matrix.size}.cellCount() <= mostTreeCells &&
                           Box::everything().contains(matrix.position) &&
                           glm::all(glm::lessThan(glm::abs(matrix.pivot), glm::vec3(coordinateLimit)));
        return sound ? Status()
                     : fail("a matrix has over {} cells, or lies over {} from the origin",
                            groupDigits(static_cast<std::uint64_t>(mostTreeCells)),
                            groupDigits(coordinateLimit));
    }

    /// Reads one column. In a project it is a count of entries, of which one with the mask 2 repeats the
    /// next.
    Status readColumn(ByteReader& cells, int height, const std::function<void(int y, Rgb)>& set) const {
        constexpr int runMask = 2;
        int y = 0;
        for (int left = isProject_ ? cells.u16() : height; left > 0; --left) {
            auto cell = cells.read<Pixel>();
            int count = 1;
            if (isProject_ && cell.alpha == runMask) {
                count = std::exchange(cell, cells.read<Pixel>()).colour.r;
                --left;
            }
            const std::size_t mapped = std::size_t{4} * cell.colour.r;
            const Rgb colour =
                mapped < colourMap_.size() ? ByteReader(colourMap_.subspan(mapped)).read<Rgb>() : cell.colour;
            for (const int end = y + count; y < end; ++y) {
                cell.alpha != 0 && y < height ? set(y, colour) : void();
            }
        }
        return cells.overrun() || y > height
                   ? fail("the file is damaged: a matrix does not have the cells that it should")
                   : Status();
    }

    Result<Volume> readCells(const TreeMatrix& matrix) {
        const Box box{Int3(0), matrix.size};
        if (box.empty()) {
            return Volume();
        }
        TUFF_CHECK(checkListedVoxels(cells_ += box.cellCount()));
        // A run may take two entries for one cell, and a column has its count.
        TUFF_TRY(bytes, inflated(matrix.packed, Wrapper::Zlib,
                                 std::min(largestInflated, static_cast<std::size_t>(10 * box.cellCount()))));
        ByteReader cells(bytes);
        VolumeWriter writer;
        const MaterialId material = document_.palette->defaultMaterial;
        for (int x = 0; x < matrix.size.x; ++x) {
            for (int z = 0; z < matrix.size.z; ++z) {
                TUFF_CHECK(readColumn(cells, matrix.size.y, [&](int y, Rgb colour) {
                    writer.setSparingly({x, y, z}, Voxel(material, colour));
                }));
            }
            TUFF_CHECK(context_.progress.status());
        }
        return writer.commit();
    }

    const ReadContext& context_;
    ByteReader reader_;
    bool isProject_;
    Document document_;
    ByteView colourMap_;
    double cells_ = 0;
    bool scaled_ = false;
    bool rootIsModel_ = false;
};

void appendNode(Bytes& out, QubicleNode type, ByteView content) {
    appendValue(out, type);
    appendValue(out, static_cast<std::uint32_t>(content.size()));
    appendBytes(out, content);
}

Bytes matrixOf(const FlatLayer& layer, const Box& box) {
    std::vector<Pixel> cells;
    std::vector<Voxel> slice(std::size_t(box.size().y) * box.size().z);
    for (int x = box.min.x; x < box.max.x; ++x) {
        layer.volume.read(box.slab(0, x, x + 1), slice);
        // The mask 255 shows every face.
        std::ranges::transform(slice, std::back_inserter(cells), [](Voxel voxel) {
            return Pixel{voxel.colour(), static_cast<std::uint8_t>(voxel.solid() ? 255 : 0)};
        });
    }
    const Bytes packed = deflated(bytesOf(cells), Wrapper::Zlib);
    Bytes out;
    appendValue(out, static_cast<std::uint32_t>(layer.name.size()));
    appendBytes(out, bytesOf(layer.name));
    appendValue(out, std::array{box.min, Int3(1)});
    appendValue(out, glm::vec3(layer.pivot ? *layer.pivot - Real3(box.min) : Real3(box.size()) / 2.0));
    appendValue(out, box.size());
    appendValue(out, static_cast<std::uint32_t>(packed.size()));
    appendBytes(out, packed);
    return out;
}

Status writeQbt(const WriteContext& context) {
    // Qubicle's own limit on a matrix.
    constexpr int longestWrittenSide = 512;
    TUFF_TRY(layers, flatLayersOf(context, UnseenLayers::Drop, longestMatrixName));
    Bytes children;
    std::uint32_t count = 0;
    double cells = 0;
    context.progress.start("Writing", layers.size());
    for (const FlatLayer& layer : layers) {
        TUFF_TRY(boxes, layer.volume.empty() ? std::vector{Box{Int3(0), Int3(1)}}
                                             : splitIntoParts({&layer.volume, 1}, longestWrittenSide));
        for (const Box& box : boxes) {
            TUFF_CHECK(checkListedVoxels(cells += box.cellCount()));
            TUFF_CHECK(checkRoomForNode(1, 2 + count++));
            appendNode(children, QubicleNode::Matrix, matrixOf(layer, box));
            TUFF_CHECK(context.progress.status());
        }
        context.progress.advance();
    }
    Bytes model;
    appendValue(model, count);
    appendBytes(model, children);

    Bytes file(qbtMagic.begin(), qbtMagic.end());
    appendValue(file, std::array<std::uint8_t, 2>{1, 0});
    appendValue(file, glm::vec3(1));
    appendBytes(file, bytesOf(std::string_view("COLORMAP\0\0\0\0DATATREE", 20)));
    appendNode(file, QubicleNode::Model, model);
    context.sink.main().write(file);
    return {};
}

} // namespace

void addQubicleTreeFormats(FormatRegistry& registry) {
    const auto reader = [](bool isProject) {
        return
            [isProject](const ReadContext& context) { return QubicleTreeParser(context, isProject).run(); };
    };
    registry.add(withLayerWriter(
        {"qubicle-qbt", "Qubicle tree", ".qbt", {.layers = true}, startingWith(qbtMagic), reader(false)},
        writeQbt));
    registry.add({"qubicle-qbcl", "Qubicle project", ".qbcl", {}, startingWith(qbclMagic), reader(true)});
}

} // namespace tuff
