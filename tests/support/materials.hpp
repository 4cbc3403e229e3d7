#pragma once

#include "engine/document/document.hpp"

#include <map>

namespace tuff::test {

inline Document withEntries(Document document, const std::map<int, PaletteEntry>& entries) {
    Palette palette = *document.palette;
    for (const auto& [id, entry] : entries) {
        palette.entries[id] = entry;
    }
    document.palette = Shared(palette);
    return document;
}

} // namespace tuff::test
