-- Ages a model: chips its edges, stains its faces and grows moss near the ground.

local sides = { { 1, 0, 0 }, { -1, 0, 0 }, { 0, 1, 0 }, { 0, -1, 0 }, { 0, 0, 1 }, { 0, 0, -1 } }

-- How many sides of a voxel are open, and the cell that lies behind them.
local function open_sides(layer, x, y, z)
    local count, behind = 0, Vec(x, y, z)
    for _, side in ipairs(sides) do
        if not layer:get(x + side[1], y + side[2], z + side[3]) then
            count, behind = count + 1, behind - Vec(table.unpack(side))
        end
    end
    return count, behind
end

-- Only what is thick may be chipped, or a chip could cut something off.
local function is_buried(layer, cell)
    return layer:get(cell.x, cell.y, cell.z) and open_sides(layer, cell.x, cell.y, cell.z) == 0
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
            local exposure, behind = open_sides(unworn, x, y, z)
            local weakness = math.max(0, 0.5 + noise(x / 3.1, y / 3.1, z / 3.1))
            local edge = y > lowest.y and exposure >= 2
            if edge and weakness < options.wear * exposure / 2 and is_buried(unworn, behind) then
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
