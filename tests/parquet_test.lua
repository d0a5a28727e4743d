-- Parquet, from files made here byte by byte. `./dev compare parquet` checks those of other writers.
local parquet = require "parquet_files"
local t = require "harness"

local BOOL, INT32, INT64, INT96 = parquet.BOOL, parquet.INT32, parquet.INT64, parquet.INT96
local FLOAT, BYTES, FIXED = parquet.FLOAT, parquet.BYTES, parquet.FIXED
local OPTIONAL, REPEATED = 1, 2

local function packed(format, ...)
    return string.pack("<" .. format:rep(select("#", ...)), ...)
end

local function session_with(file)
    t.write_file("x.parquet", file)
    return t.session()
end

local function reads(node, page, expected, codec)
    session_with(parquet.column(node, page, codec)):gives('load("x.parquet").v', expected)
end

local function refuses(file, words)
    t.contains(session_with(file):fails('load("x.parquet")', words).message, "x.parquet")
end

t.test("each type has its dtype", function()
    local two = { count = 2, values = packed("i4", -1, 2) }
    reads({ INT32 }, two, "int32([-1, 2])")
    reads({ INT32, [6] = 15 }, two, "int8([-1, 2])")
    reads({ INT32, [10] = { [10] = { 32, false } } }, two, "uint32([4294967295, 2])")
    reads({ INT32, [6] = 6 }, two, 'datetime(("1969-12-31", "1970-01-03"))')
    reads({ INT32, [6] = 7 }, two, 'array([-1, 2]).astype("timedelta64[ms]")')
    reads({ INT32, [6] = 5, [7] = 2 }, two, "[-0.01, 0.02]")
    reads({ INT64, [10] = { [8] = { true, { [3] = {} } } } }, { count = 1, values = packed("i8", 5) },
        'array([5]).astype("datetime64[ns]")')
    reads({ BOOL }, { count = 3, values = "\5" }, "[True, False, True]")
    reads({ FIXED, 2, [10] = { [15] = {} } }, { count = 1, values = "\0\x38" }, "float16([0.5])")
    reads({ FIXED, 16, [10] = { [14] = {} } }, { count = 1, values = ("\1\xab"):rep(8) },
        'text(("01ab01ab-01ab-01ab-01ab-01ab01ab01ab",))')
    reads({ BYTES }, { count = 2, values = packed("s4", "é", "") }, 'text(("é", ""))')
    reads({ BYTES }, { count = 2, values = packed("s4", "\xff\1", "") }, "seq(uint8([255, 1]), lengths=[2, 0])")
end)

t.test("Impala's timestamps are in nanoseconds if they fit", function()
    reads({ INT96 }, { count = 1, values = string.pack("<i8i4", 7, 2440589) },
        'datetime(("1970-01-02T00:00:00.000000007",))')
    reads({ INT96 }, { count = 1, values = string.pack("<i8i4", 1000, 5373484) },
        'datetime(("9999-12-31T00:00:00.000001",))')
end)

t.test("a null is a gap, in both versions of a page", function()
    for version = 1, 2 do
        local page = { count = 4, defined = { 0, 1, 0, 1 }, values = packed("i4", 3, 4), version = version }
        reads({ INT32 }, page, "[nan, 3, nan, 4]")
        reads({ INT32, [6] = 6 }, page, 'datetime(("", "1970-01-04", "", "1970-01-05"))')
        page.values = packed("f", 3, 4)
        reads({ FLOAT }, page, "float32([nan, 3, nan, 4])")
        page.values = packed("s4", "a", "b")
        reads({ BYTES, [6] = 0 }, page, 'text(("", "a", "", "b"))')
        page.values = "\1"
        reads({ BOOL }, page, "[nan, 1, nan, 0]")
    end
end)

t.test("digits are not lost in silence", function()
    local session = session_with(parquet.column({ INT64 },
        { count = 2, defined = { 1, 0 }, values = packed("i8", 1500000000000000123) }))
    session:warns('load("x.parquet")', "text=")
    session:gives('load("x.parquet", text="v").v', 'text(("1500000000000000123", ""))')
    session = session_with(parquet.column({ FIXED, 16, [6] = 5, [7] = 20 },
        { count = 2, values = "\xff" .. ("\0"):rep(30) .. "\7" }))
    session:warns('x = load("x.parquet")', "15 digits")
    session:gives("x.v", "[-13292279957849158.72903807060280344576, 7e-20]")
    session:gives('load("x.parquet", text=True).v',
        'text(("-13292279957849158.72903807060280344576", "0.00000000000000000007"))')
end)

t.test("each encoding", function()
    reads({ BYTES }, { count = 9, encoding = 8, before = parquet.dictionary(3, packed("s4", "a", "b", "c")),
        values = "\2\3\x24\x49\2\1" }, 'text(tuple("abcabcabb"))')
    reads({ BOOL }, { count = 3, encoding = 3, values = packed("s4", "\4\1\2\0") }, "[True, True, False]")
    reads({ INT64 }, { count = 4, encoding = 5, values = parquet.deltas { 7, 5, 100, -3 } }, "[7, 5, 100, -3]")
    reads({ BYTES }, { count = 2, encoding = 6, values = parquet.deltas { 1, 2 } .. "abc" }, 'text(("a", "bc"))')
    reads({ BYTES }, { count = 3, encoding = 7, values = parquet.deltas { 0, 2, 0 } .. parquet.deltas { 4, 2, 1 }
        .. "axisleb" }, 'text(("axis", "axle", "b"))')
    reads({ INT32 }, { count = 2, encoding = 9, values = "\1\2\1\0\0\0\0\0" }, "int32([257, 2])")
end)

t.test("each codec", function()
    local function lz4(bytes) return string.char(#bytes << 4) .. bytes end
    local codecs = {
        { 1, function(bytes) return string.char(#bytes, (#bytes - 1) << 2) .. bytes end },
        { 2, function(bytes) return t.shell("gzip -c " .. t.write_file("page", bytes)).out end },
        { 4, function(bytes) return string.pack("<I3", (#bytes - 1) << 4 | 1 << 20) .. bytes .. "\3" end },
        { 5, function(bytes) return string.pack(">I4s4", #bytes, lz4(bytes)) end },
        { 6, function(bytes) return string.pack("<I4BBI3", 0xfd2fb528, 32, #bytes, #bytes << 3 | 1) .. bytes end },
        { 7, lz4 },
    }
    for _, codec in ipairs(codecs) do
        reads({ INT32 }, { count = 2, values = packed("i4", 5, 6), pack = codec[2] }, "int32([5, 6])", codec[1])
        refuses(parquet.column({ INT32 }, { count = 2, values = ("\xff"):rep(8) }, codec[1]), "cannot be unpacked")
    end
    refuses(parquet.column({ INT32 }, { count = 1, values = "1234" }, 3), "LZO")
end)

local function list_file(rows, nodes, repeated, defined, values)
    local page = parquet.page { count = #defined, repeated = repeated, defined = defined, values = values }
    return parquet.file(rows, nodes, { { pages = page, entries = #defined } })
end

local LIST = { [3] = OPTIONAL, [4] = "v", [5] = 1, [6] = 3 }
local MIDDLE = { [3] = REPEATED, [4] = "list", [5] = 1 }
local ELEMENT = { INT64, [3] = OPTIONAL, [4] = "element" }

t.test("lists are batches, and lists of lists are lists of them", function()
    local function gives(expected, ...) session_with(list_file(...)):gives('load("x.parquet").v', expected) end
    local one_two = packed("i8", 1, 2)
    gives("seq([1, 2], lengths=[2, 0, 0])", 3, { LIST, MIDDLE, ELEMENT }, { 0, 1, 0, 0 }, { 3, 3, 1, 0 }, one_two)
    gives("seq([[1, nan], [2]])", 2, { LIST, MIDDLE, ELEMENT }, { 0, 1, 0 }, { 3, 2, 3 }, one_two)
    gives("seq([[1, 2]])", 1, { { INT64, [3] = REPEATED, [4] = "v" } }, { 0, 1 }, { 1, 1 }, one_two)
    gives('{"element": seq([[1, 2]])}', 1, { LIST, { [3] = REPEATED, [4] = "array", [5] = 1 }, ELEMENT },
        { 0, 1 }, { 3, 3 }, one_two)
    local nested = { LIST, MIDDLE, LIST, MIDDLE, ELEMENT }
    gives("(seq([1], lengths=[1, 0]), seq([[2]]))", 2, nested, { 0, 1, 0 }, { 5, 3, 5 }, one_two)
    gives("seq([[1, 2]], lengths=[1, 0])", 2, nested, { 0, 2, 0 }, { 5, 5, 1 }, one_two)
    refuses(list_file(1, { LIST, MIDDLE, ELEMENT }, { 1, 0 }, { 3, 3 }, one_two), "no list")
    refuses(list_file(1, { LIST, MIDDLE, ELEMENT }, { 0, 0 }, { 3, 3 }, one_two), "differ in length")
end)

t.test("listing reads only the footer, and columns= only those", function()
    local nodes = { { INT32, [3] = 0, [4] = "good" }, { INT32, [3] = 0, [4] = "bad" },
        { FIXED, 12, 0, "span", [6] = 21 } }
    local good = { pages = parquet.page { count = 2, values = packed("i4", 5, 6) } }
    local session = session_with(parquet.file(2, nodes, { good, { pages = "\xff\xff" }, good }, 3))
    local listing = t.command { "x.parquet" }
    t.equal(listing.status, 0)
    t.contains(listing.out, "bad   int32     (2,)")
    session:fails('load("x.parquet")', 'the column "bad": it is damaged')
    session:gives('load("x.parquet", columns=("good", "span"), nrows=1).good', "int32([5])")
    session:fails('load("x.parquet", columns=2).span', "interval")
    session:fails('load("x.parquet", columns="goo")', '"good", "bad"')
    session:gives('info("x.parquet").dtype[1]', '"unreadable"')
end)

t.test("damage is an error that says so", function()
    local page = { count = 2, values = "123456789", crc = 0xcbf43926 - (1 << 32) }
    reads({ INT32 }, page, "int32([0x34333231, 0x38373635])")
    page.values = "123456780"
    refuses(parquet.column({ INT32 }, page), "checksum")
    refuses(parquet.column({ INT32 }, { count = 3, values = "12345678" }), "lacks some of its values")
    refuses(parquet.column({ INT32 }, { count = 1, encoding = 8, values = "\1\2\0" }), "not in its dictionary")
    refuses(parquet.column({ INT32 }, { count = 1, defined = { 2 }, values = "1234" }), "too high")
    refuses(parquet.column({ BYTES, [6] = 0 }, { count = 1, values = packed("s4", "\xff") }), "UTF-8")
    refuses(parquet.column({ INT64 }, { count = 1 << 39, values = "" }), "out of memory")
    refuses("a,b\n1,2\n", "not Parquet")
    local whole = parquet.column({ INT32 }, { count = 1, values = "1234" })
    for length = 5, #whole - 1, 7 do refuses(whole:sub(1, length), "cut short") end
end)

local TABLE = [[
n = arange(300)
t = {"n": n, "small": int8(n % 100), "big": uint64(n) + uint64(2 ** 62) * 2, "f": cond(n % 7 == 0, nan, n / 3),
     "half": float16(n), "even": n % 2 == 0, "word": text(("", "é", "b"))[n % 3],
     "day": datetime(("2024-02-29", ""))[n % 2], "wait": n.astype("timedelta64[s]"),
     "at": n.astype("datetime64[ns]"), "cube": float32(arange(1800).reshape(300, 3, 2)),
     "steps": seq(arange(450), lengths=n % 4), "pairs": seq(ones((450, 2)), lengths=n % 4),
     "inner": {"tags": seq(text(("x", "y"))[arange(450) % 2], lengths=n % 4), "m": n[::-1]}}
save("t.parquet", t)
]]

t.test("what is saved loads equal, on any threads", function()
    for _, mode in ipairs { t.modes[1], t.modes[#t.modes] } do
        local session = t.session(mode)
        session:run(TABLE)
        session:gives('load("t.parquet")', "t")
        session:gives('load("t.parquet", columns=("steps", "word"), nrows=3)',
            '{"steps": t.steps[:3], "word": t.word[:3]}')
        session:gives('len(compare("t.parquet", t).name)', "0")
        session:gives('save("e.parquet", {"a": n[:0], "b": t.word[:0]}); load("e.parquet").a', "n[:0]")
    end
end)

t.test("a long table has several groups of rows", function()
    local session = t.session(t.modes[#t.modes])
    session:run('n = arange(1100000); t = {"w": text(("a", "b", "c"))[n // 540000], "s": seq(n[::2], lengths=n % 2)}')
    session:gives('save("t.parquet", t); len(compare("t.parquet", t).name)', "0")
    session:run('parts = list(chunks("t.parquet", rows=350000))')
    session:gives("[(nrows(p), p.w[-1], packed(p.s)[0]) for p in parts]",
        '((350000, "a", 0), (350000, "b", 350000), (350000, "b", 700000), (50000, "c", 1050000))')
end)

t.test("saving says what Parquet cannot hold, and widens the rest", function()
    local session = t.session()
    session:fails('save("x.parquet", eye(2))', "dict of columns")
    session:fails('save("x.parquet", {"a": [1], "b": [1, 2]})', "differ in length")
    session:fails('save("x.parquet", {"a": [1j]})', "complex")
    session:fails('save("x.parquet", {"a": (1, "b")})', 'the column "a"')
    session:gives('save("x.parquet", {"a": (("x", "y"), ("z",))}); load("x.parquet").a',
        'seq(text(("x", "y", "z")), lengths=[2, 1])')
    session:gives('save("x.parquet", {"a": bfloat16([1.5]), "b": datetime(("2024-01-01T10",))}); load("x.parquet")',
        '{"a": float32([1.5]), "b": datetime(("2024-01-01T10:00:00.000",))}')
end)
