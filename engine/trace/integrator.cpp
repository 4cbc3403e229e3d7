#include "engine/trace/integrator.hpp"

#include "engine/trace/fog_light.hpp"
#include "engine/trace/light_sampling.hpp"
#include "engine/trace/materials/bsdf.hpp"
#include "engine/trace/materials/medium.hpp"
#include "engine/trace/materials/voxel_look.hpp"
#include "engine/trace/rounded_math.hpp"
#include "engine/trace/visibility.hpp"

namespace tuff::trace {
namespace {

/// Boundaries that are no bounce, such as those of glass, end a path after this many.
constexpr int mostBoundaries = 128;
/// The least roughness for light that has been scattered already.
constexpr float regularRoughness = 0.35F;

} // namespace

class Integrator::Path {
public:
    Path(const Integrator& owner, Sampler& sampler, PathSample& result)
        : owner_(owner), scene_(owner.scene_), stage_(scene_.stage), sampler_(sampler), result_(result),
          epsilon_(scene_.geometry().epsilon()) {}

    void startFromCamera(const Ray& ray) {
        ray_ = ray;
        enterMediumAt(ray.origin);
        Boundary boundary;
        bool found = findBoundary(scene_, ray_, boundary);
        // As in the views, a camera inside opaque voxels looks out through them.
        for (int count = 0; found && leavesOpaque(boundary.crossing) && count < mostBoundaries; ++count) {
            passThrough(boundary);
            found = findBoundary(scene_, ray_, boundary);
        }
        const Vector point = boundary.face.point;
        const bool onGround = found && boundary.crossing.instance < 0 && !medium_.solid();
        const float shown = onGround ? groundShownAt(point) : 1;
        if (!found || shown < 1) {
            result_.seen =
                stage_.transparent ? Spectrum(0) : background(ray.direction) * (found ? 1 - shown : 1);
        }
        result_.alpha = stage_.transparent && (!found || onGround) ? 0 : 1;
        if (found && shown > 0) {
            setPlane(onGround ? Plane::Ground : static_cast<Plane>(mainAxis(boundary.face.normal)),
                     boundary.face);
            result_.depth = owner_.camera_->depthOf(point);
            catchesShadows_ = onGround && stage_.transparent;
            follow(boundary);
            dim(shown);
        }
        if (scene_.fog.density > 0 && (found || result_.alpha > 0)) {
            addFog(ray, found ? glm::distance(ray.origin, point) : farAway);
        }
    }

    void startOnFace(const FacePoint& face) {
        ray_.direction = -face.normal;
        enterMediumAt(face.point + face.normal * epsilon_);
        setPlane(static_cast<Plane>(mainAxis(face.normal)), face);
        Boundary boundary;
        if (scatter(face, face.normal, {}, Spectrum(1), 1, {}) && next(boundary)) {
            follow(boundary);
        }
    }

private:
    /// How a light that the ray meets by chance is counted.
    enum class Counting {
        /// No light sample could have found it.
        Fully,
        /// Beside the light samples of `receiver_`.
        Weighted,
        /// The light samples went through the same glass, and have found it.
        Not,
    };

    void enterMediumAt(Vector point) {
        const Voxel around = scene_.model->hasMedia ? scene_.geometry().voxelAt(point) : Voxel();
        medium_ = isOpaque(around) ? Voxel() : around;
    }
    bool isOpaque(Voxel voxel) const { return voxel.solid() && !isClear(scene_.surfaceOf(voxel)); }
    bool leavesOpaque(const Crossing& crossing) const { return isOpaque(crossing.from); }
    float refractionIn(Voxel voxel) const {
        return voxel.solid() && !isCloud(scene_.surfaceOf(voxel)) ? scene_.surfaceOf(voxel).refraction : 1;
    }

    void passThrough(const Boundary& boundary) {
        ray_.origin = boundary.face.point - boundary.face.normal * epsilon_;
        medium_ = isOpaque(boundary.crossing.voxel) ? Voxel() : boundary.crossing.voxel;
    }

    void setPlane(Plane plane, const FacePoint& face) {
        result_.plane = plane;
        result_.normal = face.normal;
        result_.offset = glm::dot(face.normal, face.point);
    }

    float groundShownAt(Vector point) const {
        const glm::vec2 away(point.x - scene_.centre.x, point.z - scene_.centre.z);
        const glm::vec2 fade = owner_.groundFade_;
        const float squared = glm::dot(away, away);
        // By the inverse of the distance, which is even in the picture.
        return squared < fade.x * fade.x ? 1
                                         : glm::smoothstep(1 / fade.y, 1 / fade.x, 1 / std::sqrt(squared));
    }

    /// Only daylight shows the sun's disc, so that an even sky is even.
    Spectrum background(Vector direction) const {
        const Sun& sun = scene_.sky.sun();
        const bool disc = stage_.sky == SkyKind::Daylight && direction.y > 0 && sun.covers(direction);
        return scene_.sky.radiance(direction) + (disc ? sun.radiance() : Spectrum(0));
    }

    void dim(float share) {
        result_.albedo *= share;
        result_.direct *= share;
        result_.indirect *= share;
    }

    /// Notes the colour that the pixel's light is to be divided by while it is filtered.
    void setAlbedo(Spectrum albedo) {
        if (!hasAlbedo_) {
            result_.albedo = glm::max(throughput_ * albedo, 1e-4F);
            hasAlbedo_ = true;
        }
    }

    /// `bounces` counts the places that have spread the light out.
    void add(Spectrum& sum, Spectrum light, int bounces) const {
        const Spectrum arriving = throughput_ * light;
        const float peak = peakOf(arriving);
        const float most = bounces > 1 ? owner_.brightest_ * peakOf(result_.albedo) : farAway;
        sum += peak > most ? arriving * (most / peak) : arriving;
    }

    /// A glint that is far brighter than white would have jagged edges. One that only stray rays find would
    /// be a spray of specks.
    Spectrum limitedGlint(Spectrum light) const {
        return light *
               std::min(owner_.brightest_ * (stray_ ? 0.25F : 8) / std::max(peakOf(light), 1e-6F), 1.0F);
    }

    float chanceWeight(float lightDensity) const {
        if (counting_ == Counting::Weighted) {
            return powerHeuristic(density_, lightDensity);
        }
        return counting_ == Counting::Fully ? 1 : 0;
    }

    void follow(Boundary& boundary) {
        for (int count = 0; count < mostBoundaries + stage_.bounces && meet(boundary) && next(boundary);
             ++count) {
            first_ = false;
        }
        setAlbedo(Spectrum(0));
    }

    /// Finds the next boundary, or else adds the sky.
    bool next(Boundary& boundary) {
        if (findBoundary(scene_, ray_, boundary)) {
            return !leavesOpaque(boundary.crossing);
        }
        const Sky& sky = scene_.sky;
        Spectrum light = sky.radiance(ray_.direction);
        setAlbedo(glm::min(light, 1.0F));
        light *= sky.isSampled() ? chanceWeight(sky.density(ray_.direction)) : 1;
        add(result_.indirect, light, bounces_);
        if (sky.sun().covers(ray_.direction)) {
            const Spectrum sunlight = sky.sun().radiance() * chanceWeight(sky.sun().density());
            add(bounces_ > 1 || stray_ ? result_.indirect : result_.direct,
                counting_ == Counting::Fully ? limitedGlint(sunlight) : sunlight, bounces_);
        }
        return false;
    }

    /// Takes the ray to a boundary and sends it on. Returns false if the path ends.
    bool meet(const Boundary& boundary) {
        const Crossing& crossing = boundary.crossing;
        if (medium_.solid()) {
            const Surface& inside = scene_.surfaceOf(medium_);
            const Spectrum extinction = extinctionOf(inside, medium_.colour());
            if (!isCloud(inside)) {
                throughput_ *= rounded::exp(-extinction * crossing.distance);
            } else if (const float flight = -rounded::log(1 - sampler_.number()) / extinction.x;
                       flight < crossing.distance) {
                return scatterInCloud(ray_.at(flight));
            }
        }
        if (crossing.instance < 0) {
            return catchesShadows_ && first_
                       ? scatter(boundary.face, boundary.face.normal, {}, Spectrum(1), 1, {})
                       : scatter(boundary.face, boundary.face.normal, owner_.ground_, owner_.groundColour_,
                                 1.5F, {});
        }
        return meetVoxel(boundary);
    }

    bool meetVoxel(const Boundary& boundary) {
        const Voxel voxel = boundary.crossing.voxel;
        const Surface& surface = scene_.surfaceOf(voxel);
        if (voxel.material() == medium_.material()) {
            passThrough(boundary);
            return true;
        }
        Spectrum colour = spectrumOf(voxel.colour());
        const Vector normal = applyLook(boundary, colour);
        if (voxel.solid() && surface.emission > 0) {
            addGlow(boundary, spectrumOf(voxel.colour()) * surface.glow());
        }
        if (isOpaque(voxel)) {
            return scatter(boundary.face, normal, surface, colour, surface.refraction, {});
        }
        // Glass and cloud have other light for their colour than what lies beside them, so the filter must
        // take them for other planes.
        if (!hasAlbedo_ && (first_ || isCloud(surface))) {
            result_.normal *= isCloud(surface) ? 0 : -1;
            result_.clear = true;
        }
        const float eta = refractionIn(voxel) / refractionIn(medium_);
        if (voxel.solid() && !isCloud(surface) && eta >= 1) {
            return scatter(boundary.face, normal, surface, colour, eta, voxel);
        }
        return crossMedia(boundary, normal, eta);
    }

    /// Gives the normal to shade with, and darkens a colour that lies on a line.
    Vector applyLook(const Boundary& boundary, Spectrum& colour) {
        const FacePoint& face = boundary.face;
        if (stage_.look == VoxelLook::Sharp || bounces_ > 0 || !isOpaque(boundary.crossing.voxel)) {
            return face.normal;
        }
        const bool bevelled = stage_.look == VoxelLook::Bevelled;
        const Vector rim = intoRim(face, boundary.crossing.axis,
                                   static_cast<float>(stage_.edgeWidth) / (bevelled ? 1.0F : 2.0F));
        if (!bevelled) {
            colour *= rim == Vector(0) ? 1 : lineShade;
            return face.normal;
        }
        const Vector normal =
            bevelledNormal(face, rim, scene_.geometry().instances()[boundary.crossing.instance]);
        result_.normal = first_ ? normal : result_.normal;
        return normal;
    }

    void addGlow(const Boundary& boundary, Spectrum radiance) {
        const auto strength = static_cast<float>(stage_.glowStrength);
        if (bounces_ == 0) {
            const Spectrum shown = radiance * static_cast<float>(stage_.glowBrightness());
            // A lamp behind a pane must still bloom, so its limit is higher than the sun's.
            (first_ ? result_.seen : result_.direct) +=
                throughput_ * (first_ ? shown : 8.0F * limitedGlint(shown / 8.0F));
            return;
        }
        const float density =
            counting_ == Counting::Weighted
                ? scene_.model->lights.density(receiver_, scene_.geometry(), boundary.crossing, boundary.face)
                : 0;
        add(result_.indirect, radiance * (strength * chanceWeight(density)), bounces_);
    }

    /// From glass into something thinner, or into or out of a cloud.
    bool crossMedia(const Boundary& boundary, Vector normal, float eta) {
        if (refractionIn(medium_) == 1) {
            setAlbedo(boundary.crossing.voxel.solid() ? Spectrum(1) : Spectrum(0.5F));
            passThrough(boundary);
            return true;
        }
        const Frame frame(normal);
        const float choice = sampler_.number();
        const Vector direction =
            crossInterface(outIn(frame), eta, scene_.surfaceOf(medium_).roughness, choice, sampler_.pair());
        leave(boundary.face, frame.toWorld(direction), direction.z < 0, boundary.crossing.voxel);
        counting_ = counting_ == Counting::Weighted ? Counting::Not : counting_;
        return true;
    }

    Vector outIn(const Frame& frame) const {
        const Vector out = frame.toLocal(-ray_.direction);
        return out.z > 1e-3F ? out : glm::normalize(Vector(out.x, out.y, std::max(-out.z, 1e-3F)));
    }

    void leave(const FacePoint& face, Vector direction, bool through, Voxel beyond) {
        const Vector side = through ? -face.normal : face.normal;
        // A bevel's normal may send a ray into its own face.
        ray_ = {face.point + side * epsilon_,
                glm::dot(direction, side) < 0 ? glm::reflect(direction, side) : direction};
        medium_ = through ? beyond : medium_;
        stray_ = stray_ || through;
    }

    /// Most of a picture's time is spent here, so it does without a Bsdf, and without calls.
    [[gnu::flatten]] bool scatterOnMatte(const FacePoint& face, Vector normal, Spectrum albedo) {
        setAlbedo(albedo);
        throughput_ *= albedo;
        const Receiver receiver{face.point + face.normal * epsilon_, face.normal};
        sampleLights(receiver, [&](Vector direction) {
            const float density =
                glm::dot(direction, face.normal) > 0 ? glm::dot(direction, normal) * (1 / pi) : 0;
            return Scattering{Spectrum(density), density};
        });
        const Vector local = sampleCosineHemisphere(sampler_.pair());
        leave(face, Frame(normal).toWorld(local), false, {});
        return spreadFrom(receiver, local.z * (1 / pi));
    }

    bool scatter(const FacePoint& face, Vector normal, const Surface& surface, Spectrum colour, float eta,
                 Voxel beyond) {
        return isMatte(surface) ? scatterOnMatte(face, normal, paintOf(surface, colour))
                                : scatterByBsdf(face, normal, surface, colour, eta, beyond);
    }

    bool scatterByBsdf(const FacePoint& face, Vector normal, Surface surface, Spectrum colour, float eta,
                       Voxel beyond) {
        surface.roughness = bounces_ > 0 ? std::max(surface.roughness, regularRoughness) : surface.roughness;
        const Frame frame(normal);
        const Vector out = outIn(frame);
        const Bsdf bsdf(surface, colour, out, eta);
        if (!bsdf.showsOthers()) {
            setAlbedo(bsdf.albedo());
        }
        const Receiver receiver{face.point + face.normal * epsilon_, face.normal};
        if (bsdf.spreads()) {
            sampleLights(receiver, [&](Vector direction) {
                return glm::dot(direction, face.normal) > 0 ? bsdf.evaluate(frame.toLocal(direction))
                                                            : Scattering();
            });
        }
        const float lobe = sampler_.number();
        const BsdfSample sample = bsdf.sample(lobe, sampler_.pair());
        const bool through = sample.direction.z < 0;
        if (sample.density > 0) {
            setAlbedo(sample.weight);
        }
        throughput_ *= sample.weight;
        leave(face, frame.toWorld(sample.direction), through, beyond);
        if (sample.density > 0) {
            return spreadFrom(receiver, sample.density);
        }
        stray_ = stray_ || glm::distance(sample.direction, out * Vector(-1, -1, 1)) >
                               5 * surface.roughness * surface.roughness + 1e-3F;
        counting_ = counting_ == Counting::Weighted ? Counting::Not : counting_;
        return peakOf(sample.weight) > 0;
    }

    bool scatterInCloud(Vector point) {
        const PhaseFunction phase{ray_.direction, spectrumOf(medium_.colour())};
        setAlbedo(Spectrum(1));
        sampleLights({point}, phase);
        ray_ = {point,
                Frame(ray_.direction).toWorld(sampleHenyeyGreenstein(sampler_.pair(), mediumAnisotropy))};
        ray_.direction = glm::normalize(ray_.direction);
        throughput_ *= phase.albedo;
        return spreadFrom({point}, phase(ray_.direction).density);
    }

    /// Counts a bounce, and plays Russian roulette with what the path can still give.
    bool spreadFrom(const Receiver& receiver, float density) {
        receiver_ = receiver;
        density_ = density;
        counting_ = Counting::Weighted;
        if (++bounces_ > 1) {
            const float survival = peakOf(throughput_ / result_.albedo);
            if (survival < 1 && sampler_.number() >= survival) {
                return false;
            }
            throughput_ /= std::min(survival, 1.0F);
        }
        return true;
    }

    template <class Evaluate>
    void sampleLights(const Receiver& receiver, const Evaluate& evaluate) {
        if (bounces_ > stage_.bounces) {
            throughput_ = Spectrum(0);
            return;
        }
        forEachLightSample(
            scene_, owner_.camera_, receiver, sampler_, [&](const LightSample& light, LightKind kind) {
                const Scattering scattering = light.density > 0 ? evaluate(light.direction) : Scattering();
                if (scattering.density <= 0) {
                    return;
                }
                const Transmittance way = transmittanceOf(scene_, receiver.point, medium_, light);
                const bool canBeMet = kind != LightKind::Headlamp && !way.refracted;
                const float weight = canBeMet ? powerHeuristic(light.density, scattering.density) : 1;
                const bool sharp = bounces_ == 0 && (kind == LightKind::Sun || kind == LightKind::Headlamp);
                add(sharp ? result_.direct : result_.indirect,
                    scattering.value * light.radiance * way.share * (weight / light.density), bounces_ + 1);
            });
    }

    void addFog(const Ray& ray, float length) {
        // The path has used a number of dimensions that differs from sample to sample.
        sampler_.skipToLastDimensions();
        const FogSample fog = sampleFog(scene_, *owner_.camera_, ray, length, owner_.brightest_, sampler_);
        result_.seen *= fog.transmittance;
        dim(fog.transmittance);
        // Over a transparent background, fog only thins the shadows.
        result_.foggy = result_.alpha > 0;
        result_.fogLight = fog.light;
    }

    const Integrator& owner_;
    const Scene& scene_;
    const Stage& stage_;
    Sampler& sampler_;
    PathSample& result_;
    float epsilon_;

    Ray ray_;
    /// The glass or cloud that the ray is in, or air.
    Voxel medium_;
    Spectrum throughput_{1};
    int bounces_ = 0;
    /// The ray is still the camera's.
    bool first_ = true;
    /// The ray has passed through glass, or left a mirror in the long tail of its highlight.
    bool stray_ = false;
    bool hasAlbedo_ = false;
    bool catchesShadows_ = false;
    Counting counting_ = Counting::Fully;
    /// Where the ray was last spread out, and the density of its direction.
    Receiver receiver_;
    float density_ = 0;
};

Integrator::Integrator(const Scene& scene, const Camera* camera)
    : scene_(scene), camera_(camera), ground_{.roughness = static_cast<float>(scene.stage.groundRoughness)},
      groundColour_(spectrumOf(scene.stage.groundColour)),
      brightest_(8 * std::max({static_cast<float>(std::exp2(-scene.stage.exposure)), peakOf(scene.sky.mean()),
                               peakOf(scene.sky.sun().irradiance()) / pi})) {
    const float reach = scene.radius + (camera ? glm::distance(camera->eye(), scene.centre) / 4 : 0);
    groundFade_ = reach * (scene.stage.transparent ? glm::vec2(0.8F, 2) : glm::vec2(5, 200));
}

PathSample Integrator::trace(const Ray& ray, Sampler& sampler) const {
    PathSample result;
    Path(*this, sampler, result).startFromCamera(ray);
    return result;
}

PathSample Integrator::illuminate(Vector point, Vector normal, Sampler& sampler) const {
    PathSample result;
    Path(*this, sampler, result).startOnFace({point, normal});
    return result;
}

} // namespace tuff::trace
