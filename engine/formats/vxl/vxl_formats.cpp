#include "engine/formats/builtin_formats.hpp"
#include "engine/formats/vxl/map.hpp"

namespace tuff {
namespace {

using namespace vxl;

Format mapFormat(const Dialect& dialect, std::string title, std::function<bool(const Source&)> recognises) {
    ParameterTable<WriteOptions> table;
    if (dialect.hasHeader) {
        table.add(&WriteOptions::mapSize,
                  {.name = "map_size",
                   .help = "The map's side; the smallest power of two that fits if left out",
                   .minimum = 1,
                   .maximum = largestMap,
                   .unit = "voxels"});
    }
    table.add(&WriteOptions::crop, {.name = "crop", .help = "Cut off what does not fit in the map"});
    table.add(
        &WriteOptions::buriedColours,
        {.name = "buried_colours",
         .help = "Of voxels with no air beside them. Needed are those that readers would guess wrongly; auto "
                 "is none for a generated cave, and needed otherwise",
         .choices = {"auto", "none", "needed", "all"}});

    Format format{std::string(dialect.format),
                  std::move(title),
                  ".vxl",
                  {},
                  std::move(recognises),
                  [&dialect](const ReadContext& context) { return readMap(context, dialect); }};
    format.preferredFor = [&dialect](const Document& document) { return wasOpenedAs(document, dialect); };
    return withWriter(std::move(format), table,
                      [&dialect](const WriteContext& context, const WriteOptions& options) {
                          return writeMap(context, dialect, options);
                      });
}

} // namespace

void addWestwoodFormat(FormatRegistry& registry) {
    using namespace std::string_view_literals;
    // Tuff cannot read it, but can name it in its error.
    registry.add({"westwood-vxl",
                  "Westwood (Command & Conquer) unit",
                  ".vxl",
                  {},
                  startingWith("Voxel Animation\0"sv)});
}

void addVxlFormats(FormatRegistry& registry) {
    registry.add(mapFormat(voxlap, "Voxlap map", [](const Source& source) {
        return ByteReader(source.bytes()).u32() == voxlapSignature;
    }));
    registry.add(mapFormat(aceOfSpades, "Ace of Spades map", [](const Source& source) {
        // Under another name, a small square is more likely to be chance.
        return extensionOf(source.path()) == ".vxl" ||
               RawMap::parse(source.bytes(), aceOfSpades)
                   .map([](const RawMap& map) { return map.header.size.x >= aceOfSpadesSide / 2; })
                   .value_or(false);
    }));
}

} // namespace tuff
