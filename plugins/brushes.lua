-- Two brush shapes. Each says which points of a cube from -1 to 1 it covers, and Tuff does the rest: strokes,
-- modes, mirrors and pen pressure.

local noise = tuff.noise(1)

tuff.brush {
    name = "rock",
    title = "Rock",
    help = "Drags a lumpy boulder through a list of cells.",
    size = 11,
    parameters = {
        { name = "roughness", type = "number", default = 0.6, min = 0, max = 1, help = "0 is a smooth pebble" },
        { name = "variant", type = "integer", default = 1, min = 1, max = 20, help = "Each is another rock" },
    },
    contains = function(x, y, z, options)
        local lumps = noise(1.3 * x + 7.7 * options.variant, 1.3 * y + 0.5, 1.3 * z + 0.5)
        return math.sqrt(x * x + 1.6 * y * y + z * z) < 1 - options.roughness * (0.2 + 0.5 * lumps)
    end,
}

tuff.brush {
    name = "leaves",
    title = "Leaves",
    help = "Drags a ragged clump, for bushes and crowns, through a list of cells.",
    size = 9,
    parameters = {
        { name = "fullness", type = "number", default = 0.5, min = 0, max = 1, help = "1 leaves few gaps" },
    },
    contains = function(x, y, z, options)
        local distance = math.sqrt(x * x + y * y + z * z)
        local ragged = noise(3.1 * x + 0.5, 3.1 * y + 0.5, 3.1 * z + 0.5)
        return distance < 1 and distance + (1.1 - options.fullness) * ragged < 0.8
    end,
}
