#pragma once

#include "engine/core/latest_work.hpp"
#include "engine/generate/world/layout.hpp"
#include "engine/generate/world/recipe_text.hpp"
#include "engine/image/image.hpp"
#include "engine/operations/operation.hpp"

namespace tuff {

/// The recipe in the World panel. Each finished change to it goes into the document, so it is undone, saved
/// and recovered as any other.
class RecipeEditor {
public:
    struct Section {
        Shared<Image> picture;
        WorldLayout layout;
    };

    RecipeEditor(const GeneratorRegistry& generators, Wake wake);

    /// Takes the document's unfinished recipe, or else the recipe of its world, when that changes. It keeps
    /// the section up to date. Call it after each wake and each change.
    void follow(const Document& document, LayerId active);

    const WorldRecipe& recipe() const { return recipe_; }
    /// The index of the chosen stratum. Nothing while the world itself is chosen.
    std::optional<std::size_t> chosen() const { return chosen_; }
    void choose(std::optional<std::size_t> stratum) {
        chosen_ = stratum < recipe_.strata.size() ? stratum : std::nullopt;
    }
    const StratumRecipe* chosenStratum() const { return chosen_ ? &recipe_.strata[*chosen_] : nullptr; }
    bool hasWorld() const { return generated_.has_value(); }
    /// Whether the document's world has the chosen stratum.
    bool chosenIsGenerated() const;
    /// Whether a stratum, or with none the whole recipe, differs from the document's.
    bool differs(std::optional<std::size_t> stratum = {}) const;

    /// The part of the world that the document has.
    const Region& region() const { return region_; }
    void replace(WorldRecipe recipe);
    void revert() { replace(generated_.value_or(recipe_)); }
    /// These change the chosen stratum, or the world. No value gives the default.
    void setSetting(const std::string& name, const std::optional<Value>& value);
    void setOption(const std::string& name, const std::optional<Value>& value);
    void setPreset(const GeneratorPreset& preset);
    /// Adds a stratum below the chosen one.
    void addStratum();
    void removeStratum();
    void moveStratum(int down);

    /// Gives the call that stores the changes so far, once.
    std::optional<OperationCall> takeChanges(LayerId active);

    OperationCall generateCall(LayerId active) const;
    OperationCall regenerateCall(LayerId active, bool keepEdits) const;

    /// The last cross-section that could be made, which may be of an older recipe.
    const std::optional<Section>& section() const { return section_; }
    /// Why the recipe gives no world. Null if nothing is known to be wrong.
    const Error* problem() const;
    /// That of the cross-section. Null unless it is being made.
    const Progress* progress() const { return cutting_.progress(); }

    /// From the back of the world to its front, 0 to 1.
    double sectionDepth = 0.5;

private:
    struct SectionRequest {
        WorldRecipe recipe;
        double depth;

        bool operator==(const SectionRequest&) const = default;
    };

    void noteChange();
    void take(WorldRecipe recipe);

    const GeneratorRegistry& generators_;
    Wake wake_;
    WorldRecipe recipe_;
    bool unstored_ = false;
    std::optional<std::size_t> chosen_;
    Region region_;
    /// The document's unfinished recipe and its world's recipe, as last seen.
    std::optional<std::array<std::optional<std::string>, 2>> texts_;
    std::optional<WorldRecipe> generated_;
    std::optional<Error> unreadable_;
    std::optional<SectionRequest> request_;
    std::optional<Section> section_;
    LatestWork<SectionRequest, Section> cutting_;
};

} // namespace tuff
