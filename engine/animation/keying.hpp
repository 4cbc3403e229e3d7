#pragma once

#include "engine/document/document.hpp"

#include <optional>
#include <set>

// Sets and rearranges keys. A clip that these leave with empty curves is tidied by `storeClip`.

namespace tuff {

/// Sets a key's value. A key that is already there keeps its curve, unless one is given. A new one takes that
/// of its neighbour, or else `first`.
void setKey(Clip& clip, LayerId layer, Channel channel, double time, Real3 value,
            std::optional<Interpolation> interpolation = {}, Interpolation first = Interpolation::Linear);

/// Keys what a layer has at that time, so that the curve then passes through it.
void keyAsItIs(Clip& clip, const Layer& layer, Channel channel, double time);

/// Sets a key as the editor does: smooth, and on a channel without keys, with the rest value at the start.
void setAutomaticKey(Clip& clip, const Layer& layer, Channel channel, double time, Real3 value);

struct KeyId {
    LayerId layer = LayerId::None;
    Channel channel = Channel::Position;
    double time = 0;

    auto operator<=>(const KeyId&) const = default;
};
using KeySet = std::set<KeyId>;

KeySet allKeysOf(const Clip& clip);

/// Takes the time t to `about + (t - about) * scale + by`.
struct Retiming {
    double by = 0;
    double scale = 1;
    double about = 0;

    double operator()(double time) const { return about + (time - about) * scale + by; }
};

/// These pass over ids of keys that do not exist.
void removeKeys(Clip& clip, const KeySet& keys);
void setInterpolation(Clip& clip, const KeySet& keys, Interpolation interpolation);
/// Copies keys of one clip to new times in another, where they replace those that they land on. The scale
/// must be above 0.
void pasteKeys(Clip& clip, const Clip& source, const KeySet& keys, const Retiming& retiming);

/// Plays it backwards, events too.
Clip reversedClip(Clip clip);
/// The same motion in another time.
Clip stretchedClip(Clip clip, double length);

/// Replaces the pins of some layers by rotation keys that give the same motion at each frame.
Clip withPinsBaked(const Document& document, const Clip& clip, const std::set<LayerId>& ends);

} // namespace tuff
