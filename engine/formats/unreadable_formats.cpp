#include "engine/core/text.hpp"
#include "engine/formats/builtin_formats.hpp"

namespace tuff {
namespace {

struct UnreadableFormat {
    /// With spaces between.
    std::string_view extensions;
    std::string_view title;
    std::string_view remedy;
};

constexpr std::string_view throughVox = "export it from its program as .vox or .qb";
constexpr std::string_view throughBlock = "save the build in the game with a structure block, and open that";
constexpr std::string_view throughSchem = "export it as .schem";

constexpr std::array<UnreadableFormat, 25> unreadableFormats{
    {{".vxa", "a VoxEdit clip", "open its .vxr rig, which brings all the clips"},
     {".vxb", "a VoxEdit block", throughVox},
     {".vxc", "a VoxEdit collection", "open one of its .vxr or .vxm files"},
     {".vxt", "a VoxEdit tile map", throughVox},
     {".mcr", "a region of Minecraft before 1.2", "open the world in a later version first"},
     {".mcc", "one chunk of a Minecraft region", "open the .mca beside it"},
     {".mcworld .mctemplate .ldb", "a world of Minecraft's Bedrock Edition", throughBlock},
     {".bp", "an Axiom blueprint", throughSchem},
     {".construction", "an Amulet construction", throughSchem},
     {".mts", "a Luanti schematic", throughVox},
     {".3zh .pcubes .particubes", "a Cubzh model", throughVox},
     {".cub", "a Cube World model", throughVox},
     {".xraw", "a raw MagicaVoxel volume", throughVox},
     {".vmax .vmaxb", "a Voxel Max scene", throughVox},
     {".avwr", "an Avoyd world", throughVox},
     {".kenshape", "a KenShape model", throughVox},
     {".smd2 .smd3 .sment .smtpl", "a StarMade blueprint", throughVox},
     {".csm .nvm", "a Chronovox model", throughVox},
     {".ben", "a BenVoxel model", throughVox},
     {".zox", "a Zoxel model", throughVox},
     {".v3a .v3b", "a Voxel3D model", throughVox},
     {".vbx", "a Voxel Builder model", throughVox},
     {".hva", "a Command & Conquer animation", throughVox},
     {".kfa", "a Voxlap animation", "open its .kv6 sprite"},
     {".vdb .nvdb", "an OpenVDB volume", "export it as a mesh"}}};

} // namespace

std::optional<Failure> knownButUnreadable(const Source& source) {
    const std::string extension = extensionOf(source.path());
    for (const UnreadableFormat& format : unreadableFormats) {
        if (std::ranges::count(splitText(format.extensions, " "), extension) > 0) {
            return fail("this is {}, which Tuff cannot open; {}", format.title, format.remedy);
        }
    }
    return std::nullopt;
}

} // namespace tuff
