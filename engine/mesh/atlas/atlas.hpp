#pragma once

#include "engine/core/progress.hpp"
#include "engine/image/texture_png.hpp"
#include "engine/mesh/atlas/atlas_options.hpp"
#include "engine/mesh/atlas/chart.hpp"

#include <functional>

namespace tuff {

/// Gathers charts, and then lays them out on as few and as small pages as it can. The sides of a page are
/// powers of two, which keeps texture coordinates exact in floating point.
class Atlas {
public:
    /// Where a chart lies.
    struct Place {
        int page = 0;
        /// The lowest corner inside the padding, in texels.
        Int2 corner{0};
    };

    explicit Atlas(const AtlasOptions& options) : options_(options) {}

    /// Returns the chart's number, which it shares with all that look alike. Its runs must last until
    /// `paint`.
    int add(const Chart& chart);
    /// Places the charts. Those that were added together stay on one page where they can.
    Status layOut();
    /// Whether `layOut` failed for want of pages.
    bool overflowed() const { return overflowed_; }
    Result<std::vector<TexturePage>> paint(Progress& progress) const;

    /// A painted page in which each chart's light is multiplied by what `factorOf` gives for its glow.
    TexturePage dimmed(int page, TexturePage painted, const std::function<float(float)>& factorOf) const;
    /// Whether a chart on that page glows, but not fully.
    bool glowsPartly(int page) const;

    int pageOf(int chart) const { return places_[chart].page; }
    /// The texture coordinates of a point that is counted from the chart's lowest corner. All points of a
    /// swatch are the centre of one texel.
    glm::vec2 uvOf(int chart, Int2 point) const {
        const Place& place = places_[chart];
        const glm::vec2 within = charts_[chart].runs.empty()
                                     ? glm::vec2(Int2(options_.texels / 2)) + 0.5F
                                     : glm::vec2(charts_[chart].oriented(point) * options_.texels);
        return (glm::vec2(place.corner) + within) / glm::vec2(pageSizes_[place.page]);
    }

private:
    struct Slot {
        std::uint32_t hash = 0;
        int chart = -1;
    };

    /// The slot of a chart that looks alike, or else a free one. Null stands for one unlike any other.
    Slot& slotFor(std::uint32_t hash, const Chart* chart);
    /// Returns the charts that found no room.
    std::vector<int> fillPage(const std::vector<int>& charts);
    Int2 paddedSize(int chart) const { return charts_[chart].size() + 2 * options_.paddingCells(); }

    AtlasOptions options_;
    std::vector<Chart> charts_;
    /// A hash table that is at most half full. One of linked nodes took a tenth of a large export.
    std::vector<Slot> slots_;
    std::vector<Place> places_;
    std::vector<Int2> pageSizes_;
    bool overflowed_ = false;
};

} // namespace tuff
