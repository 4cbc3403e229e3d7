#include "engine/field/random.hpp"
#include "engine/mesh/smooth/field_mesher.hpp"
#include "tests/support/property.hpp"
#include "tests/support/test_case.hpp"

#include <QTest>
#include <glm/geometric.hpp>

#include <numbers>
#include <set>

using namespace tuff;
using namespace tuff::test;

namespace {

/// Its cells are metres.
constexpr Length spacing{1'000'000};

class Formula final : public Field {
public:
    Formula(Box cells, std::function<double(Real3)> function)
        : cells_(cells), function_(std::move(function)) {}

    void density(const Lattice& lattice, Precision, Samples<float>& out) const override {
        forEachCell({Int3(0), lattice.size}, [&](Int3 i) {
            const Real3 at = Real3(lattice.at(i)) / 1e6;
            out.row(i.y, i.z)[i.x] =
                cells_.contains(Int3(glm::floor(at))) ? static_cast<float>(function_(at)) : 1;
        });
    }
    void paint(const Lattice&, const Samples<float>&, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override {
        out.values[0] = ids.paint(FieldMaterial::Rock, {});
    }
    BoxClass classify(const Extent& box) const override {
        return extent().overlaps(box) ? BoxClass::Unknown : BoxClass::Air;
    }
    std::optional<Extent> support() const override { return extent(); }

private:
    Extent extent() const { return {micrometres(cells_.min), micrometres(cells_.max)}; }

    Box cells_;
    std::function<double(Real3)> function_;
};

/// Level 0 at one point, and the coarsest wherever that allows.
FieldMeshPlan around(Real3 point, int coarsest) {
    return {.spacing = spacing, .coarsest = coarsest, .levelOver = [=](const Extent& box) {
                return box.overlaps({micrometres(point), micrometres(point)}) ? 0 : coarsest;
            }};
}

using Point = std::array<double, 3>;

struct Surface3 {
    /// How much more often each edge is walked from its lesser end than towards it.
    std::map<std::pair<Point, Point>, int> edges;
    std::map<Point, glm::vec3> normals;
    std::vector<std::array<Real3, 3>> triangles;
    bool normalsAgree = true;

    void add(const Field& field, const FieldMeshPlan& plan) {
        Progress progress;
        const std::vector<SmoothPiece> pieces = meshField(field, plan, UINT32_MAX, progress).value();
        for (const SmoothPiece& piece : pieces) {
            std::vector<Point> points;
            for (const SmoothVertex& vertex : piece.vertices) {
                const Real3 at = Real3(vertex.cell) + Real3(vertex.offset);
                points.push_back({at.x, at.y, at.z});
                normalsAgree = normals.emplace(points.back(), vertex.normal).first->second == vertex.normal &&
                               normalsAgree;
            }
            for (std::size_t i = 0; i < piece.indices.size(); ++i) {
                const Point& from = points[piece.indices[i]];
                const Point& to = points[piece.indices[i % 3 == 2 ? i - 2 : i + 1]];
                edges[std::minmax(from, to)] += from < to ? 1 : -1;
                (i % 3 == 0 ? triangles.emplace_back() : triangles.back())[i % 3] = {from[0], from[1],
                                                                                     from[2]};
            }
        }
    }

    std::ptrdiff_t openEdges() const {
        return std::ranges::count_if(edges, [](const auto& edge) { return edge.second != 0; });
    }
};

} // namespace

class FieldMesherTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void randomSamplesAreClosedAcrossTilesAndLevels() {
        std::set<std::uint32_t> neighbourhoods;
        const auto property = [&] {
            // A knot of random signs around a corner of the tiles, where levels meet along sides, edges and
            // at a point.
            const Int3 corner = 2 * FieldTile::edge * drawCell({Int3(-1), Int3(2)});
            const RandomStream chance{static_cast<std::uint64_t>(draw(0, 1'000'000))};
            const Formula knot(Box{corner - 7, corner + 7}, [&, lean = draw(2, 8) / 10.0](Real3 at) {
                const Long3 cell = glm::floor(at);
                return chance.branch(cell.x).branch(cell.y).branch(cell.z).unit(0) - lean;
            });
            FieldMeshPlan plan =
                around(Real3(corner + drawCell({Int3(-2), Int3(2)}) * FieldTile::edge + 9), 2);
            Progress progress;
            const std::vector<FieldTile> tiles = planTiles(knot, plan, progress).value();
            for (const FieldTile& tile : tiles) {
                neighbourhoods.insert(tile.finer);
            }
            Surface3 whole;
            whole.add(knot, plan);
            REQUIRE(!whole.triangles.empty() && whole.openEdges() == 0);

            // Two regions, meshed apart, are the whole.
            Surface3 halves;
            const int axis = draw(0, 2);
            const int cut = corner[axis] + draw(-3, 3);
            for (const Box& half : {Box::everything().slab(axis, -coordinateLimit, cut),
                                    Box::everything().slab(axis, cut, coordinateLimit)}) {
                plan.cubes = half;
                halves.add(knot, plan);
            }
            REQUIRE(halves.edges == whole.edges && halves.triangles.size() == whole.triangles.size());
        };
        QVERIFY(holds(property, 60));
        QVERIFY(neighbourhoods.size() > 20);
    }

    static void aBallHasNoLedges() {
        constexpr double radius = 50;
        const Real3 centre(60.3, 20.1, -7.7);
        const Formula ball({Int3(-80), Int3(140)},
                           [&](Real3 at) { return glm::distance(at, centre) - radius; });
        Surface3 surface;
        surface.add(ball, around(centre + Real3(0, radius, 0), 2));
        QVERIFY(surface.openEdges() == 0 && surface.normalsAgree);
        double volume = 0;
        double largest = 0;
        for (const auto& [a, b, c] : surface.triangles) {
            const Real3 across = glm::cross(b - a, c - a);
            volume += glm::dot(a - centre, across) / 6;
            largest = std::max(largest, glm::length(across) / 2);
            QVERIFY(std::abs(glm::distance(a, centre) - radius) < 0.16);
            // A ledge would stand at a right angle to the ball.
            QVERIFY(glm::dot(glm::normalize(across), glm::normalize(a - centre)) > 0.5);
        }
        QVERIFY(largest > 7 &&
                std::abs(volume / (4 * std::numbers::pi * std::pow(radius, 3) / 3) - 1) < 0.005);
        for (const auto& [point, normal] : surface.normals) {
            QVERIFY(glm::dot(Real3(normal), glm::normalize(Real3(point[0], point[1], point[2]) - centre)) >
                    0.995);
        }
    }

    static void aMeshWithTooManyVerticesIsRefused() {
        Progress progress;
        QVERIFY(!meshField(Formula({Int3(0), Int3(40)}, [](Real3) { return -1; }), {.spacing = spacing}, 1000,
                           progress));
    }
};

TUFF_TEST_CASE(FieldMesherTest)
#include "field_mesher_test.moc"
