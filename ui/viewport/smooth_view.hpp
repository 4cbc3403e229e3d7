#pragma once

#include "engine/core/latest_work.hpp"
#include "engine/generate/generator.hpp"
#include "ui/render/scene.hpp"
#include "ui/viewport/open_document.hpp"

namespace tuff {

/// Shows the document's worlds as smooth meshes from their fields, in rings of detail around the camera.
/// After an edit or a move, only the tiles that change are meshed again.
class SmoothView {
public:
    SmoothView(const GeneratorRegistry& generators, Wake wake);
    SmoothView(const SmoothView&) = delete;
    SmoothView& operator=(const SmoothView&) = delete;
    ~SmoothView();

    /// Call it after each wake. Returns what the user should be told, once.
    std::optional<std::string> follow(const OpenDocument& open);
    /// Puts the meshes in place of the voxels that they stand for.
    void showIn(Scene& scene) const;
    /// Asks for a wake if the camera has left the middle of the rings.
    void watch(const Camera& camera) const;
    const Progress* progress() const { return work_.progress(); }

    bool on = false;

private:
    struct Request {
        Document document;
        std::vector<LayerId> shown;
        Focus focus;
        Real3 centre;

        bool operator==(const Request&) const = default;
    };
    struct Meshes {
        std::shared_ptr<const std::vector<Asset>> assets;
        std::map<LayerId, Placement> strata;
        Warnings warnings;
    };
    class WorldMesher;

    Result<Meshes> meshWorlds(const Request& request, Progress& progress);

    const GeneratorRegistry& generators_;
    /// Fields outlive the task that built them, so they answer to this.
    Progress lifetime_;
    /// Only the task at work touches them.
    std::map<LayerId, std::unique_ptr<WorldMesher>> meshers_;
    Wake wake_;
    Real3 centre_{0};
    std::string told_;
    LatestWork<Request, Meshes> work_;
};

} // namespace tuff
