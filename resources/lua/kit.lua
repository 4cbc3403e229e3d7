-- Builds the starter kit. From the top of the checkout:
--
--     tuff-cli run resources/lua/kit.lua --write resources/kit --no-backup
--
-- Each part belongs to one square of 16 by 16 voxels, stands on y = 0 and faces +Z. Walls and roofs lie behind z = 0,
-- and the street in front of it. Most pivots are the middle of that square, so a quarter turn keeps a part in it.

-- Ramps of the Village palette, from dark to light.
local stone = { 0x33353c, 0x59535d, 0x827579, 0xa79a96, 0xc8c3bb }
local plaster = { 0x958274, 0xb29c85, 0xccb79b, 0xe3d4b8, 0xf9f2db }
local timber = { 0x3c1c14, 0x603522, 0x805335, 0x9b7553, 0xb39a7b }
local tile = { 0x662428, 0x8d332d, 0xaf4c36, 0xc76d4c, 0xd69270 }
local straw = { 0x795529, 0x9b722c, 0xb89240, 0xcfb569, 0xe5d99e }
local leaf = { 0x004128, 0x1a6531, 0x4e863e, 0x85a65a, 0xb8c687 }
local sky = { 0x32486b, 0x406e9a, 0x5298c2, 0x76c2e0, 0xabeafa }
local heather = { 0x3e2f57, 0x67477c, 0x93639a, 0xbc84b1, 0xe0acc8 }
local flame = { 0xcd7a4e, 0xee8f2d, 0xfdaf2d, 0xffd369, 0xfff4b1 }
local blossoms = { heather[5], flame[4], plaster[5], tile[4] }
local GLOW = 255

-- The layer that is being built.
local layer

-- `colour` may be a function of the cell. Nil erases.
local function box(x0, y0, z0, x1, y1, z1, colour, material)
    if type(colour) ~= "function" then
        layer:fill({ x0, y0, z0 }, { x1, y1, z1 }, colour, material)
        return
    end
    for x = x0, x1 do
        for y = y0, y1 do
            for z = z0, z1 do
                local own = colour(x, y, z)
                if own then
                    layer:set(x, y, z, own, material)
                end
            end
        end
    end
end

-- A square about the middle of the street's square, `half` voxels to each side.
local function tier(half, y0, y1, colour, material)
    box(8 - half, y0, 8 - half, 7 + half, y1, 7 + half, colour, material)
end

local function pick(colours, ...)
    return colours[1 + math.floor(tuff.hash(...) * #colours)]
end

local function between(a, b)
    return tuff.mix(a, b, 0.5)
end

-- Blocks in a running bond, which go on from one square to the next.
local function blocks(length, height, colours)
    return function(along, up)
        local course = up // height
        return pick(colours, (along + course * length // 2) % 16 // length, course)
    end
end

local masonry = blocks(4, 2, { stone[3], stone[4], between(stone[3], stone[4]), between(stone[4], stone[5]) })

-- A lumpy ball, in bands from dark below to light on top.
local function foliage(cx, cy, cz, radius, flowers)
    local noise, reach = tuff.noise(7), math.ceil(radius) + 1
    local greens = { leaf[2], between(leaf[2], leaf[3]), leaf[3], between(leaf[3], leaf[4]), leaf[4] }
    box(cx - reach, math.max(0, cy - reach), cz - reach, cx + reach, cy + reach, cz + reach, function(x, y, z)
        local dx, dy, dz = x + 0.5 - cx, y + 0.5 - cy, z + 0.5 - cz
        local lump = noise(x / 3.3, y / 3.3, z / 3.3)
        if math.sqrt(dx * dx + 1.3 * dy * dy + dz * dz) > radius + 0.9 * lump then
            return nil
        elseif flowers and dy > -1 and tuff.hash(x, y, z) < 0.09 then
            return pick(flowers, z, x, y)
        end
        return greens[math.max(1, math.min(5, math.floor(3.2 + 2.4 * dy / radius + 1.2 * lump)))]
    end)
end

local function flowerRow(x0, x1, y, z)
    for x = x0, x1 do
        local height = math.floor(tuff.hash(x, z) * 2)
        box(x, y, z, x, y + height, z, pick({ leaf[2], leaf[3], leaf[4] }, x, z, 1))
        if (x + z) % 2 == 0 then
            layer:set(x, y + height + 1, z, pick(blossoms, x, z, 2))
        end
    end
end

-- Buildings

-- The colour of a storey at a height, and a place along its wall.
local function storey(along, y)
    if y < 6 then
        return masonry(along, y)
    elseif y == 6 then
        return stone[5]
    elseif y >= 30 or along % 16 == 0 or along % 16 == 15 then
        return y == 31 and timber[3] or timber[2]
    end
    return (y == 7 or y == 29) and between(plaster[3], plaster[4]) or plaster[4]
end

local function wall()
    box(0, 0, -3, 15, 31, -1, storey)
    -- The plaster lies back from the frame.
    box(1, 7, -1, 14, 29, -1, nil)
end

local function glazing(x0, y0, x1, y1)
    box(x0, y0, -2, x1, y1, -1, nil)
    box(x0, y0, -3, x1, y1, -3, function(x, y)
        local glint = (y - x) % 9
        return glint == 0 and sky[5] or glint == 1 and sky[4] or y > (y0 + y1) // 2 and sky[3] or sky[2]
    end)
end

local parts = {}

function parts.Wall()
    wall()
    box(1, 7, -1, 14, 29, -1, function(x, y)
        local brace = 7.5 - math.abs(x - 7.5) - (y - 7) * 0.66
        return (y == 18 or (y < 18 and brace > 0 and brace < 2)) and timber[2] or nil
    end)
end

function parts.Window()
    wall()
    box(4, 12, -2, 11, 25, -1, plaster[5])
    glazing(5, 13, 10, 24)
    box(5, 20, -2, 10, 20, -2, plaster[5])
    box(7, 13, -2, 8, 24, -2, function(x) return x == 7 and plaster[5] or nil end)
    for _, x in ipairs({ 2, 12 }) do
        box(x, 13, -1, x + 1, 24, -1, function(_, y) return y % 2 == 0 and leaf[2] or leaf[3] end)
    end
    box(3, 26, -1, 12, 26, 0, timber[3])
    box(3, 9, -1, 12, 11, 1, function(_, y) return y == 11 and timber[4] or timber[3] end)
    flowerRow(4, 11, 12, 1)
    flowerRow(4, 11, 12, 0)
end

function parts.Door()
    wall()
    box(2, 0, -3, 13, 25, -1, function(x, y)
        local dx, dy = x - 7.5, math.max(0, y - 19)
        return dx * dx + dy * dy < 40 and ((y // 2 + x // 8) % 2 == 0 and stone[5] or stone[4]) or nil
    end)
    for x = 4, 11 do
        local top = 19 + math.floor(math.sqrt(18 - (x - 7.5) ^ 2))
        box(x, 2, -2, x, top, -1, nil)
        box(x, 2, -3, x, top, -3, x // 2 % 2 == 0 and sky[2] or between(sky[1], sky[2]))
    end
    box(6, 16, -3, 9, 19, -3, flame[4], GLOW)
    box(4, 5, -2, 7, 5, -2, stone[1])
    box(4, 14, -2, 7, 14, -2, stone[1])
    box(10, 10, -2, 10, 11, -2, straw[4])
    box(3, 0, -2, 12, 1, -1, function(_, y) return y == 1 and stone[5] or stone[4] end)
end

function parts.Shop()
    wall()
    box(1, 0, -2, 14, 27, -1, leaf[2])
    glazing(2, 9, 13, 22)
    box(2, 19, -2, 13, 19, -2, leaf[2])
    for _, x in ipairs({ 2, 9 }) do
        box(x, 2, -1, x + 4, 6, -1, nil)
        box(x, 2, -2, x + 4, 6, -2, between(leaf[1], leaf[2]))
    end
    box(1, 8, -2, 14, 8, 0, timber[4])
    box(1, 27, -1, 14, 27, 0, leaf[3])
    box(3, 25, -1, 12, 25, -1, function(x) return x ~= 6 and x ~= 9 and straw[4] or nil end)
    for i, goods in ipairs({ { straw[3], straw[4], 1 }, { tile[3], plaster[5], 3 }, { flame[2], leaf[4], 2 } }) do
        box(4 * i - 1, 9, -2, 4 * i, 8 + goods[3], -1, goods[1])
        box(4 * i - 1, 9 + goods[3], -2, 4 * i, 9 + goods[3], -1, goods[2])
    end
end

function parts.Corner()
    wall()
    box(13, 0, -16, 15, 31, -4, function(_, y, z) return storey(z, y) end)
    box(15, 7, -15, 15, 29, -2, nil)
    box(1, 18, -1, 14, 18, -1, timber[2])
    box(15, 18, -15, 15, 18, -2, timber[2])
    for course = 0, 7 do
        local y, long = 6 + 3 * course, course % 2 == 0
        box(long and 10 or 12, y, long and -4 or -6, 15, y + 2, -1, long and stone[5] or stone[4])
    end
end

function parts.Roof()
    local tiles = blocks(2, 1, { tile[3], tile[3], between(tile[3], tile[4]), between(tile[2], tile[3]) })
    for z = -16, 1 do
        local y = (1 - z) * 3 // 4
        box(0, 0, z, 15, y, z, function(_, up) return up >= y - 1 and timber[2] or plaster[4] end)
        box(0, y + 1, z, 15, y + 1, z, function(x) return tiles(x + (1 - z) // 2 % 2, (1 - z) // 2 * 2) end)
    end
    box(0, 0, 0, 15, 0, 1, timber[2])
    box(0, 0, -16, 15, 11, -16, timber[2])
    box(0, 0, -16, 15, 0, -1, timber[2])
    box(0, 14, -16, 15, 14, -15, function(x) return x % 4 == 0 and tile[2] or tile[4] end)
end

function parts.Chimney()
    local bricks = blocks(2, 1, { tile[2], tile[3], between(tile[2], tile[3]) })
    tier(3, 0, 10, function(x, y, z) return bricks(x + z, y) end)
    tier(4, 11, 11, stone[4])
    tier(3, 12, 12, stone[5])
    tier(2, 13, 15, function(_, y) return y == 15 and tile[5] or tile[4] end)
    tier(1, 14, 15, nil)
    tier(1, 13, 13, stone[1])
end

function parts.Awning()
    local function stripe(x)
        return (x + 1) // 2 % 2 == 0 and tile[3] or plaster[5]
    end
    for z = 0, 8 do
        local y = 6 - z // 2
        box(0, z % 2 == 1 and y - 1 or y, z, 15, y, z, stripe)
    end
    box(0, 1, 8, 15, 1, 8, stripe)
    box(0, 0, 8, 15, 0, 8, function(x) return stripe(x) == tile[3] and tile[3] or nil end)
    for _, x in ipairs({ 0, 15 }) do
        box(x, 1, 0, x, 5, 0, stone[1])
        box(x, 1, 0, x, 1, 7, stone[1])
    end
end

-- The street

function parts.Pavement()
    local flags = blocks(8, 7, { stone[5], between(stone[4], stone[5]), between(stone[5], plaster[4]) })
    box(0, 0, 0, 15, 1, 13, function(x, _, z)
        return (z % 7 == 6 or (x + z // 7 * 4) % 8 == 0) and stone[4] or flags(x, z)
    end)
    box(0, 0, 14, 15, 1, 15, function(x) return x % 8 == 2 and stone[3] or between(stone[3], stone[4]) end)
end

function parts.Road()
    local cobbles = blocks(4, 4, { stone[3], between(stone[2], stone[3]), tuff.mix(stone[3], plaster[2], 0.3) })
    box(0, 0, 0, 15, 0, 15, function(x, _, z)
        if z % 4 == 0 or (x + z // 4 * 2) % 4 == 0 then
            return tuff.hash(x, z) < 0.04 and between(leaf[3], stone[2]) or stone[2]
        end
        return cobbles(x, z)
    end)
end

function parts.Stairs()
    for step = 0, 3 do
        local top, front = 2 * step + 1, 15 - 3 * step
        box(2, top - 1, 0, 13, top, front, function(_, y) return y == top and stone[5] or stone[4] end)
        for _, x in ipairs({ 0, 14 }) do
            box(x, 0, 0, x + 1, top + 1, front, function(_, y, z) return masonry(z, y) end)
            box(x, top + 2, step == 3 and 0 or front - 2, x + 1, top + 2, front, stone[5])
        end
    end
end

function parts.Fence()
    box(0, 2, 7, 15, 3, 7, plaster[3])
    box(0, 7, 7, 15, 7, 7, plaster[3])
    for x = 0, 12, 4 do
        box(x, 0, 8, x + 2, 9, 8, x % 8 == 0 and plaster[5] or between(plaster[4], plaster[5]))
        layer:set(x + 1, 10, 8, plaster[5])
    end
    for _, x in ipairs({ 1, 3, 4, 10, 11, 14 }) do
        box(x, 0, 9, x, x % 3 == 0 and 1 or 0, 9, x % 2 == 0 and leaf[3] or leaf[4])
    end
    layer:set(3, 2, 9, flame[4])
end

function parts.Lamp()
    local iron, worn = between(stone[1], sky[1]), between(sky[1], stone[2])
    tier(3, 0, 0, iron)
    tier(2, 1, 4, worn)
    tier(1, 5, 22, iron)
    tier(2, 6, 6, straw[3])
    box(4, 20, 7, 11, 20, 8, worn)
    tier(2, 23, 23, iron)
    tier(3, 24, 24, worn)
    tier(3, 25, 29, function(_, y) return y < 27 and flame[3] or flame[4] end, GLOW)
    tier(3, 25, 29, function(x, _, z) return (x == 5 or x == 10) and (z == 5 or z == 10) and iron or nil end)
    tier(4, 30, 30, iron)
    tier(3, 31, 31, worn)
    tier(2, 32, 32, worn)
    tier(1, 33, 34, straw[3])
end

function parts.Bench()
    local iron = between(stone[1], sky[1])
    for _, x in ipairs({ 1, 14 }) do
        box(x, 0, 5, x, 10, 5, iron)
        box(x, 0, 10, x, 6, 10, iron)
        box(x, 3, 5, x, 3, 10, iron)
        box(x, 7, 6, x, 7, 10, iron)
    end
    box(0, 4, 6, 15, 4, 11, function(_, _, z) return z // 2 % 2 == 0 and timber[3] or timber[4] end)
    box(0, 6, 6, 15, 7, 6, timber[3])
    box(0, 9, 6, 15, 10, 6, timber[4])
    box(7, 9, 6, 8, 9, 6, straw[4])
end

function parts.Crate()
    tier(4, 1, 8, function(x, y) return (y == 8 and x or y + 1) // 2 % 2 == 0 and straw[3] or straw[4] end)
    tier(5, 0, 9, function(x, y, z)
        local ex, ey, ez = x == 3 or x == 12, y == 0 or y == 9, z == 3 or z == 12
        if ex and ey and ez then
            return stone[2]
        end
        local edge = (ex and ey) or (ey and ez) or (ex and ez)
        local brace = (ez and (x - y == 3 or x - y == 4)) or (ex and (z + y == 12 or z + y == 11))
        return (edge or brace or y == 0) and timber[3] or nil
    end)
end

function parts.Barrel()
    tier(5, 0, 11, function(x, y, z)
        local distance = math.sqrt((x - 7.5) ^ 2 + (z - 7.5) ^ 2)
        if distance > ((y < 2 or y > 9) and 4 or 4.8) or (y == 11 and distance < 3) then
            return nil
        elseif distance < 3 then
            return x // 2 % 2 == 0 and timber[4] or timber[5]
        elseif y == 3 or y == 8 then
            return stone[2]
        end
        local along = math.abs(x - 7.5) < math.abs(z - 7.5) and x or z
        return along // 2 % 2 == 0 and timber[3] or between(timber[3], timber[4])
    end)
    box(7, 5, 13, 8, 5, 13, straw[4])
end

-- Its board is left blank, for lettering.
function parts.Sign()
    for _, x in ipairs({ -6, 20 }) do
        box(x, 0, 7, x + 1, 21, 8, timber[2])
        box(x - 1, 0, 6, x + 2, 1, 9, stone[4])
    end
    box(-4, 9, 7, 19, 20, 8, timber[3])
    box(-3, 10, 8, 18, 19, 8, plaster[5])
    box(-7, 22, 5, 22, 22, 10, function(x) return x // 2 % 2 == 0 and tile[3] or between(tile[2], tile[3]) end)
    box(-7, 23, 7, 22, 23, 8, tile[4])
end

-- Plants

function parts.Tree()
    local function bark(x, y, z)
        return tuff.hash(x, y // 4, z) < 0.35 and timber[2] or timber[3]
    end
    tier(2, 0, 22, bark)
    box(4, 0, 7, 11, 0, 8, bark)
    box(7, 0, 4, 8, 0, 11, bark)
    box(5, 1, 7, 10, 1, 8, bark)
    box(7, 1, 5, 8, 2, 10, bark)
    for i = 0, 5 do
        box(9 + i, 12 + i, 8, 10 + i, 13 + i, 9, bark)
        box(5 - i, 14 + i, 7, 6 - i, 15 + i, 8, bark)
    end
    foliage(8, 25, 2, 7)
    foliage(1, 24, 8, 7)
    foliage(15, 23, 9, 6.5)
    foliage(7, 25, 14, 6.5)
    foliage(8, 31, 8, 8.5)
end

function parts.Bush()
    foliage(4, 2, 9, 4, { heather[4], heather[5] })
    foliage(12, 2, 9, 3.6, { heather[4], heather[5] })
    foliage(8, 4, 7, 5.2, { heather[4], heather[5] })
end

function parts.Planter()
    box(2, 0, 6, 3, 0, 10, tile[2])
    box(12, 0, 6, 13, 0, 10, tile[2])
    box(2, 1, 6, 13, 3, 10, function(x, y) return y == 2 and x % 2 == 0 and tile[5] or tile[4] end)
    box(1, 4, 5, 14, 4, 11, tile[5])
    box(2, 4, 6, 13, 4, 10, timber[1])
    flowerRow(2, 13, 5, 10)
    box(3, 5, 6, 12, 6, 9, function(x, y, z) return pick({ leaf[2], leaf[3] }, x, y, z) end)
    flowerRow(3, 12, 7, 7)
    flowerRow(3, 12, 6, 9)
end

-- In voxels, for the parts whose pivot is not the middle of the street's square.
local inHouse = { 8, 0, -8 }
local pivots = {
    Wall = inHouse, Window = inHouse, Door = inHouse, Shop = inHouse, Corner = inHouse, Roof = inHouse,
    Awning = { 8, 0, 0 },
}

local folder = tuff.ask_to_write()
for name, build in pairs(parts) do
    local model = tuff.new_document()
    layer = model:add_layer(name)
    tuff.operations.set_palette_entry(model, { entry = GLOW, name = "Lamplight", colour = flame[4], emission = 0.8 })
    build()
    local pivot = pivots[name] or { 8, 0, 8 }
    tuff.operations.set_pivot(layer, { at = "origin", shift = Vec(pivot[1], pivot[2], pivot[3]) * 2 })
    model:save(folder .. "/" .. name .. ".tuff")
end
