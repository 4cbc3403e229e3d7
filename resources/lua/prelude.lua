-- Runs before every script. It closes the ways out of the sandbox, and the ways to a result that differs from
-- run to run. `host` has the few things that only C++ can do, and scripts never see it.
local host = ...
local error, next, pcall, rawget, select, type = error, next, pcall, rawget, select, type
local getmetatable, setmetatable, tointeger = getmetatable, setmetatable, math.tointeger
local move = table.move

dofile, loadfile, string.dump = nil, nil, nil

local plain_load = load
function load(chunk, name, _, ...)
    return plain_load(chunk, name, "t", ...)
end

-- Lua lets nothing interrupt a finalizer, or a handler of the error that interrupts.
function _G.setmetatable(object, metatable)
    if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
        error("__gc is not allowed; use __close", 2)
    end
    return setmetatable(object, metatable)
end

local plain_xpcall = xpcall
function xpcall(body, handler, ...)
    local stopping = host.stopping
    return plain_xpcall(body, function(problem)
        return stopping() and problem or handler(problem)
    end, ...)
end

local function finish(succeeded, ...)
    if not succeeded then
        error(..., 0)
    end
    return ...
end

local create, resume = coroutine.create, coroutine.resume
local function watched(body)
    return host.watch(create(function(...)
        return finish(pcall(body, ...))
    end))
end
coroutine.create = watched
function coroutine.wrap(body)
    local thread = watched(body)
    return function(...)
        return finish(resume(thread, ...))
    end
end

local rep = string.rep
function string.rep(text, count, separator)
    return rep(text, text == "" and (separator or "") == "" and 0 or count, separator)
end

local seed = math.randomseed
function math.randomseed(...)
    if select("#", ...) == 0 then
        return seed(host.seed())
    end
    return seed(...)
end

-- Lua's own sort picks pivots by the clock. This one is a merge sort, so equal items keep their order.
local function ascending(a, b)
    return a < b
end

local function sort(list, before)
    before = before or ascending
    local count, from, to, width = #list, list, {}, 1
    while width < count do
        for first = 1, count, 2 * width do
            local left, middle = first, first + width
            local right, last = middle, middle + width > count and count or middle + width - 1
            for place = first, last do
                if left < middle and (right > last or not before(from[right], from[left])) then
                    to[place], left = from[left], left + 1
                else
                    to[place], right = from[right], right + 1
                end
            end
        end
        from, to, width = to, from, 2 * width
    end
    if from ~= list then
        move(from, 1, count, 1, list)
    end
end
table.sort = sort

-- Lua's own order of keys depends on addresses.
local ranks = { number = 1, string = 2, boolean = 3 }
local function key_before(a, b)
    local rank_a, rank_b = ranks[type(a)] or 4, ranks[type(b)] or 4
    if rank_a ~= rank_b then
        return rank_a < rank_b
    end
    return rank_a < 3 and a < b or rank_a == 3 and b and not a
end

local plain_pairs = pairs
function pairs(object)
    local step, state, start = plain_pairs(object)
    if step ~= next or type(state) ~= "table" then
        return step, state, start
    end
    local keys, count, sorted = {}, 0, true
    for key in next, state do
        sorted = sorted and (count == 0 or key_before(keys[count], key))
        count = count + 1
        keys[count] = key
    end
    if not sorted then
        sort(keys, key_before)
    end
    local place = 0
    return function()
        while place < count do
            place = place + 1
            local value = rawget(state, keys[place])
            if value ~= nil then
                return keys[place], value
            end
        end
    end, state, nil
end

local vector = { __name = "Vec" }
local function Vec(x, y, z)
    return setmetatable({ x = x or 0, y = y or 0, z = z or 0 }, vector)
end
_G.Vec = Vec

local function spread(value)
    return getmetatable(value) == vector and value or Vec(value, value, value)
end
local function by_axis(combine)
    return function(first, second)
        local a, b = spread(first), spread(second)
        return Vec(combine(a.x, b.x), combine(a.y, b.y), combine(a.z, b.z))
    end
end
vector.__add = by_axis(function(a, b) return a + b end)
vector.__sub = by_axis(function(a, b) return a - b end)
vector.__mul = by_axis(function(a, b) return a * b end)
vector.__div = by_axis(function(a, b) return a / b end)
vector.__idiv = by_axis(function(a, b) return a // b end)
function vector.__unm(v)
    return v * -1
end
function vector.__eq(a, b)
    return a.x == b.x and a.y == b.y and a.z == b.z
end
function vector.__tostring(v)
    return ("Vec(%s, %s, %s)"):format(tointeger(v.x) or v.x, tointeger(v.y) or v.y, tointeger(v.z) or v.z)
end
return vector
