#include "engine/document/document_store.hpp"
#include "engine/formats/save.hpp"
#include "engine/operations/operation.hpp"
#include "engine/platform/memory.hpp"
#include "tests/bench/scenes.hpp"

#include <zstd.h>

namespace tuff {
namespace {

Volume sceneOf(benchmark::State& state) {
    state.SetLabel(state.range(0) == 0 ? "Blue cave 1024" : "untitled.vxl");
    if (state.range(0) == 0) {
        return largeBlueCave();
    }
    const Path map = mapFile(state, "untitled.vxl");
    return map.empty() ? Volume() : loaded(map).layers.front()->asVolume()->volume;
}

void memoryAtRest(benchmark::State& state) {
    const Volume volume = sceneOf(state);
    while (state.KeepRunning()) {
        state.counters["bytes_a_solid_voxel"] =
            bytesAtRest(volume) / static_cast<double>(volume.solidCount());
    }
}

/// Through the operation and the log, as the editor does it.
void hugeBox(benchmark::State& state) {
    const OperationRegistry operations = builtinOperations();
    DocumentStore store(Document::withVolume({}));
    const auto before = static_cast<double>(residentMemory());
    const Int3 start(-1001, 3, 77);
    while (state.KeepRunning()) {
        state.counters["fill_ms"] =
            1000 * secondsFor([&] {
                Progress progress;
                auto transaction = store.begin();
                transaction->document =
                    runOperation(
                        operations,
                        {"box",
                         {},
                         {{"start", start}, {"end", start + (static_cast<int>(state.range(0)) - 1)}}},
                        store.current(), progress)
                        .value()
                        .document;
                std::ignore = transaction->commit("Box");
            });
        state.counters["megabytes"] = (static_cast<double>(residentMemory()) - before) / 1e6;
        state.counters["undo_ms"] = 1000 * secondsFor([&] { std::ignore = store.undo(); });
    }
}

/// The baseline is zstd's default level on one thread, on the dense voxels of the bounding box in slabs. It
/// has them at hand, and writes to memory. Tuff's times include the file, and its sync.
void againstZstd(benchmark::State& state) {
    const Path file = std::filesystem::temp_directory_path() / "tuff-bench.tuff";
    const FormatRegistry formats = builtinFormats();
    Volume volume = sceneOf(state);
    while (state.KeepRunning()) {
        const Box box = volume.bounds();
        std::vector<Voxel> dense(
            static_cast<std::size_t>(box.slab(2, box.min.z, box.min.z + chunkEdge).cellCount()));
        Bytes packed(ZSTD_compressBound(bytesOf(dense).size()));
        std::array<double, 3> plain{};
        for (int z = box.min.z; z < box.max.z; z += chunkEdge) {
            volume.read(Box{{box.min.x, box.min.y, z}, {box.max.x, box.max.y, z + chunkEdge}}, dense);
            std::size_t size = 0;
            plain[0] += secondsFor([&] {
                size = ZSTD_compress(packed.data(), packed.size(), dense.data(), bytesOf(dense).size(),
                                     ZSTD_CLEVEL_DEFAULT);
            });
            plain[1] += secondsFor(
                [&] { ZSTD_decompress(dense.data(), bytesOf(dense).size(), packed.data(), size); });
            plain[2] += static_cast<double>(size);
        }
        Progress progress;
        state.counters["save_ms"] = 1000 * secondsFor([&] {
                                        std::ignore =
                                            saveDocument(Document::withVolume(std::exchange(volume, {})),
                                                         {file, formats.find(nativeFormat)}, progress)
                                                .value();
                                    });
        Document opened;
        state.counters["open_ms"] = 1000 * secondsFor([&] { opened = loaded(file); });
        state.counters["megabytes"] = static_cast<double>(std::filesystem::file_size(file)) / 1e6;
        state.counters["zstd_save_ms"] = 1000 * plain[0];
        state.counters["zstd_open_ms"] = 1000 * plain[1];
        state.counters["zstd_megabytes"] = plain[2] / 1e6;
        std::filesystem::remove(file);
    }
}

BENCHMARK(hugeBox)->Arg(1024)->Arg(4096)->Apply(once);
BENCHMARK(memoryAtRest)->DenseRange(0, 1)->Apply(once);
BENCHMARK(againstZstd)->DenseRange(0, 1)->Apply(once);

} // namespace
} // namespace tuff
