#include "ui/panels/text/stand_ins.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

namespace tuff {
namespace {

// ImGui refuses the private use area, so these are rare ideographs, which in turn get stand-ins.
constexpr char32_t firstStandIn = 0x3400;
constexpr char32_t standInCount = 6592;

template <class Change>
std::string withCharactersChanged(std::string_view text, Change change) {
    std::string valid;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    std::string changed;
    for (auto next = valid.begin(); next != valid.end();) {
        utf8::append(change(static_cast<char32_t>(utf8::next(next, valid.end()))),
                     std::back_inserter(changed));
    }
    return changed;
}

} // namespace

std::string StandIns::encode(std::string_view text) {
    return withCharactersChanged(text, [this](char32_t character) -> char32_t {
        if (character <= 0xFFFF && character - firstStandIn >= standInCount) {
            return character;
        }
        const std::size_t index = std::min(originals_.find(character), originals_.size());
        if (index == standInCount) {
            return U'\uFFFD';
        }
        if (index == originals_.size()) {
            originals_.push_back(character);
        }
        return firstStandIn + static_cast<char32_t>(index);
    });
}

std::string StandIns::decode(std::string_view text) const {
    return withCharactersChanged(text, [this](char32_t character) {
        return character - firstStandIn < originals_.size() ? originals_[character - firstStandIn]
                                                            : character;
    });
}

} // namespace tuff
