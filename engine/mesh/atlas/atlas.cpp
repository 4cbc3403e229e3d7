#include "engine/mesh/atlas/atlas.hpp"

#include "engine/core/oklab.hpp"
#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/mesh/atlas/packer.hpp"

#include <map>

namespace tuff {

Atlas::Slot& Atlas::slotFor(std::uint32_t hash, const Chart* chart) {
    for (std::size_t place = hash;; ++place) {
        Slot& slot = slots_[place & (slots_.size() - 1)];
        if (slot.chart < 0 || (chart && slot.hash == hash && charts_[slot.chart].looksLike(*chart))) {
            return slot;
        }
    }
}

int Atlas::add(const Chart& chart) {
    if (options_.bakeLight && !chart.runs.empty()) {
        charts_.push_back(chart);
        return static_cast<int>(charts_.size()) - 1;
    }
    if (2 * charts_.size() >= slots_.size()) {
        for (const Slot& old :
             std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(64, 2 * slots_.size())))) {
            if (old.chart >= 0) {
                slotFor(old.hash, nullptr) = old;
            }
        }
    }
    const auto hash = static_cast<std::uint32_t>(chart.hash() * 0x9E3779B97F4A7C15 >> 32);
    Slot& slot = slotFor(hash, &chart);
    if (slot.chart < 0) {
        slot = {hash, static_cast<int>(charts_.size())};
        charts_.push_back(chart);
    }
    return slot.chart;
}

Status Atlas::layOut() {
    const std::int64_t pageCells = Rect{Int2(0), Int2(options_.pageEdge / options_.texels)}.area();
    std::int64_t cells = 0;
    for (int chart = 0; chart < std::ssize(charts_); ++chart) {
        cells += Rect{Int2(0), paddedSize(chart)}.area();
    }
    const auto fewestPages = static_cast<std::size_t>((cells + pageCells - 1) / pageCells);

    places_.resize(charts_.size());
    std::vector<int> waiting;
    for (int next = 0; next < std::ssize(charts_) || !waiting.empty(); waiting = fillPage(waiting)) {
        overflowed_ = std::max(pageSizes_.size() + 1, fewestPages) > options_.mostPages();
        if (overflowed_) {
            return fail("the colours would take more than {} of {} × {} texels; choose vertex colours, or "
                        "fewer texels",
                        countOf(options_.mostPages(), "texture"), options_.pageEdge, options_.pageEdge);
        }
        std::int64_t area = 0;
        for (std::size_t i = 0; area < pageCells && (i < waiting.size() || next < std::ssize(charts_)); ++i) {
            area += Rect{Int2(0), paddedSize(i < waiting.size() ? waiting[i] : waiting.emplace_back(next++))}
                        .area();
        }
    }
    return {};
}

std::vector<int> Atlas::fillPage(const std::vector<int>& charts) {
    std::vector<Int2> sizes(charts.size());
    std::ranges::transform(charts, sizes.begin(), [&](int chart) { return paddedSize(chart); });
    const std::int64_t area = totalArea(sizes);
    Int2 page(4);
    std::vector<std::optional<Int2>> corners;
    for (;; page[page.x == page.y ? 0 : 1] *= 2) {
        const bool largest = page.y >= options_.pageEdge;
        if (largest || Rect{Int2(0), page / options_.texels}.area() >= area) {
            corners = packRectangles(sizes, page / options_.texels);
            if (largest || std::ranges::all_of(corners, &std::optional<Int2>::has_value)) {
                break;
            }
        }
    }

    std::vector<int> left;
    glm::uvec2 used(4);
    for (std::size_t i = 0; i < charts.size(); ++i) {
        if (const std::optional<Int2> corner = corners[i]) {
            places_[charts[i]] = {static_cast<int>(pageSizes_.size()),
                                  (*corner + options_.paddingCells()) * options_.texels};
            used = glm::max(used, glm::uvec2((*corner + sizes[i]) * options_.texels));
        } else {
            left.push_back(charts[i]);
        }
    }
    pageSizes_.emplace_back(std::bit_ceil(used.x), std::bit_ceil(used.y));
    return left;
}

Result<std::vector<TexturePage>> Atlas::paint(Progress& progress) const {
    constexpr std::size_t batchSize = 256;
    const int enlargement = options_.enlargement();
    std::vector<TexturePage> pages;
    pages.reserve(pageSizes_.size());
    for (const Int2 texels : pageSizes_) {
        const Int2 size = texels / enlargement;
        pages.push_back(
            {{size.x, size.y, std::vector(std::size_t{1} * size.x * size.y, Pixel{charts_.front().colour})},
             enlargement});
    }
    const int cellPixels = options_.texels / enlargement;
    const int padding = options_.paddingCells() * cellPixels;
    TUFF_CHECK(parallelFor(
        "Painting", (charts_.size() + batchSize - 1) / batchSize, progress, [&](std::size_t batch) {
            for (std::size_t i = batch * batchSize; i < std::min(charts_.size(), (batch + 1) * batchSize);
                 ++i) {
                paintChart(charts_[i], cellPixels, padding, places_[i].corner / enlargement - padding,
                           pages[places_[i].page]);
            }
        }));
    return pages;
}

TexturePage Atlas::dimmed(int page, TexturePage painted, const std::function<float(float)>& factorOf) const {
    const int enlargement = options_.enlargement();
    const int cellPixels = options_.texels / enlargement;
    std::map<float, std::array<std::uint8_t, 256>> tables;
    for (int chart = 0; chart < std::ssize(charts_); ++chart) {
        const float factor = factorOf(charts_[chart].glow);
        if (places_[chart].page != page || factor == 1) {
            continue;
        }
        const auto [known, isNew] = tables.try_emplace(factor);
        std::array<std::uint8_t, 256>& table = known->second;
        for (int value = 0; isNew && value < std::ssize(table); ++value) {
            table[value] = fromLinearLight(Real3(linearLight(static_cast<std::uint8_t>(value)) * factor)).r;
        }
        const Int2 corner = places_[chart].corner / enlargement - options_.paddingCells() * cellPixels;
        forEachCell({Int3(corner, 0), Int3(corner + paddedSize(chart) * cellPixels, 1)}, [&](Int3 pixel) {
            Rgb& colour = painted.pixels[pixel.x + std::size_t{1} * painted.width * pixel.y].colour;
            colour = {table[colour.r], table[colour.g], table[colour.b]};
        });
    }
    return painted;
}

bool Atlas::glowsPartly(int page) const {
    for (std::size_t chart = 0; chart < charts_.size(); ++chart) {
        if (places_[chart].page == page && charts_[chart].glow > 0 && charts_[chart].glow < 1) {
            return true;
        }
    }
    return false;
}

} // namespace tuff
