#include "engine/script/api/clip_api.hpp"

#include "engine/animation/clips.hpp"
#include "engine/animation/evaluation.hpp"
#include "engine/animation/skeleton.hpp"
#include "engine/document/placement.hpp"

namespace tuff::script {
namespace {

Shared<Clip> clipAt(lua_State* lua, int index, const Document& document) {
    return orRaise(lua, clipNamed(document, lua_isnoneornil(lua, index)
                                                ? std::nullopt
                                                : std::optional(std::string(textAt(lua, index)))));
}

/// The document at the time and the clip that arguments 2 and 3 give.
Document posedByArguments(lua_State* lua, const Document& document) {
    const double time = luaL_checknumber(lua, 2);
    luaL_argcheck(lua, time >= 0 && std::isfinite(time), 2, "it must be a number of seconds from 0");
    return documentAt(document, *clipAt(lua, 3, document), time);
}

/// The document of the layer that is argument 1, which is still in it.
Document documentOfLayer(lua_State* lua) {
    const BufferedLayer& layer = objectAt<BufferedLayer>(lua, 1);
    if (!layer.buffer->lastFlushed().find(layer.id)) {
        raise(lua, "that layer is gone");
    }
    return layer.buffer->lastFlushed();
}

/// Pushes a list with a table for each item, which `describe` fills.
template <class Items, class Describe>
void pushTables(lua_State* lua, const Items& items, Describe describe) {
    lua_newtable(lua);
    for (lua_Integer place = 0; const auto& item : items) {
        lua_newtable(lua);
        describe(item);
        lua_rawseti(lua, -2, ++place);
    }
}

int clipsOfDocument(lua_State* lua) {
    const ClipList clips = clipsOf(objectAt<std::shared_ptr<DocumentBuffer>>(lua, 1)->lastFlushed());
    pushTables(lua, clips, [&](const Shared<Clip>& clip) {
        setField(lua, "name", clip->name);
        setField(lua, "length", clip->length);
        setField(lua, "rate", std::int64_t{clip->frameRate});
        setField(lua, "looping", std::string(loopingNames[static_cast<int>(clip->looping)]));
        pushTables(lua, clip->events, [&](const ClipEvent& event) {
            setField(lua, "name", event.name);
            setField(lua, "time", event.time);
        });
        lua_setfield(lua, -2, "events");
    });
    return 1;
}

int copyAtTime(lua_State* lua) {
    DocumentBuffer& buffer = *objectAt<std::shared_ptr<DocumentBuffer>>(lua, 1);
    Document posed = posedByArguments(lua, buffer.document());
    posed.clips.clear();
    return pushObject(lua, std::make_shared<DocumentBuffer>(std::move(posed), buffer.active()));
}

/// As `set_key` takes it.
void setKeyValue(lua_State* lua, Channel channel, Real3 value) {
    if (channel == Channel::Visible) {
        setField(lua, "value", value.x > 0);
    } else if (channel == Channel::Frame) {
        setField(lua, "value", static_cast<std::int64_t>(value.x) + 1);
    } else if (isScalar(channel)) {
        setField(lua, "value", value.x);
    } else {
        setField(lua, "value", value);
    }
}

int keysOfLayer(lua_State* lua) {
    const Document document = documentOfLayer(lua);
    Clip clip = withFlipbookKeys(document, *clipAt(lua, 2, document));
    lua_newtable(lua);
    for (const auto& entry : clip.tracks[objectAt<BufferedLayer>(lua, 1).id].curves) {
        pushTables(lua, entry.second, [&](const Keyframe& key) {
            setField(lua, "time", key.time);
            setKeyValue(lua, entry.first, key.value);
            setField(lua, "interpolation",
                     std::string(interpolationNames[static_cast<int>(key.interpolation)]));
            if (key.slopes) {
                setField(lua, "slope_in", key.slopes->in);
                setField(lua, "slope_out", key.slopes->out);
            }
        });
        lua_setfield(lua, -2, channelNames[static_cast<int>(entry.first)]);
    }
    return 1;
}

int boneOfLayer(lua_State* lua) {
    const std::string bone = boneOf(*documentOfLayer(lua).find(objectAt<BufferedLayer>(lua, 1).id));
    bone.empty() ? lua_pushnil(lua) : push(lua, bone);
    return 1;
}

int poseAtTime(lua_State* lua) {
    return pushPose(
        lua, posedByArguments(lua, documentOfLayer(lua)).find(objectAt<BufferedLayer>(lua, 1).id)->pose);
}

int matrixOfLayer(lua_State* lua) {
    const Document rest = documentOfLayer(lua);
    const bool atRest = lua_isnoneornil(lua, 2) && lua_isnoneornil(lua, 3);
    const AffineMap map =
        placementOf(atRest ? rest : posedByArguments(lua, rest), objectAt<BufferedLayer>(lua, 1).id)
            .toWorldMap();
    lua_newtable(lua);
    setField(lua, "x", map.matrix[0]);
    setField(lua, "y", map.matrix[1]);
    setField(lua, "z", map.matrix[2]);
    setField(lua, "origin", map.offset);
    return 1;
}

} // namespace

std::vector<Binding> documentClipBindings() {
    return {
        {"document:clips", "", "clips: Clip[]",
         "A table for each clip, of its `name`, `length` in seconds, `rate`, `looping` and `events`. Each "
         "event has a `name` and a `time`.",
         guarded<clipsOfDocument>},
        {"document:at", "time: number, clip?: string", "posed: Document",
         "A copy with no clips, whose layers are posed as a clip shows them after that many seconds. The "
         "clip's name may be left out if there is only one.",
         guarded<copyAtTime>}};
}

std::vector<Binding> layerClipBindings() {
    return {
        {"layer:keys", "clip?: string", "keys: table<Channel, Key[]>",
         "Its keys in a clip, by channel. Each has a `time`, an `interpolation`, a `value` as "
         "`tuff.operations.set_key` takes it, and perhaps `slope_in` and `slope_out`.",
         guarded<keysOfLayer>},
        {"layer:bone", "", "bone: string?", "Which bone of a rig it is, whatever its name, or nil.",
         guarded<boneOfLayer>},
        {"layer:pose_at", "time: number, clip?: string", "pose: Pose",
         "Its pose after that many seconds of a clip, with pinned limbs bent.", guarded<poseAtTime>},
        {"layer:matrix", "time?: number, clip?: string", "matrix: Matrix",
         "Where its grid lies in the world, at rest or at a time of a clip. A point `p` of the grid is at "
         "`origin + x * p.x + y * p.y + z * p.z`, in metres.",
         guarded<matrixOfLayer>}};
}

} // namespace tuff::script
