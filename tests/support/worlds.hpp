#pragma once

#include "engine/generate/world/recipe_text.hpp"
#include "engine/generate/world/stored_world.hpp"
#include "engine/generate/world/world.hpp"
#include "engine/generate/world/world_layers.hpp"

namespace tuff::test {

/// It has every kind of band and transition, liquids, and two sizes of voxel.
inline constexpr const char* smallWorld = R"(
seed = 5
width = 40
depth = 36

[[stratum]]
name = "Sky"
generator = "islands"
height = 14
voxel_size = 0.5
gap = 2
passage = "spiral"

[[stratum]]
name = "Land"
generator = "surface"
height = 16
water_level = 4
hill_size = 24
transition = "interleaved"

[[stratum]]
name = "Ways"
generator = "tunnels"
height = 12
voxel_size = 0.5
spacing = 16
transition = "gradient"

[[stratum]]
name = "Deep"
generator = "cave-blue"
height = 14
voxel_size = 0.5
ceiling = 1
bedrock = 2
water_level = 1.5
liquid = "lava"
seed_count = 24
)";

inline std::shared_ptr<const World> worldOf(const WorldRecipe& recipe,
                                            const GeneratorRegistry& generators = builtinGenerators()) {
    static Progress progress;
    return World::build(recipe, generators, progress).value();
}

inline Result<Generated> generatedWorld(const WorldRequest& request, const Document& document = {},
                                        const GeneratorRegistry& generators = builtinGenerators()) {
    Progress progress;
    return generateWorld(request, generators, document, LayerId::None, progress);
}

inline Document documentOf(const WorldRecipe& recipe, const Document& document = {}) {
    return generatedWorld({recipe}, document).value().document;
}

inline const Layer& stratumOf(const Document& document, std::string_view id) {
    return *stratumIn(*worldAround(document, LayerId::None), id);
}

inline const Volume& voxelsIn(const Document& document, std::string_view id) {
    return stratumOf(document, id).asVolume()->volume;
}

/// Hides a field's claims, so that every voxel of it is sampled.
class Unproven final : public Field {
public:
    explicit Unproven(const Field& inner) : inner_(inner) {}

    void density(const Lattice& lattice, Precision precision, Samples<float>& out) const override {
        inner_.density(lattice, precision, out);
    }
    void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override {
        inner_.paint(lattice, density, ids, out);
    }
    BoxClass classify(const Extent&) const override { return BoxClass::Unknown; }

private:
    const Field& inner_;
};

} // namespace tuff::test
