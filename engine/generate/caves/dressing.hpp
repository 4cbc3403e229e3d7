#pragma once

#include "engine/generate/generator.hpp"
#include "engine/parameters/forms.hpp"

namespace tuff {

/// What can be added to any cave. By default it changes nothing. Lengths are in metres.
struct Dressing {
    std::string seal;
    double sealThickness = 0.5;
    double stalactites = 0;
    double stalactiteLength = 3;
    std::vector<Rgb> ramp;
    double bands = 0;
    double mottle = 0.2;
    std::vector<Rgb> floorRamp;
    double veins = 0;
    std::vector<Rgb> veinRamp{{255, 96, 16}, {255, 200, 64}};
    bool icy = false;
};

// Each wraps a field in another, or returns it if it has nothing to add.
FieldPointer sealed(FieldPointer cave, const FieldSite& site, const Dressing& dressing);
FieldPointer withStalactites(FieldPointer cave, const FieldSite& site, const Dressing& dressing);
FieldPointer repainted(FieldPointer cave, const FieldSite& site, const Dressing& dressing);

inline FieldPointer dressed(FieldPointer cave, const FieldSite& site, const Dressing& dressing) {
    // Painted first, stalactites and stalagmites are never floor.
    return withStalactites(repainted(sealed(std::move(cave), site, dressing), site, dressing), site,
                           dressing);
}

/// A field that is another one until it overrides something.
class WrappedField : public Field {
public:
    explicit WrappedField(FieldPointer inner) : inner_(std::move(inner)) {}

    void density(const Lattice& lattice, Precision precision, Samples<float>& out) const override {
        inner_->density(lattice, precision, out);
    }
    void paint(const Lattice& lattice, const Samples<float>& density, const FieldMaterialIds& ids,
               Samples<VoxelBits>& out) const override {
        inner_->paint(lattice, density, ids, out);
    }
    BoxClass classify(const Extent& box) const override { return inner_->classify(box); }
    FieldMaterialSet materials() const override { return inner_->materials(); }
    std::optional<Length> finestDetail() const override { return inner_->finestDetail(); }

private:
    FieldPointer inner_;
};

template <class Options>
void addDressing(ParameterTable<Options>& table) {
    table
        .add(&Dressing::seal, {.name = "seal",
                               .help = "The sides of the box that are closed with rock",
                               .choices = {"floor", "roof", "walls"}})
        .add(&Dressing::sealThickness, {.name = "seal_thickness",
                                        .help = "Of that rock at its thinnest, and never less than a voxel",
                                        .minimum = 0,
                                        .maximum = 1000,
                                        .sliderMaximum = 8,
                                        .unit = "m",
                                        .showsWhen = whileOn("seal")})
        .add(&Dressing::stalactites, {.name = "stalactites",
                                      .help = "How thickly they hang, with stalagmites beneath",
                                      .minimum = 0,
                                      .maximum = 1})
        .add(&Dressing::stalactiteLength, {.name = "drip_length",
                                           .help = "Of the longest stalactites",
                                           .minimum = 0.5,
                                           .maximum = 12,
                                           .unit = "m",
                                           .showsWhen = whileOn("stalactites")})
        .add(&Dressing::ramp,
             {.name = "ramp",
              .help = "The rock's colours from top to bottom, in place of the generator's own",
              .group = "Colour"})
        .add(&Dressing::bands, {.name = "bands",
                                .help = "Lay those colours in wavy beds this thick",
                                .minimum = 0,
                                .maximum = 1000,
                                .sliderMaximum = 8,
                                .unit = "m",
                                .showsWhen = whileOn("ramp")})
        .add(&Dressing::mottle, {.name = "mottle",
                                 .help = "How much the brightness of the ramps varies",
                                 .minimum = 0,
                                 .maximum = 1,
                                 .showsWhen = whileOn("ramp")})
        .add(&Dressing::floorRamp,
             {.name = "floor_ramp", .help = "The colours of what lies on floors, such as sand, moss or snow"})
        .add(&Dressing::veins, shareParameter("veins", "How much of the rock has glowing veins"))
        .add(&Dressing::veinRamp, {.name = "vein_ramp",
                                   .help = "Their colours, from the edge to the middle",
                                   .showsWhen = whileOn("veins")})
        .add(&Dressing::icy, {.name = "icy", .help = "Make the rock shine like ice"});
}

} // namespace tuff
