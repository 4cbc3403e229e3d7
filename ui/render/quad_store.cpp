#include "ui/render/quad_store.hpp"

namespace tuff {
namespace {

/// No tile has more, as only every other cell can have six faces.
constexpr std::uint32_t bufferQuads = 1 << 20;
/// As many as 16-bit indices reach.
constexpr std::uint32_t indexedQuads = 1 << 14;

} // namespace

QuadStore::QuadStore() : pageQuads_(std::min(bufferQuads, graphicsDriver().bufferTexels)) {
    std::vector<std::uint16_t> indices(indexedQuads * quadIndices.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        indices[i] =
            static_cast<std::uint16_t>(i / quadIndices.size() * 4 + quadIndices[i % quadIndices.size()]);
    }
    glBindVertexArray(layout_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(bytesOf(indices)), indices.data(), GL_STATIC_DRAW);
}

void QuadStore::addBuffer(std::uint32_t quads) {
    Buffer& fresh = buffers_.emplace_back();
    fresh.gaps[0] = quads;
    fresh.pages.resize((quads + pageQuads_ - 1) / pageQuads_);
    for (const Page& page : fresh.pages) {
        glBindBuffer(GL_TEXTURE_BUFFER, page.storage.name());
        glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(pageQuads_ * sizeof(PackedQuad)), nullptr,
                     GL_DYNAMIC_DRAW);
        glBindTexture(GL_TEXTURE_BUFFER, page.texture.name());
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, page.storage.name());
    }
}

QuadRange QuadStore::add(std::span<const PackedQuad> quads) {
    QuadRange range{.count = static_cast<std::uint32_t>(quads.size())};
    const auto fits = [&](const auto& gap) { return gap.second >= range.count; };
    while (range.buffer < buffers_.size() && std::ranges::none_of(buffers_[range.buffer].gaps, fits)) {
        ++range.buffer;
    }
    if (range.buffer == buffers_.size()) {
        addBuffer(std::max(bufferQuads, range.count));
    }
    Buffer& buffer = buffers_[range.buffer];
    const auto gap = buffer.gaps.extract(std::ranges::find_if(buffer.gaps, fits));
    range.first = gap.key();
    if (gap.mapped() > range.count) {
        buffer.gaps[range.first + range.count] = gap.mapped() - range.count;
    }
    for (std::uint32_t at = range.first; !quads.empty(); at += pageQuads_ - at % pageQuads_) {
        const std::span part = quads.first(std::min<std::size_t>(quads.size(), pageQuads_ - at % pageQuads_));
        glBindBuffer(GL_TEXTURE_BUFFER, buffer.pages[at / pageQuads_].storage.name());
        glBufferSubData(GL_TEXTURE_BUFFER, static_cast<GLintptr>(at % pageQuads_ * sizeof(PackedQuad)),
                        std::ssize(bytesOf(part)), part.data());
        quads = quads.subspan(part.size());
    }
    quadCount_ += range.count;
    return range;
}

void QuadStore::remove(const QuadRange& range) {
    if (range.count == 0) {
        return;
    }
    quadCount_ -= range.count;
    std::map<std::uint32_t, std::uint32_t>& gaps = buffers_[range.buffer].gaps;
    const auto after = gaps.extract(range.first + range.count);
    const auto gap = gaps.emplace(range.first, range.count + (after ? after.mapped() : 0)).first;
    if (const auto before = gap == gaps.begin() ? gap : std::prev(gap);
        before->first + before->second == gap->first) {
        before->second += gap->second;
        gaps.erase(gap);
    }
}

int QuadStore::draw(std::span<const QuadRange> ranges) const {
    std::vector<GLsizei> counts;
    std::vector<GLint> firstVertices;
    int calls = 0;
    glBindVertexArray(layout_.name());
    glActiveTexture(GL_TEXTURE0 + unit);
    const Page* bound = nullptr;
    const auto flush = [&] {
        if (!counts.empty()) {
            const std::vector<const void*> starts(counts.size(), nullptr);
            glMultiDrawElementsBaseVertex(GL_TRIANGLES, counts.data(), GL_UNSIGNED_SHORT, starts.data(),
                                          static_cast<GLsizei>(counts.size()), firstVertices.data());
            counts.clear();
            firstVertices.clear();
            ++calls;
        }
    };
    for (const QuadRange& range : ranges) {
        const std::uint32_t end = range.first + range.count;
        for (std::uint32_t at = range.first, count = 0; at < end; at += count) {
            if (const Page* page = &buffers_[range.buffer].pages[at / pageQuads_];
                std::exchange(bound, page) != page) {
                flush();
                glBindTexture(GL_TEXTURE_BUFFER, page->texture.name());
            }
            count = std::min({end - at, indexedQuads, pageQuads_ - at % pageQuads_});
            counts.push_back(static_cast<GLsizei>(count * quadIndices.size()));
            firstVertices.push_back(static_cast<GLint>(4 * (at % pageQuads_)));
        }
    }
    flush();
    glActiveTexture(GL_TEXTURE0);
    return calls;
}

} // namespace tuff
