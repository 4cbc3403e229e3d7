#include "engine/script/api/api.hpp"
#include "engine/script/voxel3d.hpp"

namespace tuff::script {

template <>
inline constexpr const char* classOf<Voxel3D> = "Voxel3D";

namespace {

Voxel3D& thisNode(lua_State* lua) {
    return objectAt<Voxel3D>(lua, 1);
}

int orRefuse(lua_State* lua, bool done) {
    if (!done) {
        raise(lua, forLua(thisNode(lua).layer().refusal()));
    }
    return 0;
}

int spawnNode(lua_State* lua) {
    luaL_argcheck(lua, textAt(lua, 2) == "Voxel3D", 2, "Tuff has only \"Voxel3D\"");
    return pushObject(lua, Voxel3D(Interpreter::of(lua).document(lua)));
}

int setVoxel(lua_State* lua) {
    return orRefuse(lua, thisNode(lua).setVoxel(cellAt(lua, 2), materialAt(lua, 5, 0)));
}

int getVoxel(lua_State* lua) {
    lua_pushinteger(lua, thisNode(lua).voxel(cellAt(lua, 2)));
    return 1;
}

int fillNode(lua_State* lua) {
    return orRefuse(lua, thisNode(lua).fill(materialAt(lua, 2, 0)));
}

int fillRegion(lua_State* lua) {
    return orRefuse(lua, thisNode(lua).fillRegion(cellAt(lua, 2), cellAt(lua, 5), materialAt(lua, 8, 0)));
}

int markDirty(lua_State* lua) {
    thisNode(lua).markDirty();
    return 0;
}

int isDirty(lua_State* lua) {
    push(lua, thisNode(lua).dirty());
    return 1;
}

int rebuildMesh(lua_State* lua) {
    thisNode(lua).rebuildMesh();
    return 0;
}

int getDimensions(lua_State* lua) {
    push(lua, thisNode(lua).dimensions());
    return 1;
}

int setDimensions(lua_State* lua) {
    const Int3 size = pointAt(lua, 2);
    luaL_argcheck(lua, (Box{Int3(1), Int3(coordinateLimit + 1)}.contains(size)), 2,
                  "each must be from 1 to 8,388,608");
    return orRefuse(lua, thisNode(lua).setDimensions(size));
}

int setPosition(lua_State* lua) {
    const Int3 offset = pointAt(lua, 2);
    luaL_argcheck(lua, Box::everything().contains(offset), 2, "it is beyond the coordinate limit");
    return orRefuse(lua, thisNode(lua).setPosition(offset));
}

int layerOfNode(lua_State* lua) {
    return pushObject(lua, thisNode(lua).layer());
}

} // namespace

BindingGroup worldBindings() {
    return {"world",
            "For scripts that were written for the Polyphase engine.",
            {{"world:SpawnNode", "kind: \"Voxel3D\"", "node: Voxel3D",
              "Adds an empty layer of 32³ cells to the document.", guarded<spawnNode>}}};
}

BindingGroup voxel3dBindings() {
    return {
        classOf<Voxel3D>,
        "Polyphase's node: a layer with bounds, and cells from 0 that hold ids. An id is a palette entry, "
        "and 0 is air.",
        {{"node:SetVoxel", "x: number, y: number, z: number, id: integer", "",
          "Sets a cell. Outside the bounds it does nothing.", guarded<setVoxel>},
         {"node:GetVoxel", "x: number, y: number, z: number", "id: integer",
          "A cell's id. Outside the bounds it is 0.", guarded<getVoxel>},
         {"node:Fill", "id: integer", "", "Sets every cell.", guarded<fillNode>},
         {"node:FillRegion",
          "x0: number, y0: number, z0: number, x1: number, y1: number, z1: number, id: integer", "",
          "Sets a box, with both corners included, as far as it lies in the bounds.", guarded<fillRegion>},
         {"node:IsDirty", "", "dirty: boolean",
          "Whether a voxel has really changed since the last `RebuildMesh`.", guarded<isDirty>},
         {"node:MarkDirty", "", "", "Makes it dirty.", guarded<markDirty>},
         {"node:RebuildMesh", "", "",
          "Makes it clean. Tuff shows the voxels when the script ends, with or without this.",
          guarded<rebuildMesh>},
         {"node:GetDimensions", "", "size: Vec", "The size of its bounds.", guarded<getDimensions>},
         {"node:SetDimensions", "size: Point", "", "Changes the bounds, and clears every cell.",
          guarded<setDimensions>},
         {"node:SetPosition", "position: Point", "", "Moves the layer, in its voxels.", guarded<setPosition>},
         {"node:layer", "", "layer: Layer", "The node as a layer, for the rest of this API.",
          guarded<layerOfNode>}},
        destroyObject<Voxel3D>};
}

} // namespace tuff::script
