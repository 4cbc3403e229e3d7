#include "engine/script/api/game_api.hpp"

#include "engine/document/block_voxels.hpp"
#include "engine/document/extras.hpp"
#include "engine/document/linked_copies.hpp"
#include "engine/document/marker.hpp"
#include "engine/generate/play/start_point.hpp"

namespace tuff::script {
namespace {

int startOfDocument(lua_State* lua) {
    const std::optional<WorldStart> start =
        WorldStart::of(objectAt<std::shared_ptr<DocumentBuffer>>(lua, 1)->lastFlushed());
    if (!start) {
        lua_pushnil(lua);
        return 1;
    }
    lua_newtable(lua);
    setField(lua, "position", start->feet);
    setField(lua, "facing", start->facing);
    setField(lua, "player_width", start->player.width);
    setField(lua, "player_height", start->player.height);
    return 1;
}

int markersOfDocument(lua_State* lua) {
    const std::shared_ptr<DocumentBuffer>& buffer = objectAt<std::shared_ptr<DocumentBuffer>>(lua, 1);
    lua_newtable(lua);
    for (lua_Integer item = 0; const MarkerInWorld& marker : shownMarkers(buffer->lastFlushed())) {
        lua_newtable(lua);
        pushLayer(lua, buffer, marker.layer);
        lua_setfield(lua, -2, "layer");
        setField(lua, "position", marker.point);
        setField(lua, "facing", marker.facing());
        lua_rawseti(lua, -2, ++item);
    }
    return 1;
}

int itemsOfBlocks(lua_State* lua) {
    const Document& document = objectAt<std::shared_ptr<DocumentBuffer>>(lua, 1)->document();
    Progress& progress = Interpreter::of(lua).progress(lua);
    lua_newtable(lua);
    for (lua_Integer index = 0; const BuildItem& item : orRaise(lua, itemsOfDocument(document, progress))) {
        lua_newtable(lua);
        setField(lua, "name", item.name);
        setField(lua, "count", static_cast<std::int64_t>(item.count));
        setField(lua, "stacks", item.stacks());
        lua_rawseti(lua, -2, ++index);
    }
    return 1;
}

int propertiesOfLayer(lua_State* lua) {
    const BufferedLayer& own = objectAt<BufferedLayer>(lua, 1);
    const Document& document = own.buffer->lastFlushed();
    const Layer* layer = document.find(own.id);
    if (!layer) {
        raise(lua, "that layer is gone");
    }
    const Values extras = extrasOf(*layer, *ownerOf(document, *layer));
    lua_newtable(lua);
    for (const auto& [name, value] : extras) {
        visitExtra(value, [&, key = name.c_str()](const auto& plain) { setField(lua, key, plain); });
    }
    return 1;
}

} // namespace

std::vector<Binding> documentGameBindings() {
    return {
        {"document:start", "", "start: Start?",
         "Where a player begins, or nil: a table of the feet's `position`, the direction `facing`, "
         "`player_width` and `player_height`. Lengths are in metres of the world.",
         guarded<startOfDocument>},
        {"document:markers", "", "markers: Marker[]",
         "The visible markers, each as a table of its `layer`, its `position` in metres of the world, and "
         "the direction `facing`. `tuff.operations.add_marker` adds one.",
         guarded<markersOfDocument>},
        {"document:blocks", "", "items: table[]",
         "What it takes to build the visible Minecraft blocks, the commonest first: each item's `name`, "
         "`count` and `stacks`. "
         "`tuff.operations.to_blocks` converts a model, and the drawing operations take a `block`.",
         guarded<itemsOfBlocks>}};
}

std::vector<Binding> layerGameBindings() {
    return {{"layer:properties", "", "properties: table",
             "Its properties for a game, by name. `tuff.operations.set_property` changes them.",
             guarded<propertiesOfLayer>}};
}

} // namespace tuff::script
