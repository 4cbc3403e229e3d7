#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/palette.hpp"
#include "engine/volume/volume.hpp"

#include <filesystem>
#include <map>
#include <memory>

namespace tuff {

struct Document;

/// Options as tuff-cli takes them, without the leading dashes: {{"voxel-size", "0.05"}, {"crop", "true"}}.
using Options = std::map<std::string, std::string>;

/// A whole document: its layers, its palette, and all that the editor stores with them.
///
/// A copy is a pointer copy, and is independent. A call that fails changes nothing, in the model or on the
/// disk. Where a call takes a Progress, another thread may watch or cancel it.
class Model {
public:
    /// One layer, of voxels of 0.1 m.
    explicit Model(const Volume& voxels = {}, const Palette& palette = Palette::standard());

    /// Replaces the model with a file's, and returns what could not be read. The file's content says what its
    /// format is, unless the option "from" does. Safe on untrusted files.
    Result<Warnings> load(const std::filesystem::path& path, Options options = {},
                          Progress* progress = nullptr);

    /// Returns what the file could not keep. Its extension says what its format is, unless the option "to"
    /// does.
    Result<Warnings> save(const std::filesystem::path& path, Options options = {},
                          Progress* progress = nullptr) const;

    /// Runs one of Tuff's own operations, as `tuff-cli apply` does. The option "layer" names its target.
    Result<Warnings> apply(std::string_view operation, Options options = {}, Progress* progress = nullptr);
    /// Runs an operation that takes voxels, layers or colours from another model, such as "paste".
    Result<Warnings> applyWith(const Model& source, std::string_view operation, Options options = {},
                               Progress* progress = nullptr);

    /// The visible layers, placed and merged, with flipbooks on their first frame.
    Result<Volume> voxels(Progress* progress = nullptr) const;
    /// The edge of those voxels, in metres.
    double voxelSize() const;
    const Palette& palette() const;

private:
    Result<Warnings> run(const Model* source, std::string_view name, Options options, Progress& progress);

    std::shared_ptr<const Document> document_;
};

} // namespace tuff
