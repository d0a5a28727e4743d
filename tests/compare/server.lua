-- Runs tsr code for session.py. A request is "VERB LENGTH", a newline and that many bytes; its answer
-- is one line of JSON.
local Session = require "session"

local HEX = {}
for byte = 0, 255 do HEX[string.char(byte)] = ("%02x"):format(byte) end

local function quoted(text)
    return '"' .. text:gsub('[%c"\\]', function(character) return "\\u00" .. HEX[character] end) .. '"'
end

local function tensor(dtype, shape, bytes)
    local hex = bytes:gsub(".", HEX)
    return ('{"dtype": "%s", "shape": [%s], "bytes": "%s"}'):format(dtype, table.concat(shape, ","), hex)
end

local function sequences(batch)
    local items, shape = {}, batch.shape
    local step_bytes = shape[1] > 0 and #batch.bytes // shape[1] or 0
    for i = 2, #batch.offsets do
        local first, past = batch.offsets[i - 1], batch.offsets[i]
        local bytes = batch.bytes:sub(first * step_bytes + 1, past * step_bytes)
        items[i - 1] = tensor(batch.dtype, { past - first, table.unpack(shape, 2) }, bytes)
    end
    return items
end

local function json(value)
    if value.kind == "none" then return "null" end
    if value.kind == "dtype" then return ('{"dtype": "%s"}'):format(value.name) end
    if value.kind == "batch" then return "[" .. table.concat(sequences(value), ",") .. "]" end
    if value.dtype then return tensor(value.dtype, value.shape, value.bytes) end
    if not value.items then return quoted(value.text or value.name or value.kind) end
    local items = {}
    for i, item in ipairs(value.items) do
        items[i] = value.keys and ("[%s, %s]"):format(json(value.keys[i]), json(item)) or json(item)
    end
    return (value.keys and '{"pairs": [%s]}' or "[%s]"):format(table.concat(items, ","))
end

local session = Session.open()
for request in io.lines() do
    local verb, length = request:match("(%a+) (%d+)")
    local text, answer = length == "0" and "" or io.read(tonumber(length)), "null"
    if verb == "reset" then
        session:close()
        session = Session.open(text == "threads" and { threads = 3, threshold = 1 } or {})
    else
        local outcome = session:try(text)
        local problem = outcome.error and outcome.error.message .. "; " .. outcome.error.hint
        answer = problem and ('{"error": %s}'):format(quoted(problem)) or json(outcome.value)
    end
    io.write(answer, "\n"):flush()
end
