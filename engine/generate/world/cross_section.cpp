#include "engine/generate/world/cross_section.hpp"

#include "engine/core/parallel.hpp"
#include "engine/generate/ramp.hpp"
#include "engine/volume/voxel.hpp"

namespace tuff {
namespace {

constexpr Rgb sky{150, 190, 226};
constexpr Rgb darkness{14, 15, 20};

void drawBlock(const World& world, const Lattice& lattice, Int3 corner, CrossSection& section) {
    Samples<float> ground;
    Samples<float> pools;
    Samples<VoxelBits> groundPaint;
    Samples<VoxelBits> poolPaint;
    world.ground().density(lattice, Precision::Sign, ground);
    world.ground().paint(lattice, ground, {}, groundPaint);
    world.pools().density(lattice, Precision::Sign, pools);
    world.pools().paint(lattice, pools, {}, poolPaint);
    forEachCell({Int3(0), lattice.size}, [&](Int3 at) {
        const int i = at.x + at.y * blockEdge;
        const Voxel voxel =
            Voxel::fromBits(ground.values[i] <= 0 ? groundPaint.values[i] : poolPaint.values[i]);
        const Int3 point = corner + at;
        section.colours[point.x + section.width * (section.height - 1 - point.y)] =
            voxel.solid() ? voxel.colour() : darkness;
    });
}

/// Daylight spreads through the open space down from the top, and sideways, and fades in narrow places.
void letLightIn(CrossSection& section) {
    std::vector<float> light(section.width, 1);
    for (int y = 0; y < section.height; ++y) {
        Rgb* row = &section.colours[static_cast<std::size_t>(y) * section.width];
        for (int x = 0; x < section.width; ++x) {
            light[x] = row[x] == darkness ? light[x] : 0;
        }
        for (int i = 1; i < 2 * section.width - 1; ++i) {
            const int x = i < section.width ? i : 2 * section.width - 2 - i;
            const float beside = light[i < section.width ? x - 1 : x + 1];
            light[x] = row[x] == darkness
                           ? std::max(light[x], beside * (1 - 2.0F / static_cast<float>(section.width + 2)))
                           : 0;
        }
        for (int x = 0; x < section.width; ++x) {
            row[x] = row[x] == darkness ? mixed(darkness, sky, light[x]) : row[x];
        }
    }
}

} // namespace

Result<CrossSection> crossSectionOf(const World& world, Length z, int longest, Progress& progress) {
    constexpr int fewest = 64;
    const Long3 size = world.layout().size;
    // A world that is much wider than tall, or the other way round, is stretched.
    const auto pointsAlong = [&](std::int64_t length) {
        return std::max(static_cast<int>(length * longest / std::max(size.x, size.y)),
                        std::min(fewest, longest));
    };
    const Int3 count(pointsAlong(size.x), pointsAlong(size.y), 1);
    const Long3 step(size.x / count.x, size.y / count.y, 0);
    CrossSection section{count.x, count.y, std::vector<Rgb>(static_cast<std::size_t>(count.x) * count.y)};
    std::vector<Int3> corners;
    forEachCell({Int3(0), (count + blockEdge - 1) / blockEdge},
                [&](Int3 block) { corners.push_back(block * blockEdge); });
    TUFF_CHECK(catchingFieldFailure([&] {
        return parallelFor("Cutting", corners.size(), progress, [&](std::size_t i) {
            const Long3 first = Long3(step.x / 2, step.y / 2, z.micrometres) + step * Long3(corners[i]);
            drawBlock(world, {first, step, glm::min(count - corners[i], blockEdge)}, corners[i], section);
        });
    }));
    letLightIn(section);
    return section;
}

} // namespace tuff
