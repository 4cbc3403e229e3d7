#pragma once

#include "engine/document/document.hpp"

#include <optional>
#include <string>
#include <vector>

// The light, the ground, the cameras and the film that a document is shown with. The views and the path
// tracer both read it. Angles are in degrees and places in metres.
namespace tuff {

inline constexpr int longestPictureSide = 16'384;
inline constexpr int mostTurntableFrames = 3600;
inline constexpr std::size_t mostCameras = 1000;

enum class Projection { Perspective, Orthographic, Isometric };
enum class SkyKind { Daylight, Uniform, Picture };
enum class VoxelLook { Sharp, Bevelled, Lines };
enum class ToneMap { Filmic, None };
enum class Denoiser { Auto, Builtin };

struct Lens {
    Projection projection = Projection::Perspective;
    /// From the top of the picture to its bottom. Without perspective it is the angle at the camera's target.
    double fieldOfView = 33.4;
    bool depthOfField = false;
    double aperture = 0.25;
    /// A point that is sharp. Without one, the camera's target is.
    std::optional<Real3> focus;

    double tanHalfFov() const;

    bool operator==(const Lens&) const = default;
};

/// A camera that turns about a target with Y up.
struct StageCamera : Lens {
    std::string name;
    Real3 target{0};
    /// With both at zero it looks at a model's front; pitch looks down on it.
    double yaw = 0;
    double pitch = 0;
    double distance = 1;

    /// Takes a lens, and for an isometric one turns to the nearest diagonal of a cube.
    void fit(const Lens& lens);

    bool operator==(const StageCamera&) const = default;
};

/// A panorama of the sky: longitude runs across it, and straight up is its top row.
struct SkyPicture {
    std::string name;
    glm::ivec2 size{1};
    /// Four bytes a pixel, as Rgbe has them.
    Shared<Bytes> pixels;
    /// The mean light of its upper half, which is all that the ordinary views need.
    Real3 mean{0};

    bool operator==(const SkyPicture&) const = default;
};

/// The defaults are the preset "studio".
struct Stage : Lens {
    /// As a camera's yaw and pitch.
    double sunAzimuth = -34.2;
    double sunElevation = 52.9;
    /// With 1, the sun alone shows a matte face that looks at it in its own colour.
    double sunStrength = 0.9;
    Rgb sunColour{255, 247, 233};
    /// The angle across its disc.
    double sunSize = 12;

    SkyKind sky = SkyKind::Uniform;
    Rgb skyColour{177, 182, 190};
    double skyStrength = 1;
    double skyRotation = 0;
    double haze = 0.2;
    std::optional<SkyPicture> skyPicture;

    /// Multiplies the light that glowing voxels cast. They look brighter only by its square root, and so keep
    /// their colours.
    double glowStrength = 1;
    double headlamp = 0;
    /// The optical depth across the whole scene, at the ground.
    double fog = 0;
    Rgb fogColour{255, 255, 255};

    bool ground = true;
    Rgb groundColour{176, 172, 168};
    double groundRoughness = 1;
    bool transparent = false;

    VoxelLook look = VoxelLook::Sharp;
    /// A share of a voxel's edge.
    double edgeWidth = 0.12;

    /// In stops.
    double exposure = 0;
    ToneMap toneMap = ToneMap::Filmic;
    double bloom = 0.3;
    double vignette = 0;

    int width = 1440;
    int height = 1080;
    int samples = 128;
    int bounces = 32;
    bool denoise = true;
    Denoiser denoiser = Denoiser::Auto;

    std::vector<StageCamera> cameras;

    /// A value that no operation could have stored gives way to its default.
    static Stage of(const Document& document);
    /// Whether a document has ever been given other settings than the defaults, or a camera.
    static bool hasSettings(const Document& document);
    static bool hasCameraList(const Document& document);
    void storeIn(Document& document) const;

    const Lens& lens() const { return *this; }
    Real3 towardsSun() const;
    /// How many times as bright glowing voxels look.
    double glowBrightness() const;
    /// The error lists the cameras.
    Result<StageCamera> cameraNamed(std::string_view name) const;

    bool operator==(const Stage&) const = default;
};

/// The unit vector from a target to something that looks at it from that yaw and pitch.
Real3 directionFrom(double yaw, double pitch);

} // namespace tuff
