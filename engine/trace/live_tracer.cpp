#include "engine/trace/live_tracer.hpp"

#include "engine/trace/film/develop.hpp"
#include "engine/trace/film/resolve.hpp"
#include "engine/trace/film/sample_plan.hpp"
#include "engine/trace/picture.hpp"
#include "engine/volume/fill.hpp"

#include <ranges>

namespace tuff::trace {
namespace {

/// The first picture has about this many pixels, and the second four times as many.
constexpr double coarsePixels = 24'000;
constexpr int coarseSamples = 2;

Result<Image> developFilm(const Film& film, const Scene& scene, Denoising denoising,
                          const Progress& progress) {
    TUFF_TRY(pixels, resolve(film, scene, denoising, progress));
    HalfImage light = HalfImage::ofSize(film.size());
    for (auto pixel = pixels.begin(); const int y : std::views::iota(0, light.height)) {
        for (int x = 0; x < light.width; ++x) {
            light.set(x, y, *pixel++);
        }
    }
    return develop(light, scene.stage);
}

} // namespace

void LiveTracer::follow(const Request& request) {
    if (request_ != request) {
        request_ = request;
        ++number_;
    }
    const bool ended = task_ && task_->finished();
    if (const std::scoped_lock lock(outboxMutex_); outbox_) {
        picture_ = std::exchange(outbox_, std::nullopt);
    }
    if (task_ && ended) {
        Status result = task_->take();
        status_ = result || result.error().kind == Error::Kind::Cancelled ? Status() : std::move(result);
        task_.reset();
    }
    if (started_ == number_) {
        return;
    }
    if (!task_) {
        started_ = number_;
        task_.emplace([this, request,
                       number = number_](Progress& progress) { return refine(request, number, progress); },
                      wake_);
    } else if (picture_ && picture_->request == started_) {
        task_->progress().cancel();
    }
}

Status LiveTracer::refine(Request request, std::uint64_t number, Progress& progress) {
    for (std::size_t i = 0; i < request.shownCells.size(); ++i) {
        request.subject.volumes[i].volume = cropped(request.subject.volumes[i].volume, request.shownCells[i]);
    }
    const Stage& stage = request.stage;
    TUFF_TRY(scene, builder_.build(request.subject, stage, progress));
    const Denoising quick = stage.denoise ? Denoising::Builtin : Denoising::None;
    const auto publish = [&](const Film& film, int samples, Denoising denoising) -> Status {
        TUFF_TRY(image, developFilm(film, scene, denoising, progress));
        {
            const std::scoped_lock lock(outboxMutex_);
            outbox_ =
                Picture{Shared(std::move(image)), samples, number, denoising == Denoising::OpenImageDenoise};
        }
        wake_();
        return {};
    };

    const glm::ivec2 size(stage.width, stage.height);
    const double coarsest = std::sqrt(coarsePixels / size.x / size.y);
    for (const double scale : {coarsest, 2 * coarsest}) {
        if (scale < 0.7) {
            Film coarse(glm::max(glm::ivec2(glm::round(glm::dvec2(size) * scale)), 1));
            TUFF_CHECK(expose(coarse, {0, 0}, scene, Camera(request.camera, coarse.size(), scene),
                              coarseSamples, progress));
            TUFF_CHECK(publish(coarse, 0, quick));
        }
    }

    constexpr int mostSamplesInRound = 32;
    const Camera camera(request.camera, size, scene);
    for (Film film(size); film.samples < stage.samples;) {
        if (film.samples == evenSamplesOf(stage)) {
            TUFF_CHECK(planSamples(film, scene, progress));
        }
        const int more =
            std::min(std::clamp(film.samples, 2, mostSamplesInRound), stage.samples - film.samples);
        TUFF_CHECK(expose(film, {0, 0}, scene, camera, more, progress));
        TUFF_CHECK(publish(film, film.samples, film.samples < stage.samples ? quick : denoisingFor(stage)));
    }
    return {};
}

} // namespace tuff::trace
