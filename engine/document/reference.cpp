#include "engine/document/reference.hpp"

#include <algorithm>

namespace tuff {

std::optional<Reference> Reference::of(const Layer& layer) {
    const auto found = layer.attachments.find(attachmentName);
    if (found == layer.attachments.end() || !layer.asGroup()) {
        return std::nullopt;
    }
    const Attachment& stored = found->second;
    const auto* size = findValue<Int3>(stored.values, "size");
    const auto* opacity = findValue<double>(stored.values, "opacity");
    if (!stored.bytes || !size || !opacity || size->x < 1 || size->y < 1 ||
        !Box::everything().contains(*size)) {
        return std::nullopt;
    }
    return Reference{*stored.bytes, {size->x, size->y}, std::clamp(*opacity, 0.0, 1.0)};
}

void Reference::attachTo(Layer& layer) const {
    Attachment& stored = layer.attachments[std::string(attachmentName)];
    stored.values = {{"size", Int3(size, 0)}, {"opacity", opacity}};
    stored.bytes = png;
}

} // namespace tuff
