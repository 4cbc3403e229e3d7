#include "engine/core/hash.hpp"
#include "engine/core/parallel.hpp"
#include "engine/mesh/volume_mesher.hpp"
#include "engine/volume/volume_writer.hpp"
#include "tests/bench/scenes.hpp"

#include <chrono>
#include <cmath>

namespace tuff {
namespace {

constexpr int edge = 256;
constexpr int padded = edge + 2;

double valueNoise(Real3 point) {
    const Int3 cell(glm::floor(point));
    const Real3 along = glm::smoothstep(0.0, 1.0, point - Real3(cell));
    double sum = 0;
    for (int i = 0; i < 8; ++i) {
        const Real3 weight = glm::mix(1.0 - along, along, Real3(childCorner(i)));
        sum += weight.x * weight.y * weight.z *
               static_cast<double>(hashBytes(bytesOf(std::array{cell + childCorner(i)})) & 0xFFFF) / 0xFFFF;
    }
    return sum - 0.5;
}

/// Hills with overhangs, of grass over dirt over stone, both as a dense array with a border and as a volume.
struct TerrainSample {
    std::vector<std::uint8_t> dense = std::vector<std::uint8_t>(std::size_t{padded} * padded * padded);
    Volume volume;

    static std::size_t indexOf(Int3 cell) {
        return cell.x + 1 + padded * (cell.y + 1 + std::size_t{padded} * (cell.z + 1));
    }

    TerrainSample() {
        VolumeWriter writer;
        forEachCell({Int3(0), {edge, 1, edge}}, [&](Int3 cell) {
            int depth = 0;
            for (cell.y = edge - 1; cell.y >= 0; --cell.y) {
                const double height = (cell.y - edge / 2.0) / 96;
                const bool solid = std::abs(height) > 0.9
                                       ? height < 0
                                       : valueNoise(Real3(cell) / 64.0) + valueNoise(Real3(cell) / 32.0) / 2 +
                                                 valueNoise(Real3(cell) / 16.0) / 4 >
                                             height;
                depth = solid ? depth + 1 : 0;
                const auto material =
                    static_cast<MaterialId>(solid ? 3 - (depth > 1 ? 1 : 0) - (depth > 4 ? 1 : 0) : 0);
                dense[indexOf(cell)] = material;
                writer.set(cell, Palette::standard().voxel(material));
            }
        });
        volume = writer.commit();
    }
};

const TerrainSample& terrain() {
    static const TerrainSample made;
    return made;
}

/// The baseline: six neighbour tests a voxel, and an 8-byte quad for each face into a ready buffer.
std::size_t plainLoop(const std::uint8_t* dense, std::uint64_t* out) {
    constexpr std::array<std::ptrdiff_t, faceCount> steps{
        -1, 1, -padded, padded, -padded * padded, padded * padded};
    std::size_t count = 0;
    for (std::uint64_t z = 0; z < edge; ++z) {
        for (std::uint64_t y = 0; y < edge; ++y) {
            const std::uint8_t* cell = dense + TerrainSample::indexOf({0, y, z});
            for (std::uint64_t x = 0; x < edge; ++x, ++cell) {
                const std::uint64_t material = *cell;
                for (std::uint64_t face = 0; material != 0 && face < faceCount; ++face) {
                    if (cell[steps[face]] == 0) {
                        out[count++] = x | y << 12 | z << 24 | face << 36 | material << 40;
                    }
                }
            }
        }
    }
    return count;
}

void greedy(const Volume& volume, const MeshOptions& options, VoxelQuads& out) {
    std::vector<ChunkId> chunks;
    findSurfaceChunks(volume, Box::everything(), options, chunks);
    VolumeMesher mesher(options);
    out.clear();
    for (const ChunkId chunk : chunks) {
        mesher.mesh(volume, chunk, out);
    }
}

/// Runs both in turn, on one thread, so that a drift in the machine's speed cancels out of the ratio.
void meshingAgainstPlainLoop(benchmark::State& state) {
    const MeshOptions options{.occlusion = state.range(0) != 0};
    const TerrainSample& input = terrain();
    std::vector<std::uint64_t> faces(input.dense.size() / 2);
    VoxelQuads quads;
    greedy(input.volume, options, quads);

    std::size_t faceTotal = 0;
    double plainSeconds = 0;
    double greedySeconds = 0;
    while (state.KeepRunning()) {
        plainSeconds += secondsFor([&] { faceTotal = plainLoop(input.dense.data(), faces.data()); });
        benchmark::DoNotOptimize(faces.data());
        const double seconds = secondsFor([&] { greedy(input.volume, options, quads); });
        greedySeconds += seconds;
        state.SetIterationTime(seconds);
    }

    std::size_t covered = 0;
    for (const Quad<Voxel>& quad : quads) {
        covered += static_cast<std::size_t>(quad.shape.width()) * quad.shape.height();
    }
    if (covered != faceTotal) {
        state.SkipWithError("the two meshers disagree on the number of faces");
    }
    state.counters["plain_ms"] = 1000 * plainSeconds / static_cast<double>(state.iterations());
    state.counters["greedy_ms"] = 1000 * greedySeconds / static_cast<double>(state.iterations());
    state.counters["ratio"] = plainSeconds / greedySeconds;
    state.counters["faces"] = static_cast<double>(faceTotal);
    state.counters["quads"] = static_cast<double>(quads.size());
}

/// Two caves, of which the second has ten times the voxels, and that one on one thread too.
void meshingAtScale(benchmark::State& state) {
    const std::array caves{blueCave(160), blueCave(506)};
    std::map<std::string, std::vector<double>> seconds;
    const auto mesh = [&](const std::string& name, const Volume& cave, int threads) {
        setThreadLimit(threads);
        Progress progress;
        std::vector<ChunkMesh> meshes;
        seconds[name].push_back(secondsFor([&] { meshes = meshVolume(cave, {}, progress).value(); }));
        double bytes = 0;
        for (const ChunkMesh& one : meshes) {
            bytes += static_cast<double>(sizeof one + one.quads.capacity() * sizeof(Quad<Voxel>));
        }
        return bytes / 1e6;
    };
    while (state.KeepRunning()) {
        for (int turn = 0; turn < 9; ++turn) {
            mesh("one_thread", caves[1], 1);
            state.counters["small_MB"] = mesh("small", caves[0], 2);
            state.counters["large_MB"] = mesh("large", caves[1], 2);
        }
    }
    setThreadLimit(0);
    for (const auto& [name, times] : seconds) {
        state.counters[name + "_ms"] = 1000 * medianOf(times);
    }
}

BENCHMARK(meshingAtScale)->Apply(once);
BENCHMARK(meshingAgainstPlainLoop)
    ->ArgName("occlusion")
    ->Arg(0)
    ->Arg(1)
    ->UseManualTime()
    ->Iterations(60)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tuff
