#include "engine/document/layer_arranging.hpp"
#include "engine/edit/stroke_mask.hpp"
#include "engine/operations/added_operations.hpp"
#include "engine/script/api/api.hpp"
#include "engine/script/plugins/declaration.hpp"
#include "engine/volume/rebase.hpp"

#include <mutex>

namespace tuff::script {
namespace {

/// Takes back what was done to the target's voxels outside the selection, or out of sight.
Status confine(OperationContext& context, const Document& before, LayerId layer) {
    const Result<EditTarget> old = editTarget(before, layer);
    const Result<EditTarget> now = editTarget(context.document, layer);
    if (!old || !now || context.document.selection != before.selection ||
        (before.selection.empty() && context.clip == Box::everything())) {
        return {};
    }
    TUFF_TRY(volume, patched(old->content.volume, now->content.volume,
                             editableCells({.bounds = context.clip}, before.selection), context.progress));
    context.document.setVolume(now->owner, volume);
    return {};
}

Status runOperation(const Declaration& declared, OperationContext& context, const Values& arguments) {
    TUFF_CHECK(checkArguments(declared.parameters, arguments));
    const Document before = context.document;
    const LayerId layer = context.layer;
    // A plugin takes a layer's Y for up, so it gets a turned layer in the world's axes.
    const AxisMap toWorld = context.toWorld();
    const Result<EditTarget> target = editTarget(before, layer);
    const auto turn = [&](const AxisMap& axes) {
        const Layer* owner = target ? context.document.find(target->owner) : nullptr;
        return owner && owner->asVolume() && axes != AxisMap()
                   ? turnGrid(context.document, target->owner, axes, context.progress)
                   : Status();
    };
    TUFF_CHECK(turn(toWorld));
    const auto buffer = std::make_shared<DocumentBuffer>(Document());
    Status refusal;
    TUFF_CHECK(declared.interpreterFor(arguments)->edit(context, buffer, [&](lua_State* lua) {
        declared.pushFunction(lua, "run");
        pushLayer(lua, buffer, buffer->active());
        pushArguments(lua, declared.parameters, arguments);
        lua_call(lua, 2, 2);
        refusal = refusalIn(lua);
    }));
    TUFF_CHECK(refusal);
    TUFF_CHECK(turn(toWorld.inverse()));
    return confine(context, before, layer);
}

Result<std::vector<Int3>> makeTip(const Declaration& declared, int size, const Values& arguments,
                                  Progress& progress) {
    std::vector<Int3> cells;
    TUFF_CHECK(declared.interpreterFor(arguments)->sample(
        [&](lua_State* lua) {
            declared.pushFunction(lua, "contains");
            pushArguments(lua, declared.parameters, arguments);
            forEachCell({Int3(0), Int3(size)}, [&](Int3 cell) {
                Sandbox::of(lua).stopIfAsked(lua);
                lua_pushvalue(lua, -2);
                for (int axis = 0; axis < 3; ++axis) {
                    lua_pushnumber(lua, (2.0 * cell[axis] + 1) / size - 1);
                }
                lua_pushvalue(lua, -5);
                lua_call(lua, 4, 1);
                if (lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) <= 0
                                                     : lua_toboolean(lua, -1) != 0) {
                    cells.push_back(cell);
                }
                lua_pop(lua, 1);
            });
        },
        progress));
    return cells;
}

/// A stroke asks for its tip again at each move of the pointer.
class RecentTips {
public:
    Result<std::vector<Int3>> tip(const Declaration& declared, int size, const Values& arguments,
                                  Progress& progress) {
        std::unique_lock lock(mutex_);
        if (arguments_ == arguments && size_ == size) {
            return cells_;
        }
        lock.unlock();
        TUFF_TRY(cells, makeTip(declared, size, arguments, progress));
        lock.lock();
        size_ = 0;
        arguments_ = arguments;
        cells_ = cells;
        size_ = size;
        return cells;
    }

private:
    std::mutex mutex_;
    Values arguments_;
    int size_ = 0;
    std::vector<Int3> cells_;
};

} // namespace

Operation declareOperation(lua_State* lua, const SourcePointer& source) {
    const Declaration declared = Declaration::read(lua, source, Declared::Operation, {"run"});
    hasFunction(lua, "run");
    return {.name = declared.name,
            .title = declared.title,
            .help = declared.help,
            .target = Target::Document,
            .parameters = declared.parameters,
            .run = std::bind_front(runOperation, declared),
            .repeatsInFrames = true,
            .usesSelection = true};
}

Operation declareBrush(lua_State* lua, const SourcePointer& source) {
    const std::vector<Parameter> common = shapedBrush({}, 1, {}).parameters;
    const Declaration declared =
        Declaration::read(lua, source, Declared::Brush, {"contains", "size"}, common);
    hasFunction(lua, "contains");
    const Value size = lua_getfield(lua, 1, "size") == LUA_TNIL
                           ? Value(std::int64_t{9})
                           : valueAt(lua, -1, *std::ranges::find(common, "size", &Parameter::name));
    return shapedBrush({.name = declared.name,
                        .title = declared.title,
                        .help = declared.help,
                        .parameters = declared.parameters},
                       static_cast<int>(std::get<std::int64_t>(size)),
                       std::bind_front(&RecentTips::tip, std::make_shared<RecentTips>(), declared));
}

} // namespace tuff::script
