#include "engine/blocks/catalogue.hpp"

#include "engine/blocks/table_lines.hpp"
#include "engine/core/hash.hpp"

namespace tuff {
namespace {

using Catalogue = std::map<std::string, BlockKind, std::less<>>;

constexpr std::string_view javaTable =
#include "blocks/java.txt.inc"
    ;
constexpr std::string_view dyeNames =
    "white,orange,magenta,light_blue,yellow,lime,pink,gray,light_gray,cyan,purple,blue,brown,green,red,black";

/// The longer of two endings that fit one name comes first.
constexpr std::array<std::pair<std::string_view, BlockShape>, 20> shapeEndings{
    {{"_slab", BlockShape::Slab},
     {"_stairs", BlockShape::Stairs},
     {"_fence", BlockShape::Fence},
     {"_fence_gate", BlockShape::Gate},
     {"_wall", BlockShape::Wall},
     {"_pane", BlockShape::Pane},
     {"_bars", BlockShape::Pane},
     {"_door", BlockShape::Door},
     {"_trapdoor", BlockShape::Trapdoor},
     {"_carpet", BlockShape::Carpet},
     {"_pressure_plate", BlockShape::Plate},
     {"_button", BlockShape::Button},
     {"_hanging_sign", BlockShape::HangingSign},
     {"_wall_sign", BlockShape::WallSign},
     {"_sign", BlockShape::Sign},
     {"_shelf", BlockShape::Ladder},
     {"_torch", BlockShape::Torch},
     {"_sapling", BlockShape::Plant},
     {"_flower", BlockShape::Plant},
     {"_rail", BlockShape::Rail}}};

BlockShape shapeByEnding(std::string_view name) {
    const auto* const found =
        std::ranges::find_if(shapeEndings, [&](const auto& ending) { return name.ends_with(ending.first); });
    return found == shapeEndings.end() ? BlockShape::Cube : found->second;
}

/// The names that a pattern with {a,b} or * stands for.
std::vector<std::string> expandedNames(std::string_view pattern) {
    const std::size_t open = pattern.find_first_of("{*");
    if (open == std::string::npos) {
        return {std::string(pattern)};
    }
    const std::size_t close = pattern.find_first_of("}*");
    const std::string words =
        std::string(open == close ? dyeNames : pattern.substr(open + 1, close - open - 1)) + ",";
    std::vector<std::string> names;
    for (std::string_view rest = words; !rest.empty();) {
        const auto [word, others] = splitOnce(rest, ',');
        names.push_back(fmt::format("{}{}{}", pattern.substr(0, open), word, pattern.substr(close + 1)));
        rest = others;
    }
    return names;
}

template <class Enum, std::size_t Count>
void takeNamed(Enum& target, const std::array<std::string_view, Count>& names, std::string_view word) {
    if (const auto* const found = std::ranges::find(names, word); found != names.end()) {
        target = static_cast<Enum>(found - names.begin());
    }
}

void takeTrait(BlockKind& kind, std::string_view trait) {
    const auto [word, colour] = splitOnce(trait, '=');
    takeNamed(kind.shape, blockShapeNames, word);
    takeNamed(kind.material, blockMaterialNames, word);
    takeNamed(kind.orientation, std::array<std::string_view, 4>{"", "axis", "facing", "aims"}, word);
    takeNamed(kind.use, std::array<std::string_view, 3>{"", "creative", "survival"}, word);
    kind.baseColour = word == "base" ? parseHexColour(colour) : kind.baseColour;
    kind.litColour = word == "lit" ? parseHexColour(colour) : kind.litColour;
    kind.falls = kind.falls || word == "falls";
    kind.wet = kind.wet || word == "wet";
    kind.recent = kind.recent || word == "new";
}

/// Adds the blocks that a trait such as +stairs cuts from one.
void addCutShapes(Catalogue& catalogue, std::string_view name, const BlockKind& whole, std::string_view cut) {
    static const std::map<std::string_view, std::string_view> sets{
        {"steps", "stairs,slab"},
        {"masonry", "stairs,slab,wall"},
        {"wood",
         "stairs,slab,fence,fence_gate,door,trapdoor,button,pressure_plate,sign,wall_sign,hanging_sign,"
         "wall_hanging_sign,shelf"}};
    std::string_view stem = name;
    for (const std::string_view ending : {"_planks", "_block"}) {
        stem.remove_suffix(stem.ends_with(ending) ? ending.size() : 0);
    }
    stem.remove_suffix(stem.ends_with("bricks") || stem.ends_with("tiles") ? 1 : 0);
    for (const std::string_view ending : splitText(sets.contains(cut) ? sets.at(cut) : cut, ",")) {
        const std::string own = fmt::format("{}_{}", stem, ending);
        catalogue[own] = {.colour = whole.colour,
                          .shape = shapeByEnding(own),
                          .material = whole.material,
                          .recent = whole.recent};
    }
}

Catalogue readCatalogue() {
    Catalogue catalogue;
    const auto lines = linesOfTable(javaTable);
    for (const std::vector<std::string_view>& words : lines) {
        const std::vector<std::string> names = expandedNames(words[0]);
        const auto colours = splitText(words[1] == "dye" ? lines.front()[1] : words[1], ",");
        TUFF_ASSERT(colours.size() == 1 || colours.size() == names.size());
        for (std::size_t i = 0; i < names.size(); ++i) {
            BlockKind kind{parseHexColour(colours[i % colours.size()]).value_or(Rgb()),
                           shapeByEnding(names[i])};
            for (const std::string_view trait : std::span(words).subspan(2)) {
                trait.starts_with('+') ? addCutShapes(catalogue, names[i], kind, trait.substr(1))
                                       : takeTrait(kind, trait);
            }
            catalogue[names[i]] = kind;
        }
    }
    return catalogue;
}

std::optional<BlockKind> knownKind(std::string_view name) {
    const Catalogue& catalogue = blockCatalogue();
    if (const auto found = catalogue.find(name); found != catalogue.end()) {
        return found->second;
    }
    const auto [first, rest] = splitOnce(name, '_');
    const auto plain = catalogue.find(first == "potted" ? "flower_pot" : rest);
    const bool isVariant = first == "waxed" || first == "infested" || first == "potted";
    return isVariant && plain != catalogue.end() ? std::optional(plain->second) : std::nullopt;
}

/// The block that the longest run of some words names. Of equal runs the first counts, so that the colour in
/// "red_marble_bricks" does.
const BlockKind* likenessOf(const std::vector<std::string_view>& words) {
    constexpr std::size_t longestRun = 4;
    for (std::size_t length = std::min(words.size(), longestRun); length > 0; --length) {
        for (std::size_t first = 0; first + length <= words.size(); ++first) {
            const std::string_view last = words[first + length - 1];
            const std::string run(words[first].data(), last.data() + last.size());
            for (const char* ending : {"", "s", "_planks", "_block", "_wool"}) {
                const auto found = blockCatalogue().find(run + ending);
                if (found != blockCatalogue().end() && found->second.material != BlockMaterial::Unseen) {
                    return &found->second;
                }
            }
        }
    }
    return nullptr;
}

BlockKind guessedKind(std::string_view name) {
    const std::string path = asciiLower(name.substr(name.find(':') + 1));
    const std::vector<std::string_view> words = splitText(path, "_/.");
    const auto says = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
    BlockKind kind{.shape = shapeByEnding("_" + path), .known = false};
    if (const BlockKind* like = likenessOf(words)) {
        kind.colour = like->colour;
    } else {
        // The first word decides, so that a mod's family of blocks stays one.
        const std::uint64_t hash = hashBytes(bytesOf(words.empty() ? name : words.front()));
        kind.colour = colourFromHsv(static_cast<double>(hash % 360) / 360, 0.3, 0.6);
    }
    for (const auto& [like, material] :
         {std::pair("glass", BlockMaterial::Glass), std::pair("lamp", BlockMaterial::Lamp),
          std::pair("lantern", BlockMaterial::Lamp), std::pair("torch", BlockMaterial::Lamp)}) {
        kind.material = says(like) ? material : kind.material;
    }
    for (const auto& [word, like] :
         {std::pair("leaves", "oak_leaves"), std::pair("sapling", "oak_sapling")}) {
        kind.colour = says(word) ? blockCatalogue().at(like).colour : kind.colour;
    }
    return kind;
}

/// What the game gives a block that a player places while looking north, as far as turning it needs.
std::string_view propertiesOfNew(const BlockState& state, const BlockKind& kind) {
    if (state.name.ends_with("_leaves")) {
        return "persistent=true";
    }
    if (state.name.ends_with("mushroom_block") || state.name == "mushroom_stem") {
        return "down=true,east=true,north=true,south=true,up=true,west=true";
    }
    switch (kind.shape) {
    case BlockShape::Slab:
        return "type=bottom";
    case BlockShape::Stairs:
        return "facing=north,half=bottom,@joins=true";
    case BlockShape::Trapdoor:
        return "facing=south,half=bottom";
    case BlockShape::Door:
        return "facing=north,hinge=left,@joins=true";
    case BlockShape::Fence:
    case BlockShape::Wall:
    case BlockShape::Pane:
        return "@joins=true";
    case BlockShape::Rail:
        return "shape=north_south";
    case BlockShape::Sign:
    case BlockShape::Banner:
    case BlockShape::Head:
        return "rotation=0";
    case BlockShape::Gate:
    case BlockShape::Button:
    case BlockShape::WallSign:
    case BlockShape::Ladder:
        return "facing=south";
    default:
        return std::array{"", "axis=y", "facing=south", "facing=up"}[static_cast<int>(kind.orientation)];
    }
}

/// Catches slips of the hand. It does not know which block has which property.
Status checkTypedProperties(const BlockState& state, const BlockKind& kind) {
    static const std::vector<std::string_view> keys =
        splitText("age attached attachment axis berries bites bloom bottom can_summon candles charges "
                  "conditional cracked crafting delay disarmed "
                  "distance down drag dusted east eggs enabled extended eye face facing flower_amount half "
                  "hanging has_book has_record hatch hinge "
                  "honey_level in_wall instrument inverted layers leaves level lit locked mode moisture "
                  "north note occupied open orientation part "
                  "persistent pickles power powered rotation shape short shrieking signal_fire snowy south "
                  "stage thickness tilt triggered type "
                  "unstable up vertical_direction waterlogged west",
                  " ");
    const bool anyWay = kind.orientation == BlockKind::Orientation::SixWays || state.name == "hopper";
    const std::map<std::string_view, std::string_view> values{
        {"facing", anyWay ? "north, south, east, west, up, down" : "north, south, east, west"},
        {"axis", "x, y, z"},
        {"half", kind.shape == BlockShape::Stairs || kind.shape == BlockShape::Trapdoor ? "top, bottom"
                                                                                        : "upper, lower"}};
    for (const auto& [key, value] : state.properties) {
        if (std::ranges::count(keys, key) == 0) {
            return fail("Tuff knows no property \"{}\"; if the block has it, write minecraft:{}", key,
                        state.name);
        }
        if (values.contains(key) && std::ranges::count(splitText(values.at(key), ", "), value) == 0) {
            return fail("the {} of {} must be one of {}", key, state.name, values.at(key));
        }
    }
    return {};
}

} // namespace

const Catalogue& blockCatalogue() {
    static const Catalogue catalogue = readCatalogue();
    return catalogue;
}

BlockKind kindOf(const BlockState& state) {
    const std::optional<BlockKind> known = knownKind(state.name);
    BlockKind kind = known ? *known : guessedKind(state.name);
    if (kind.litColour && state.value("lit") == "true") {
        kind.colour = *kind.litColour;
        kind.material = BlockMaterial::Lamp;
    }
    return kind;
}

bool isAir(const BlockState& state) {
    return std::ranges::count(std::array{"air", "cave_air", "void_air", "structure_void", "0", "217"},
                              state.name) > 0;
}

Result<BlockState> chosenBlock(std::string_view text) {
    const auto [name, properties] = splitOnce(text, '[');
    const std::vector<std::string_view> words = splitText(name, " \t\r\n");
    const std::string typed = joinText({words.begin(), words.end()}, "_");
    const bool asStored = typed.starts_with("bedrock/");
    TUFF_TRY(state, BlockState::parse(fmt::format("{}{}{}", asStored ? typed : asciiLower(typed),
                                                  properties.empty() ? "" : "[", properties)));
    if (isAir(state)) {
        return fail("air is no block; erase those voxels");
    }
    if (state.edition != Edition::Java) {
        return state;
    }
    const BlockKind kind = kindOf(state);
    if (!kind.known && typed.find(':') == std::string::npos) {
        const auto nearest = std::ranges::min_element(
            blockCatalogue(), {}, [&](const auto& known) { return editDistance(state.name, known.first); });
        return fail("there is no block \"{}\"; the nearest name is {}, and a block that Tuff does not know "
                    "needs its namespace, such as minecraft:{}",
                    state.name, nearest->first, state.name);
    }
    TUFF_CHECK(typed.find(':') == std::string::npos ? checkTypedProperties(state, kind) : Status());
    for (const std::string_view pair : splitText(kind.known ? propertiesOfNew(state, kind) : "", ",")) {
        const auto [key, value] = splitOnce(pair, '=');
        state.properties.emplace(key, value);
    }
    return state;
}

std::string titleOfBlock(std::string_view name) {
    const std::size_t colon = name.find(':');
    std::vector<std::string> words;
    for (const std::string_view word : splitText(name.substr(colon + 1), "_")) {
        words.push_back(capitalised(std::string(word)));
    }
    return joinText(words, " ") +
           (colon == std::string::npos ? "" : fmt::format(" ({})", name.substr(0, colon)));
}

} // namespace tuff
