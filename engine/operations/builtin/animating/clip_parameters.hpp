#pragma once

#include "engine/animation/clips.hpp"
#include "engine/operations/builtin/builtin.hpp"

#include <optional>
#include <string>

// What the operations on clips share.

namespace tuff {

struct InClip {
    std::optional<std::string> clip;
};

inline Parameter clipParameter() {
    return {.name = "clip", .help = "The clip's name. It may be left out if there is only one"};
}

inline Parameter timeParameter(const char* name, const char* help, bool required = false) {
    return {.name = name,
            .help = help,
            .minimum = 0,
            .maximum = longestClip,
            .sliderMaximum = 4,
            .unit = "s",
            .required = required};
}

/// Makes a clip reach a time, and says so.
inline void lengthenTo(OperationContext& context, Clip& clip, double time) {
    if (time > clip.length + timeTolerance) {
        clip.length = time;
        context.notes.push_back(fmt::format("made \"{}\" longer, to {:.4g} s", clip.name, time));
    }
}

/// Makes an operation's function from one of (OperationContext&, Clip&, const Struct&), which changes a copy
/// of the named clip.
template <class Struct>
auto changingClip(Status (*change)(OperationContext&, Clip&, const Struct&)) {
    return [change](OperationContext& context, const Struct& given) -> Status {
        TUFF_TRY(named, clipNamed(context.document, given.clip));
        Clip clip = *named;
        TUFF_CHECK(change(context, clip, given));
        if (clip != *named) {
            storeClip(context.document, std::move(clip), named->name);
        }
        return {};
    };
}

} // namespace tuff
