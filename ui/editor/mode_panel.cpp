#include "ui/editor/mode_panel.hpp"

#include <algorithm>
#include <utility>

namespace tuff::panel {

void addFields(Items& items, std::vector<Parameter> parameters, const Values& values,
               const std::function<void(const std::string&, const std::optional<Value>&, Edit)>& change) {
    for (Parameter& parameter : parameters) {
        const std::string name = parameter.name;
        const auto found = values.find(name);
        items.emplace_back(Field{std::move(parameter),
                                 found == values.end() ? std::nullopt : std::optional(found->second),
                                 std::bind_front(change, name)});
    }
}

void insertBelow(Items& items, std::string_view parameter, Item item) {
    const auto field = std::ranges::find_if(items, [&](const Item& any) {
        return std::holds_alternative<Field>(any) && std::get<Field>(any).parameter.name == parameter;
    });
    if (field != items.end()) {
        // Earlier insertions keep their places.
        items.insert(std::find_if(field + 1, items.end(),
                                  [](const Item& any) { return !std::holds_alternative<Text>(any); }),
                     std::move(item));
    }
}

} // namespace tuff::panel
