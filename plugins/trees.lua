-- Plants trees on top of a layer, as a layer of their own.

local function between(least, most)
    return least + (most - least) * math.random()
end

-- A ball of leaves with a lumpy outline, lighter towards its top.
local function crown(layer, centre, radius, colour, noise)
    local reach = math.ceil(radius * 1.3)
    for x = centre.x - reach, centre.x + reach do
        for y = centre.y - reach, centre.y + reach do
            for z = centre.z - reach, centre.z + reach do
                local lift = (y - centre.y) / radius
                local distance = math.sqrt(((x - centre.x) ^ 2 + (z - centre.z) ^ 2) / radius ^ 2 + 1.4 * lift ^ 2)
                if distance < 1 + 0.3 * noise(x / 2.7, y / 2.7, z / 2.7) then
                    layer:set(x, y, z, tuff.shade(colour, 0.85 + 0.2 * lift + 0.2 * tuff.hash(x, y, z)))
                end
            end
        end
    end
end

-- The brush joins its points face to face, so a limb is in one piece.
local function limb(layer, points, width, colour)
    tuff.operations.brush(layer, { points = points, size = math.max(1, width), colour = colour, jitter = 0.15 })
end

local grow = {}

function grow.oak(layer, foot, height, options, noise)
    local width = height // 8
    local fork = foot + Vec(0, height * 2 // 5, 0)
    limb(layer, { foot, fork }, width, options.bark)
    local turn = between(0, 2 * math.pi)
    for branch = 1, 5 do
        local angle, spread = turn + branch * math.pi / 2, branch == 5 and 0 or height * between(0.18, 0.28)
        local rise = height * (branch == 5 and 0.4 or between(0.15, 0.3))
        local tip = fork + Vec(math.floor(spread * math.cos(angle)), math.floor(rise),
                               math.floor(spread * math.sin(angle)))
        limb(layer, { fork, tip }, width - 1, options.bark)
        crown(layer, tip, math.max(1.5, height * between(0.2, 0.26)), options.leaves, noise)
    end
end

function grow.pine(layer, foot, height, options, noise)
    limb(layer, { foot, foot + Vec(0, height - 1, 0) }, height // 24 * 2 + 1, options.bark)
    local tier = math.max(3, height // 5)
    for rise = height // 5, height do
        -- Each tier of boughs is widest at its bottom.
        local within = (rise - height // 5) % tier / tier
        local radius = 0.5 + 0.36 * (height - rise) * (1 - 0.5 * within)
        for x = -math.ceil(radius), math.ceil(radius) do
            for z = -math.ceil(radius), math.ceil(radius) do
                local cell = foot + Vec(x, rise, z)
                if math.sqrt(x * x + z * z) < radius * (1 + 0.2 * noise(cell.x / 2.3, cell.y / 2.3, cell.z / 2.3)) then
                    local light = 0.55 + 0.25 * within + 0.15 * tuff.hash(cell.x, cell.y, cell.z)
                    layer:set(cell.x, cell.y, cell.z, tuff.shade(options.leaves, light))
                end
            end
        end
    end
end

-- Cells just above the ground, some way apart. With no ground, one tree stands at the origin.
local function find_feet(ground, options)
    local lowest, highest = ground:bounds()
    if not lowest then
        return { Vec(0, 0, 0) }
    end
    local selected, selected_highest = document:selection()
    lowest, highest = selected or lowest, selected_highest or highest
    local feet, scene, offset = {}, document:merged(), ground:info().position
    -- Other layers can be in the way, if their cells are those of the ground.
    local function has_room(x, y, z)
        local reach = options.height // 5
        for _, step in ipairs { { 0, 0 }, { reach, 0 }, { -reach, 0 }, { 0, reach }, { 0, -reach } } do
            local top = scene:top(x + step[1] + offset.x, z + step[2] + offset.z)
            if top and top - offset.y > y + reach then
                return scene:info().voxel_size ~= ground:info().voxel_size
            end
        end
        return true
    end
    for _ = 1, 30 * options.count do
        local x, z = math.random(lowest.x, highest.x), math.random(lowest.z, highest.z)
        local y = ground:top(x, z)
        local free = y and (not selected or document:is_selected(x, y, z)) and has_room(x, y, z)
        for _, other in ipairs(feet) do
            free = free and (other.x - x) ^ 2 + (other.z - z) ^ 2 > (0.6 * options.height) ^ 2
        end
        if free and #feet < options.count then
            feet[#feet + 1] = Vec(x, y + 1, z)
        end
    end
    return feet
end

-- A new layer beside a frame would be one more frame, so it goes above the flipbook and shows with all of them.
local function leave_flipbook(layer)
    for _, group in ipairs(document:layers()) do
        for _, child in ipairs(group:info().kind == "flipbook" and group:children() or {}) do
            if child == layer then
                return tuff.operations.move_layer(layer, { other = "#" .. group:info().id })
            end
        end
    end
end

tuff.operation {
    name = "trees",
    title = "Plant Trees",
    help = "Plants trees on top of the layer, or of what is selected, as a new layer.",
    parameters = {
        { name = "kind", type = "choice", choices = { "oak", "pine", "mixed" }, help = "Which trees" },
        { name = "count", type = "integer", default = 6, min = 1, max = 2000, slider_max = 50,
          help = "The most that are planted" },
        { name = "height", type = "integer", default = 20, min = 6, max = 128, slider_max = 64, unit = "voxels",
          help = "Of an average tree" },
        { name = "leaves", type = "colour", default = 0x58a03c, help = "Of the leaves" },
        { name = "bark", type = "colour", default = 0x6e4a2c, help = "Of the trunks" },
        { name = "seed", type = "seed", help = "Each gives other trees" },
    },
    run = function(ground, options)
        local feet, noise = find_feet(ground, options), tuff.noise()
        if #feet == 0 then
            return nil, "there is no room for a tree on this layer; try a lower height"
        end
        -- The selection said where to plant. Left as it is, it would also mask the brush.
        document:select {}
        local layer = document:add_layer("Trees")
        leave_flipbook(layer)
        for number, foot in ipairs(feet) do
            local kind = options.kind == "mixed" and ({ "oak", "pine" })[math.random(2)] or options.kind
            grow[kind](layer, foot, math.floor(options.height * between(0.8, 1.2)), options, noise)
            tuff.progress(number / #feet)
        end
    end,
}
