#include "engine/mesh/simplify.hpp"

#include "engine/core/coords.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/parallel.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <map>

namespace tuff {
namespace {

/// The edge of the blocks that are simplified apart, as a multiple of the tolerance. Blocks keep all cores
/// busy, can be cancelled, and leave 32-bit quadrics enough digits.
constexpr double simplifiedBlockEdge = 256;

std::vector<BareMesh> splitIntoBlocks(const BareMesh& mesh, double edge, double phase) {
    std::map<std::array<int, 3>, BareMesh> blocks;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Int3 place = glm::floor(Real3(mesh.positions[mesh.indices[i]]) / edge + phase);
        BareMesh& block = blocks[{place.x, place.y, place.z}];
        for (const std::size_t corner : {i, i + 1, i + 2}) {
            block.indices.push_back(static_cast<std::uint32_t>(block.positions.size()));
            block.positions.push_back(mesh.positions[mesh.indices[corner]]);
        }
    }
    std::vector<BareMesh> listed;
    listed.reserve(blocks.size());
    for (auto& [place, block] : blocks) {
        listed.push_back(std::move(block));
    }
    return listed;
}

/// A hash of the open edges: an edge and its opposite cancel out.
std::uint64_t borderHashOf(const std::vector<std::uint32_t>& indices) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint32_t next = indices[i % 3 == 2 ? i - 2 : i + 1];
        sum += BytewiseHash()(std::array{indices[i], next}) - BytewiseHash()(std::array{next, indices[i]});
    }
    return sum;
}

void simplifyBlock(BareMesh& block, double tolerance) {
    weld(block);
    const float* positions = &block.positions.front().x;
    const double extent = meshopt_simplifyScale(positions, block.positions.size(), sizeof(glm::vec3));
    std::vector<std::uint32_t> kept(block.indices.size());
    kept.resize(meshopt_simplify(kept.data(), block.indices.data(), block.indices.size(), positions,
                                 block.positions.size(), sizeof(glm::vec3), 0,
                                 static_cast<float>(tolerance / std::max(extent, tolerance)),
                                 meshopt_SimplifyLockBorder, nullptr));
    // A speck may collapse altogether, and meshoptimizer overlooks a border where three triangles share an
    // edge.
    if (!kept.empty() && borderHashOf(kept) == borderHashOf(block.indices)) {
        block.indices = std::move(kept);
    }
    weld(block);
}

/// Replaces a mesh by its blocks, simplified.
Status simplifyInBlocks(BareMesh& mesh, std::vector<BareMesh> blocks, double tolerance, Progress& progress) {
    mesh = {};
    TUFF_CHECK(parallelFor("Simplifying", blocks.size(), progress,
                           [&](std::size_t i) { simplifyBlock(blocks[i], tolerance); }));
    for (const BareMesh& block : blocks) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.insert(mesh.positions.end(), block.positions.begin(), block.positions.end());
        std::ranges::transform(block.indices, std::back_inserter(mesh.indices),
                               [&](std::uint32_t index) { return first + index; });
    }
    weld(mesh);
    return {};
}

} // namespace

void weld(BareMesh& mesh) {
    // Vertices are compared by their bytes, so -0 must become 0.
    for (glm::vec3& position : mesh.positions) {
        position += 0.0F;
    }
    std::vector<std::uint32_t> numbers(mesh.positions.size());
    std::vector<glm::vec3> distinct(meshopt_generateVertexRemap(numbers.data(), mesh.indices.data(),
                                                                mesh.indices.size(), mesh.positions.data(),
                                                                mesh.positions.size(), sizeof(glm::vec3)));
    meshopt_remapVertexBuffer(distinct.data(), mesh.positions.data(), mesh.positions.size(),
                              sizeof(glm::vec3), numbers.data());
    meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), numbers.data());
    mesh.positions = std::move(distinct);
}

Status simplify(BareMesh& mesh, double tolerance, Progress& progress) {
    const double edge = simplifiedBlockEdge * tolerance;
    TUFF_CHECK(simplifyInBlocks(mesh, splitIntoBlocks(mesh, edge, 0), tolerance, progress));
    // The seams have kept all their vertices. Other blocks lie across them, and add little to the error.
    return simplifyInBlocks(mesh, splitIntoBlocks(mesh, edge, 0.5), tolerance / 4, progress);
}

} // namespace tuff
