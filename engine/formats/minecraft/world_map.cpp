#include "engine/blocks/editions.hpp"
#include "engine/core/oklab.hpp"
#include "engine/core/parallel.hpp"
#include "engine/formats/minecraft/world.hpp"

#include <mutex>

namespace tuff::minecraft {
namespace {

constexpr int mapPixels = 512;
/// A wider view shows every second or fourth column in place of its neighbours.
constexpr int mostColumnsAcross = 128;

/// The highest block at a point.
struct MapPoint {
    Rgb colour;
    int height = lowestBlock;
};

class MapDrawing {
public:
    MapDrawing(const MapView& view, int top)
        : corner_(view.corner()), span_(view.span), pixels_(std::min(mapPixels, span_)), top_(top),
          stride_(std::max(1, span_ / chunkEdge / mostColumnsAcross)),
          points_(std::size_t{1} * pixels_ * pixels_) {}

    Box box() const { return {{corner_.x, 0, corner_.y}, {corner_.x + span_, 1, corner_.y + span_}}; }

    /// What cannot be read stays blank.
    void addRegion(ByteView file, const Path& path, Int2 place, const Progress& progress) {
        std::vector<StoredColumn> columns = listColumns(file).value_or(std::vector<StoredColumn>());
        const auto cornerOf = [&](const StoredColumn& column) {
            return (place * regionColumns + column.place) * chunkEdge - corner_;
        };
        std::erase_if(columns, [&](const StoredColumn& column) {
            const Int2 own = cornerOf(column);
            return own != glm::clamp(own, 0, span_ - 1) || own / chunkEdge % stride_ != Int2(0);
        });
        parallelFor(columns.size(), [&](std::size_t i) {
            if (Result<Column> column = progress.cancelled() ? Column() : unpackColumn(columns[i], path)) {
                addColumn(*column, cornerOf(columns[i]));
            }
        });
    }

    /// Slopes that face north-west are lighter.
    Image image() const {
        Image made{pixels_, pixels_};
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const MapPoint& point = points_[i];
            const int before =
                points_[i % pixels_ == 0 || i < std::size_t(pixels_) ? i : i - pixels_ - 1].height;
            const double rise =
                before == lowestBlock ? 0 : std::clamp(0.1 * (point.height - before), -0.3, 0.25);
            made.pixels.push_back(
                {point.height == lowestBlock
                     ? Rgb{24, 26, 30}
                     : mixColours(point.colour, rise > 0 ? Rgb{255, 255, 255} : Rgb(), std::abs(rise))});
        }
        return made;
    }

private:
    /// Nothing for air, and for what is too small to show.
    std::optional<Rgb> colourOf(const Section& section, std::size_t index) {
        const std::string key(section.numbers.empty()
                                  ? textOf(section.entries[index].payload())
                                  : textOf(bytesOf(std::span(&section.numbers[index], 1))));
        const std::scoped_lock lock(mutex_);
        const auto [known, isNew] = colours_.try_emplace(key);
        if (isNew) {
            const BlockState state =
                asJava(section.numbers.empty()
                           ? stateOfEntry(section.entries[index]).value_or(BlockState{"air"})
                           : BlockState::numbered(section.numbers[index] >> 4, section.numbers[index] & 15));
            const BlockKind kind = kindOf(state);
            const bool shows =
                !isAir(state) && kind.material != BlockMaterial::Unseen && kind.shape != BlockShape::Plant;
            known->second = shows ? std::optional(kind.colour) : std::nullopt;
        }
        return known->second;
    }

    void addColumn(Column& column, Int2 corner) {
        std::ranges::sort(column.sections, std::greater(), &Section::y);
        const int blocksInPixel = span_ / pixels_;
        const int side = chunkEdge * stride_ / blocksInPixel;
        int left = side * side;
        for (auto section = column.sections.begin(); section != column.sections.end() && left > 0;
             ++section) {
            std::vector<std::optional<Rgb>> colours(section->entries.size() + section->numbers.size());
            std::ranges::generate(colours,
                                  [&, i = std::size_t{0}]() mutable { return colourOf(*section, i++); });
            forEachCell({Int3(0), Int3(side, side, 1)}, [&](Int3 pixel) {
                const Int2 at = corner / blocksInPixel + Int2(pixel);
                const Int2 block = Int2(pixel) * chunkEdge / side;
                MapPoint& point = points_[std::size_t{1} * at.y * pixels_ + at.x];
                for (int y = std::min(chunkEdge - 1, top_ - section->y * chunkEdge);
                     y >= 0 && point.height == lowestBlock; --y) {
                    const std::size_t index =
                        section->indices.empty() ? 0 : section->indices[cellIndex({block.x, block.y, y})];
                    if (const std::optional<Rgb>& colour = colours[index]) {
                        point = {*colour, std::max(section->y * chunkEdge + y, lowestBlock + 1)};
                        --left;
                    }
                }
            });
        }
    }

    Int2 corner_;
    int span_;
    int pixels_;
    int top_;
    int stride_;
    std::vector<MapPoint> points_;
    std::mutex mutex_;
    std::unordered_map<std::string, std::optional<Rgb>> colours_;
};

} // namespace

Result<AreaMap> drawWorldMap(const WorldPart& world, const std::optional<MapView>& wanted,
                             Progress& progress) {
    const Int3 middle = world.box.min + world.box.size() / 2;
    const int widest = std::max(world.box.size().x, world.box.size().z);
    const MapView view =
        wanted.value_or(MapView{{middle.x, middle.z}, 4 * std::min(widest, MapView::widestSpan)}).settled();
    MapDrawing drawing(view, world.box.max.y - 1);
    progress.start("Drawing the map");
    TUFF_CHECK(world.forEachRegion(drawing.box(), [&](ByteView file, const Path& path, Int2 place) {
        drawing.addRegion(file, path, place, progress);
        return progress.status();
    }));
    return AreaMap{Shared(drawing.image()), view, world.box};
}

} // namespace tuff::minecraft
