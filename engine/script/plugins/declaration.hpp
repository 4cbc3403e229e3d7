#pragma once

#include "engine/script/interpreter.hpp"

// From the table that a plugin hands to tuff.operation and the like, which is the first value on the stack.
namespace tuff::script {

struct PluginSource {
    ScriptText script;
    const Toolbox& toolbox;
    ScriptOutput print;
};
using SourcePointer = std::shared_ptr<const PluginSource>;

Operation declareOperation(lua_State* lua, const SourcePointer& source);
Operation declareBrush(lua_State* lua, const SourcePointer& source);
Generator declareGenerator(lua_State* lua, const SourcePointer& source);
Format declareFormat(lua_State* lua, const SourcePointer& source);

/// What all kinds have.
struct Declaration {
    SourcePointer source;
    Declared kind;
    std::string name;
    std::string title;
    std::string help;
    std::vector<Parameter> parameters;

    /// `ownKeys` are the further keys that this kind has, and `taken` the parameters that it has anyway.
    static Declaration read(lua_State* lua, const SourcePointer& source, Declared kind,
                            std::vector<std::string> ownKeys, const std::vector<Parameter>& taken = {});

    /// A state for one use, whose random numbers follow any `seed` among the arguments.
    std::unique_ptr<Interpreter> interpreterFor(const Values& arguments) const;
    /// Runs the file in that state, and pushes a function of this declaration.
    void pushFunction(lua_State* lua, const char* key) const;
};

std::vector<Parameter> parametersAt(lua_State* lua, const char* key,
                                    const std::vector<Parameter>& taken = {});
/// Whether the declaration has that function. Anything else under the key is an error, as is none if it is
/// `required`.
bool hasFunction(lua_State* lua, const char* key, bool required = true);
/// After a call with two results: the reason, if those are nil or false and a string.
Status refusalIn(lua_State* lua);
/// A string field of the table at `index`. Empty if it is not there.
std::string textField(lua_State* lua, int index, const char* key);

} // namespace tuff::script
