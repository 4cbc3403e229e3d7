#pragma once

#include "engine/core/task.hpp"
#include "ui/editor/editor.hpp"

#include <memory>
#include <vector>

namespace tuff {

/// Decodes the document's reference pictures on a worker, and adds them to what the views draw.
class ReferencePictures : public Visualizer {
public:
    explicit ReferencePictures(Editor& editor) : editor_(editor) {}

    void update() override;
    const Progress* progress() const override { return decoding_ ? &decoding_->progress() : nullptr; }
    void addToScene(Scene& scene, const Viewport& viewport) const override;

private:
    struct Decoded {
        Shared<Bytes> png;
        /// Null while it is being decoded, and if it is damaged.
        std::shared_ptr<const ReferenceTexture> texture;
    };

    void takeDecoded(Result<ReferenceTexture> texture);

    Editor& editor_;
    /// The last is the one that `decoding_` is for.
    std::vector<Decoded> decoded_;
    std::unique_ptr<Task<ReferenceTexture>> decoding_;
};

} // namespace tuff
