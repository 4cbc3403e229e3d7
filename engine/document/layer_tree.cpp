#include "engine/document/layer_tree.hpp"

#include "engine/core/text.hpp"
#include "engine/document/flipbook.hpp"
#include "engine/document/linked_copies.hpp"

#include <set>

namespace tuff {
namespace {

/// Hands the content of `removed` to the first link that shows it. Returns whether there was one.
bool passToLinks(Document& document, const Layer& removed) {
    const std::vector<LayerId> links = linksTo(document, removed.id);
    LayerId heir = LayerId::None;
    for (const LayerId link : links) {
        document.changeLayer(link, [&](Layer& layer) {
            if (heir == LayerId::None) {
                heir = takeContent(layer, removed);
            } else {
                layer.content = LinkContent{heir};
            }
        });
    }
    return !links.empty();
}

/// Content that was handed on may hold further links to removed layers, hence the loop.
void adoptOrphans(Document& document, const LayerList& removed) {
    for (bool handedOn = true; handedOn;) {
        handedOn = false;
        forEachLayer(removed, [&](const Layer& layer) {
            if (!document.find(layer.id) && passToLinks(document, layer)) {
                handedOn = true;
            }
        });
    }
}

} // namespace

Status checkEditable(const Document& document, LayerId id) {
    const std::vector<const Layer*> path = document.pathTo(id);
    if (path.empty()) {
        return fail("there is no layer to edit; add one");
    }
    const GroupContent* parent = nullptr;
    for (const Layer* layer : path) {
        if (layer->locked) {
            return fail("\"{}\" is locked; unlock it to edit it", layer->name);
        }
        if (!layer->visible) {
            return fail("\"{}\" is hidden; show it to edit it", layer->name);
        }
        if (parent && parent->flipbook && parent->children[parent->currentFrame].get() != layer) {
            return fail("\"{}\" is not the frame on show; go to that frame to edit it", layer->name);
        }
        parent = layer->asGroup();
    }
    return {};
}

void insertAbove(Document& document, LayerId sibling, Layer layer) {
    const std::vector<const Layer*> path = document.pathTo(sibling);
    const bool isFrame = path.size() > 1 && path[path.size() - 2]->isFlipbook();
    const auto insert = [&](LayerList& siblings, std::ptrdiff_t position) {
        siblings.emplace(siblings.begin() + position + (isFrame ? 1 : 0), std::move(layer));
    };
    if (document.find(sibling)) {
        document.changeSiblings(sibling, insert);
    } else {
        insert(document.layers, 0);
    }
}

void removeLayer(Document& document, LayerId id) {
    LayerList removed;
    document.changeSiblings(id, [&](LayerList& siblings, std::ptrdiff_t position) {
        removed.push_back(siblings[position]);
        siblings.erase(siblings.begin() + position);
    });
    adoptOrphans(document, removed);
}

void dropStarterLayer(Document& document) {
    if (document.layers == Document::withVolume({}).layers) {
        document.layers.clear();
    }
}

std::string unusedLayerName(const Document& document, std::string_view stem) {
    std::set<std::string_view> taken;
    forEachLayer(document.layers, [&](const Layer& layer) { taken.insert(layer.name); });
    for (int number = 1;; ++number) {
        if (std::string name = fmt::format("{} {}", stem, number); !taken.contains(name)) {
            return name;
        }
    }
}

std::string nameOfCopy(const Document& document, std::string_view name) {
    return CopyNames(document).next(name);
}

std::string freeLayerName(const Document& document, const std::string& name) {
    bool taken = false;
    forEachLayer(document.layers, [&](const Layer& layer) { taken = taken || layer.name == name; });
    return taken ? nameOfCopy(document, name) : name;
}

CopyNames::CopyNames(const Document& document) {
    forEachLayer(document.layers, [&](const Layer& layer) { taken_.insert(layer.name); });
}

std::string CopyNames::next(std::string_view name) {
    const std::size_t space = name.find_last_not_of("0123456789");
    const bool numbered = space != std::string_view::npos && space + 1 < name.size() && name[space] == ' ';
    const std::string stem(numbered ? name.substr(0, space) : name);
    for (int& number = numbers_.try_emplace(stem, 2).first->second;; ++number) {
        if (const auto [copy, fresh] = taken_.insert(fmt::format("{} {}", stem, number)); fresh) {
            return *copy;
        }
    }
}

void CopyNames::rename(Layer& copy) {
    copy.name = next(copy.name);
    for (Shared<Layer>& child : copy.attached) {
        Layer renamed = *child;
        rename(renamed);
        child = Shared(std::move(renamed));
    }
}

std::vector<LayerId> outermostOf(const Document& document, const std::vector<LayerId>& ids) {
    const std::set<LayerId> named(ids.begin(), ids.end());
    std::set<LayerId> passedOver;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (named.contains(layer.id) || passedOver.contains(layer.id)) {
            for (const Shared<Layer>& child : layer.children()) {
                passedOver.insert(child->id);
            }
        }
    });
    std::vector<LayerId> outermost;
    std::ranges::copy_if(ids, std::back_inserter(outermost),
                         [&](LayerId id) { return passedOver.insert(id).second; });
    return outermost;
}

std::string layerNumber(LayerId id) {
    return fmt::format("#{}", static_cast<std::uint32_t>(id));
}

LayerId defaultLayer(const Document& document) {
    LayerId found = LayerId::None;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (found == LayerId::None && layer.visible && !layer.asGroup() && editTarget(document, layer.id)) {
            found = layer.id;
        }
    });
    return found != LayerId::None || document.layers.empty() ? found : document.layers.front()->id;
}

Result<LayerId> layerNamed(const Document& document, std::string_view name) {
    constexpr std::size_t mostListed = 12;
    std::vector<LayerId> matches;
    std::vector<std::string> names;
    LayerId byNumber = LayerId::None;
    forEachLayer(document.layers, [&](const Layer& layer) {
        if (layer.name == name) {
            matches.push_back(layer.id);
        }
        byNumber = layerNumber(layer.id) == name ? layer.id : byNumber;
        if (names.size() <= mostListed) {
            names.push_back(names.size() < mostListed ? fmt::format("\"{}\"", layer.name) : "...");
        }
    });
    if (byNumber != LayerId::None) {
        return byNumber;
    }
    if (matches.size() > 1) {
        std::vector<std::string> numbers(matches.size());
        std::ranges::transform(matches, numbers.begin(), layerNumber);
        return fail("{} layers are named \"{}\"; choose one of {}", matches.size(), name,
                    joinText(numbers, ", "));
    }
    if (matches.empty()) {
        return fail("no layer is named \"{}\"; there {}", name,
                    names.empty() ? "are none" : "is " + joinText(names, ", "));
    }
    return matches.front();
}

void rewindFlipbooks(Document& document) {
    showFrames(document, [](const GroupContent&) { return 0; });
}

Result<EditTarget> editTarget(const Document& document, LayerId id) {
    TUFF_CHECK(checkEditable(document, id));
    const Layer& layer = *document.find(id);
    const Layer& owner = *ownerOf(document, layer);
    if (!owner.asVolume()) {
        return fail("\"{}\" is a group; choose a layer inside it", layer.name);
    }
    if (owner.locked) {
        return fail("\"{}\" is a linked copy of \"{}\", which is locked", layer.name, owner.name);
    }
    return EditTarget{owner.id, *owner.asVolume()};
}

} // namespace tuff
