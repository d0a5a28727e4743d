-- .npy, .npz, .safetensors and JSON, from files made here byte by byte.
local made = require "bytes"
local t = require "harness"

local safetensors, zip = made.safetensors, made.zip

local function npy(header, data, version)
    local length = string.pack((version or 1) == 1 and "<s2" or "<s4", header .. "\n")
    return "\x93NUMPY" .. string.char(version or 1, 0) .. length .. data
end

local function array(descr, shape, data, order)
    return npy(("{'descr': %s, 'fortran_order': %s, 'shape': %s, }"):format(descr, order or "False", shape), data)
end

local function entry(name, dtype, shape, first, last)
    return ('"%s":{"dtype":"%s","shape":%s,"data_offsets":[%d,%d]}'):format(name, dtype, shape, first, last)
end

local function expect_loads(path, bytes, expected)
    t.session():gives(("load(%q)"):format(t.write_file(path, bytes)), expected)
end

local function expect_refusal(path, bytes, words)
    t.contains(t.session():fails(("load(%q)"):format(t.write_file(path, bytes)), words).message, path)
end

local PAIR = array("'<f8'", "(2,)", string.pack("<dd", 1, 2))

t.test("npy in every version, byte order and order of axes", function()
    local six = string.pack(">i2i2i2i2i2i2", 1, 2, 3, 4, 5, 6)
    expect_loads("x.npy", array("'>i2'", "(2, 3)", six, "True"), "int16([[1, 3, 5], [2, 4, 6]])")
    expect_loads("x.npy", array("'|b1'", "(3L,)", "\0\1\2"), "[False, True, True]")
    expect_loads("x.npy", array("'<f4'", "()", string.pack("<f", 1.5)), "float32(1.5)")
    expect_loads("x.npy", array("'<f8'", "(0, 3)", ""), "zeros((0, 3))")
    expect_loads("x.npy", array("'|S3'", "(2,)", "ab\0xyz"), '("ab", "xyz")')
    expect_loads("x.npy", array("'<U2'", "()", string.pack("<I4I4", 0xe9, 0)), '"é"')
    for version = 1, 3 do
        expect_loads("x.npy", npy('{"shape":(1,),"fortran_order":False,"descr":"|u1"}', "\7", version), "uint8([7])")
    end
end)

t.test("a record array is a dict of its fields", function()
    local fields = "[('id', '>i4'), ('', '|V2'), ('when', '<M8[s]'), ('at', '|u1', (2,))]"
    local records = string.pack(">i4xxi8BB", 1, 0, 2, 3) .. string.pack(">i4xxi8BB", 4, 0, 5, 6)
    t.write_file("x.npy", array(fields, "(2,)", records))
    local session = t.session()
    session:gives('r = load("x.npy"); (r.id, r.at)', "(int32([1, 4]), uint8([[2, 3], [5, 6]]))")
    session:gives("r.when", "datetime64([0, 0], \"s\")")
end)

t.test("a format is known by its first bytes, or its extension in any case", function()
    expect_loads("X.NPY", PAIR, "[1.0, 2.0]")
    expect_loads("x.csv", PAIR, "[1.0, 2.0]")
    expect_loads("x", "[1, 2]", "[1, 2]")
    expect_loads("x.data", "1,2", "[[1, 2]]")
    t.write_file("x.json", "1,2")
    t.session():gives('load("x.json", format="csv")', "[[1, 2]]")
    t.session():fails('load("X.NPY", sep=",")', "no meaning")
end)

t.test("a file of another kind is named for what it is", function()
    expect_refusal("x.safetensors", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull")
    expect_refusal("x.npy", array("'|O'", "(1,)", "\x80\2"), "pickle")
    expect_refusal("x.pt", "\x80\2}.", "Python pickle")
    expect_refusal("x.csv", "<!DOCTYPE html>", "web page")
    expect_refusal("x.npy", PAIR .. "\0", "longer than its header says")
    t.session():fails('load("missing.npy")', "missing.npy: no such file")
    t.shell("mkdir empty")
    t.session():fails('load("empty")', "folder")
end)

t.test("a file that is cut short anywhere is refused", function()
    local session = t.session()
    for _, path in ipairs { "x.npy", "x.npz", "x.safetensors", "x.json" } do
        session:run(("save(%q, [1.5, 2])"):format(path))
        local whole = t.read_file(path):gsub("\n$", "")
        for length = 1, #whole - 1 do
            t.write_file(path, whole:sub(1, length))
            t.contains(session:fails(("repr(load(%q))"):format(path), path).message, "cut short")
        end
    end
end)

t.test("one bad member of an npz does not block the others", function()
    local damaged = zip {
        { "good.npy", PAIR }, { "pickle.npy", array("'|O'", "(1,)", "\x80\2") }, { "notes.txt", "not an array" },
        { "bomb.npy", "tiny", method = 8, size = 1 << 40 }, { "flipped.npy", array("'|u1'", "(4,)", "abcd") },
    }:gsub("abcd", "abce")
    t.write_file("x.npz", damaged)
    local session = t.session()
    session:gives('d = load("x.npz"); d.good', "[1.0, 2.0]")
    session:fails("d.pickle", "pickle")
    session:fails('d["notes.txt"]', "not in the .npy format")
    session:fails("d.bomb", "the limit is 1032 times")
    session:fails("d.flipped", "checksum")
    session:gives("info(d).dtype", '("float64", "unreadable", "unreadable", "unreadable", "unreadable")')
end)

t.test("safetensors with unaligned data, narrow floats and metadata", function()
    local header = table.concat({ '{"__metadata__":{"format":"pt"}', entry("b", "F8_E4M3", "[1]", 0, 1),
        entry("w", "F32", "[1,1]", 1, 5), entry("h", "BF16", "[]", 5, 7), entry("q", "F4", "[2]", 7, 8) }, ",")
    t.write_file("x.safetensors", safetensors(header .. "}", "\x3c" .. string.pack("<fI2", 2.5, 0x3fc0) .. "\0"))
    local session = t.session()
    session:gives('d = load("x.safetensors"); (d.b, d.w, d.h)', "(float32([1.5]), float32([[2.5]]), bfloat16(1.5))")
    session:fails("d.q", "F4")
    session:run('d.q = 0; save("x.safetensors", d); i = info("x.safetensors")')
    session:gives("(i.name[-1], i.dtype[-1], i.note[-1])", '("format", "metadata", "pt")')
end)

t.test("an inconsistent safetensors header is refused", function()
    local function two(first, last)
        local header = ("{%s,%s}"):format(entry("a", "U8", "[2]", 0, 2), entry("b", "U8", "[2]", first, last))
        return safetensors(header, "1234")
    end
    expect_refusal("x.safetensors", two(1, 3), "overlaps")
    expect_refusal("x.safetensors", two(3, 5), "gap")
    expect_refusal("x.safetensors", two(2, 4) .. "5", "longer than its header says")
    t.write_file("x.safetensors", safetensors("{" .. entry("a", "F32", "[9]", 0, 4) .. "}", "1234"))
    t.session():fails('load("x.safetensors").a', "needs 36 bytes")
end)

t.test("a sharded checkpoint loads through its index", function()
    local session = t.session()
    session:run('save("m-1.safetensors", {"a": [1]}); save("m-2.safetensors", {"b": [2.0]})')
    t.write_file("m.safetensors.index.json", [[{"metadata": {}, "weight_map": {"b": "m-2.safetensors",
        "a": "m-1.safetensors", "c": "m-3.safetensors", "d": "m-1.safetensors", "e": "../m-1.safetensors"}}]])
    session:gives('d = load("m.safetensors.index.json"); (d.a, d.b)', "([1], [2.0])")
    session:fails("d.c", "m-3.safetensors")
    session:fails("d.d", "not in the shard")
    session:fails("d.e", "outside the folder")
end)

t.test("every dtype, view and batch comes back from the formats that have it", function()
    local session = t.session()
    session:run([[
        types = (bool, int8, uint16, int32, uint64, float16, float32, float64, complex64)
        d = {str(i): arange(24).reshape(2, 3, 4).astype(k).T[::-1, 1:] for i, k in enumerate(types)}
        d.empty = zeros((0, 2)); d.single = float32(2); d.s = seq([ [ [1, 2] ], [], [ [3, 4], [5, 6] ] ])]])
    session:gives('save("x.npz", d); load("x.npz")', "d")
    session:gives('save("x.npz", d, compress=True); load("x.npz")', "d")
    session:gives('d.half = bfloat16([1.5]); save("x.safetensors", d); load("x.safetensors")', "d")
    session:fails('save("x.npz", d)', "bfloat16")
    session:fails('save("x.safetensors", [1j])', "complex128")
    session:fails('save("x.npy", d.s)', "batch")
    session:fails('save("x.json", sin)', "not data")
    session:fails('save("x", 1)', "extension")
    session:fails('save([1], "x.npy")', "path first")
end)

t.test("saving keeps a file's mode and links, and what was loaded from it", function()
    local session = t.session()
    session:run('save("real.npz", {"a": [1], "b": [2]}); d = load("real.npz")')
    t.shell("chmod 640 real.npz; ln -s real.npz link.npz")
    session:gives('d.a = [3]; save("link.npz", d); (d.b, load("real.npz"))', '([2], {"a": [3], "b": [2]})')
    t.equal(t.shell("stat -c %a real.npz; readlink link.npz").out, "640\nreal.npz\n")
end)

t.test("an interrupted save leaves the old file whole", function()
    local session = t.session()
    t.write_file("x.csv", "old")
    local outcome = session:try('save("x.csv", broadcast_to(pi, (10 ** 9, 2)))', { interrupt_after = 20 })
    t.contains(outcome.error.message, "interrupted")
    t.equal(t.read_file("x.csv"), "old")
    t.equal(t.files(".", "*[!.]"), { "./x.csv" })
end)

t.test("the name of a field may have escapes, and a bad header says where", function()
    local fields = [=[[('a\tb\x41\u00e9\U0001f600\'', '|u1')]]=]
    expect_loads("x.npy", array(fields, "(1,)", "\7"), [[{"a\tbAé😀'": uint8([7])}]])
    for header, words in pairs { [ [[{'descr': '\q'}]] ] = "malformed at", ["{'shape': (1,"] = "ends too soon",
        ["{'shape': (99999999999999999999,)}"] = "too large" } do
        t.session():fails(("load(%q)"):format(t.write_file("x.npy", npy(header, ""))), words)
    end
end)
