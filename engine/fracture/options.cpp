#include "engine/fracture/options.hpp"

#include "engine/parameters/arguments.hpp"

namespace tuff {
namespace {

struct Given : BreakOptions, BoreShape {
    std::optional<Int3> boreFrom;
    std::optional<Int3> boreTo;
    int shatter = Bore().shatter;
};

ParameterTable<Given> makeTable() {
    ParameterTable<Given> table;
    table
        .add(&Given::pieces, {.name = "pieces",
                              .help = "Cutting stops at this many or more, since one cut may give several",
                              .minimum = 1,
                              .maximum = 10'000,
                              .sliderMaximum = 100})
        .add(&Given::seed, {.name = "seed", .help = "Another seed gives other cuts"})
        .add(&Given::style, {.name = "style",
                             .help = "Blocky pieces that can be edited, or sharp cuts for export",
                             .choices = {"voxel", "plane"}})
        .add(&Given::sizeSpread,
             shareParameter("size_spread", "How often a smaller piece is cut before the largest"))
        .add(&Given::weakAxis, shareParameter("weak_axis", "How surely a piece is cut across its length"))
        .add(&Given::planeJitter,
             shareParameter("plane_jitter",
                            "How far off a piece's centre a cut may lie, as a share of its length"))
        .add(&Given::minFraction,
             shareParameter("min_fraction",
                            "Pieces under this share of the model's size are not cut. Lower it for more"))
        .add(&Given::maxDepth, {.name = "max_depth",
                                .help = "Pieces that come from this many cuts are not cut again",
                                .minimum = 1,
                                .maximum = 64,
                                .sliderMaximum = 24})
        .add(&Given::joinedBy, joinedByParameter())
        .add(&Given::boreFrom,
             {.name = "bore_from", .help = "The cell where a bore enters, before the cutting"})
        .add(&Given::boreTo, {.name = "bore_to", .help = "The cell where it leaves"});
    return withBoreShape(table).add(&Given::shatter, {.name = "shatter",
                                                      .help = "The pieces of the plug that a bore removes",
                                                      .minimum = 1,
                                                      .maximum = 12});
}

} // namespace

Parameter joinedByParameter() {
    return {.name = "joined_by",
            .help = "Voxels are one part if they touch at all, or as in a print only if they share a face",
            .choices = {"corners", "faces"}};
}

std::vector<Parameter> breakParameters() {
    return makeTable().parameters();
}

Result<BreakOptions> breakOptions(const Values& given) {
    const ParameterTable<Given> table = makeTable();
    TUFF_TRY(options, table.bind(valuesFor(table.parameters(), given)));
    if (options.boreFrom.has_value() != options.boreTo.has_value()) {
        return failUsage("<bore_from> and <bore_to> go together");
    }
    if (options.boreFrom && options.boreTo) {
        if (options.boreFrom == options.boreTo) {
            return failUsage("<bore_from> and <bore_to> must be different cells");
        }
        options.bores.push_back(Bore::between(*options.boreFrom, *options.boreTo, options, options.seed));
        options.bores.back().shatter = options.shatter;
    }
    return static_cast<BreakOptions&>(options);
}

} // namespace tuff
