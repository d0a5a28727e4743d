-- Makes what torch.save writes, from pieces of pickle in protocol 2.
local bytes = require "bytes"

local torch = { NONE = "N", TRUE = "\x88", FALSE = "\x89" }

function torch.text(text) return "X" .. string.pack("<s4", text) end
function torch.float(number) return "G" .. string.pack(">d", number) end
function torch.int(number) return "\x8a\8" .. string.pack("<i8", number) end
function torch.name(module, name) return ("c%s\n%s\n"):format(module, name) end
function torch.tuple(...) return "(" .. table.concat { ... } .. "t" end
function torch.list(...) return "](" .. table.concat { ... } .. "e" end
function torch.call(module, name, ...) return torch.name(module, name) .. torch.tuple(...) .. "R" end

-- Keys and values in turn. A key is given as plain text, or as a number.
function torch.dict(...)
    local parts = { ... }
    for i = 1, #parts, 2 do parts[i] = (math.type(parts[i]) and torch.int or torch.text)(parts[i]) end
    return "}(" .. table.concat(parts) .. "u"
end

function torch.sizes(sizes)
    local parts = {}
    for i, size in ipairs(sizes) do parts[i] = torch.int(size) end
    return torch.tuple(table.unpack(parts))
end

function torch.storage(class, key, count)
    return torch.tuple(torch.text "storage", torch.name("torch", class), torch.text(key), torch.text "cpu",
        torch.int(count)) .. "Q"
end

-- Further arguments follow the hooks.
function torch.tensor(storage, offset, shape, strides, version, ...)
    return torch.call("torch._utils", "_rebuild_tensor_v" .. (version or 2), storage, torch.int(offset),
        torch.sizes(shape), torch.sizes(strides), torch.FALSE, torch.call("collections", "OrderedDict"), ...)
end

local function pickle(object) return "\x80\2" .. object .. "." end

-- Each storage is {key, bytes, count of elements}, and may have what bytes.zip takes.
function torch.zip_form(object, storages, order)
    local members = { { "model/data.pkl", pickle(object) }, { "model/byteorder", order or "little" } }
    for _, storage in ipairs(storages or {}) do
        members[#members + 1] = { "model/data/" .. storage[1], storage[2], method = storage.method,
            size = storage.size, crc = storage.crc }
    end
    return bytes.zip(members)
end

function torch.older_form(object, storages)
    local keys, data = {}, {}
    for i, storage in ipairs(storages or {}) do
        keys[i], data[i] = torch.text(storage[1]), string.pack("<i8", storage[3]) .. storage[2]
    end
    return pickle "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19" .. pickle(torch.int(1001)) .. pickle "}"
        .. pickle(object) .. pickle(torch.list(table.unpack(keys))) .. table.concat(data)
end

return torch
