#include "engine/sprite/sheets/sheet_guessing.hpp"

#include "engine/sprite/tidying.hpp"

#include <numeric>
#include <span>

namespace tuff {
namespace {

/// The solid pixels in each column, or in each row.
using Profile = std::span<const int>;

int sumOf(Profile profile) {
    return std::accumulate(profile.begin(), profile.end(), 0);
}

/// Whether cuts at every `step` miss the drawings, and leave two or more pieces that are all much alike.
bool repeatsEvery(Profile profile, std::size_t step) {
    const int fullest = std::ranges::max(profile);
    Profile last;
    int pieces = 0;
    for (std::size_t start = 0; start < profile.size(); start += step) {
        const Profile piece = profile.subspan(start, step);
        if (start > 0 && 3 * std::min(profile[start - 1], profile[start]) > fullest) {
            return false;
        }
        if (sumOf(piece) == 0) {
            continue;
        }
        const int difference = std::inner_product(last.begin(), last.end(), piece.begin(), 0, std::plus(),
                                                  [](int a, int b) { return std::abs(a - b); });
        if (3 * difference > sumOf(piece) + sumOf(last)) {
            return false;
        }
        last = piece;
        ++pieces;
    }
    return pieces > 1;
}

int repeatsIn(Profile profile) {
    constexpr std::size_t smallestCell = 8;
    for (std::size_t step = smallestCell; 2 * step <= profile.size(); ++step) {
        if (profile.size() % step == 0 && repeatsEvery(profile, step)) {
            return static_cast<int>(profile.size() / step);
        }
    }
    return 1;
}

} // namespace

std::optional<glm::ivec2> likelySheetGrid(const PictureFile& file) {
    constexpr std::size_t mostLookedAt = 1 << 21;
    const Image& image = file.picture.frames.front().image;
    if (file.picture.frames.size() > 1 || image.pixels.size() > mostLookedAt) {
        return std::nullopt;
    }
    const Cutout drawn = cutOut(image, {.background = file.likelyBackground}, 1);
    std::vector<int> columns(drawn.width);
    std::vector<int> rows(drawn.height);
    drawn.forEach([&](int x, int y) {
        columns[x] += drawn.at(x, y).solid() ? 1 : 0;
        rows[y] += drawn.at(x, y).solid() ? 1 : 0;
    });
    const glm::ivec2 grid(repeatsIn(columns), repeatsIn(rows));
    return grid == glm::ivec2(1) ? std::nullopt : std::optional(grid);
}

} // namespace tuff
