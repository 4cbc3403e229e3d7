-- Two brush shapes. Each says which points of a cube from -1 to 1 it covers, and Tuff does the rest: strokes,
-- modes, mirrors and pen pressure.

local noise = tuff.noise(1)

tuff.brush {
    name = "rock",
    title = "Rock",
    help = "A faceted boulder.",
    size = 11,
    parameters = {
        { name = "roughness", type = "number", default = 0.6, min = 0, max = 1, help = "0 is a smooth pebble" },
        { name = "variant", type = "integer", default = 1, min = 1, max = 20, help = "Each is another rock" },
    },
    contains = function(x, y, z, options)
        -- A ball, with flat faces struck off it from random sides.
        local inside = x * x + 1.5 * y * y + z * z < 1
        for face = 1, inside and 14 or 0 do
            local turn, lift = 2 * math.pi * tuff.hash(options.variant, face), face / 7.5 - 1
            local level = math.sqrt(1 - lift * lift)
            local distance = level * (x * math.cos(turn) + z * math.sin(turn)) + 1.2 * lift * y
            inside = inside and distance < 1 - options.roughness * (0.3 + 0.4 * tuff.hash(face, options.variant))
        end
        return inside
    end,
}

tuff.brush {
    name = "leaves",
    title = "Leaves",
    help = "A ragged clump, for bushes and crowns.",
    size = 9,
    parameters = {
        { name = "fullness", type = "number", default = 0.5, min = 0, max = 1, help = "1 leaves few gaps" },
    },
    contains = function(x, y, z, options)
        -- The reach depends only on the direction, so no leaf floats apart from the clump.
        local distance = math.sqrt(x * x + y * y + z * z) + 1e-9
        local ragged = noise(2.2 * x / distance + 0.5, 2.2 * y / distance + 0.5, 2.2 * z / distance + 0.5)
        return distance < math.min(1, 0.85 + 0.6 * (1 - options.fullness) * (ragged - 0.2))
    end,
}
