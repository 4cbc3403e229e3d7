#include "engine/sprite/parts.hpp"

#include "engine/sprite/shapes/thickness.hpp"

namespace tuff {
namespace {

/// For each part, the share of its pixels that no part above it covers.
std::vector<double> visibleSharesOf(const std::vector<Drawing>& parts) {
    const Cutout& canvas = parts.front().art.front;
    Raster<char> covered(canvas.width, canvas.height);
    std::vector<double> shares;
    for (const Drawing& part : parts) {
        double visible = 0;
        canvas.forEach([&](int x, int y) {
            visible += part.art.front.at(x, y).solid() && std::exchange(covered(x, y), 1) == 0 ? 1 : 0;
        });
        shares.push_back(visible / std::max(static_cast<double>(solidCountOf(part.art.front)), 1.0));
    }
    return shares;
}

/// Whether a part spans what lies below it, in most of the rows where they overlap.
bool goesRound(const Cutout& part, const Cutout& below) {
    const Raster<PixelRun> own = runsOf(part);
    const Raster<PixelRun> others = runsOf(below);
    int balance = 0;
    part.forEach([&](int x, int y) {
        if (part.at(x, y).solid() && below.at(x, y).solid()) {
            balance +=
                own.at(x, y).start <= others.at(x, y).start + 1 && own.at(x, y).end >= others.at(x, y).end - 1
                    ? 1
                    : -1;
        }
    });
    return balance > 0;
}

/// Makes a part a voxel deeper on each side than one that it covers, except where the user has set its depth.
void wrapRound(SpriteArt& art, const Raster<int>& own, const Raster<int>& below) {
    if (art.paintedDepths.values.empty()) {
        art.paintedDepths = {own.width, own.height};
    }
    own.forEach([&](int x, int y) {
        if (own.at(x, y) > 0 && below.at(x, y) > 0 && art.paintedDepths.at(x, y) == 0 &&
            !art.depthMap.at(x, y).solid()) {
            art.paintedDepths(x, y) = std::max(own.at(x, y), below.at(x, y) + 2);
        }
    });
}

/// A limb is about as deep as it is wide.
int usualPartDepth(const Cutout& part, const ShapeOptions& options) {
    constexpr int widestLimb = 5;
    if (solidCountOf(part) == 0) {
        return 1;
    }
    const int usual = usualDepth(part, options.hint, options.bulk);
    return options.bulk == Bulk::Thin
               ? usual
               : std::max(usual, std::min(static_cast<int>(bodyWidthOf(part)), widestLimb));
}

} // namespace

Status planParts(SpritePlan& plan, const SpriteOptions& options) {
    constexpr int capeDepth = 2;
    std::vector<Drawing>& parts = plan.drawings;
    TUFF_TRY(given, parsePartDepths(options.partDepths.value_or("")));
    std::map<std::string, int> unused = given;
    const std::vector<double> visible = visibleSharesOf(parts);
    std::vector<Raster<int>> thicknesses(parts.size());
    plan.partDepths.resize(parts.size());
    for (std::size_t i = parts.size(); i-- > 0;) {
        SpriteArt& art = parts[i].art;
        const bool isCape = i + 1 == parts.size() && parts.size() > 2 && visible[i] < 0.6 &&
                            !goesRound(parts[i - 1].art.front, art.front);
        const auto own = given.find(partKeyOf(parts[i].name));
        ShapeOptions shape = static_cast<const ShapeOptions&>(options);
        const int usual = isCape ? capeDepth : usualPartDepth(art.front, options);
        shape.depth = plan.partDepths[i] = own != given.end() ? own->second : options.depth.value_or(usual);
        thicknesses[i] = thicknessOf(art, shape);
        for (std::size_t below = i + 1; below < parts.size() && own == given.end(); ++below) {
            if (goesRound(art.front, parts[below].art.front)) {
                wrapRound(art, thicknesses[i], thicknesses[below]);
                thicknesses[i] = thicknessOf(art, shape);
            }
        }
        unused.erase(partKeyOf(parts[i].name));
    }
    for (const auto& [name, depth] : unused) {
        plan.warnings.push_back(phrase("found no part \"{}\", which <part_depths> names", name));
    }
    return {};
}

std::string partKeyOf(std::string_view name) {
    const std::vector<std::string_view> words = splitText(name, " ,=");
    return asciiLower(joinText({words.begin(), words.end()}, " "));
}

Result<std::map<std::string, int>> parsePartDepths(std::string_view text) {
    std::map<std::string, int> depths;
    for (const std::string_view entry : splitText(text, ",")) {
        const std::size_t sign = entry.rfind('=');
        const int depth = parseNumber<int>(partKeyOf(entry.substr(sign + 1))).value_or(0);
        if (sign != std::string_view::npos && depth >= 1 && depth <= deepestSprite) {
            depths[partKeyOf(entry.substr(0, sign))] = depth;
        } else if (!partKeyOf(entry).empty()) {
            return failUsage("<part_depths> cannot have \"{}\"; it looks like head=8, cape=2",
                             cleanText(entry));
        }
    }
    return depths;
}

std::string formatPartDepths(const std::map<std::string, int>& depths) {
    std::vector<std::string> entries;
    entries.reserve(depths.size());
    for (const auto& [name, depth] : depths) {
        entries.push_back(fmt::format("{}={}", name, depth));
    }
    return joinText(entries, ", ");
}

} // namespace tuff
