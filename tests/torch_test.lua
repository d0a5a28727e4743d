-- PyTorch's files, made here byte by byte.
local bytes = require "bytes"
local t = require "harness"
local torch = require "torch_files"

local text, int, dict, call = torch.text, torch.int, torch.dict, torch.call

local SIX = { "0", string.pack("<ffffff", 1, 2, 3, 4, 5, 6), 6 }
local FLOATS = torch.storage("FloatStorage", "0", 6)
local MATRIX = torch.tensor(FLOATS, 0, { 2, 3 }, { 3, 1 })

local function loaded(file)
    local session = t.session()
    session:run(("x = load(%q)"):format(t.write_file("x.pt", file)))
    return session
end

local function expect_refusal(file, words)
    t.session():fails(("load(%q)"):format(t.write_file("x.pt", file)), words)
end

t.test("tensors are views of their storages, in both forms", function()
    local views = dict("rows", MATRIX, "columns", torch.tensor(FLOATS, 0, { 3, 2 }, { 1, 3 }),
        "stepped", torch.tensor(FLOATS, 1, { 3 }, { 2 }), "spread", torch.tensor(FLOATS, 4, { 2, 2 }, { 0, 1 }),
        "one", torch.tensor(FLOATS, 5, {}, {}), "none", torch.tensor(FLOATS, 0, { 0, 3 }, { 3, 1 }))
    for _, form in ipairs { torch.zip_form, torch.older_form } do
        local session = loaded(form(views, { SIX }))
        session:run("m = float32([[1, 2, 3], [4, 5, 6]])")
        session:gives("(x.rows, x.columns, x.stepped, x.one, x.none)", "(m, m.T, float32([2, 4, 6]), m[1, 2], m[:0])")
        session:gives("y = x.spread; y[0, 0] = 0; (y, x.rows)", "(float32([[0, 6], [5, 6]]), m)")
        session:gives('info("x.pt").max[:5]', "[6.0, 6, 6, 6, 6]")
        session:gives('save("x.npz", x); len(compare("x.pt", "x.npz").name)', "0")
    end
end)

t.test("a file is known by its contents under any name", function()
    t.write_file("pytorch_model.bin", torch.zip_form(dict("w", MATRIX), { SIX }))
    t.write_file("older", torch.older_form(dict("w", MATRIX), { SIX }))
    t.contains(t.command({ "pytorch_model.bin" }).out, "float32  (2, 3)")
    t.equal(t.command({ "--diff", "pytorch_model.bin", "older" }).status, 0)
end)

t.test("dtypes, byte orders and pending conjugates", function()
    local raw = torch.storage("UntypedStorage", "1", 4)
    local function typed(name, count) return torch.tensor(raw, 0, { count }, { 1 }, 3, torch.name("torch", name)) end
    local complex = torch.tensor(torch.storage("ComplexFloatStorage", "0", 3), 1, { 1 }, { 1 }, 2,
        dict("conj", torch.TRUE))
    local session = loaded(torch.zip_form(dict("u", typed("uint16", 2), "f", typed("float8_e4m3fn", 2), "z", complex,
        "h", torch.tensor(torch.storage("BFloat16Storage", "1", 2), 1, { 1 }, { 1 }),
        "odd", typed("float4_e2m1fn_x2", 4)), { SIX, { "1", "\x38\x40\x80\x3f" } }))
    session:gives("(x.u, x.f, x.z, x.h)",
        "(uint16([0x4038, 0x3f80]), float32([1, 2]), complex64([3 - 4j]), bfloat16([1]))")
    session:fails("x.odd", "no dtype like float4_e2m1fn_x2")
    t.contains(t.command({ "x.pt" }).out, "float4_e2m1fn_x2  (4,)")
    loaded(torch.zip_form(MATRIX, { { "0", string.pack(">ffffff", 1, 2, 3, 4, 5, 6) } }, "big"))
        :gives("x[1]", "float32([4, 5, 6])")
end)

t.test("an archive that was packed again still loads", function()
    local deflated = { "0", bytes.deflated(SIX[2]), method = 8, size = #SIX[2], crc = bytes.crc32(SIX[2]) }
    loaded(torch.zip_form(MATRIX, { deflated })):gives("x[1]", "float32([4, 5, 6])")
end)

t.test("plain values and an optimiser's state", function()
    local ordered = call("collections", "OrderedDict") .. text "w"
        .. call("torch._utils", "_rebuild_parameter", MATRIX, torch.TRUE) .. "s" .. dict("_metadata", "}") .. "b"
    local session = loaded(torch.zip_form(dict("model", ordered, "epoch", "K\7", "name", text "é", "best", torch.NONE,
        "state", dict(0, dict("exp_avg", MATRIX)), "losses", torch.list(torch.float(0.5), int(-2)),
        "betas", torch.tuple(torch.float(0.9), torch.FALSE), "parts", torch.list(MATRIX),
        "seed", "\x8a\9" .. ("\xff"):rep(8) .. "\0", "huge", "\x8a\9" .. ("\0"):rep(8) .. "\xff",
        "size", call("torch", "Size", torch.sizes { 2, 3 }), "dtype", torch.name("torch", "float16")), { SIX }))
    session:gives("(len(x.model), x.model.w[0, 1], x.epoch, x.name, x.best)", '(1, float32(2), 7, "é", None)')
    session:gives("(x.state[0].exp_avg[1, 0], x.parts[0][0, 0])", "(float32(4), float32(1))")
    session:gives("(x.losses, x.betas, x.size, x.dtype)", '([0.5, -2], (0.9, False), (2, 3), "torch.float16")')
    session:gives("(x.seed, x.huge)", '(~uint64(0), "-0x010000000000000000")')
    t.contains(t.command({ "x.pt" }).out, "parts[0]")
end)

t.test("NumPy's scalars and arrays", function()
    local function encoded(data)
        local wide = data:gsub(".", function(c) return utf8.char(c:byte()) end)
        return call("_codecs", "encode", text(wide), text "latin1")
    end
    local function dtype(code, order)
        return call("numpy", "dtype", text(code)) .. torch.tuple("K\3", text(order)) .. "b"
    end
    local array = call("numpy.core.multiarray", "_reconstruct") .. torch.tuple("K\1", torch.sizes { 2, 2 },
        dtype("i2", ">"), torch.TRUE, encoded(string.pack(">i2i2i2i2", 1, -2, 3, 4))) .. "b"
    local scalar = call("numpy._core.multiarray", "scalar", dtype("f8", "<"), encoded(string.pack("<d", 0.1)))
    loaded(torch.zip_form(dict("a", array, "s", scalar, "b", encoded "\xff\1")))
        :gives("(x.a, x.s == 0.1, x.b)", "(int16([[1, 3], [-2, 4]]), True, uint8([255, 1]))")
end)

t.test("an unknown object is a named placeholder, and nothing is run", function()
    local settings = torch.name("argparse", "Namespace") .. ")\x81" .. dict("lr", torch.float(0.5)) .. "b"
    local session = loaded(torch.zip_form(dict("run", call("os", "mkdir", text "made"), "args", settings,
        "w", MATRIX, "loop", "]q\1h\1a"), { SIX }))
    session:gives("x.args", '{"__class__": "argparse.Namespace", "lr": 0.5}')
    session:gives("(x.run.__class__, x.run.__args__[0], x.loop[0])", '("os.mkdir", "made", "<cycle>")')
    session:gives("x.w.shape", "(2, 3)")
    t.equal(t.shell("test -e made").status, 1)
end)

t.test("the opcodes of older and newer pickles", function()
    local long = function(bytes_of) return string.pack("<s8", bytes_of) end
    local session = loaded(torch.zip_form(dict(
        "ints", "(I-7\nJ" .. string.pack("<i4", -70000) .. "M\1\1\x8b" .. string.pack("<s4", "\xff") .. "l",
        "texts", "(\x8d" .. long "é" .. text "dropped" .. "0(" .. int(1) .. "1l",
        "bytes", "(B" .. string.pack("<s4", "\1") .. "\x8e" .. long "\2" .. "\x96" .. long "\3" .. "t",
        "keys", "(N" .. int(1) .. torch.tuple(int(2), text "b") .. int(2) .. "d",
        "z", call("builtins", "complex", torch.float(1), torch.float(-2)),
        "made", "(" .. torch.name("m", "Old") .. text "a" .. "o")))
    session:gives("(x.ints, x.texts, x.z)", '([-7, -70000, 257, -1], ("é",), 1 - 2j)')
    session:gives("x.bytes", "(uint8([1]), uint8([2]), uint8([3]))")
    session:gives("x.keys", '{"None": 1, "(2, b)": 2}')
    session:gives("x.made", '{"__class__": "m.Old", "__args__": ("a",)}')
    expect_refusal(torch.zip_form "I12x\n", "damaged")
end)

t.test("a bad tensor does not block the others", function()
    local session = loaded(torch.zip_form(dict("w", MATRIX, "far", torch.tensor(FLOATS, 1, { 2, 3 }, { 3, 1 }),
        "wide", torch.tensor(FLOATS, 0, { 3 }, { 1 << 62 }), "many", torch.tensor(FLOATS, 0, { 1 << 40 }, { 0 }),
        "lost", torch.tensor(torch.storage("FloatStorage", "9", 6), 0, { 1 }, { 1 })), { SIX }))
    session:gives("x.w.sum()", "float32(21)")
    session:fails("x.far", "outside its storage")
    session:fails("x.wide", "outside its storage")
    session:fails("x.many", "limit")
    session:fails("x.lost", "not in the file")
end)

t.test("a pickle has limits", function()
    expect_refusal(torch.zip_form("N" .. ("\x85"):rep(600)), "500 deep")
    expect_refusal(torch.zip_form("N" .. ("2\x86"):rep(60)), "limit on expansion")
    expect_refusal(torch.zip_form("Nr\xff\xff\xff\x7f"), "damaged")
    expect_refusal(torch.zip_form("R"), "damaged")
    expect_refusal("epoch,loss\n", "not from torch.save")
    t.session():fails('save("x.pt", [1])', "only reads")
end)

t.test("a file that is cut short anywhere is refused", function()
    local session = t.session()
    for _, form in ipairs { torch.zip_form, torch.older_form } do
        local whole = form(MATRIX, { SIX })
        for length = 14, #whole - 1 do
            t.write_file("x.pt", whole:sub(1, length))
            session:fails('load("x.pt")', "cut short")
        end
    end
end)
