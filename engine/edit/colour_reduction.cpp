#include "engine/edit/colour_reduction.hpp"

#include "engine/core/oklab.hpp"
#include "engine/core/parallel.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

struct Sample {
    Real3 lab;
    double weight;
    std::size_t index;
    std::size_t cluster = 0;
};

struct Moments {
    double weight = 0;
    Real3 sum{0};
    Real3 squares{0};

    void add(const Sample& sample) {
        *this = {weight + sample.weight, sum + sample.lab * sample.weight,
                 squares + sample.lab * sample.lab * sample.weight};
    }
    Real3 mean() const { return sum / weight; }
    Real3 spread() const { return squares - sum * mean(); }
    double error() const { return glm::dot(spread(), Real3(1)); }
};

struct Cluster {
    std::span<Sample> samples;
    Moments moments;

    explicit Cluster(std::span<Sample> members) : samples(members) {
        for (const Sample& sample : members) {
            moments.add(sample);
        }
    }
};

/// Halves the cluster with the largest error at its mean, across its widest axis, until there are enough.
std::vector<Real3> firstCentres(std::vector<Sample>& samples, int count) {
    std::vector<Cluster> clusters{Cluster(samples)};
    while (std::ssize(clusters) < count) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, [](const Cluster& cluster) {
            return cluster.samples.size() > 1 ? cluster.moments.error() : -HUGE_VAL;
        });
        const std::span all = worst.samples;
        const int axis = mainAxis(worst.moments.spread());
        const auto low =
            std::ranges::stable_partition(
                all, [&](const Sample& sample) { return sample.lab[axis] < worst.moments.mean()[axis]; })
                .begin() -
            all.begin();
        const std::size_t cut = std::clamp<std::size_t>(low, 1, all.size() - 1);
        worst = Cluster(all.first(cut));
        clusters.emplace_back(all.subspan(cut));
    }
    std::vector<Real3> centres(clusters.size());
    std::ranges::transform(clusters, centres.begin(),
                           [](const Cluster& cluster) { return cluster.moments.mean(); });
    return centres;
}

} // namespace

/// Refines those centres by Lloyd's k-means, in Oklab.
Result<std::vector<Rgb>> reduceColours(std::span<const WeightedColour> colours, int count,
                                       Progress& progress) {
    constexpr int rounds = 10;
    std::vector<Rgb> result(colours.size());
    std::ranges::transform(colours, result.begin(), &WeightedColour::colour);
    if (std::ssize(colours) <= count) {
        return result;
    }
    std::vector<Sample> samples;
    samples.reserve(colours.size());
    for (const WeightedColour& colour : colours) {
        // The root keeps a large plain area from taking the colours of small details.
        samples.push_back({toOklab(colour.colour), std::sqrt(colour.weight), samples.size()});
    }
    std::vector<Real3> centres = firstCentres(samples, count);
    for (int round = 0; round < rounds; ++round) {
        TUFF_CHECK(parallelFor("Reducing colours", samples.size(), progress, [&](std::size_t i) {
            const Real3 lab = samples[i].lab;
            samples[i].cluster =
                std::ranges::min_element(centres, {},
                                         [&](Real3 centre) { return glm::dot(centre - lab, centre - lab); }) -
                centres.begin();
        }));
        std::vector<Moments> totals(centres.size());
        for (const Sample& sample : samples) {
            totals[sample.cluster].add(sample);
        }
        std::ranges::transform(totals, centres, centres.begin(), [](const Moments& total, Real3 old) {
            return total.weight > 0 ? total.mean() : old;
        });
    }
    for (const Sample& sample : samples) {
        result[sample.index] = fromOklab(centres[sample.cluster]);
    }
    return result;
}

} // namespace tuff
