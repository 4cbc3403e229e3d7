#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/layered.hpp"
#include "engine/formats/limits.hpp"
#include "engine/formats/meshes/text_lines.hpp"
#include "engine/platform/buffered_file.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/volume_writer.hpp"

// binvox: a heading in text, and then runs of solid and empty cells, with y fastest, then z. It has no
// colours.
namespace tuff {
namespace {

constexpr std::string_view binvoxMagic = "#binvox";
constexpr int longestBinvoxSide = 4096;
constexpr int longestWrittenBinvox = 1024;
constexpr Rgb binvoxGrey{200, 200, 200};

struct BinvoxHeading {
    Real3 size{0};
    /// Of the low corner, and of the longest side, in what Tuff takes for metres.
    Real3 translation{0};
    double scale = 0;

    Status take(const TextLine& line) {
        if (line.keyword == "dim") {
            // The sides come as they vary in the data, the slowest first.
            return line.point().map([&](Real3 sides) { size = {sides.x, sides.z, sides.y}; });
        }
        if (line.keyword == "translate") {
            return line.point().map([&](Real3 point) { translation = point; });
        }
        return line.keyword == "scale" ? line.number(0).map([&](double own) { scale = own; }) : Status();
    }
};

Result<Volume> readBinvoxRuns(ByteReader& reader, Int3 size, Progress& progress) {
    const std::int64_t cells = std::int64_t{size.x} * size.y * size.z;
    const Voxel voxel(Palette::standard().defaultMaterial, binvoxGrey);
    VolumeWriter writer;
    double voxels = 0;
    for (std::int64_t at = 0; at < cells;) {
        const auto [value, count] = reader.read<std::array<std::uint8_t, 2>>();
        if (reader.overrun() || at + count > cells) {
            return fail("the file is {}",
                        reader.overrun() ? "cut short" : "damaged: a run passes the end of the model");
        }
        TUFF_CHECK(checkListedVoxels(voxels += value == 0 ? 0 : count));
        for (std::int64_t i = at; value != 0 && i < at + count; ++i) {
            writer.setSparingly(Long3(i / size.y / size.z, i % size.y, i / size.y % size.z), voxel);
        }
        at += count;
        TUFF_CHECK(progress.status());
    }
    return writer.commit();
}

Result<Document> readBinvox(const ReadContext& context) {
    const std::string_view text = textOf(context.source.bytes());
    const std::size_t end =
        text.find('\n', text.find("\ndata") == std::string::npos ? text.size() : text.find("\ndata") + 1);
    if (!text.starts_with(binvoxMagic) || end == std::string::npos) {
        return fail("this is not a binvox file, or it is cut short");
    }
    BinvoxHeading heading;
    TUFF_CHECK(forEachLine(text.substr(0, end), context.progress,
                           [&](const TextLine& line) { return heading.take(line); }));
    if (heading.size != glm::clamp(glm::floor(heading.size), 1.0, 1.0 * longestBinvoxSide)) {
        return fail("the grid must be 1 to {} voxels a side", groupDigits(longestBinvoxSide));
    }
    ByteReader reader(context.source.bytes().subspan(end + 1));
    TUFF_TRY(volume, readBinvoxRuns(reader, heading.size, context.progress));
    Document document = Document::withVolume(volume, "Model");
    const double edge = heading.scale / std::max({heading.size.x, heading.size.y, heading.size.z});
    if (edge >= smallestVoxelSize.metres() && edge <= largestVoxelSize.metres()) {
        document.changeLayer(document.layers.front()->id, [&](Layer& layer) {
            layer.voxelSize = Length::fromMetres(edge);
            layer.transform.offset = glm::round(glm::clamp(heading.translation / edge, -1e6, 1e6));
        });
    }
    return document;
}

Status writeBinvox(const WriteContext& context, const NoParameters&) {
    TUFF_TRY(flat, flattenFor(context));
    const Box box = flat.volume.empty() ? Box{Int3(0), Int3(1)} : flat.volume.bounds();
    // Most readers take only a cube.
    const int side = std::max({box.size().x, box.size().y, box.size().z});
    if (side > longestWrittenBinvox) {
        return fail("the model is over {} voxels a side; scale it down", groupDigits(longestWrittenBinvox));
    }
    if (const std::vector<Voxel> values = distinctVoxels(flat.volume);
        std::ranges::any_of(values, [](Voxel voxel) { return voxel.colour() != binvoxGrey; })) {
        context.warnings.emplace_back("left out the colours");
    }
    const Real3 corner = Real3(box.min) * flat.voxelSize.metres();
    BufferedFile out(context.sink.main(), context.progress);
    out.write(fmt::format("{} 1\ndim {} {} {}\ntranslate {:.12g} {:.12g} {:.12g}\nscale {:.12g}\ndata\n",
                          binvoxMagic, side, side, side, corner.x, corner.y, corner.z,
                          side * flat.voxelSize.metres()));
    std::vector<Voxel> slice(std::size_t{1} * side * side);
    std::array<std::uint8_t, 2> run{};
    context.progress.start("Writing", side);
    for (int x = 0; x < side && !out.stopped(); ++x) {
        flat.volume.read(Box{{x, 0, 0}, {x + 1, side, side}}.moved(box.min), slice);
        for (const Voxel voxel : slice) {
            const auto value = static_cast<std::uint8_t>(voxel.solid());
            if (run[1] == UINT8_MAX || (run[1] > 0 && run[0] != value)) {
                out.writeValue(std::exchange(run, {}));
            }
            run = {value, static_cast<std::uint8_t>(run[1] + 1)};
        }
        context.progress.advance();
    }
    out.writeValue(run);
    return out.finish();
}

} // namespace

void addBinvoxFormat(FormatRegistry& registry) {
    registry.add(withWriter(
        {"binvox", "binvox grid", ".binvox", {.colours = "None"}, startingWith(binvoxMagic), readBinvox},
        ParameterTable<NoParameters>(), writeBinvox));
}

} // namespace tuff
