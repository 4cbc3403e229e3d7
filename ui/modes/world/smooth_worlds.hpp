#pragma once

#include "engine/core/latest_work.hpp"
#include "ui/editor/editor.hpp"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace tuff {

/// Shows the document's worlds as smooth meshes from their fields, in rings of detail around a camera. After
/// an edit or a move, only the tiles that change are meshed again. The meshes follow the first view that
/// shows, and a view that is clipped otherwise keeps its voxels.
class SmoothWorlds : public Visualizer, private Workspace::Observer {
public:
    explicit SmoothWorlds(Editor& editor);
    SmoothWorlds(const SmoothWorlds&) = delete;
    SmoothWorlds& operator=(const SmoothWorlds&) = delete;
    ~SmoothWorlds() override;

    void update() override;
    const Progress* progress() const override { return work_.progress(); }
    /// Puts the meshes in place of the voxels that they stand for.
    void addToScene(Scene& scene, const Viewport& viewport) const override;

    bool on = false;

private:
    struct Request {
        Document document;
        std::vector<LayerId> shown;
        Clipping clipping;
        Real3 centre;

        bool operator==(const Request&) const = default;
    };

    struct Meshes {
        std::shared_ptr<const std::vector<Asset>> assets;
        std::map<LayerId, Placement> strata;
        Warnings warnings;
    };

    class WorldMesher;

    void documentOpened() override;
    const Viewport& leadingView() const { return *editor_.views.shown().front(); }
    Result<Meshes> meshWorlds(const Request& request, Progress& progress);

    Editor& editor_;
    /// Fields outlive the task that built them, so this is what cancels their work.
    Progress lifetime_;
    /// Only the task at work touches them.
    std::map<LayerId, std::unique_ptr<WorldMesher>> meshers_;
    Real3 centre_{0};
    /// What the user was last told.
    std::string told_;
    LatestWork<Request, Meshes> work_;
};

} // namespace tuff
