-- Ages a model: chips its edges, stains its faces and grows moss near the ground.

local sides = { { 1, 0, 0 }, { -1, 0, 0 }, { 0, 1, 0 }, { 0, -1, 0 }, { 0, 0, 1 }, { 0, 0, -1 } }

local function open_sides(layer, x, y, z)
    local count = 0
    for _, side in ipairs(sides) do
        if not layer:get(x + side[1], y + side[2], z + side[3]) then
            count = count + 1
        end
    end
    return count
end

tuff.operation {
    name = "weathering",
    title = "Weathering",
    help = "Chips the edges of the layer, stains it, and grows moss on its lower parts.",
    parameters = {
        { name = "wear", type = "number", default = 0.4, min = 0, max = 1, help = "How much of the edges is lost" },
        { name = "stains", type = "number", default = 0.5, min = 0, max = 1, help = "How dark the streaks are" },
        { name = "moss", type = "number", default = 0.4, min = 0, max = 1, help = "How high the moss climbs" },
        { name = "moss_colour", type = "colour", default = 0x5b7a3a, help = "Of the moss" },
        { name = "seed", type = "seed", help = "Each gives other chips and stains" },
    },
    run = function(layer, options)
        local lowest, highest = layer:bounds()
        if not lowest then
            return
        end
        local noise = tuff.noise()

        -- Edges are found in a copy, so that one chip does not make new edges for the next.
        local unworn = document:copy():layer()
        for x, y, z in unworn:surface() do
            local exposure = y > lowest.y and open_sides(unworn, x, y, z) or 0
            local weakness = 0.5 + noise(x / 3.1, y / 3.1, z / 3.1)
            -- A voxel with four open sides or more is part of a rod, which a chip would cut in two.
            if (exposure == 2 or exposure == 3) and math.max(weakness, 0) < options.wear * exposure / 2 then
                layer:set(x, y, z)
            end
        end

        for x, y, z, colour, material in layer:surface() do
            -- Noise that is stretched upwards looks like the streaks that rain leaves.
            local streak = math.max(0, 0.15 + noise(x / 2.3, y / 14.7, z / 2.3))
            local stained = tuff.shade(colour, 1 - 0.7 * options.stains * streak)
            local height = (y - lowest.y + 0.5) / (highest.y - lowest.y + 1)
            local growth = options.moss * (1 + 1.5 * noise(x / 4.3, y / 4.3, z / 4.3)) - height
            layer:set(x, y, z, tuff.mix(stained, options.moss_colour, 3 * growth), material)
        end
    end,
}
