#include "engine/formats/pvox/index.hpp"

#include "engine/core/hash.hpp"
#include "engine/core/text.hpp"
#include "engine/storage/json.hpp"
#include "engine/volume/chunk.hpp"

#include <set>

namespace tuff::pvox {
namespace {

Json otherMembers(Json json) {
    for (const char* known : {"checksum", "origin", "voxel_size", "chunks", "palette"}) {
        json.erase(known);
    }
    return json;
}

Result<Index> indexOf(const Json& json) {
    if (!json.contains("chunks")) {
        return fail("it has no list of \"chunks\"");
    }
    Index index;
    std::set<ChunkId> seen;
    for (const Json& item : jsonArray(json["chunks"])) {
        const Int3 chunk = index.chunks.emplace_back(jsonPoint(item));
        if (!chunksOf(Box::everything()).contains(chunk) || !seen.emplace(chunk).second) {
            return fail("chunk {} is out of range or listed twice", dumpJson(item));
        }
    }
    if (json.contains("origin")) {
        index.origin = jsonPoint(json["origin"]);
    }
    const double metres = json.value("voxel_size", defaultVoxelSize.metres());
    if (metres < smallestVoxelSize.metres() || metres > largestVoxelSize.metres()) {
        return fail("\"voxel_size\" must be {} to {} metres", smallestVoxelSize.metres(),
                    largestVoxelSize.metres());
    }
    index.voxelSize = Length::fromMetres(metres);
    if (json.contains("palette")) {
        index.palette = jsonPalette(json["palette"], index.palette);
    }
    index.checksum = asciiLower(json.value("checksum", ""));
    const Json others = otherMembers(json);
    index.others = others.empty() ? "" : dumpJson(others);
    return index;
}

} // namespace

Palette polyphasePalette() {
    Palette palette = Palette::standard();
    for (int id = 1; id <= Palette::size; ++id) {
        if (palette.entries[id].colour != polyphaseColour(id)) {
            palette.entries[id] = {.colour = polyphaseColour(id)};
        }
    }
    return palette;
}

std::string checksumOf(ByteView data) {
    return fmt::format("xxh3:{:016x}", hashBytes(data));
}

std::string writeIndex(const Index& index) {
    Json chunks = Json::array();
    for (const Int3 chunk : index.chunks) {
        chunks.push_back(toJson(chunk));
    }
    const Json others = readingJson(bytesOf(index.others), [](const Json& json) -> Result<Json> {
                            return otherMembers(json);
                        }).value_or(Json());
    std::string rest;
    for (const auto& [key, value] : others.items()) {
        rest += fmt::format(",\n  {}: {}", dumpJson(key), dumpJson(value));
    }
    return fmt::format("{{\n  \"checksum\": \"{}\",\n  \"origin\": {},\n  \"voxel_size\": {},\n  \"chunks\": "
                       "{},\n  \"palette\": {}{}\n}}\n",
                       index.checksum, dumpJson(toJson(index.origin)), index.voxelSize.metres(),
                       dumpJson(chunks), dumpJson(toJson(index.palette)), rest);
}

Result<Index> readIndex(std::string_view text) {
    return readingJson(bytesOf(text), indexOf);
}

} // namespace tuff::pvox
