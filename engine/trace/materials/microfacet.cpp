#include "engine/trace/materials/microfacet.hpp"

namespace tuff::trace {
namespace {

constexpr int albedoSteps = 32;

glm::vec2 integrateAlbedo(float cosine, float roughness) {
    constexpr int samples = 233;
    const Microfacets facets{std::max(roughness * roughness, 1e-4F)};
    const Vector out(std::sqrt(1 - cosine * cosine), 0, cosine);
    glm::vec2 sum(0);
    // A Fibonacci lattice.
    for (int i = 0; i < samples; ++i) {
        const Vector half =
            facets.sampleVisible(out, (glm::vec2(i * 144 % samples, i) + 0.5F) / float{samples});
        if (const Vector in = glm::reflect(-out, half); in.z > 0) {
            sum += facets.masking(in.z) * glm::vec2(1, schlickWeight(glm::dot(out, half)));
        }
    }
    return sum / float{samples};
}

} // namespace

float fresnelDielectric(float cosine, float eta) {
    const float squaredSine = (1 - cosine * cosine) / (eta * eta);
    if (squaredSine >= 1) {
        return 1;
    }
    const float beyond = std::sqrt(1 - squaredSine);
    const float parallel = (eta * cosine - beyond) / (eta * cosine + beyond);
    const float perpendicular = (cosine - eta * beyond) / (cosine + eta * beyond);
    return (parallel * parallel + perpendicular * perpendicular) / 2;
}

glm::vec2 microfacetAlbedo(float cosine, float roughness) {
    // By the square root of the cosine, as the albedo changes fastest at grazing angles.
    static const auto table = [] {
        std::array<std::array<glm::vec2, albedoSteps + 1>, albedoSteps + 1> made{};
        for (int row = 0; row <= albedoSteps; ++row) {
            for (int column = 0; column <= albedoSteps; ++column) {
                const glm::vec2 place = glm::vec2(column, row) / float{albedoSteps};
                made[row][column] = integrateAlbedo(std::max(place.x * place.x, 1e-4F), place.y);
            }
        }
        return made;
    }();
    const glm::vec2 place = glm::vec2(std::sqrt(cosine), roughness) * float{albedoSteps};
    const glm::ivec2 low = glm::min(glm::ivec2(place), albedoSteps - 1);
    const glm::vec2 within = place - glm::vec2(low);
    const auto inRow = [&](int row) { return glm::mix(table[row][low.x], table[row][low.x + 1], within.x); };
    return glm::mix(inRow(low.y), inRow(low.y + 1), within.y);
}

} // namespace tuff::trace
