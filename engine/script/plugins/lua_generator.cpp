#include "engine/core/hash.hpp"
#include "engine/generate/options.hpp"
#include "engine/script/plugins/declaration.hpp"

#include <mutex>

namespace tuff::script {
namespace {

constexpr const char* densityKey = "density";
constexpr const char* colourKey = "colour";
constexpr Rgb plainRock{128, 124, 120};

/// A field whose functions are in Lua. A worker takes an idle state, or builds one, so none has to wait.
class LuaField : public Field {
public:
    LuaField(Declaration declared, const FieldSite& site, Values arguments)
        : declared_(std::move(declared)), site_(site), arguments_(std::move(arguments)) {}

    /// Builds the first state, so that a mistake in that shows before any work is done.
    Status prepare() const {
        return build().map([this](std::unique_ptr<Interpreter> state) { idle_.push_back(std::move(state)); });
    }

    void density(const Lattice& lattice, Precision, Samples<float>& out) const override {
        out.values.fill(densityLimit);
        sample(
            lattice, densityKey, [](int) { return true; },
            [&](lua_State* lua, int index) {
                if (lua_type(lua, -1) == LUA_TNUMBER && !std::isnan(lua_tonumber(lua, -1))) {
                    out.values[index] = static_cast<float>(
                        std::clamp<double>(lua_tonumber(lua, -1), -densityLimit, densityLimit));
                } else if (lua_isboolean(lua, -1)) {
                    out.values[index] = lua_toboolean(lua, -1) != 0 ? -densityLimit : densityLimit;
                } else {
                    raise(lua, declared_.source->script.name +
                                   ": density must return a number, or true for solid and false for air");
                }
            });
    }

    void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override {
        const auto solid = [&](int index) { return density.values[index] <= 0; };
        for (int index = 0; index < blockPoints; ++index) {
            out.values[index] = solid(index) ? ids.paint(FieldMaterial::Rock, plainRock) : 0;
        }
        sample(lattice, colourKey, solid, [&](lua_State* lua, int index) {
            const std::optional<Rgb> colour = toColour(lua, -1);
            if (!colour) {
                raise(lua, declared_.source->script.name + ": colour must return a colour such as 0xff8800");
            }
            out.values[index] = ids.paint(FieldMaterial::Rock, *colour);
        });
    }

    BoxClass classify(const Extent&) const override { return BoxClass::Unknown; }

private:
    const Progress& progress() const { return site_.progress ? *site_.progress : unwatched_; }

    Result<std::unique_ptr<Interpreter>> build() const {
        std::unique_ptr<Interpreter> state =
            declared_.interpreterFor({{"seed", static_cast<std::int64_t>(site_.seed)}});
        // Every worker may run into the same mistake.
        state->host.print = [this](ScriptLine kind, std::string_view text) {
            if (kind != ScriptLine::Traceback || !traced_.exchange(true)) {
                declared_.source->print(kind, text);
            }
        };
        TUFF_CHECK(state->sample(
            [&](lua_State* lua) {
                declared_.pushFunction(lua, "build");
                lua_newtable(lua);
                setField(lua, "size", site_.metres());
                setField(lua, "voxel_size", site_.voxelSize.metres());
                setField(lua, "seed", static_cast<std::int64_t>(site_.seed));
                pushArguments(lua, declared_.parameters, arguments_);
                lua_call(lua, 2, 2);
                if (!lua_isfunction(lua, -2) || (!lua_isfunction(lua, -1) && !lua_isnil(lua, -1))) {
                    raise(lua,
                          declared_.source->script.name +
                              ": build must return a density function, and may return a colour function");
                }
                lua_setfield(lua, LUA_REGISTRYINDEX, colourKey);
                lua_setfield(lua, LUA_REGISTRYINDEX, densityKey);
            },
            progress()));
        return state;
    }

    Result<std::unique_ptr<Interpreter>> take() const {
        std::unique_lock lock(mutex_);
        if (idle_.empty()) {
            lock.unlock();
            return build();
        }
        std::unique_ptr<Interpreter> state = std::move(idle_.back());
        idle_.pop_back();
        return state;
    }

    /// Calls a function, if there is one, at the wanted points. Each result is on top of the stack for `use`.
    template <class Wanted, class Use>
    void sample(const Lattice& lattice, const char* key, Wanted wanted, Use use) const {
        const auto body = [&](lua_State* lua) {
            if (lua_getfield(lua, LUA_REGISTRYINDEX, key) == LUA_TNIL) {
                return;
            }
            // So that it does not matter which state has the block.
            Sandbox::of(lua).seedRandom(lua, hashBytes(bytesOf(std::span(&lattice.first, 1)),
                                                       site_.seed + (key == colourKey ? 1 : 0)));
            forEachCell({Int3(0), lattice.size}, [&](Int3 cell) {
                const Long3 point = lattice.at(cell);
                if (!wanted(cellIndex(cell)) || !Extent{site_.low, site_.high}.overlaps({point, point})) {
                    return;
                }
                lua_pushvalue(lua, -1);
                for (int axis = 0; axis < 3; ++axis) {
                    lua_pushnumber(lua, static_cast<double>(point[axis] - site_.low[axis]) / 1e6);
                }
                lua_call(lua, 3, 1);
                use(lua, cellIndex(cell));
                lua_pop(lua, 1);
            });
        };
        Result<std::unique_ptr<Interpreter>> state = take();
        if (const Status status = state ? (*state)->sample(body, progress()) : Failure(state.error());
            !status) {
            throw FieldFailure(status.error());
        }
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(*state));
    }

    Declaration declared_;
    FieldSite site_;
    Values arguments_;
    Progress unwatched_;
    mutable std::atomic<bool> traced_ = false;
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<Interpreter>> idle_;
};

} // namespace

Generator declareGenerator(lua_State* lua, const SourcePointer& source) {
    const std::vector<Parameter>& common = generateOptions().parameters();
    Declaration declared = Declaration::read(lua, source, Declared::Generator, {"build", "defaults"}, common);
    hasFunction(lua, "build");
    lua_getfield(lua, 1, "defaults");
    Values defaults = withoutPlace(argumentsAt(lua, lua_gettop(lua), common));
    // Lua takes seconds over the box that the caves have.
    defaults.insert({{"size", std::int64_t{64}}, {"height", std::int64_t{64}}});
    if (!declared.parameters.empty()) {
        declared.parameters.front().group = declared.title;
    }
    const auto build = [declared](const FieldSite& site, const Values& arguments) -> Result<FieldPointer> {
        TUFF_CHECK(checkArguments(declared.parameters, arguments));
        auto field = std::make_unique<LuaField>(declared, site, arguments);
        TUFF_CHECK(field->prepare());
        return field;
    };
    return {.name = declared.name,
            .title = declared.title,
            .help = declared.help,
            .parameters = declared.parameters,
            .build = build,
            .defaults = defaults};
}

} // namespace tuff::script
