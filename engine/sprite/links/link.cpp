#include "engine/sprite/links/link.hpp"

#include "engine/sprite/links/tag_clips.hpp"

#include <charconv>
#include <climits>

namespace tuff {
namespace {

constexpr const char* linkName = "sprite";
constexpr const char* baseName = "sprite-base";
constexpr const char* shapeName = "sprite-shape";
constexpr int linkVersion = 2;
constexpr int version = 1;

const Attachment* attachmentOf(const Layer& layer, const char* name, int newest = version) {
    const auto found = layer.attachments.find(name);
    return found != layer.attachments.end() && found->second.version <= newest ? &found->second : nullptr;
}

/// What version 1 did where its options said nothing.
Values defaultsOfVersion1() {
    return {{"depth", std::int64_t{8}},
            {"exact_front", true},
            {"back_view", std::string("mirror")},
            {"depth_layer", std::string()}};
}

/// Removes it from `values`.
template <class T>
T take(Values& values, const char* name) {
    const T* found = findValue<T>(values, name);
    T value = found ? *found : T{};
    values.erase(name);
    return value;
}

// A path may be any bytes, and a document's text is UTF-8. So '%' and, in such a path, bytes beyond ASCII are
// stored as %XX.
std::string storedPath(const Path& path) {
    const std::string raw = portableUtf8Of(path);
    const bool plain = cleanText(raw) == raw;
    std::string text;
    for (const char character : raw) {
        const auto byte = static_cast<unsigned char>(character);
        text += byte == '%' || (!plain && (byte < 0x20 || byte >= 0x7F)) ? fmt::format("%{:02X}", byte)
                                                                         : std::string(1, character);
    }
    return text;
}

Path pathOf(std::string_view stored) {
    std::string raw;
    for (std::size_t i = 0; i < stored.size(); ++i) {
        auto byte = static_cast<unsigned char>(stored[i]);
        if (byte == '%' && i + 2 < stored.size()) {
            std::from_chars(stored.data() + i + 1, stored.data() + i + 3, byte, 16);
            i += 2;
        }
        raw += static_cast<char>(byte);
    }
    return pathFromUtf8(raw);
}

std::vector<double> numbersOfFrames(const std::vector<FrameRecord>& frames) {
    std::vector<double> numbers;
    for (const FrameRecord& frame : frames) {
        numbers.push_back(static_cast<double>(frame.identity));
        for (const int number : {frame.key, frame.row, frame.cell.min.x, frame.cell.min.y, frame.cell.max.x,
                                 frame.cell.max.y, frame.foot.x, frame.foot.y}) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

/// Safe on untrusted numbers.
std::vector<FrameRecord> framesFromNumbers(const std::vector<double>& numbers) {
    constexpr std::size_t each = 9;
    std::vector<FrameRecord> frames;
    for (std::size_t start = 0; start + each <= numbers.size() && frames.size() < mostSheetCells;
         start += each) {
        const auto whole = [&](std::size_t place, double most) {
            return numbers[start + place] > 0 ? std::min(numbers[start + place], most) : 0;
        };
        const auto small = [&](std::size_t place) { return static_cast<int>(whole(place, 1 << 26)); };
        frames.push_back({static_cast<int>(whole(1, INT_MAX)),
                          static_cast<std::uint64_t>(whole(0, 0x1p53)),
                          small(2),
                          {{small(3), small(4), 0}, {small(5), small(6), 1}},
                          {small(7), small(8)}});
    }
    return frames;
}

template <class Change>
Document withPaths(Document document, Change change) {
    for (const LayerId id : linkedLayers(document)) {
        document.changeLayer(id, [&](Layer& layer) {
            if (std::optional<SpriteLink> link = SpriteLink::of(layer)) {
                for (auto& [role, path] : link->files) {
                    path = change(path);
                }
                link->attachTo(layer);
            }
        });
    }
    return document;
}

} // namespace

std::optional<SpriteLink> SpriteLink::of(const Layer& layer) {
    const Attachment* attachment = attachmentOf(layer, linkName, linkVersion);
    if (!attachment) {
        return std::nullopt;
    }
    SpriteLink link{.options = attachment->values};
    for (std::size_t role = 0; role < pictureRoleNames.size(); ++role) {
        if (const auto stored = take<std::string>(link.options, pictureRoleNames[role]); !stored.empty()) {
            link.files[static_cast<PictureRole>(role)] = pathOf(stored);
        }
    }
    link.fingerprint = take<std::int64_t>(link.options, "fingerprint");
    link.pieces = take<std::vector<double>>(link.options, "pieces");
    link.frames = framesFromNumbers(take<std::vector<double>>(link.options, "frames"));
    if (attachment->version == 1) {
        link.options.merge(defaultsOfVersion1());
    }
    return link.files.contains(PictureRole::Main) ? std::optional(link) : std::nullopt;
}

void SpriteLink::attachTo(Layer& layer) const {
    Values values = options;
    for (const auto& [role, path] : files) {
        values[pictureRoleNames[static_cast<std::size_t>(role)]] = storedPath(path);
    }
    values["fingerprint"] = static_cast<std::int64_t>(fingerprint);
    values["pieces"] = pieces;
    values["frames"] = numbersOfFrames(frames);
    layer.attachments[linkName] = {linkVersion, std::move(values)};
}

std::optional<SpriteBase> SpriteBase::of(const Layer& layer) {
    const Attachment* attachment = layer.asVolume() ? attachmentOf(layer, baseName) : nullptr;
    if (!attachment) {
        return std::nullopt;
    }
    Values values = attachment->values;
    const Attachment* shape = attachmentOf(layer, shapeName);
    return SpriteBase{static_cast<int>(take<std::int64_t>(values, "piece")),
                      attachment->volume.value_or(Volume()),
                      glm::clamp(take<Int3>(values, "home"), -coordinateLimit, coordinateLimit),
                      static_cast<int>(take<std::int64_t>(values, "frame_ms")),
                      (shape ? shape : attachment)->volume.value_or(Volume())};
}

void SpriteBase::attachTo(Layer& layer) const {
    layer.attachments[baseName] = {
        version,
        {{"piece", std::int64_t{key}}, {"home", home}, {"frame_ms", std::int64_t{milliseconds}}},
        std::nullopt,
        volume};
    layer.attachments.erase(shapeName);
    if (shape != volume) {
        layer.attachments[shapeName] = {version, {}, std::nullopt, shape};
    }
}

void detachSprite(Layer& layer) {
    layer.attachments.erase(linkName);
    layer.attachments.erase(baseName);
    layer.attachments.erase(shapeName);
    layer.attachments.erase(tagClipsAttachment);
    for (Shared<Layer>& child : layer.children()) {
        if (!SpriteLink::of(*child)) {
            Layer plain = *child;
            detachSprite(plain);
            child = Shared(std::move(plain));
        }
    }
}

std::vector<LayerId> linkedLayers(const Document& document) {
    std::vector<LayerId> ids;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (SpriteLink::of(layer)) {
            ids.push_back(layer.id);
        }
    });
    return ids;
}

LayerId linkedLayerAround(const Document& document, LayerId layer) {
    LayerId found = LayerId::None;
    for (const Layer* around : document.pathTo(layer)) {
        // What is attached to a sprite is no part of it.
        found = SpriteLink::of(*around) && (around->asGroup() || around->id == layer) ? around->id : found;
    }
    return found;
}

bool isLinkedPicture(const Document& document, const Path& file) {
    bool found = false;
    forEachLayer(document.layers, [&](const Layer& layer) {
        for (const auto& [role, path] : SpriteLink::of(layer).value_or(SpriteLink()).files) {
            found = found || sameFile(path, file);
        }
    });
    return found;
}

Document withLinksRelativeTo(Document document, const Path& file) {
    return withPaths(std::move(document),
                     [&](const Path& path) { return relativePath(path, folderOf(file)); });
}

Document withLinksResolvedFrom(Document document, const Path& file) {
    return withPaths(std::move(document),
                     [&](const Path& path) { return resolvePath(path, folderOf(file)); });
}

} // namespace tuff
