#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/meshes/text_lines.hpp"
#include "engine/volume/volume_writer.hpp"

// Qubicle Exchange Format: three lines of heading, a size, a count of colours and those, and then a line for
// each voxel, whose height is its third number.
namespace tuff {
namespace {

constexpr std::size_t qefHeadingLines = 3;
constexpr double mostQefColours = 1 << 24;
constexpr double longestQefSide = 65'536;

class QefParser {
public:
    Status take(TextLine line) {
        const std::size_t number = lines_++;
        if (number < qefHeadingLines) {
            return number > 0 || line.keyword == "qubicle" ? Status()
                                                           : fail("this is not a Qubicle Exchange file");
        }
        line.words.insert(line.words.begin(), line.keyword);
        if (number == qefHeadingLines + 1) {
            TUFF_TRY(count, line.number(0));
            colourCount_ = static_cast<std::size_t>(std::clamp(count, 0.0, mostQefColours));
            return {};
        }
        TUFF_TRY(three, line.point());
        if (number == qefHeadingLines) {
            size_ = three;
            return three == glm::clamp(three, 1.0, longestQefSide)
                       ? Status()
                       : fail("the size must be 1 to 65,536 a side");
        }
        if (colours_.size() < colourCount_) {
            const glm::vec<3, std::uint8_t> bytes(glm::round(glm::clamp(three, 0.0, 1.0) * 255.0));
            colours_.push_back({bytes.x, bytes.y, bytes.z});
            return {};
        }
        return takeVoxel(line, three);
    }

    Result<Document> finish() {
        if (lines_ < qefHeadingLines + 2 + colourCount_) {
            return fail("the file is cut short");
        }
        return Document::withVolume(writer_.commit(), "Model");
    }

private:
    Status takeVoxel(const TextLine& line, Real3 cell) {
        TUFF_TRY(colour, line.number(3));
        TUFF_TRY(mask, line.number(4));
        if (cell != glm::clamp(glm::floor(cell), Real3(0), size_ - 1.0) || colour < 0 ||
            colour >= static_cast<double>(colours_.size())) {
            return fail("the voxel lies outside the model, or has a colour that is not listed");
        }
        if (mask != 0) {
            writer_.setSparingly(
                Real3(cell.x, cell.z, cell.y),
                Voxel(Palette::standard().defaultMaterial, colours_[static_cast<std::size_t>(colour)]));
        }
        return {};
    }

    std::size_t lines_ = 0;
    Real3 size_{0};
    std::size_t colourCount_ = 0;
    std::vector<Rgb> colours_;
    VolumeWriter writer_;
};

Result<Document> readQef(const ReadContext& context) {
    TUFF_TRY(text, context.source.text());
    QefParser parser;
    TUFF_CHECK(forEachLine(text, context.progress, [&](const TextLine& line) { return parser.take(line); }));
    return parser.finish();
}

} // namespace

void addQubicleExchangeFormat(FormatRegistry& registry) {
    registry.add(
        {"qubicle-qef", "Qubicle exchange", ".qef", {}, startingWith("Qubicle Exchange Format"), readQef});
}

} // namespace tuff
