-- Lays grass or snow on whatever faces the sky.

local looks = {
    grass = { dark = 0x4c8a34, light = 0x86b94a },
    snow = { dark = 0xdbe6f2, light = 0xffffff },
}

-- How far the ground falls away beside a voxel: 0 where it is level, up to 4 at a cliff.
local function drop_beside(layer, x, y, z)
    local deepest = 0
    for _, step in ipairs { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
        local drop = 0
        while drop < 4 and not layer:get(x + step[1], y - drop, z + step[2]) do
            drop = drop + 1
        end
        deepest = math.max(deepest, drop)
    end
    return deepest
end

-- It thins out towards an edge.
local function lay_snow(layer, ground, x, y, z, colour, options)
    for rise = 0, math.max(1, options.depth - drop_beside(ground, x, y, z)) do
        if rise > 0 and ground:get(x, y + rise, z) then
            break
        end
        layer:set(x, y + rise, z, colour)
    end
end

-- A ragged fringe hangs over the sides.
local function grow_grass(layer, ground, x, y, z, colour, options)
    for fall = 0, math.floor(options.depth * tuff.hash(x, z)) do
        if not ground:get(x, y - fall, z) then
            break
        end
        layer:set(x, y - fall, z, tuff.shade(colour, 1 - 0.08 * fall))
    end
end

local function cover(layer, ground, options)
    local look, noise = looks[options.kind], tuff.noise()
    local lay = options.kind == "snow" and lay_snow or grow_grass
    for x, y, z in ground:surface() do
        local on_top = not ground:get(x, y + 1, z) and (options.sheltered or ground:top(x, z) == y)
        local patch = 0.5 + 0.7 * noise(x / 11, y / 11, z / 11)
        if on_top and (options.amount == 1 or patch < options.amount) then
            local colour = tuff.mix(look.dark, look.light, 0.7 * patch + 0.3 * tuff.hash(x, y, z))
            lay(layer, ground, x, y, z, colour, options)
        end
    end
end

tuff.operation {
    name = "cover",
    title = "Grass and Snow",
    help = "Grows grass on the top of the layer, or lets snow fall on it.",
    parameters = {
        { name = "kind", type = "choice", choices = { "grass", "snow" },
          help = "Grass colours the ground, and snow lies on it" },
        { name = "amount", type = "number", default = 0.9, min = 0, max = 1, help = "Less leaves bare patches" },
        { name = "depth", type = "integer", default = 2, min = 1, max = 16, slider_max = 6, unit = "voxels",
          help = "How far grass reaches down, or snow piles up" },
        { name = "sheltered", type = "flag", help = "Also cover floors that have something above them" },
        { name = "all_layers", type = "flag", help = "Each layer that can be edited, not only the active one" },
        { name = "seed", type = "seed", help = "Each gives other patches" },
    },
    run = function(active, options)
        -- A copy costs nothing, and lets us ask about the ground as it was before any snow fell.
        local before = document:copy():layers()
        for number, layer in ipairs(document:layers()) do
            if layer == active or options.all_layers and layer:info().editable then
                cover(layer, before[number], options)
            end
        end
    end,
}
