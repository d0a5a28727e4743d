-- Makes GGUF files.
local gguf = {}

function gguf.entry(key, kind, value) return string.pack("<s8I4", key, kind) .. value end
function gguf.text(text) return string.pack("<s8", text) end
function gguf.array(kind, count, data) return string.pack("<I4I8", kind, count) .. data end

-- Each tensor is {name, type, sizes from the fastest axis, bytes}.
function gguf.file(entries, tensors, alignment)
    local function padded(text) return text .. ("\0"):rep(-#text % (alignment or 32)) end
    local header, data = "GGUF" .. string.pack("<I4I8I8", 3, #tensors, #entries) .. table.concat(entries), ""
    for _, tensor in ipairs(tensors) do
        local name, kind, sizes, bytes = table.unpack(tensor)
        data = padded(data)
        header = header .. string.pack("<s8I4" .. ("I8"):rep(#sizes), name, #sizes, table.unpack(sizes))
            .. string.pack("<I4I8", kind, #data)
        data = data .. bytes
    end
    return padded(header) .. data
end

return gguf
