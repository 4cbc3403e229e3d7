#pragma once

#include "engine/core/text.hpp"
#include "engine/formats/fbx/record.hpp"

#include <cstdint>
#include <string>

namespace tuff::fbx {

/// The scene's root has the id 0.
using ObjectId = std::int64_t;

/// The list of an object's properties. Each has a name, a type, a kind of data, flags and a value.
class Properties {
public:
    explicit Properties(Record& owner) : list_(owner.add("Properties70")) {}

    void setInteger(const std::string& name, std::int32_t value) {
        list_.add("P", name, "int", "Integer", "", value);
    }
    void setChoice(const std::string& name, std::int32_t value) {
        list_.add("P", name, "enum", "", "", value);
    }
    void setFlag(const std::string& name, bool value) { list_.add("P", name, "bool", "", "", value ? 1 : 0); }
    void setReal(const std::string& name, double value) {
        list_.add("P", name, "double", "Number", "", value);
    }
    void setTime(const std::string& name, std::int64_t ticks) {
        list_.add("P", name, "KTime", "Time", "", ticks);
    }
    void setText(const std::string& name, const std::string& text) {
        list_.add("P", name, "KString", "", "", text);
    }

    /// For any other type. The flag "A" lets it be animated, and "U" marks it as the user's own.
    template <class... Value>
    void set(const std::string& name, const std::string& type, const char* flags, const Value&... values) {
        list_.add("P", name, type, "", flags, values...);
    }

private:
    Record& list_;
};

/// The objects of a file, and the connections between them.
struct ObjectGraph {
    struct Object {
        ObjectId id;
        Record& record;
    };

    /// `type` names the record. `category` goes with the name, and is not always the same.
    Object add(const char* type, const char* category, const std::string& name, const char* subtype) {
        const ObjectId id = ++lastId;
        return {id, objects.add(type, id, cleanText(name) + std::string("\0\1", 2) + category, subtype)};
    }

    void connect(ObjectId child, ObjectId parent) { connections.add("C", "OO", child, parent); }
    void connect(ObjectId child, ObjectId parent, const char* property) {
        connections.add("C", "OP", child, parent, property);
    }

    /// The file's units in a metre.
    double unitsInMetre = 100;
    Record objects{"Objects"};
    Record connections{"Connections"};
    ObjectId lastId = 1'000'000;
};

} // namespace tuff::fbx
