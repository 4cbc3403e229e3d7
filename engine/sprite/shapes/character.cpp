#include "engine/sprite/shapes/character.hpp"

#include "engine/animation/rigging/figure.hpp"
#include "engine/sprite/cutout.hpp"
#include "engine/sprite/shapes/face.hpp"
#include "engine/sprite/shapes/outline.hpp"
#include "engine/sprite/shapes/thickness.hpp"

#include <cmath>

namespace tuff {
namespace {

/// The row above the top of the head. What is narrower, such as a raised fist, does not count.
int crownOf(const Cutout& view) {
    std::vector<int> widths(view.height);
    view.forEach([&](int x, int y) { widths[y] += view.at(x, y).solid() ? 1 : 0; });
    const int widest = std::ranges::max(widths);
    int crown = view.height;
    while (5 * widths[crown - 1] < 2 * widest) {
        --crown;
    }
    return crown;
}

/// Moves a view's head to the height of the front's, and its feet to the front's feet. The legs take up the
/// difference.
Cutout levelledWith(const Cutout& front, const Cutout& view) {
    const int ground = boundsOf(front).min.y;
    const int ownGround = boundsOf(view).min.y;
    const int lift = crownOf(view) - crownOf(front);
    const int hips = ground + std::max((crownOf(front) - ground) / 3, 1);
    const int ownLegs = std::max(hips + lift - ownGround, 1);
    Cutout levelled(view.width, view.height);
    levelled.forEach([&](int x, int y) {
        if (y >= ground) {
            const int inLegs = ownGround + (2 * (y - ground) + 1) * ownLegs / (2 * (hips - ground));
            levelled(x, y) = view.at(x, y < hips ? inLegs : y + lift);
        }
    });
    return levelled;
}

/// A run of pixels in one row of a silhouette.
struct Section {
    PixelRun run;
    /// The part that is no thin limb, held out.
    PixelRun core;
    /// How many pixels tall the silhouette is through each pixel of the run.
    std::vector<int> heights;

    /// From -1 to 1 across the core.
    double across(int place) const { return (2.0 * place + 1 - core.start - core.end) / core.width(); }
    /// In half pixels.
    int fromMiddle(int place) const { return std::abs(2 * place + 1 - core.start - core.end); }
    bool inCore(int place) const { return place >= core.start && place < core.end; }
};

/// Two opposite views, with their columns in the order of the model's axis.
struct OppositeViews {
    /// These are seen from the positive and the negative end of the other level axis.
    Cutout positive;
    Cutout negative;

    bool solid(int place, int y) const {
        return positive.at(place, y).solid() || negative.at(place, y).solid();
    }

    /// `side` is positive, negative, or 0 for the middle, which belongs to both views.
    bool keeps(int place, int y, double side) const {
        return (side >= 0 && positive.at(place, y).solid()) || (side <= 0 && negative.at(place, y).solid());
    }

    Voxel colour(int place, int y, bool fromPositive) const {
        const Voxel own = (fromPositive ? positive : negative).at(place, y);
        return own.solid() ? own : (fromPositive ? negative : positive).at(place, y);
    }

    int heightThrough(int place, int y) const {
        int low = y;
        int high = y;
        while (solid(place, low - 1)) {
            --low;
        }
        while (solid(place, high + 1)) {
            ++high;
        }
        return high - low + 1;
    }

    std::vector<Section> sectionsAt(int y) const {
        std::vector<Section> sections;
        for (int place = 0; place < positive.width; ++place) {
            if (solid(place, y)) {
                const auto start = static_cast<std::int16_t>(place);
                Section& last =
                    solid(place - 1, y) ? sections.back() : sections.emplace_back(Section{{start, start}});
                ++last.run.end;
                last.heights.push_back(heightThrough(place, y));
            }
        }
        for (Section& section : sections) {
            const int tallest = std::ranges::max(section.heights);
            const auto thin = [&](int place) {
                return 4 * section.heights[place - section.run.start] <= tallest;
            };
            for (section.core = section.run; thin(section.core.start);) {
                ++section.core.start;
            }
            while (thin(section.core.end - 1)) {
                --section.core.end;
            }
            // One pixel is only the curve of the body.
            section.core = {section.core.start == section.run.start + 1 ? section.run.start
                                                                        : section.core.start,
                            section.core.end + 1 == section.run.end ? section.run.end : section.core.end};
        }
        return sections;
    }
};

/// Whether a cell lies in the rounded solid that a front section and a side section span.
bool inRoundedSection(const Section& wide, int x, const Section& deep, int z) {
    // The middle lines are always there, so that each view keeps its silhouette.
    if (wide.fromMiddle(x) <= 1 || deep.fromMiddle(z) <= 1) {
        return true;
    }
    // A limb that is held out is as thick as it is tall.
    if (!wide.inCore(x) || !deep.inCore(z)) {
        return wide.inCore(x) ? wide.fromMiddle(x) < deep.heights[z - deep.run.start]
                              : deep.inCore(z) && deep.fromMiddle(z) < wide.heights[x - wide.run.start];
    }
    // A superellipse of exponent 2.5 is round, but leaves a face some flatness.
    const auto power = [](double value) { return value * value * std::sqrt(std::abs(value)); };
    return power(wide.across(x)) + power(deep.across(z)) <= 1;
}

/// One level of the figure.
class CharacterLevel {
public:
    CharacterLevel(const OppositeViews& frontBack, const OppositeViews& sides, int y)
        : frontBack_(frontBack), sides_(sides), y_(y), cells_(sides.positive.width, sides.positive.width) {}

    /// The voxels by x and z. `lowXLeads` says which of two legs is the forward one.
    Cutout carve(bool lowXLeads) {
        const std::vector<Section> wides = frontBack_.sectionsAt(y_);
        const std::vector<Section> deeps = nearestSideSections();
        const bool striding = wides.size() == 2 && deeps.size() == 2;
        for (std::size_t i = 0; i < wides.size(); ++i) {
            for (std::size_t k = 0; k < deeps.size(); ++k) {
                // Two legs in each view are two legs, and not four.
                if (!striding || (i != k) == lowXLeads) {
                    fill(wides[i], deeps[k]);
                }
            }
        }
        Cutout colours(cells_.width, cells_.height);
        cells_.forEach(
            [&](int x, int z) { colours(x, z) = cells_.at(x, z).solid ? colourOf(x, z) : Voxel(); });
        return colours;
    }

private:
    struct Cell {
        bool solid = false;
        /// Where it lies in its section, from -1 to 1 on x and z.
        glm::dvec2 place{0};
    };

    /// Where the sides show nothing at this level, the next level that they show stands in.
    std::vector<Section> nearestSideSections() {
        for (int away = 0; away < 2 * sides_.positive.height; ++away) {
            sideY_ = y_ + (away % 2 == 0 ? away / 2 : -(away + 1) / 2);
            if (std::vector<Section> sections = sides_.sectionsAt(sideY_); !sections.empty()) {
                return sections;
            }
        }
        return {};
    }

    void fill(const Section& wide, const Section& deep) {
        forEachCell({{wide.run.start, 0, deep.run.start}, {wide.run.end, 1, deep.run.end}}, [&](Int3 cell) {
            const glm::dvec2 place(wide.across(cell.x), deep.across(cell.z));
            // What only the back shows needs a side view to say where it is.
            const bool placed = sideY_ == y_ || frontBack_.positive.at(cell.x, y_).solid();
            if (placed && inRoundedSection(wide, cell.x, deep, cell.z) &&
                frontBack_.keeps(cell.x, y_, place.y) && sides_.keeps(cell.z, sideY_, place.x)) {
                cells_(cell.x, cell.z) = {true, place};
            }
        });
    }

    bool inSight(glm::ivec2 cell, glm::ivec2 towardsEye) const {
        for (int step = 0; step < cells_.width; ++step) {
            cell += towardsEye;
            if (cells_.at(cell.x, cell.y).solid) {
                return false;
            }
        }
        return true;
    }

    /// A cell takes its colour from the view that sees it, and if two do, from the one that it faces more.
    Voxel colourOf(int x, int z) const {
        const glm::dvec2 place = cells_.at(x, z).place;
        const glm::ivec2 outward(place.x < 0 ? -1 : 1, place.y < 0 ? -1 : 1);
        const bool fromFront = inSight({x, z}, {0, 1});
        const bool fromLeft = inSight({x, z}, {1, 0});
        const bool alongZ = fromFront || inSight({x, z}, {0, -1});
        const bool alongX = fromLeft || inSight({x, z}, {-1, 0});
        if (alongZ == alongX ? std::abs(place.y) >= std::abs(place.x) : alongZ) {
            return frontBack_.colour(x, y_, alongZ ? fromFront : outward.y > 0);
        }
        return sides_.colour(z, sideY_, alongX ? fromLeft : outward.x > 0);
    }

    const OppositeViews& frontBack_;
    const OppositeViews& sides_;
    int y_;
    int sideY_ = 0;
    Raster<Cell> cells_;
};

/// Seen from the front, the forward leg is drawn lower and larger.
bool lowXLegLeads(const Cutout& front) {
    const Box bounds = boundsOf(front);
    int balance = 0;
    forEachCell(bounds.slab(1, 0, bounds.min.y + std::max(bounds.size().y / 8, 1)), [&](Int3 pixel) {
        const int side = 2 * pixel.x + 1 < bounds.min.x + bounds.max.x ? 1 : -1;
        balance += front.at(pixel.x, pixel.y).solid() ? side : 0;
    });
    return balance >= 0;
}

/// Views that disagree leave specks in the air. A speck is apart, even at its corners, and tiny beside the
/// body.
void clearSpecks(std::vector<Cutout>& levels) {
    CellList cells;
    for (int y = 0; y < std::ssize(levels); ++y) {
        levels[y].forEach([&](int x, int z) {
            if (levels[y].at(x, z).solid()) {
                cells.emplace_back(x, y, z);
            }
        });
    }
    const std::vector<CellList> islands = connectedPieces(cells, Touching::Corners);
    for (const CellList& island : islands) {
        if (200 * island.size() < islands.front().size()) {
            std::ranges::for_each(island, [&](Int3 cell) { levels[cell.y](cell.x, cell.z) = {}; });
        }
    }
}

} // namespace

DeferredVolume carveCharacter(CharacterViews views, const ShapeOptions& options) {
    const auto drawn = [](const Cutout& view) { return solidCountOf(view) > 0; };
    const std::array all{&views.front, &views.back, &views.left, &views.right};
    const bool hides =
        std::ranges::any_of(all, [&](const Cutout* view) { return hidesOutline(*view, options); });
    for (Cutout* view : all) {
        *view = hides ? withoutSeam(*view) : *view;
        *view = drawn(*view) ? levelledWith(views.front, *view) : Cutout();
    }
    const OppositeViews frontBack{views.front, drawn(views.back) ? mirrored(views.back)
                                                                 : madeUpBack(views.front, options.backView)};
    OppositeViews sides{drawn(views.left) ? mirrored(views.left) : views.right,
                        drawn(views.right) ? views.right : mirrored(views.left)};
    if (const std::optional<Face> face = findFace(views.front)) {
        sides = {withoutEyeInProfile(sides.positive, views.front, *face),
                 withoutEyeInProfile(sides.negative, views.front, *face)};
    }
    const bool lowXLeads = lowXLegLeads(views.front);
    std::vector<Cutout> levels;
    std::uint64_t voxels = 0;
    for (int y = 0; y < views.front.height; ++y) {
        voxels += solidCountOf(levels.emplace_back(CharacterLevel(frontBack, sides, y).carve(lowXLeads)));
    }
    clearSpecks(levels);
    return DeferredVolume::ofCells(
        {Int3(0), {views.front.width, views.front.height, views.front.width}}, voxels,
        [made = std::move(levels)](Int3 cell) { return made[cell.y].at(cell.x, cell.z); });
}

} // namespace tuff
