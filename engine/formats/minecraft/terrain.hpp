#pragma once

#include "engine/formats/minecraft/build_reader.hpp"
#include "engine/formats/minecraft/region.hpp"

namespace tuff::minecraft {

/// Heights that any version's world lies within.
inline constexpr int lowestBlock = -2048;
inline constexpr int highestBlock = 2047;

/// Reads the part of a world that lies in a box, region by region, into one layer.
class TerrainReader {
public:
    /// The box is in the world's blocks.
    TerrainReader(BuildReader& reader, const Box& box);

    /// `place` is in regions. The entities that the game keeps apart are read too, if they are there.
    Status addRegion(ByteView file, const Path& path, Int2 place);
    Result<Document> finish();

private:
    /// A section that waits to be packed.
    struct PendingSection {
        const Section* section = nullptr;
        Int3 origin{0};
        std::vector<Voxel> palette;
    };

    Status addColumns(std::span<const StoredColumn> stored, const Path& path, Int2 place);
    Status addSections(const Column& column, Int3 corner, std::vector<PendingSection>& pending);
    void addEntities(const Column& column, Int3 corner);
    Node pack(const PendingSection& pending) const;

    BuildReader& reader_;
    /// The world's block that is the origin of the layer's grid, since a world is wider than that.
    Int3 base_;
    /// In the layer's grid.
    Box box_;
    BuildPart part_;
    int dataVersion_ = 0;
    std::size_t read_ = 0;
    std::size_t damaged_ = 0;
    Status firstFault_;
};

} // namespace tuff::minecraft
