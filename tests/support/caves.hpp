#pragma once

#include "engine/generate/generate.hpp"
#include "engine/generate/preset.hpp"
#include "tests/support/plain_cave.hpp"

namespace tuff::test {

/// With a preset or a generator, into a new document or onto the top layer of one.
inline Result<Generated> generated(std::string_view name, Values options, const Document& document = {}) {
    const GeneratorPreset& preset = *findPreset(builtinPresets(), name);
    options.insert(preset.options.begin(), preset.options.end());
    Progress progress;
    return generate(*preset.generator, options, document,
                    document.layers.empty() ? LayerId::None : document.layers.front()->id, progress);
}

inline Volume caveOf(std::string_view name, Values options, const Document& document = {}) {
    const Generated made = generated(name, std::move(options), document).value();
    return made.document.find(made.layer)->asVolume()->volume;
}

inline Volume caveOf(const PlainCaveOptions& options) {
    return caveOf(options.mag ? "cave-mag" : "cave-blue", {{"size", std::int64_t{options.size}},
                                                           {"seed", static_cast<std::int64_t>(options.seed)},
                                                           {"seed_count", std::int64_t{options.seedCount}},
                                                           {"air_ratio", double{options.airRatio}},
                                                           {"anisotropy", double{options.anisotropy}},
                                                           {"perlin_octaves", std::int64_t{options.octaves}},
                                                           {"perlin_amplitude", double{options.amplitude}}});
}

/// The voxels from the origin, as `plainCave` lists them.
inline std::vector<std::uint32_t> inScanOrder(const Volume& volume, int size, int height = plainCaveHeight) {
    std::vector<std::uint32_t> words;
    std::vector<Voxel> slice(static_cast<std::size_t>(size) * height);
    for (int z = 0; z < size; ++z) {
        volume.read({{0, 0, z}, {size, height, z + 1}}, slice);
        for (int x = 0; x < size; ++x) {
            for (int y = height - 1; y >= 0; --y) {
                const Voxel voxel = slice[x + y * size];
                const Rgb colour = voxel.colour();
                words.push_back(voxel.solid() ? 0x80000000 | colour.r << 16 | colour.g << 8 | colour.b : 0);
            }
        }
    }
    return words;
}

} // namespace tuff::test
