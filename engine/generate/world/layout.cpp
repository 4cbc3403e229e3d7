#include "engine/generate/world/layout.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/field/random.hpp"

namespace tuff {
namespace {

std::int64_t inMicrometres(double metres) {
    return Length::fromMetres(metres).micrometres;
}

Result<StratumLayout> resolve(const StratumRecipe& recipe, const GeneratorRegistry& generators) {
    StratumLayout stratum{
        {.name = recipe.name()}, generators.find(recipe.generator), recipe.options, recipe.where};
    if (!stratum.generator) {
        return stratum.refuse("generator", fail("there is no generator \"{}\" any more", recipe.generator));
    }
    const Result<StratumSettings> settings =
        stratumSettings().bind(withDefaults(stratumParameters(*stratum.generator), recipe.settings));
    if (!settings) {
        return stratum.refuse("", Failure(settings.error()));
    }
    stratum.settings = *settings;
    stratum.site.voxelSize = {std::llround(settings->voxelSize * 5e5) * 2};
    if (inMicrometres(settings->ceiling) + inMicrometres(settings->bedrock) >=
        inMicrometres(settings->height)) {
        return stratum.refuse("height", fail("height cannot be {} m; it takes more than the ceiling and the "
                                             "bedrock together, which are {:g} m",
                                             settings->height, settings->ceiling + settings->bedrock));
    }
    return stratum;
}

/// Gives a stratum its bands, from `floor` up.
void stack(StratumLayout& stratum, std::int64_t floor, const WorldLayout& world) {
    const StratumSettings& settings = stratum.settings;
    stratum.gap = {floor, floor + inMicrometres(settings.gap)};
    const std::int64_t top = stratum.gap.high + inMicrometres(settings.height);
    stratum.bedrock = {stratum.gap.high, stratum.gap.high + inMicrometres(settings.bedrock)};
    stratum.ceiling = {top - inMicrometres(settings.ceiling), top};
    stratum.content = {stratum.bedrock.high, stratum.ceiling.low};
    stratum.pool = {stratum.content.low,
                    std::min(stratum.content.low + inMicrometres(settings.waterLevel), stratum.content.high)};

    FieldSite& site = stratum.site;
    site.seed =
        settings.seed.value_or(RandomStream{world.settings.seed}.bits(hashBytes(bytesOf(settings.id))));
    site.low = {0, stratum.content.low, 0};
    site.high = {world.size.x, stratum.content.high, world.size.z};
    site.waterLevel = {stratum.pool.high - stratum.pool.low};
}

/// It takes at most half of what lies on either side, so that no two overlap.
Band transitionOf(const StratumLayout& upper, const StratumLayout& lower) {
    const Band below = upper.gap.empty() ? lower.rock() : upper.gap;
    const std::int64_t width = std::min({inMicrometres(upper.settings.transitionWidth),
                                         below.high - below.low, upper.rock().high - upper.rock().low});
    return Band{below.high, below.high}.grown(upper.settings.transition == Transition::Hard ? 0 : width / 2);
}

/// `top` is where the cells of the stratum above end.
Status giveCells(StratumLayout& stratum, const WorldLayout& world, std::optional<std::int64_t> top) {
    const std::int64_t edge = stratum.site.voxelSize.micrometres;
    const std::int64_t longest = std::max({world.size.x, world.size.z, stratum.whole().high});
    if (longest / edge >= coordinateLimit - 1) {
        return stratum.refuse("voxel_size",
                              fail("voxel_size cannot be {} m in a world of {:g} m, as a layer is at most {} "
                                   "voxels long; it takes {:.2g} m or more",
                                   stratum.settings.voxelSize, Length{longest}.metres(),
                                   groupDigits(coordinateLimit),
                                   1.1 * Length{longest}.metres() / coordinateLimit));
    }
    stratum.cells =
        Region{{0, stratum.whole().low, 0}, {world.size.x, stratum.whole().high, world.size.z}}.cells({edge});
    // Where two grids do not meet exactly, they overlap a little rather than leave a slit.
    stratum.cells.max.y = top ? static_cast<int>((*top + edge - 1) / edge) : stratum.cells.max.y;
    return {};
}

Status checkWalkable(const StratumLayout& stratum, const WorldSettings& world) {
    if (stratum.site.voxelSize > Length::fromMetres(world.step)) {
        return stratum.refuse("voxel_size",
                              fail("voxel_size cannot be {} m where there are passages, as the player climbs "
                                   "at most {} m; it takes up to that, or raise the world's step, or set "
                                   "passages = 0",
                                   stratum.settings.voxelSize, world.step));
    }
    return {};
}

/// What its field depends on. Defaults are left out, so that a new option changes no hash.
std::string describe(const StratumLayout& stratum) {
    std::string text = fmt::format(
        "{} {} {} {} {} {} {}", stratum.generator->name, stratum.generator->version, stratum.site.seed,
        stratum.site.high.x, stratum.site.high.z, stratum.site.voxelSize.micrometres,
        stratum.transition.empty() ? 0 : static_cast<int>(stratum.settings.transition));
    for (const Band& band :
         {stratum.ceiling, stratum.bedrock, stratum.gap, stratum.transition, stratum.pool}) {
        text += fmt::format(" {} {}", band.low, band.high);
    }
    for (const auto& [name, value] : stratum.options) {
        const auto parameter = std::ranges::find(stratum.generator->parameters, name, &Parameter::name);
        if (parameter == stratum.generator->parameters.end() || parameter->defaultValue != value) {
            text += fmt::format("\n{}={}", name, formatValue(value));
        }
    }
    return text + fmt::format("\n{} {}\n", static_cast<int>(stratum.settings.liquid),
                              formatColours(stratum.settings.waterRamp));
}

/// Nothing if it keeps clear of the box's heights.
std::string describe(const Route& route, const Extent& box) {
    const auto [lowest, highest] = std::ranges::minmax(route.points, {}, &Real3::y);
    if (!Band{inMicrometres(lowest.y - route.thickness - route.reach()),
              inMicrometres(highest.y + route.headroom() + route.reach())}
             .overlaps(box)) {
        return {};
    }
    std::string text = fmt::format("{} {} {} {}\n", route.halfWidth, route.wallHeight, route.thickness,
                                   hexColour(route.colour));
    for (const Real3& point : route.points) {
        text += fmt::format("{} {} {}\n", point.x, point.y, point.z);
    }
    return text;
}

} // namespace

Failure StratumLayout::refuse(std::string_view key, const Failure& failure) const {
    Error error = asFileError(failure.value());
    if (!key.empty()) {
        error.parameter = key;
    }
    const std::string line = where.prefix(key);
    return line.empty() ? prefixed(error, "in \"{}\", ", settings.name) : prefixed(error, "{}", line);
}

Result<WorldLayout> layOut(const WorldRecipe& recipe, const GeneratorRegistry& generators) {
    TUFF_TRY(settings, worldSettings().bind(recipe.settings));
    if (recipe.strata.empty()) {
        return fail("there are no strata; each begins with a line [[stratum]], and names its generator");
    }
    WorldLayout world{settings, micrometres({settings.width, 0, settings.depth})};
    for (const StratumRecipe& stratum : recipe.strata) {
        TUFF_TRY(resolved, resolve(stratum, generators));
        world.strata.push_back(std::move(resolved));
    }
    world.strata.back().settings.gap = 0;
    world.strata.back().settings.passages = 0;
    for (std::size_t i = world.strata.size(); i-- > 0;) {
        stack(world.strata[i], world.size.y, world);
        world.size.y = world.strata[i].ceiling.high;
        if (i + 1 < world.strata.size()) {
            world.strata[i].transition = transitionOf(world.strata[i], world.strata[i + 1]);
        }
    }
    std::optional<std::int64_t> top;
    bool arrivals = false;
    for (StratumLayout& stratum : world.strata) {
        TUFF_CHECK(giveCells(stratum, world, top));
        TUFF_CHECK(arrivals || stratum.settings.passages > 0 ? checkWalkable(stratum, settings) : Status());
        top = stratum.cells.min.y * stratum.site.voxelSize.micrometres;
        arrivals = stratum.settings.passages > 0;
    }
    return world;
}

void computeHashes(WorldLayout& layout) {
    layout.hash = 0;
    for (StratumLayout& stratum : layout.strata) {
        const std::int64_t edge = stratum.site.voxelSize.micrometres;
        const Extent centres{Long3(stratum.cells.min) * edge + edge / 2,
                             Long3(stratum.cells.max) * edge - edge / 2};
        std::string text = fmt::format("{} {}\n", stratum.cells.min.y, stratum.cells.max.y);
        for (std::size_t i = 0; i < layout.strata.size(); ++i) {
            const StratumLayout& other = layout.strata[i];
            if (&other == &stratum || other.whole().overlaps(centres) || other.transition.overlaps(centres) ||
                (i > 0 && layout.strata[i - 1].gap.empty() &&
                 layout.strata[i - 1].transition.overlaps(centres))) {
                text += describe(other);
            }
        }
        for (const Route& route : layout.routes) {
            text += describe(route, centres);
        }
        stratum.hash = hashBytes(bytesOf(text));
        layout.hash = hashBytes(bytesOf(text), layout.hash);
    }
}

Result<Region> Region::of(const std::vector<double>& metres) {
    Region region;
    const std::size_t half = metres.size() / 2;
    if (!metres.empty() && metres.size() != 4 && metres.size() != 6) {
        return failUsage("<region> takes X0,Z0,X1,Z1 or X0,Y0,Z0,X1,Y1,Z1, in metres");
    }
    for (std::size_t i = 0; i < half; ++i) {
        const auto axis = static_cast<int>(half == 2 ? 2 * i : i);
        region.low[axis] = inMicrometres(std::clamp(std::min(metres[i], metres[half + i]), -1e9, 1e9));
        region.high[axis] = inMicrometres(std::clamp(std::max(metres[i], metres[half + i]), -1e9, 1e9));
    }
    return region;
}

std::vector<double> Region::metres() const {
    const Real3 from = Real3(low) / 1e6;
    const Real3 to = Real3(high) / 1e6;
    if (low.y != Region().low.y) {
        return {from.x, from.y, from.z, to.x, to.y, to.z};
    }
    return *this == Region() ? std::vector<double>() : std::vector{from.x, from.z, to.x, to.z};
}

Region Region::openedAt(Long3 worldSize) const {
    return {glm::mix(low, Region().low, glm::lessThanEqual(low, Long3(0))),
            glm::mix(high, Region().high, glm::greaterThanEqual(high, worldSize))};
}

Box Region::cells(Length voxelSize) const {
    const auto firstFrom = [edge = voxelSize.micrometres](Long3 point) {
        Int3 cell;
        for (int axis = 0; axis < 3; ++axis) {
            cell[axis] = static_cast<int>(std::clamp<std::int64_t>(
                floorDivide(point[axis] + edge / 2 - 1, edge), -coordinateLimit, coordinateLimit));
        }
        return cell;
    };
    return {firstFrom(low), firstFrom(high)};
}

} // namespace tuff
