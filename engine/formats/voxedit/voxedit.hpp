#pragma once

#include "engine/document/palette_mapping.hpp"
#include "engine/formats/format.hpp"

// The files of VoxEdit, The Sandbox's editor: models (.vxm), rigs (.vxr) and their clips (.vxa).
namespace tuff::voxedit {

/// Reads text up to its zero byte.
inline std::string_view readText(ByteReader& reader) {
    const std::string_view text = reader.text(textOf(reader.rest()).find('\0'));
    reader.u8();
    return text;
}

/// Reads three letters and the digit after them, which goes on with A for 10. It gives 0 for other letters.
inline int readVersion(ByteReader& reader, std::string_view letters) {
    const bool fits = reader.text(letters.size()) == letters;
    const int digit = reader.u8();
    if (!fits || digit < '0') {
        return 0;
    }
    return digit >= 'A' ? digit - 'A' + 10 : digit - '0';
}

struct Model {
    struct Part {
        std::string name;
        bool visible = true;
        Volume voxels;
    };

    /// In voxels.
    Int3 size{0};
    Real3 pivot{0};
    /// Bottom first.
    std::vector<Part> layers;
};

/// Safe on untrusted bytes. `voxels` counts those of all the models that belong together, against the limit.
Result<Model> parseModel(ByteView file, SurfaceEntries& surfaces, double& voxels, Progress& progress);
Status writeModel(const WriteContext& context);

Result<Document> readRig(const ReadContext& context);

} // namespace tuff::voxedit
