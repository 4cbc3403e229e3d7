#pragma once

#include "engine/core/latest_work.hpp"
#include "engine/generate/world/layout.hpp"
#include "engine/generate/world/recipe_text.hpp"
#include "engine/image/image.hpp"
#include "engine/operations/operation.hpp"

namespace tuff {

/// The recipe in the World panel. Each finished change to it goes into the document, so it is undone, saved
/// and recovered as any other.
class WorldDraft {
public:
    struct Section {
        Shared<Image> picture;
        WorldLayout layout;
    };

    WorldDraft(const GeneratorRegistry& generators, Wake wake);

    /// Takes the document's draft, or else the recipe of its world, when that changes. It keeps the section
    /// up to date. Call it after each wake and each change.
    void follow(const Document& document, LayerId active);

    const WorldRecipe& recipe() const { return recipe_; }
    /// Null while the world itself is chosen.
    const StratumRecipe* chosenStratum() const { return chosen ? &recipe_.strata[*chosen] : nullptr; }
    bool hasWorld() const { return generated_.has_value(); }
    /// Whether the document's world has the chosen stratum.
    bool chosenIsGenerated() const;
    /// Whether a stratum, or with none the whole recipe, differs from the document's.
    bool differs(std::optional<std::size_t> stratum = {}) const;

    /// The part of the world that the document has.
    const Region& region() const { return region_; }
    void replace(WorldRecipe recipe);
    void revert() { replace(generated_.value_or(recipe_)); }
    /// These two are for what is chosen. No value gives the default.
    void setSetting(const std::string& name, const std::optional<Value>& value);
    void setOption(const std::string& name, const std::optional<Value>& value);
    const std::string& lastChanged() const { return lastChanged_; }
    void setPreset(const GeneratorPreset& preset);
    /// Below the chosen one.
    void addStratum();
    void removeStratum();
    void moveStratum(int down);

    /// Gives the call that stores the changes so far, once, unless they are `held`.
    std::optional<OperationCall> takeChanges(LayerId active);

    OperationCall generateCall(LayerId active) const;
    OperationCall regenerateCall(LayerId active, bool keepEdits) const;

    /// The last that could be made, which may be of an older recipe.
    const std::optional<Section>& section() const { return section_; }
    /// Why the recipe gives no world. Null if nothing is known to be wrong.
    const Error* problem() const;
    bool settled() const { return !cutting_.progress(); }

    bool open = false;
    /// The user is in the middle of a change.
    bool held = false;
    std::optional<std::size_t> chosen;
    /// From the back of the world to its front, 0 to 1.
    double sectionDepth = 0.5;

private:
    struct Cut {
        WorldRecipe recipe;
        double depth;

        bool operator==(const Cut&) const = default;
    };

    void noteChange();
    void take(WorldRecipe recipe);

    const GeneratorRegistry& generators_;
    Wake wake_;
    WorldRecipe recipe_;
    bool unstored_ = false;
    std::string lastChanged_;
    Region region_;
    /// The document's draft and its world's recipe, as last seen.
    std::optional<std::array<std::optional<std::string>, 2>> texts_;
    std::optional<WorldRecipe> generated_;
    std::optional<Error> unreadable_;
    std::optional<Cut> cut_;
    std::optional<Section> section_;
    LatestWork<Cut, Section> cutting_;
};

} // namespace tuff
