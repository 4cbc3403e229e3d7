#include "engine/edit/flaws.hpp"

#include "engine/edit/regions.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/islands.hpp"
#include "engine/volume/ray_cast.hpp"
#include "engine/volume/transform.hpp"
#include "engine/volume/volume_writer.hpp"

namespace tuff {
namespace {

/// Visits the floating parts, and returns the number of all parts.
Result<std::uint64_t> forEachFloating(const Selection& solid, Keep keep, Connectivity connectivity,
                                      const std::function<void(const Island&)>& visit, Progress& progress) {
    Island largest;
    double most = 0;
    std::uint64_t parts = 0;
    const auto compare = [&](const Island& island) {
        ++parts;
        if (island.cellCount() > most) {
            most = island.cellCount();
            largest = island;
        }
        return Status();
    };
    TUFF_CHECK(forEachIsland(solid, compare, progress, connectivity));
    const auto visitIfFloating = [&, ground = largest.bounds().min.y](const Island& island) {
        if (const Box box = island.bounds();
            keep == Keep::Largest || box.min.y > ground || box.max.y <= ground) {
            visit(island);
        }
        return Status();
    };
    TUFF_CHECK(forEachIsland(solid.without(largest.toSelection()), visitIfFloating, progress, connectivity));
    return parts;
}

/// The air that opaque voxels seal.
Result<Selection> hiddenAirOf(const Volume& volume, const MaterialSet& transparent, Progress& progress) {
    TUFF_TRY(opaque, opaquePart(volume, transparent, progress));
    TUFF_TRY(sealed, opaque.empty() ? Selection() : cavitiesOf(opaque, progress));
    TUFF_TRY(solid, occupancyOf(volume, progress));
    return sealed.without(solid);
}

/// Two cells that touch along an edge are `beside` plus `above` apart.
struct Diagonal {
    Int3 beside;
    Int3 above;
    int edgeAxis;
};
constexpr std::array<Diagonal, 6> diagonals{{{{1, 0, 0}, {0, 1, 0}, 2},
                                             {{-1, 0, 0}, {0, 1, 0}, 2},
                                             {{0, 0, 1}, {0, 1, 0}, 0},
                                             {{0, 0, -1}, {0, 1, 0}, 0},
                                             {{1, 0, 0}, {0, 0, 1}, 1},
                                             {{-1, 0, 0}, {0, 0, 1}, 1}}};

Result<Selection> moved(const Selection& cells, Int3 offset, const Progress& progress) {
    return transformed(cells.cells(), {.offset = offset}, progress).map(Selection::fromMarks);
}

/// The first cell of each pair that touches only along an edge.
Result<Selection> contactsOf(const Selection& solid, const Diagonal& diagonal, const Progress& progress) {
    TUFF_TRY(besideSolid, moved(solid, -diagonal.beside, progress));
    TUFF_TRY(underPartners, moved(besideSolid.without(solid), -diagonal.above, progress));
    return solid.without(besideSolid).intersected(underPartners);
}

Result<Selection> lineThrough(const Selection& contacts, Int3 cell, int axis, Progress& progress) {
    Box line = Box::spanning(cell, cell);
    line.min[axis] = -coordinateLimit;
    line.max[axis] = coordinateLimit;
    return connectedTo(contacts.intersected(Selection(line)), cell, progress);
}

/// A straight edge counts once, however long it is.
Status inspectContacts(const Selection& solid, Inspection& inspection, Progress& progress) {
    std::uint64_t& count = inspection.counts[static_cast<int>(FlawKind::EdgeContact)];
    for (const Diagonal& diagonal : diagonals) {
        progress.start("Finding contacts");
        const Int3 along = unitStep(diagonal.edgeAxis);
        TUFF_TRY(contacts, contactsOf(solid, diagonal, progress));
        TUFF_TRY(followers, moved(contacts, along, progress));
        const Volume starts = contacts.without(followers).cells();
        std::uint64_t listed = std::exchange(count, count + starts.solidCount());
        const auto list = [&](Int3 start) {
            Int3 end = start;
            while (contacts.contains(end + along)) {
                end += along;
            }
            const Box line = Box::spanning(start, end);
            inspection.flaws.push_back(
                {FlawKind::EdgeContact,
                 Selection(line).united(Selection(line.moved(diagonal.beside + diagonal.above))),
                 static_cast<std::uint64_t>(line.cellCount()), start});
        };
        walk(starts, [&](const Node& node, NodePlace place) {
            (place.level == 0 ? node : airNode).occupancy().forEach([&](int index) {
                if (listed++ < Inspection::mostListed) {
                    list(place.origin + cellOfIndex(index));
                }
            });
            return !node.isAir() && listed < Inspection::mostListed;
        });
    }
    return {};
}

} // namespace

Result<Inspection> inspect(const Volume& volume, Progress& progress, const FlawRules& rules) {
    Inspection inspection;
    if (volume.empty()) {
        return inspection;
    }
    const auto add = [&](FlawKind kind, const Island& island) {
        if (inspection.counts[static_cast<int>(kind)]++ < Inspection::mostListed) {
            const Selection cells = island.toSelection();
            inspection.flaws.push_back({kind, cells, cells.cells().solidCount(), island.seed});
        }
    };
    TUFF_TRY(solid, occupancyOf(volume, progress));
    TUFF_TRY(parts, forEachFloating(
                        solid, Keep::Standing, rules.connectivity,
                        [&](const Island& island) { add(FlawKind::Floating, island); }, progress));
    inspection.parts = parts;
    TUFF_TRY(cavities, hiddenAirOf(volume, rules.transparent, progress));
    const auto addCavity = [&](const Island& island) {
        add(FlawKind::Cavity, island);
        return Status();
    };
    TUFF_CHECK(forEachIsland(cavities, addCavity, progress));
    TUFF_CHECK(inspectContacts(solid, inspection, progress));
    std::ranges::stable_sort(inspection.flaws, {},
                             [](const Flaw& flaw) { return std::pair(flaw.kind, ~flaw.size); });
    return inspection;
}

Result<Volume> withoutFloating(const Volume& volume, Keep keep, Connectivity connectivity,
                               std::optional<Int3> at, Progress& progress) {
    TUFF_TRY(solid, occupancyOf(volume, progress));
    VolumeWriter marks;
    TUFF_CHECK(forEachFloating(
        solid, keep, connectivity, [&](const Island& island) { island.writeTo(marks, Selection::mark); },
        progress));
    const Selection floating = Selection::fromMarks(marks.commit());
    TUFF_TRY(chosen, at ? connectedTo(floating, *at, progress, connectivity) : floating);
    return outside(volume, chosen, progress);
}

Result<Volume> withCavitiesFilled(const Volume& volume, const MaterialSet& transparent,
                                  std::optional<Int3> at, Progress& progress) {
    TUFF_TRY(cavities, hiddenAirOf(volume, transparent, progress));
    TUFF_TRY(chosen, at ? connectedTo(cavities, *at, progress) : cavities);
    VolumeWriter writer;
    const auto fill = [&](const Island& cavity) {
        cavity.writeTo(writer,
                       castRay(volume, {Real3(cavity.seed) + 0.5, {0, -1, 0}}).value_or(RayHit()).voxel);
        return Status();
    };
    TUFF_CHECK(forEachIsland(chosen, fill, progress));
    return overlay(volume, writer.commit(), progress);
}

Result<Volume> withEdgesJoined(Volume volume, std::optional<Int3> at, Progress& progress) {
    // A new voxel may touch another along an edge in its turn. None lies outside the model's box, so this
    // ends.
    for (Volume before; before != volume;) {
        before = volume;
        for (const Diagonal& diagonal : diagonals) {
            progress.start("Joining");
            TUFF_TRY(solid, occupancyOf(volume, progress));
            TUFF_TRY(contacts, contactsOf(solid, diagonal, progress));
            TUFF_TRY(chosen, at ? lineThrough(contacts, *at, diagonal.edgeAxis, progress) : contacts);
            TUFF_TRY(models, inside(volume, chosen, progress));
            TUFF_TRY(added, transformed(models, {.offset = diagonal.beside}, progress));
            TUFF_TRY(joined, overlay(volume, added, progress));
            volume = joined;
        }
    }
    return volume;
}

} // namespace tuff
