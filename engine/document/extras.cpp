#include "engine/document/extras.hpp"

#include <algorithm>
#include <cmath>

namespace tuff {

Values extrasOf(const Layer& layer) {
    const auto found = layer.attachments.find(extrasAttachment);
    Values extras = found == layer.attachments.end() ? Values() : found->second.values;
    std::erase_if(extras, [](const auto& named) {
        const auto& [name, value] = named;
        const double* real = std::get_if<double>(&value);
        const bool plain = std::holds_alternative<bool>(value) ||
                           std::holds_alternative<std::int64_t>(value) ||
                           std::holds_alternative<std::string>(value) || (real && std::isfinite(*real));
        return !plain || std::ranges::count(reservedExtras, name) > 0;
    });
    return extras;
}

void setExtras(Layer& layer, const Values& extras) {
    if (extras.empty()) {
        layer.attachments.erase(std::string(extrasAttachment));
    } else {
        layer.attachments[std::string(extrasAttachment)].values = extras;
    }
}

} // namespace tuff
