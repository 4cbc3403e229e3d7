#include "engine/fracture/cutting.hpp"

#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/field/random.hpp"
#include "engine/fracture/voxel_cuttable.hpp"
#include "engine/mesh/box_cover.hpp"

#include <queue>

namespace tuff {
namespace {

constexpr std::size_t mostBoxes = 100'000;
constexpr std::size_t mostPieces = 50'000;

/// Evenly over the sphere.
Real3 randomDirection(RandomStream random) {
    for (std::uint64_t i = 0;; i += 3) {
        const Real3 point = Real3(random.unit(i), random.unit(i + 1), random.unit(i + 2)) * 2.0 - 1.0;
        if (const double length = glm::length(point); length > 0.01 && length <= 1) {
            return point / length;
        }
    }
}

class Cutter {
public:
    Cutter(Cuttable& cuttable, const CuttingRules& rules, Progress& progress)
        : cuttable_(cuttable), rules_(rules), progress_(progress) {}

    std::vector<int> addPieces(const std::vector<Mass>& masses, const Piece& like) {
        std::vector<int> numbers;
        for (const Mass& mass : masses) {
            numbers.push_back(static_cast<int>(tree.pieces.size()));
            Piece& piece = tree.pieces.emplace_back(like);
            piece.volume = mass.volume;
            piece.centre = mass.centre();
        }
        return numbers;
    }

    /// Cuts some pieces, and theirs, until there are as many as are wanted or none can be cut.
    Status cutUp(const std::vector<int>& whole, int wanted) {
        double volume = 0;
        for (const int piece : whole) {
            volume += tree.pieces[piece].volume;
        }
        smallest_ = volume * rules_.minFraction * rules_.minFraction * rules_.minFraction;
        waiting_ = {};
        tooSmall_ = tooDeep_ = false;
        offer(whole);
        progress_.start("Cutting", wanted);
        for (std::ptrdiff_t count = std::ssize(whole); count < wanted && !waiting_.empty();) {
            TUFF_CHECK(progress_.status());
            const int piece = waiting_.top().second;
            waiting_.pop();
            const std::vector<Mass> parts = tryPlanes(piece);
            if (!parts.empty()) {
                const std::vector<int> children = addPieces(parts, {.parent = piece,
                                                                    .depth = tree.pieces[piece].depth + 1,
                                                                    .plug = tree.pieces[piece].plug});
                tree.pieces[piece].children = children;
                tree.cuts.push_back(piece);
                offer(children);
                count += std::ssize(parts) - 1;
                progress_.advance(parts.size() - 1);
            }
        }
        return {};
    }

    /// Why the last cutting stopped short.
    const char* hindrance() const {
        if (tooSmall_ && tooDeep_) {
            return "for more, lower the min fraction and raise the max depth";
        }
        if (tooSmall_ || tooDeep_) {
            return tooSmall_ ? "for more, lower the min fraction" : "for more, raise the max depth";
        }
        return "they are too small to cut again";
    }

    PieceTree tree;

private:
    RandomStream randomOf(int piece) const { return RandomStream{rules_.seed}.branch(piece); }

    void offer(const std::vector<int>& pieces) {
        for (const int number : pieces) {
            const Piece& piece = tree.pieces[number];
            tooSmall_ = tooSmall_ || piece.volume < smallest_;
            tooDeep_ = tooDeep_ || piece.depth >= rules_.maxDepth;
            if (piece.volume >= smallest_ && piece.depth < rules_.maxDepth) {
                const double luck = 1 - rules_.sizeSpread / 2 + rules_.sizeSpread * randomOf(number).unit(0);
                waiting_.emplace(piece.volume * luck, number);
            }
        }
    }

    /// A plane that lies far off the centre may miss. The last few go through it.
    std::vector<Mass> tryPlanes(int piece) {
        constexpr int jittered = 8;
        constexpr int attempts = 12;
        std::vector<Mass> parts;
        for (int attempt = 1; attempt <= attempts && parts.empty(); ++attempt) {
            parts = cuttable_.cut(piece, planeThrough(piece, randomOf(piece).branch(attempt),
                                                      attempt <= jittered ? rules_.planeJitter : 0));
        }
        return parts;
    }

    CuttingPlane planeThrough(int piece, RandomStream random, double jitter) const {
        Real3 normal(0);
        double longest = -1;
        for (int i = 1; i <= 1 + std::lround(7 * rules_.weakAxis); ++i) {
            const Real3 direction = randomDirection(random.branch(i));
            if (const double span = cuttable_.spanOf(piece, direction); span > longest) {
                longest = span;
                normal = direction;
            }
        }
        return {normal, tree.pieces[piece].centre + normal * (longest * jitter * (2.0 * random.unit(0) - 1))};
    }

    Cuttable& cuttable_;
    const CuttingRules& rules_;
    Progress& progress_;
    double smallest_ = 0;
    bool tooSmall_ = false;
    bool tooDeep_ = false;
    std::priority_queue<std::pair<double, int>> waiting_;
};

Result<std::shared_ptr<Cuttable>> fieldMaterialOf(const Volume& volume, const BreakOptions& options,
                                                  Progress& progress) {
    if (options.style == CutStyle::Voxel) {
        TUFF_TRY(runs, runsOf(volume, progress));
        return std::make_shared<VoxelCuttable>(std::move(runs), options.joinedBy);
    }
    TUFF_TRY(boxes, coverWithBoxes(volume, mostBoxes, progress));
    if (boxes.size() > mostBoxes) {
        return fail(
            "the model has more than {} boxes, which is too many for sharp cuts; choose the voxel style",
            groupDigits(mostBoxes));
    }
    return std::make_shared<ConvexCuttable>(std::move(boxes), options.joinedBy);
}

} // namespace

std::vector<std::string> Fracture::namesOfLeaves() const {
    std::vector<std::string> names;
    int shards = 0;
    int plugs = 0;
    for (const int leaf : tree.leaves()) {
        names.push_back(tree.pieces[leaf].plug ? fmt::format("Plug {}", ++plugs)
                                               : fmt::format("Piece {}", ++shards));
    }
    return names;
}

Result<std::vector<Volume>> Fracture::volumesOfLeaves(const Volume& whole, Progress& progress) const {
    const std::vector<int> leaves = tree.leaves();
    std::vector<Volume> volumes(leaves.size());
    TUFF_CHECK(parallelFor("Sharing out the voxels", leaves.size(), progress, [&](std::size_t i) {
        volumes[i] = inside(whole, selectionOf(cuttable->voxelsOf(leaves[i])), progress).value_or(Volume());
    }));
    TUFF_CHECK(progress.status());
    return volumes;
}

Result<Fracture> fracture(const Volume& volume, const BreakOptions& options, Warnings& warnings,
                          Progress& progress) {
    if (volume.empty()) {
        return fail("there are no voxels to break");
    }
    TUFF_TRY(cuttable, fieldMaterialOf(volume, options, progress));
    Cutter cutter(*cuttable, options, progress);
    for (int bore = 0; bore < std::ssize(options.bores); ++bore) {
        const std::vector<int> plug =
            cutter.addPieces(cuttable->takePlug(options.bores[bore]), {.plug = bore});
        if (plug.empty()) {
            warnings.emplace_back("the bore misses the model");
        }
        TUFF_CHECK(cutter.cutUp(plug, options.bores[bore].shatter));
    }
    const std::vector<int> shells = cutter.addPieces(cuttable->takeRest(), {});
    TUFF_CHECK(cutter.cutUp(shells, options.pieces));

    PieceTree& tree = cutter.tree;
    const std::vector<int> leaves = tree.leaves();
    if (leaves.size() > mostPieces) {
        return fail("there would be more than {} pieces; remove the floating parts first",
                    groupDigits(mostPieces));
    }
    if (shells.size() > 1) {
        warnings.push_back(
            fmt::format("found {}, which no bond joins", countOf(shells.size(), "separate part")));
    }
    if (const int count = tree.shardsAmong(leaves); count < options.pieces) {
        warnings.push_back(fmt::format("made only {} of {}; {}", groupDigits(count),
                                       countOf(options.pieces, "piece"),
                                       count == 0 ? "the bore took all" : cutter.hindrance()));
    }
    tree.contacts = cuttable->finish();
    std::erase_if(tree.contacts, [&](const auto& contact) {
        return tree.pieces[contact.first.first].plug || tree.pieces[contact.first.second].plug;
    });
    return Fracture{std::move(tree), cuttable, dynamic_cast<const ConvexCuttable*>(cuttable.get())};
}

} // namespace tuff
