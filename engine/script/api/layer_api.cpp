#include "engine/document/layer_arranging.hpp"
#include "engine/script/api/api.hpp"
#include "engine/volume/per_cell.hpp"
#include "engine/volume/ray_cast.hpp"

namespace tuff::script {
namespace {

/// Sixteen bytes each as a Lua list, so this is half of a script's usual memory.
constexpr double mostListedCells = 1 << 24;

BufferedLayer& thisLayer(lua_State* lua) {
    return objectAt<BufferedLayer>(lua, 1);
}

const Layer& layerOf(lua_State* lua) {
    const Layer* layer = thisLayer(lua).buffer->lastFlushed().find(thisLayer(lua).id);
    if (!layer) {
        raise(lua, "that layer is gone");
    }
    return *layer;
}

template <class Canvas>
Canvas& canvasOrRefuse(lua_State* lua, Canvas* canvas) {
    if (!canvas) {
        raise(lua, forLua(thisLayer(lua).refusal()));
    }
    return *canvas;
}

/// As it is now. Later writes do not change it.
Volume volumeOf(lua_State* lua) {
    BufferedLayer& layer = thisLayer(lua);
    return orRaise(lua, layer.buffer->canvas(layer.id))->writer.commit();
}

/// From a colour and a material, either of which may be nil. Neither is air.
Voxel voxelAt(lua_State* lua, int index, const Palette& palette) {
    const bool hasMaterial = !lua_isnoneornil(lua, index + 1);
    const MaterialId material = hasMaterial ? materialAt(lua, index + 1) : palette.defaultMaterial;
    if (lua_isnoneornil(lua, index)) {
        return hasMaterial ? palette.voxel(material) : Voxel();
    }
    return {material, colourAt(lua, index)};
}

int pushVoxel(lua_State* lua, Voxel voxel) {
    if (!voxel.solid()) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, numberOf(voxel.colour()));
    lua_pushinteger(lua, voxel.material());
    return 2;
}

Box listedBoxAt(lua_State* lua, int index) {
    const Box box = Box::spanning(pointAt(lua, index), pointAt(lua, index + 1));
    if (box.cellCount() > mostListedCells || !Box::everything().contains(box)) {
        raise(lua, fmt::format("the box must have at most {} cells, within the coordinate limit",
                               groupDigits(1 << 24)));
    }
    return box;
}

int get(lua_State* lua) {
    return pushVoxel(lua, canvasOrRefuse(lua, thisLayer(lua).readable()).writer.at(cellAt(lua, 2)));
}

int set(lua_State* lua) {
    BufferedLayer& layer = thisLayer(lua);
    setVoxel(canvasOrRefuse(lua, layer.writable()), cellAt(lua, 2),
             voxelAt(lua, 5, *layer.buffer->lastFlushed().palette));
    return 0;
}

int fillLayer(lua_State* lua) {
    // Reading a point may run the script's code, which may do anything to the layer.
    const Box box = Box::spanning(pointAt(lua, 2), pointAt(lua, 3));
    BufferedLayer& layer = thisLayer(lua);
    fillVoxels(canvasOrRefuse(lua, layer.writable()), box,
               voxelAt(lua, 4, *layer.buffer->lastFlushed().palette));
    return 0;
}

int read(lua_State* lua) {
    const Box box = listedBoxAt(lua, 2);
    lua_createtable(lua, static_cast<int>(box.cellCount()), 0);
    std::vector<Voxel> voxels(static_cast<std::size_t>(box.cellCount()));
    volumeOf(lua).read(box, voxels);
    for (lua_Integer item = 0; const Voxel voxel : voxels) {
        lua_pushinteger(lua, lua_Integer{voxel.material()} << 24 | numberOf(voxel.colour()));
        lua_rawseti(lua, -2, ++item);
    }
    return 1;
}

int write(lua_State* lua) {
    const Box box = listedBoxAt(lua, 2);
    luaL_checktype(lua, 4, LUA_TTABLE);
    DocumentBuffer::Canvas& canvas = canvasOrRefuse(lua, thisLayer(lua).writable());
    lua_Integer item = 0;
    forEachCell(box, [&](Int3 cell) {
        int whole = 0;
        lua_rawgeti(lua, 4, ++item);
        const lua_Integer packed = lua_tointegerx(lua, -1, &whole);
        if (whole == 0 || packed >> 32 != 0 || (packed != 0 && packed >> 24 == 0)) {
            raise(lua,
                  fmt::format("item {} of {} must be 0, or material << 24 | colour", item, box.cellCount()));
        }
        lua_pop(lua, 1);
        setVoxel(canvas, cell, {static_cast<MaterialId>(packed >> 24), colourOf(packed)});
    });
    return 0;
}

/// Goes through a volume a chunk at a time.
struct Walk {
    static constexpr const char* className = "Walk";
    static constexpr int edge = chunkEdge + 2;

    Volume volume;
    bool surfaceOnly = false;
    MaterialSet transparent;
    std::vector<ChunkId> chunks;
    std::size_t nextChunk = 0;
    /// What is left of the last chunk, in reverse.
    std::vector<std::pair<Int3, Voxel>> found;

    void readChunk() {
        const Int3 origin = chunks[nextChunk++].coordinates() * chunkEdge;
        std::vector<Voxel> padded(edge * edge * edge);
        volume.read({origin - 1, origin - 1 + edge}, padded);
        forEachCell({Int3(0), Int3(chunkEdge)}, [&](Int3 cell) {
            const Voxel* at = &padded[cell.x + 1 + edge * (cell.y + 1 + edge * (cell.z + 1))];
            const auto hides = [&](Voxel next) {
                return next.solid() && (transparent[at->material()] || !transparent[next.material()]);
            };
            const auto closed = [&](int step) { return hides(at[step]) && hides(at[-step]); };
            if (at->solid() && !(surfaceOnly && closed(1) && closed(edge) && closed(edge * edge))) {
                found.emplace_back(origin + cell, *at);
            }
        });
        std::ranges::reverse(found);
    }
};

int nextVoxel(lua_State* lua) {
    Walk& walk = objectAt<Walk>(lua, lua_upvalueindex(1));
    while (walk.found.empty() && walk.nextChunk < walk.chunks.size()) {
        Sandbox::of(lua).stopIfAsked(lua);
        walk.readChunk();
    }
    if (walk.found.empty()) {
        return 0;
    }
    const auto [cell, voxel] = walk.found.back();
    walk.found.pop_back();
    for (int axis = 0; axis < 3; ++axis) {
        lua_pushinteger(lua, cell[axis]);
    }
    return 3 + pushVoxel(lua, voxel);
}

template <bool SurfaceOnly>
int voxels(lua_State* lua) {
    const Volume volume = volumeOf(lua);
    pushObject(lua,
               Walk{volume, SurfaceOnly, thisLayer(lua).buffer->lastFlushed().palette->transparentMaterials(),
                    orRaise(lua, listChunks(volume))});
    lua_pushcclosure(lua, guarded<nextVoxel>, 1);
    return 1;
}

int top(lua_State* lua) {
    const Volume volume = volumeOf(lua);
    const Real3 above(coordinateAt(lua, 2) + 0.5, volume.bounds().max.y + 0.5, coordinateAt(lua, 3) + 0.5);
    const std::optional<RayHit> hit = castRay(volume, {above, {0, -1, 0}});
    hit ? lua_pushinteger(lua, hit->cell.y) : lua_pushnil(lua);
    return 1;
}

int count(lua_State* lua) {
    lua_pushinteger(
        lua, static_cast<lua_Integer>(std::min<std::uint64_t>(volumeOf(lua).solidCount(), LUA_MAXINTEGER)));
    return 1;
}

int bounds(lua_State* lua) {
    return pushCorners(lua, volumeOf(lua).bounds());
}

int name(lua_State* lua) {
    push(lua, layerOf(lua).name);
    return 1;
}

int info(lua_State* lua) {
    const Layer layer = layerOf(lua);
    const char* grouped = layer.asGroup() && layer.asGroup()->flipbook ? "flipbook" : "group";
    lua_newtable(lua);
    setField(lua, "id", std::int64_t{static_cast<std::uint32_t>(layer.id)});
    setField(lua, "name", layer.name);
    setField(lua, "kind", std::string(std::array{"voxels", grouped, "link"}[layer.content.index()]));
    setField(lua, "visible", layer.visible);
    setField(lua, "locked", layer.locked);
    setField(lua, "editable", thisLayer(lua).writable() != nullptr);
    setField(lua, "voxel_size", layer.voxelSize.metres());
    setField(lua, "position", layer.transform.offset);
    return 1;
}

int poseOfLayer(lua_State* lua) {
    return pushPose(lua, layerOf(lua).pose);
}

int parentOfLayer(lua_State* lua) {
    const Layer* parent = parentOf(thisLayer(lua).buffer->lastFlushed(), layerOf(lua).id);
    return pushLayer(lua, thisLayer(lua).buffer, parent ? parent->id : LayerId::None);
}

int children(lua_State* lua) {
    const LayerList all = layerOf(lua).children();
    lua_newtable(lua);
    for (lua_Integer item = 0; const Shared<Layer>& child : all) {
        pushObject(lua, BufferedLayer(thisLayer(lua).buffer, child->id));
        lua_rawseti(lua, -2, ++item);
    }
    return 1;
}

int equal(lua_State* lua) {
    const BufferedLayer* first = objectOrNull<BufferedLayer>(lua, 1);
    const BufferedLayer* second = objectOrNull<BufferedLayer>(lua, 2);
    push(lua, first && second && first->buffer == second->buffer && first->id == second->id);
    return 1;
}

int describeLayer(lua_State* lua) {
    const Layer* layer = thisLayer(lua).buffer->lastFlushed().find(thisLayer(lua).id);
    push(lua, layer ? fmt::format("Layer \"{}\"", layer->name) : "a layer that is gone");
    return 1;
}

} // namespace

int pushPose(lua_State* lua, Pose pose) {
    lua_newtable(lua);
    setField(lua, "position", pose.position);
    setField(lua, "rotation", pose.rotation);
    setField(lua, "scale", pose.scale);
    return 1;
}

BindingGroup layerBindings() {
    constexpr std::string_view iterator = "loop: VoxelLoop";
    return {
        classOf<BufferedLayer>,
        "A layer of a document. Cells are in its own grid, and a hidden or locked one cannot be changed.",
        {{"layer:get", "x: number, y: number, z: number", "colour: integer?, material: integer?",
          "The voxel in a cell, or nil for air.", guarded<get>},
         {"layer:set", "x: number, y: number, z: number, colour?: Colour, material?: integer", "",
          "Sets a cell. The material is the document's default if left out, and the colour that of the "
          "material. With neither, it erases.",
          guarded<set>},
         {"layer:fill", "corner: Point, opposite: Point, colour?: Colour, material?: integer", "",
          "The same for a box, with both corners included. Its time hardly grows with the box.",
          guarded<fillLayer>},
         {"layer:read", "corner: Point, opposite: Point", "voxels: integer[]",
          "A box of up to 256³ cells as a list, x fastest, then y. Each is 0 for air, or `material << 24 | "
          "colour`.",
          guarded<read>},
         {"layer:write", "corner: Point, opposite: Point, voxels: integer[]", "",
          "Sets a box from such a list.", guarded<write>},
         {"layer:voxels", "", iterator,
          "For a loop over x, y, z, colour and material of every voxel, as they were when the loop began.",
          guarded<voxels<false>>},
         {"layer:surface", "", iterator,
          "The same for the voxels that have a face to the air, and the opaque ones that have a face to "
          "glass or water.",
          guarded<voxels<true>>},
         {"layer:top", "x: number, z: number", "y: integer?", "The highest voxel of a column, or nil.",
          guarded<top>},
         {"layer:count", "", "voxels: integer", "How many voxels it has.", guarded<count>},
         {"layer:bounds", "", "lowest: Vec?, highest: Vec?",
          "The corner cells of the box around its voxels, or nil.", guarded<bounds>},
         {"layer:name", "", "name: string", "Its name. `tuff.operations.set_layer` changes it.",
          guarded<name>},
         {"layer:info", "", "info: LayerInfo",
          "A table of its `id`, `name`, `kind`, `visible`, `locked`, `editable`, `voxel_size` in metres, and "
          "the `position` of its grid.",
          guarded<info>},
         {"layer:pose", "", "pose: Pose",
          "A table of its `position` in voxels, `rotation` in degrees and `scale`, about its pivot and "
          "relative to its parent. `tuff.operations.pose` takes such a table to change it.",
          guarded<poseOfLayer>},
         {"layer:parent", "", "parent: Layer?",
          "Its group or other parent, or nil at the top level. `tuff.operations.set_parent` changes it.",
          guarded<parentOfLayer>},
         {"layer:children", "", "layers: Layer[]", "The layers that have it as their parent, top first.",
          guarded<children>}},
        destroyObject<BufferedLayer>,
        guarded<equal>,
        guarded<describeLayer>};
}

} // namespace tuff::script
