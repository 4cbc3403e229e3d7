#include "engine/image/hdr/hdr_image.hpp"
#include "engine/trace/materials/medium.hpp"
#include "engine/trace/sampler.hpp"
#include "tests/support/test_case.hpp"
#include "tests/support/tracing.hpp"

#include <QTest>

#include <set>

using namespace tuff;
using namespace tuff::test;
using namespace tuff::trace;

namespace {

/// The sphere in cells of equal area.
constexpr int sphereBands = 6;
using SphereCells = std::array<double, std::size_t{2} * sphereBands * sphereBands>;

std::size_t sphereCellOf(Vector direction) {
    const auto band =
        static_cast<std::size_t>(std::clamp((direction.z + 1) / 2, 0.0F, 0.9999F) * sphereBands);
    const float turn = std::min(std::atan2(direction.y, direction.x) / (2 * pi) + 0.5F, 0.9999F);
    return band * 2 * sphereBands + static_cast<std::size_t>(turn * 2 * sphereBands);
}

/// Calls `visit` with the middle and the solid angle of each small patch of the sphere.
template <class Visit>
void forEachPatch(Visit visit) {
    constexpr int steps = 216;
    for (int i = 0; i < 2 * steps * steps; ++i) {
        const int band = i / (2 * steps);
        const double z = (band + 0.5) / steps * 2 - 1;
        const double angle = (i % (2 * steps) + 0.5) / steps * std::numbers::pi;
        visit(Vector(std::sqrt(1 - z * z) * std::cos(angle), std::sqrt(1 - z * z) * std::sin(angle), z),
              2 * std::numbers::pi / steps / steps);
    }
}

/// The share of all samples that a sampler puts into other cells of the sphere than its density says.
template <class Sample, class Density>
double misplacedShare(Sample sample, Density density) {
    constexpr int count = 32'768;
    SphereCells cells{};
    for (int i = 0; i < count; ++i) {
        Sampler sampler({3, 5}, i);
        if (const std::optional<Vector> direction = sample(sampler)) {
            cells[sphereCellOf(*direction)] += 1.0 / count;
        }
    }
    forEachPatch([&](Vector direction, double angle) {
        cells[sphereCellOf(direction)] -= density(direction) * angle;
    });
    return std::accumulate(cells.begin(), cells.end(), 0.0,
                           [](double sum, double cell) { return sum + std::abs(cell); });
}

constexpr double mostMisplaced = 0.025;

/// Matte, plastic, metal and mixtures, each seen from three angles.
template <class Visit>
void forEachBsdf(std::initializer_list<float> roughnesses, Spectrum colour, float transparency, Visit visit) {
    for (const float roughness : roughnesses) {
        for (const float metalness : {0.0F, 0.5F, 1.0F}) {
            for (const float cosine : {0.25F, 0.7F, 1.0F}) {
                visit(Bsdf({roughness, metalness, 0, transparency}, colour,
                           {std::sqrt(1 - cosine * cosine), 0, cosine}, 1.5F));
            }
        }
    }
}

Spectrum sampledAlbedo(const Bsdf& bsdf) {
    constexpr int count = 4096;
    Spectrum sum(0);
    for (int i = 0; i < count; ++i) {
        Sampler sampler({1, 2}, i);
        const float lobe = sampler.number();
        sum += bsdf.sample(lobe, sampler.pair()).weight / float{count};
    }
    return sum;
}

SkyPicture skyWithASpot() {
    std::vector pixels(std::size_t{32} * 16, Rgbe::of({0.2F, 0.3F, 0.5F}));
    pixels[4 * 32 + 24] = Rgbe::of(Spectrum(200));
    const ByteView bytes = bytesOf(pixels);
    return {"spot", {32, 16}, Shared(Bytes(bytes.begin(), bytes.end()))};
}

} // namespace

class SamplingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyPairOfDimensionsIsStratified() {
        for (std::uint32_t pair = 0; pair < 32; ++pair) {
            std::set<std::pair<int, int>> cells;
            for (int number = 0; number < 64; ++number) {
                Sampler sampler({70, 11}, number);
                sampler.skip(pair);
                const glm::ivec2 cell = sampler.pair() * 8.0F;
                cells.emplace(cell.x, cell.y);
            }
            QCOMPARE(cells.size(), 64U);
        }
    }

    static void theQuickCircleIsACircle() {
        for (int i = 0; i <= 1000; ++i) {
            const float turn = static_cast<float>(i) / 1000;
            QVERIFY(glm::distance(onCircle(turn),
                                  glm::vec2(std::cos(2 * pi * turn), std::sin(2 * pi * turn))) < 2e-4F);
        }
    }

    static void aWhiteMaterialKeepsAllLight() {
        for (const float transparency : {0.0F, 0.4F, 1.0F}) {
            forEachBsdf({0, 0.1F, 0.3F, 0.6F, 0.9F, 1}, Spectrum(1), transparency,
                        [](const Bsdf& bsdf) { QVERIFY(within(sampledAlbedo(bsdf).g, 1, 0.015)); });
        }
    }

    static void aMaterialsSamplesAddUpToItsIntegral() {
        forEachBsdf({0.5F, 1}, {0.8F, 0.3F, 0.05F}, 0, [](const Bsdf& bsdf) {
            Real3 integral(0);
            forEachPatch(
                [&](Vector in, double angle) { integral += Real3(bsdf.evaluate(in).value) * angle; });
            QVERIFY(glm::distance(Real3(sampledAlbedo(bsdf)), integral) < 0.01 && integral.x < 1);
            QVERIFY(glm::distance(Real3(bsdf.albedo()), integral) < 0.015);
        });
    }

    static void aMaterialsSamplerAgreesWithItsDensity() {
        forEachBsdf({0.5F, 1}, {0.8F, 0.3F, 0.05F}, 0, [](const Bsdf& bsdf) {
            const auto sample = [&](Sampler& sampler) {
                const float lobe = sampler.number();
                const BsdfSample found = bsdf.sample(lobe, sampler.pair());
                return found.density > 0 ? std::optional(found.direction) : std::nullopt;
            };
            QVERIFY(misplacedShare(sample, [&](Vector in) { return bsdf.evaluate(in).density; }) <
                    mostMisplaced);
        });
    }

    static void glassFollowsSnellAndFresnel() {
        QVERIFY(within(fresnelDielectric(1, 1.5F), 0.04, 1e-4));
        const Vector out(0.6F, 0, 0.8F);
        QVERIFY(within(crossInterface(out, 1 / 1.5F, 0, 0.99F, {0.3F, 0.3F}).x, -0.9, 1e-3));
        QVERIFY(within(Bsdf({0, 0, 0, 1}, Spectrum(1), out, 1.5F).sample(0, {0.3F, 0.3F}).direction.x, -0.4,
                       1e-3));
        // Beyond the critical angle, all is reflected.
        QVERIFY(crossInterface({0.8F, 0, 0.6F}, 1 / 1.5F, 0, 0.999F, {0.3F, 0.3F}).z > 0);
    }

    static void thePhaseFunctionsSamplerAgreesWithItsDensity() {
        const PhaseFunction phase{{0, 0, 1}, Spectrum(1)};
        QVERIFY(misplacedShare(
                    [](Sampler& sampler) {
                        return std::optional(sampleHenyeyGreenstein(sampler.pair(), mediumAnisotropy));
                    },
                    [&](Vector direction) { return phase(direction).density; }) < mostMisplaced);
    }

    static void theSunsAndTheSkysSamplersAgreeWithTheirDensities() {
        Stage stage{.sunSize = 70, .sky = SkyKind::Picture, .skyRotation = 40, .skyPicture = skyWithASpot()};
        const Sky sky(stage, std::make_shared<const Panorama>(skyWithASpot()));
        const Sun& sun = sky.sun();
        QVERIFY(misplacedShare(
                    [&](Sampler& sampler) { return std::optional(sun.sample(sampler.pair()).direction); },
                    [&](Vector direction) { return sun.covers(direction) ? sun.density() : 0; }) <
                mostMisplaced);
        QVERIFY(misplacedShare(
                    [&](Sampler& sampler) { return std::optional(sky.sample(sampler.pair()).direction); },
                    [&](Vector direction) { return sky.density(direction); }) < 2 * mostMisplaced);
        // The spot is three quarters across the picture, which is towards +X before the turn.
        QVERIFY(sky.radiance(directionFrom(90 - 5.6 + 40, 39.4)).r > 150);
    }

    static void theLightTreesSamplerAgreesWithItsDensity() {
        // Lamps of many sizes and colours around the receiver. They lie on its sides, so none hides another.
        Volume lamps;
        forEachCell({Int3(-3), Int3(3)}, [&](Int3 cell) {
            const Voxel lamp(2, {static_cast<std::uint8_t>(130 + 20 * cell.x),
                                 static_cast<std::uint8_t>(130 + 40 * cell.y), 9});
            lamps = filled(lamps, Box::spanning(cell * 3, cell * 3 + 2), lamp);
        });
        lamps = filled(lamps, {Int3(-8), Int3(8)}, {});
        const Scene scene = tracedScene(subjectOf({lamps}, {.emission = 1}), {});
        const Receiver receiver{{2, -3, 1}, glm::normalize(Vector(1, 2, 3))};
        const auto densityTowards = [&](Vector direction) {
            const trace::Ray ray{receiver.point, direction};
            Crossing crossing;
            return scene.geometry().cross(ray, farAway, crossing)
                       ? scene.model->lights.density(receiver, scene.geometry(), crossing,
                                                     scene.geometry().faceOf(ray, crossing))
                       : 0;
        };
        int disagreeing = 0;
        const auto sample = [&](Sampler& sampler) {
            const float choice = sampler.number();
            const LightSample light = scene.model->lights.sample(receiver, choice, sampler.pair());
            disagreeing +=
                light.density > 0 && std::abs(densityTowards(light.direction) / light.density - 1) > 0.01F
                    ? 1
                    : 0;
            return light.density > 0 ? std::optional(light.direction) : std::nullopt;
        };
        QVERIFY(misplacedShare(sample, densityTowards) < 2 * mostMisplaced);
        QVERIFY(disagreeing < 20);
    }

    static void fogIsSampledByItsOpticalDepth() {
        const Fog fog{0.05F, -2, 9};
        for (const Vector direction : {Vector(1, 0, 0), Vector(0.6F, 0.8F, 0), Vector(0, -0.6F, 0.8F)}) {
            const trace::Ray ray{{0, 20, 0}, direction};
            double sum = 0;
            for (int step = 0; step < 3000; ++step) {
                sum += fog.densityAt(ray.at((static_cast<float>(step) + 0.5F) / 100)) / 100;
            }
            QVERIFY(within(fog.depthAlong(ray, 30), sum, 1e-3) &&
                    within(fog.lengthFor(ray, static_cast<float>(sum)), 30, 2e-3));
        }
    }
};

TUFF_TEST_CASE(SamplingTest)
#include "sampling_test.moc"
