#include "engine/trace/film/open_image_denoise.hpp"

#include "engine/platform/process.hpp"

#include <memory>

namespace tuff::trace {
namespace {

const Path& denoiserLibrary() {
    static const Path found = [] {
        if (Path chosen = pathInVariable("TUFF_OIDN_LIBRARY"); !chosen.empty()) {
            return chosen;
        }
        const Path name = sharedLibraryName("OpenImageDenoise", 2);
        const Path bundled = modulePath("").parent_path() / name;
        return pathExists(bundled) ? bundled : name;
    }();
    return found;
}

/// Calls a function of the library's C interface, whose header need not be installed.
template <class Returned = void, class... Arguments>
Returned callDenoiser(const char* name, Arguments... arguments) {
    return reinterpret_cast<Returned (*)(Arguments...)>(loadSymbol(denoiserLibrary(), name))(arguments...);
}

using DenoiserHandle = std::unique_ptr<void, void (*)(void*)>;

DenoiserHandle newDenoiserDevice() {
    constexpr int processor = 1;
    DenoiserHandle device(callDenoiser<void*>("oidnNewDevice", processor),
                          [](void* old) { callDenoiser("oidnReleaseDevice", old); });
    if (device) {
        // It would otherwise pin the threads that it shares with the rest of Tuff.
        callDenoiser("oidnSetDeviceBool", device.get(), "setAffinity", false);
        callDenoiser("oidnCommitDevice", device.get());
    }
    return device;
}

} // namespace

bool hasOpenImageDenoise() {
    // Version 1 lacks this function, and an old processor gets no device.
    static const bool found = loadSymbol(denoiserLibrary(), "oidnSetFilterBool") && newDenoiserDevice();
    return found;
}

Status runOpenImageDenoise(glm::ivec2 size, std::span<glm::vec4> colour, std::span<glm::vec4> albedo,
                           std::span<glm::vec4> normal, const Progress& progress) {
    const DenoiserHandle device = newDenoiserDevice();
    const DenoiserHandle filter(callDenoiser<void*>("oidnNewFilter", device.get(), "RT"),
                                [](void* old) { callDenoiser("oidnReleaseFilter", old); });
    for (const auto& [name, image] :
         {std::pair("color", colour), {"albedo", albedo}, {"normal", normal}, {"output", colour}}) {
        constexpr int threeFloats = 3;
        callDenoiser("oidnSetSharedFilterImage", filter.get(), name, static_cast<void*>(image.data()),
                     threeFloats, static_cast<std::size_t>(size.x), static_cast<std::size_t>(size.y),
                     std::size_t{0}, sizeof(glm::vec4), sizeof(glm::vec4) * size.x);
    }
    callDenoiser("oidnSetFilterBool", filter.get(), "hdr", true);
    // Left to itself, it would choose another scale for each tile of a picture and each frame of a clip.
    callDenoiser("oidnSetFilterFloat", filter.get(), "inputScale", 1.0F);
    callDenoiser("oidnSetFilterInt", filter.get(), "maxMemoryMB", 512);
    bool (*const goesOn)(const void*, double) = [](const void* own, double) {
        return !static_cast<const Progress*>(own)->cancelled();
    };
    callDenoiser("oidnSetFilterProgressMonitorFunction", filter.get(), goesOn,
                 static_cast<const void*>(&progress));
    callDenoiser("oidnCommitFilter", filter.get());
    callDenoiser("oidnExecuteFilter", filter.get());
    TUFF_CHECK(progress.status());
    const char* problem = nullptr;
    if (callDenoiser<int>("oidnGetDeviceError", device.get(), &problem) != 0) {
        return fail("Open Image Denoise has failed: {}; set <denoiser> to builtin",
                    cleanText(problem ? problem : ""));
    }
    return {};
}

} // namespace tuff::trace
