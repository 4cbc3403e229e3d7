#include "engine/platform/fonts/installed_fonts.hpp"

#include <dwrite.h>
#include <wrl/client.h>

#include <array>
#include <cstdint>
#include <filesystem>

namespace tuff {
namespace {

using Microsoft::WRL::ComPtr;

/// Windows' own fonts for Latin, Chinese, Japanese, Korean, Indic and Thai text, and for symbols.
constexpr std::array usualFamilies{L"Segoe UI",   L"Microsoft YaHei", L"Yu Gothic",      L"Malgun Gothic",
                                   L"Nirmala UI", L"Leelawadee UI",   L"Segoe UI Symbol"};

/// Calls a function that fills a buffer of `length` letters and a null.
std::string textOfLength(UINT32 length, const std::function<void(wchar_t*, UINT32)>& fill) {
    std::wstring wide(length, 0);
    fill(wide.data(), length + 1);
    const std::u8string text = std::filesystem::path(wide).u8string();
    return {text.begin(), text.end()};
}

std::optional<FontFile> fileOf(IDWriteFont& font) {
    ComPtr<IDWriteFontFace> face;
    ComPtr<IDWriteFontFile> file;
    ComPtr<IDWriteFontFileLoader> loader;
    ComPtr<IDWriteLocalFontFileLoader> local;
    UINT32 count = 1;
    const void* key = nullptr;
    UINT32 keySize = 0;
    UINT32 length = 0;
    if (font.CreateFontFace(&face) != S_OK || face->GetFiles(&count, &file) != S_OK ||
        file->GetReferenceKey(&key, &keySize) != S_OK || file->GetLoader(&loader) != S_OK ||
        loader.As(&local) != S_OK || local->GetFilePathLengthFromKey(key, keySize, &length) != S_OK) {
        return std::nullopt;
    }
    return FontFile{
        textOfLength(
            length, [&](wchar_t* text, UINT32 room) { local->GetFilePathFromKey(key, keySize, text, room); }),
        static_cast<int>(face->GetIndex())};
}

} // namespace

struct FontSearch::System {
    ComPtr<IDWriteFontCollection> fonts;

    UINT32 familyCount() const { return fonts ? fonts->GetFontFamilyCount() : 0; }

    /// Beyond the count if there is none.
    UINT32 indexOf(const std::filesystem::path& family) const {
        UINT32 index = 0;
        BOOL exists = FALSE;
        return fonts && fonts->FindFamilyName(family.c_str(), &index, &exists) == S_OK && exists != FALSE
                   ? index
                   : UINT32_MAX;
    }

    ComPtr<IDWriteFont> nearestIn(UINT32 index, const FontStyle& style) const {
        ComPtr<IDWriteFontFamily> family;
        ComPtr<IDWriteFont> font;
        if (index < familyCount() && fonts->GetFontFamily(index, &family) == S_OK) {
            family->GetFirstMatchingFont(
                static_cast<DWRITE_FONT_WEIGHT>(style.weight), DWRITE_FONT_STRETCH_NORMAL,
                style.italic ? DWRITE_FONT_STYLE_ITALIC : DWRITE_FONT_STYLE_NORMAL, &font);
        }
        return font;
    }
};

FontSearch::FontSearch(FontStyle style, List)
    : style_(std::move(style)), system_(std::make_shared<System>()) {
    // The shared factory is released like any other, and it alone uses the system's cache.
    ComPtr<IDWriteFactory> factory;
    if (::DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                              reinterpret_cast<IUnknown**>(factory.GetAddressOf())) == S_OK) {
        factory->GetSystemFontCollection(&system_->fonts, FALSE);
    }
}

std::vector<std::string> FontSearch::families() const {
    std::vector<std::string> all;
    for (UINT32 index = 0; index < system_->familyCount(); ++index) {
        ComPtr<IDWriteFontFamily> family;
        ComPtr<IDWriteLocalizedStrings> names;
        const bool named =
            system_->fonts->GetFontFamily(index, &family) == S_OK && family->GetFamilyNames(&names) == S_OK;
        for (UINT32 i = 0, length = 0;
             named && i < names->GetCount() && names->GetStringLength(i, &length) == S_OK; ++i) {
            all.push_back(
                textOfLength(length, [&](wchar_t* text, UINT32 size) { names->GetString(i, text, size); }));
        }
    }
    return all;
}

std::optional<FontFile> FontSearch::inFamily() const {
    const ComPtr<IDWriteFont> font = system_->nearestIn(system_->indexOf(style_.family), style_);
    return font ? fileOf(*font.Get()) : std::nullopt;
}

std::optional<FontFile> FontSearch::withCharacter(char32_t character,
                                                  const std::function<bool(const FontFile&)>& usable) const {
    std::vector<UINT32> order{system_->indexOf(style_.family)};
    for (const wchar_t* family : usualFamilies) {
        order.push_back(system_->indexOf(family));
    }
    for (UINT32 index = 0; index < system_->familyCount(); ++index) {
        order.push_back(index);
    }
    for (const UINT32 index : order) {
        const ComPtr<IDWriteFont> font = system_->nearestIn(index, style_);
        // A symbol font has pictures in the places of letters.
        if (BOOL has = FALSE; font && font->IsSymbolFont() == FALSE &&
                              font->HasCharacter(character, &has) == S_OK && has != FALSE) {
            if (std::optional<FontFile> file = fileOf(*font.Get()); file && usable(*file)) {
                return file;
            }
        }
    }
    return std::nullopt;
}

} // namespace tuff
