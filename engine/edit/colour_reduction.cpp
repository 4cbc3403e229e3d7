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
        const double middle = worst.moments.mean()[axis];
        const auto low = std::ranges::stable_partition(
                             all, [&](const Sample& sample) { return sample.lab[axis] < middle; })
                             .begin() -
                         all.begin();
        const std::size_t cut = std::clamp<std::size_t>(low, 1, all.size() - 1);
        worst = Cluster(all.first(cut));
        clusters.emplace_back(all.subspan(cut));
    }
    std::vector<Real3> centres;
    for (const Cluster& cluster : clusters) {
        for (Sample& sample : cluster.samples) {
            sample.cluster = centres.size();
        }
        centres.push_back(cluster.moments.mean());
    }
    return centres;
}

double squaredDistance(Real3 a, Real3 b) {
    return glm::dot(a - b, a - b);
}

/// The other centres that may be nearest to a sample of one cluster, by their squared distance from its
/// centre.
using Rivals = std::vector<std::pair<double, std::size_t>>;

/// A centre that is over twice as far from a sample's own centre as the sample is cannot be nearer to it. See
/// Phillips, "Acceleration of k-means and related clustering algorithms" (2002).
constexpr double rivalReach = 4.000001;

std::vector<Rivals> rivalsOf(const std::vector<Real3>& centres, const std::vector<Sample>& samples) {
    std::vector<double> radii(centres.size());
    for (const Sample& sample : samples) {
        radii[sample.cluster] =
            std::max(radii[sample.cluster], squaredDistance(centres[sample.cluster], sample.lab));
    }
    std::vector<Rivals> rivals(centres.size());
    for (std::size_t own = 0; own < centres.size(); ++own) {
        for (std::size_t other = 0; other < centres.size(); ++other) {
            if (const double gap = squaredDistance(centres[own], centres[other]);
                other != own && gap <= rivalReach * radii[own]) {
                rivals[own].emplace_back(gap, other);
            }
        }
        std::ranges::sort(rivals[own]);
    }
    return rivals;
}

void joinNearest(Sample& sample, const std::vector<Real3>& centres, const Rivals& rivals) {
    std::pair nearest(squaredDistance(centres[sample.cluster], sample.lab), sample.cluster);
    const double reach = rivalReach * nearest.first;
    for (auto rival = rivals.begin(); rival != rivals.end() && rival->first <= reach; ++rival) {
        nearest = std::min(nearest, {squaredDistance(centres[rival->second], sample.lab), rival->second});
    }
    sample.cluster = nearest.second;
}

Status forEachSample(std::size_t count, Progress& progress, const auto& work) {
    constexpr std::size_t block = 4096;
    return parallelFor("Reducing colours", (count + block - 1) / block, progress, [&](std::size_t part) {
        for (std::size_t i = part * block; i < std::min(count, (part + 1) * block); ++i) {
            work(i);
        }
    });
}

std::uint32_t sortKeyOf(Rgb colour) {
    return Voxel(1, colour).bits();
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
    std::vector<Sample> samples(colours.size());
    TUFF_CHECK(forEachSample(samples.size(), progress, [&](std::size_t i) {
        // The root keeps a large plain area from taking the colours of small details.
        samples[i] = {toOklab(colours[i].colour), std::sqrt(colours[i].weight), i};
    }));
    std::vector<Real3> centres = firstCentres(samples, count);
    for (int round = 0; round < rounds; ++round) {
        const std::vector<Rivals> rivals = rivalsOf(centres, samples);
        TUFF_CHECK(forEachSample(samples.size(), progress, [&](std::size_t i) {
            joinNearest(samples[i], centres, rivals[samples[i].cluster]);
        }));
        std::vector<Moments> totals(centres.size());
        for (const Sample& sample : samples) {
            totals[sample.cluster].add(sample);
        }
        std::ranges::transform(totals, centres, centres.begin(), [](const Moments& total, Real3 old) {
            return total.weight > 0 ? total.mean() : old;
        });
    }
    std::vector<Rgb> chosen(centres.size());
    std::ranges::transform(centres, chosen.begin(), fromOklab);
    for (const Sample& sample : samples) {
        result[sample.index] = chosen[sample.cluster];
    }
    return result;
}

std::vector<WeightedColour> distinctColours(std::vector<WeightedColour> colours) {
    std::ranges::stable_sort(colours, {}, [](const WeightedColour& one) { return sortKeyOf(one.colour); });
    std::size_t count = 0;
    for (const WeightedColour next : colours) {
        if (count > 0 && colours[count - 1].colour == next.colour) {
            colours[count - 1].weight += next.weight;
        } else {
            colours[count++] = next;
        }
    }
    colours.resize(count);
    return colours;
}

Result<ReducedColours> ReducedColours::of(std::span<const WeightedColour> colours, int count,
                                          Progress& progress) {
    TUFF_TRY(replacements, reduceColours(colours, count, progress));
    ReducedColours reduced;
    reduced.replacements_ = std::move(replacements);
    reduced.keys_.resize(colours.size());
    std::ranges::transform(colours, reduced.keys_.begin(), sortKeyOf, &WeightedColour::colour);
    return reduced;
}

Voxel ReducedColours::operator()(Voxel voxel) const {
    const std::uint32_t key = sortKeyOf(voxel.colour());
    const auto found = std::ranges::lower_bound(keys_, key);
    return found != keys_.end() && *found == key
               ? Voxel(voxel.material(), replacements_[found - keys_.begin()])
               : voxel;
}

} // namespace tuff
