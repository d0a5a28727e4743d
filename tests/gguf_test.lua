-- GGUF files, made here byte by byte. `./dev compare gguf` checks every bit of each block type.
local gguf = require "gguf_files"
local t = require "harness"

local HALF, TWO = "\0\x38", "\0\x40" -- as float16

local METADATA = {
    gguf.entry("general.name", 8, gguf.text "tiny"),
    gguf.entry("layers", 4, string.pack("<I4", 12)),
    gguf.entry("epsilon", 6, string.pack("<f", 0.5)),
    gguf.entry("tokens", 9, gguf.array(8, 2, gguf.text "é" .. gguf.text "\xff")),
    gguf.entry("kinds", 9, gguf.array(3, 2, string.pack("<i2i2", 1, -1))),
    gguf.entry("nested", 9, gguf.array(9, 1, gguf.array(7, 1, "\1"))),
}
local PLAIN = { "w", 26, { 3, 2 }, string.pack("<i4i4i4i4i4i4", 1, 2, 3, 4, 5, 6) }

local function loaded(...)
    local session = t.session()
    session:run(("x = load(%q)"):format(t.write_file("x.gguf", gguf.file(...))))
    return session
end

t.test("shapes are in NumPy's order, at any alignment", function()
    loaded(METADATA, { PLAIN }):gives("x.w", "int32([[1, 2, 3], [4, 5, 6]])")
    local alignment = gguf.entry("general.alignment", 4, string.pack("<I4", 256))
    loaded({ alignment }, { { "h", 1, { 2 }, HALF .. TWO }, PLAIN }, 256)
        :gives("(x.h, x.w[1])", "(float16([0.5, 2]), int32([4, 5, 6]))")
end)

t.test("metadata keeps its types, and is listed", function()
    local session = loaded(METADATA, { PLAIN })
    session:gives('m = metadata(x); (m["general.name"], m.layers, m.epsilon, m.kinds, m.nested[0])',
        '("tiny", 12, float32(0.5), int16([1, -1]), [True])')
    session:gives("(m.tokens[0], m.tokens[1])", '("é", "\\\\xff")')
    session:gives('save("x.safetensors", x); metadata("x.safetensors").layers', '"12"')
    t.contains(t.command({ "x.gguf" }).out, "<text (2,)>")
end)

t.test("blocks widen to float32", function()
    local nibbles = "\x21" .. ("\0"):rep(15)
    local scales = "\1\2\0\0\3\0\0\0\0\0\0\0"
    local session = loaded({}, {
        { "q4_0", 2, { 32, 1 }, HALF .. nibbles },
        { "q4_1", 3, { 32 }, HALF .. TWO .. nibbles },
        { "q5_0", 6, { 32 }, HALF .. "\1\0\0\0" .. nibbles },
        { "q5_1", 7, { 32 }, HALF .. TWO .. "\0\0\1\0" .. nibbles },
        { "q8_0", 8, { 64 }, (TWO .. ("\xff"):rep(32)):rep(2) },
        { "q2_k", 10, { 256 }, ("\x12"):rep(16) .. ("\xe4"):rep(64) .. TWO .. HALF },
        { "q3_k", 11, { 256 }, ("\1"):rep(32) .. ("\xe4"):rep(64) .. ("\x11"):rep(8) .. ("\xaa"):rep(4) .. TWO },
        { "q4_k", 12, { 256 }, TWO .. HALF .. scales .. ("\x21"):rep(128) },
        { "q5_k", 13, { 256 }, TWO .. HALF .. scales .. ("\2"):rep(32) .. ("\x21"):rep(128) },
        { "q6_k", 14, { 256 }, ("\x21"):rep(128) .. ("\xe4"):rep(64) .. ("\xfe"):rep(16) .. HALF },
    })
    for code, numbers in pairs {
        ["x.q4_0[0, ::16]"] = "-3.5, -3", ["x.q4_1[::16]"] = "2.5, 3", ["x.q5_0[::16]"] = "0.5, -7",
        ["x.q5_1[::16]"] = "2.5, 11", ["x.q8_0[::32]"] = "-2, -2", ["x.q2_k[:128:32]"] = "-0.5, 3.5, 7.5, 11.5",
        ["x.q3_k[:128:32]"] = "0, -6, -4, -2", ["x.q4_k[:96:32]"] = "0.5, 8, 0", ["x.q5_k[:96:32]"] = "0.5, 72, 0",
        ["x.q6_k[:128:32]"] = "31, 15, -2, -18",
    } do
        session:gives(code, ("float32([%s])"):format(numbers))
    end
    session:gives('save("x.npz", x); len(compare("x.gguf", "x.npz").name)', "0")
    t.contains(t.command({ "--stats", "x.gguf" }).out, "Q4_0   (1, 32)")
end)

t.test("other types are listed, and do not block the rest", function()
    local session = loaded({}, { { "i", 20, { 32, 2 }, ("\0"):rep(36) }, { "new", 99, { 5 }, "" },
        { "ragged", 8, { 33 }, ("\0"):rep(34) }, PLAIN })
    session:fails("x.i", "no dtype like IQ4_NL")
    session:fails("x.ragged", "whole blocks")
    session:gives("x.w.size", "6")
    local listing = t.command({ "x.gguf" }).out
    t.contains(listing:gsub(" +", " "), "i IQ4_NL (2, 32) 64")
    t.contains(listing:gsub(" +", " "), "new GGUF type 99 (5,)")
end)

t.test("a file that is cut short or inconsistent is refused", function()
    local session = t.session()
    local function expect_refusal(file, words)
        session:fails(("load(%q)"):format(t.write_file("x.gguf", file)), words)
    end
    local whole = gguf.file(METADATA, { PLAIN })
    for length = 1, #whole - 1 do expect_refusal(whole:sub(1, length), "cut short") end
    expect_refusal(gguf.file({}, { PLAIN, PLAIN }), "two of its tensors")
    expect_refusal(gguf.file({ gguf.entry("k", 9, gguf.array(8, -1, "")) }, {}), "damaged")
    expect_refusal(gguf.file({ gguf.entry("k", 9, gguf.array(9, 1, ""):rep(20)) }, {}), "limit")
    expect_refusal(gguf.file({ gguf.entry("general.alignment", 4, "\0\0\0\0") }, {}), "alignment")
    expect_refusal("GGUF" .. string.pack("<I4I8I8", 3, 1 << 40, 0), "limit")
    expect_refusal("GGUF\0\0\0\3", "big-endian")
    expect_refusal("GGUF\1\0\0\0", "version 1")
end)
