#include "engine/document/flatten.hpp"
#include "engine/document/layer_motion.hpp"
#include "engine/document/marker.hpp"
#include "engine/document/stage/stage_parameters.hpp"
#include "engine/script/api/api.hpp"

namespace tuff::script {
namespace {

const std::shared_ptr<DocumentBuffer>& thisBuffer(lua_State* lua) {
    return objectAt<std::shared_ptr<DocumentBuffer>>(lua, 1);
}

int layers(lua_State* lua) {
    const LayerList all = thisBuffer(lua)->lastFlushed().layers;
    lua_Integer item = 0;
    lua_newtable(lua);
    forEachLayer(all, [&](const Layer& layer) {
        pushObject(lua, BufferedLayer(thisBuffer(lua), layer.id));
        lua_rawseti(lua, -2, ++item);
    });
    return 1;
}

int findLayer(lua_State* lua) {
    const std::shared_ptr<DocumentBuffer>& buffer = thisBuffer(lua);
    if (lua_isnoneornil(lua, 2)) {
        return pushLayer(lua, buffer, buffer->active());
    }
    LayerId found = LayerId::None;
    forEachLayer(buffer->lastFlushed().layers, [&, name = textAt(lua, 2)](const Layer& candidate) {
        found = found == LayerId::None && candidate.name == name ? candidate.id : found;
    });
    return pushLayer(lua, buffer, found);
}

int addLayer(lua_State* lua) {
    const std::shared_ptr<DocumentBuffer>& buffer = thisBuffer(lua);
    const std::string name = lua_isnoneornil(lua, 2) ? unusedLayerName(buffer->lastFlushed(), "Layer")
                                                     : cleanText(shortened(textAt(lua, 2), 1000));
    const Layer* beside = buffer->lastFlushed().find(buffer->active());
    return pushLayer(
        lua, buffer,
        buffer->add(beside && !isHelper(*beside) ? inGridOf(*beside, {.name = name}) : Layer{.name = name}));
}

int merged(lua_State* lua) {
    Interpreter& interpreter = Interpreter::of(lua);
    const FlatModel flat = orRaise(lua, flatten(thisBuffer(lua)->document(), interpreter.progress(lua)));
    interpreter.warn(flat.warnings);
    Document scratch = Document::withVolume(flat.volume, "Merged");
    scratch.palette = thisBuffer(lua)->lastFlushed().palette;
    scratch.changeLayer(defaultLayer(scratch), [&](Layer& only) { only.voxelSize = flat.voxelSize; });
    return pushLayer(lua, std::make_shared<DocumentBuffer>(scratch), defaultLayer(scratch));
}

int copy(lua_State* lua) {
    return pushObject(
        lua, std::make_shared<DocumentBuffer>(thisBuffer(lua)->document(), thisBuffer(lua)->active()));
}

int save(lua_State* lua) {
    return saveDocument(lua, *thisBuffer(lua), nullptr, 2, 3);
}

void pushEntry(lua_State* lua, const Palette& palette, MaterialId id) {
    const PaletteEntry& entry = palette.entries[id];
    lua_newtable(lua);
    setField(lua, "id", std::int64_t{id});
    setField(lua, "name", entry.name);
    setField(lua, "colour", entry.colour);
    for (const auto& [name, field] : surfaceFields) {
        setField(lua, name, double{entry.surface.*field});
    }
    setField(lua, "liquid", entry.isLiquid());
    acceptEitherSpelling(lua);
}

int entry(lua_State* lua) {
    pushEntry(lua, *thisBuffer(lua)->lastFlushed().palette, materialAt(lua, 2));
    return 1;
}

int palette(lua_State* lua) {
    const Shared<Palette> own = thisBuffer(lua)->lastFlushed().palette;
    lua_newtable(lua);
    for (lua_Integer item = 0; const MaterialId id : own->order) {
        if (!own->entries[id].blank) {
            pushEntry(lua, *own, id);
            lua_rawseti(lua, -2, ++item);
        }
    }
    return 1;
}

void pushValues(lua_State* lua, const Values& values) {
    lua_newtable(lua);
    for (const auto& [name, value] : values) {
        if (std::holds_alternative<std::vector<double>>(value)) {
            setField(lua, name.c_str(), vectorIn(value));
        } else {
            std::visit([&, key = name.c_str()](const auto& own) { setField(lua, key, own); }, value);
        }
    }
    acceptEitherSpelling(lua);
}

int stageSettings(lua_State* lua) {
    pushValues(lua, stageTable().valuesOf(Stage::of(thisBuffer(lua)->lastFlushed())));
    return 1;
}

int savedCameras(lua_State* lua) {
    const Stage stage = Stage::of(thisBuffer(lua)->lastFlushed());
    lua_newtable(lua);
    for (lua_Integer item = 0; const StageCamera& camera : stage.cameras) {
        pushValues(lua, cameraTable().valuesOf(camera));
        lua_rawseti(lua, -2, ++item);
    }
    return 1;
}

int selection(lua_State* lua) {
    return pushCorners(lua, thisBuffer(lua)->lastFlushed().selection.cells().bounds());
}

int isSelected(lua_State* lua) {
    const Int3 cell = cellAt(lua, 2);
    push(lua, Box::everything().contains(cell) && thisBuffer(lua)->lastFlushed().selection.contains(cell));
    return 1;
}

int select(lua_State* lua) {
    const Value points = valueAt(lua, 2, {.name = "cells", .type = ParameterType::Points});
    VolumeWriter cells;
    for (const Int3 cell : std::get<std::vector<Int3>>(points)) {
        cells.setSparingly(cell, Selection::mark);
    }
    Document document = thisBuffer(lua)->document();
    document.selection = Selection::fromMarks(cells.commit());
    document.selectionLayer = LayerId::None;
    document.covered = {};
    thisBuffer(lua)->replace(std::move(document));
    return 0;
}

int describeDocument(lua_State* lua) {
    push(lua, "Document of " + countOf(thisBuffer(lua)->lastFlushed().index().size(), "layer"));
    return 1;
}

} // namespace

BindingGroup documentBindings() {
    return {
        classOf<std::shared_ptr<DocumentBuffer>>,
        "Layers, a palette and a selection. The global `document` is the one that the script works on.",
        {{"document:layer", "name?: string", "layer: Layer?",
          "The top layer of that name, or nil. With no name, the active layer.", guarded<findLayer>},
         {"document:layers", "", "layers: Layer[]", "All layers, those in groups too, top first.",
          guarded<layers>},
         {"document:add_layer", "name?: string", "layer: Layer",
          "Adds a layer above the active one and in its grid, and makes it active. It replaces the one empty "
          "layer of a new "
          "document.",
          guarded<addLayer>},
         {"document:merged", "", "layer: Layer", "A copy of the visible layers as one, in the world's grid.",
          guarded<merged>},
         {"document:palette", "", "entries: Entry[]",
          "The palette's entries, in the order in which they are shown.", guarded<palette>},
         {"document:entry", "material: integer", "entry: Entry",
          "A table of an entry's `id`, `name`, `colour`, `roughness`, `metalness`, `emission`, `glow_power`, "
          "`transparency`, `refraction`, `absorption`, `cloud` and `liquid`. "
          "`tuff.operations.set_palette_entry` changes it.",
          guarded<entry>},
         {"document:stage", "", "settings: table",
          "The light, ground, lens and film, under the names that `tuff.operations.set_stage` takes.",
          guarded<stageSettings>},
         {"document:cameras", "", "cameras: table[]",
          "The saved cameras, each as `tuff.operations.save_camera` takes it.", guarded<savedCameras>},
         {"document:selection", "", "lowest: Vec?, highest: Vec?",
          "The corner cells of the box around the selection, or nil.", guarded<selection>},
         {"document:is_selected", "x: number, y: number, z: number", "selected: boolean",
          "Whether a cell is selected.", guarded<isSelected>},
         {"document:select", "cells: Point[]", "",
          "Selects these cells and no others. They mask every layer until the script ends, and then belong "
          "to the active one. "
          "`tuff.operations` has more ways to select.",
          guarded<select>},
         {"document:copy", "", "copy: Document",
          "A document of its own, which costs no time or memory until one of the two changes.",
          guarded<copy>},
         {"document:save", "path: string, options?: table", "losses: string[]",
          "Writes the format that the extension names, and returns what the file could not keep.",
          guarded<save>}},
        destroyObject<std::shared_ptr<DocumentBuffer>>,
        nullptr,
        guarded<describeDocument>};
}

} // namespace tuff::script
