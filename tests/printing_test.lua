-- How values print: exactly, as source, and cut to fit on a terminal.
local command = require "command"
local t = require "harness"

local DTYPES = { "bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float16",
    "bfloat16", "float32", "float64", "complex64", "complex128" }

local function reads_back(session, code)
    session:gives(session:get("repr(" .. code .. ")"), code)
end

-- What print(code) writes in a window, without the last newline.
local function on_terminal(code, options)
    local settings = { terminal = true, columns = 80, rows = 24 }
    for name, value in pairs(options or {}) do settings[name] = value end
    return (select(2, t.session():run("print(" .. code .. ")", settings)):sub(1, -2))
end

t.test("repr writes each kind of value as source", function()
    local session = t.session()
    for _, source in ipairs {
        "1", "-2.5", "2.0", "1e+16", "1e-05", "0.0001", "5e-324", "1.7976931348623157e+308", "-0.0", "nan", "-inf",
        "True", "None", "...", "2j", "(1-2.5j)", "complex(1.0, inf)", "float32(0.1)", "uint8(3)", "complex64(0.1+2j)",
        "[1, 2]", "[0.5, 2.0]", "[True, False]", "[1+0j, 0+2j]", "float32([0.5, 2.0])", "float16([0.1, 65500.0])",
        "bfloat16([3.14])", "uint64([18446744073709551615, 1])", "[-9223372036854775808, 0]", "zeros(0)",
        "uint64([[                   3],\n        [18446744073709551615]])",
        "zeros((0, 3))", "zeros((2, 0), dtype=int8)", "seq([[1, 2], [3]])", "float32(seq([[], [0.1]]))",
        "seq(zeros(0, dtype=int64), lengths=[0, 0])", "()", "(1,)", '(1, "a", ([1, 2], None))', "{}",
        '{"w": [1, 2], 3: {"a": ()}}', '"é\\n\\t\\\\\\x00\\x1b\\u202e"', [['say "x"']], [["'\""]], "range(1, 9, 2)",
        "slice(None, 3, None)", "float32", "sum", "linalg.inv", "linalg", "(a, b) => a * b",
        "[[1, 2]]", "[[  1, -20],\n [300,   4]]",
        "int8([[[1, 2],\n       [3, 4]],\n\n      [[5, 6],\n       [7, 8]]])",
        '{\n    "w": [[1],\n          [2]],\n    "b": (1, 2),\n}',
        "seq([[[1, 2],\n      [3, 4]],\n     [],\n     [[5, 6]]])",
    } do
        t.equal(session:get("repr(" .. source .. ")"), source)
    end
end)

t.test("random bits of every dtype read back equal", function()
    local session = t.session()
    session:run("bits = uint64(arange(1, 601)) * 0x5851f42d4c957f2d; bits = (bits ^ (bits >> 29)) * 0x2545f4914f6cdd1d")
    for _, dtype in ipairs(DTYPES) do
        session:run(dtype == "bool" and "x = bits % 3 == 0" or "x = bits.view(" .. dtype .. ")[:300]")
        for _, code in ipairs { "x", "x[7]", "x[:24].reshape(2, 3, 4).T", "x[:0]", "x[:0].reshape(2, 0, 3)",
            "seq(x[:9], lengths=[2, 0, 7])", "seq(x[:8].reshape(4, 2), lengths=[0, 3, 1])",
            "seq(x[:0], lengths=[0])", "seq(x[:3], lengths=[3])[:0]", '(x[:2], {"k": x[:4].reshape(2, 2)})' } do
            reads_back(session, code)
        end
    end
end)

t.test("every 16-bit float, and each power of two with its neighbours, reads back equal", function()
    local session = t.session()
    reads_back(session, "uint16(arange(0x7c00)).view(float16)")
    reads_back(session, "uint16(arange(0x7f80)).view(bfloat16)")
    reads_back(session, "((arange(1, 2047) << 52)[:, None] + [-1, 0, 1]).view(float64)")
    reads_back(session, "int32((arange(1, 255) << 23)[:, None] + [-1, 0, 1]).view(float32)")
    reads_back(session, "int32([0x15ae43fd]).view(float32)")
end)

t.test("a float has the fewest digits that read back", function()
    local session = t.session()
    math.randomseed(1)
    for _ = 1, 300 do
        local value, digits = math.random() * 10.0 ^ math.random(-300, 300), 0
        while tonumber(("%." .. digits .. "e"):format(value)) ~= value do digits = digits + 1 end
        local text = session:get(("repr(%.17e)"):format(value))
        t.equal(#text:gsub("e.*", ""):gsub("%.", ""):match("^0*(.-)0*$"), digits + 1, text)
    end
end)

t.test("print writes strings and single numbers bare, and every element", function()
    local session = t.session()
    session:prints('print("a\\x1b", float32(0.1), ("b",), 1 / 3)', 'a\27 0.1 ("b",) 0.3333333333333333\n')
    session:prints('print(1, 2, sep="-", end="!", flush=True); print()', "1-2!\n")
    session:prints('print("m =", [[1], [2]])', "m = [[1],\n     [2]]\n")
    session:prints("print(zeros(1000, dtype=int64))", "[" .. ("0, "):rep(999) .. "0]\n")
end)

t.test("a terminal gets 6 digits", function()
    t.equal(on_terminal("[pi, 1 / 3e9, 0.9999999, 1234567.0, 1234567.8, 123456.78]"),
        "[3.14159, 3.33333e-10, 1.0, 1234567.0, 1.23457e+06, 123456.8]")
end)

t.test("a terminal lines up the points of a matrix", function()
    t.equal(on_terminal("[[0.125, 1e-9], [-10.5, 2], [nan, 0.25]]"),
        "[[  0.125, 1e-09],\n [-10.5  ,  2.0 ],\n [    nan,  0.25]]")
end)

t.test("a terminal gets the start of a long string, and the headers of a file's members", function()
    t.equal(on_terminal('("ab" * 500, 1)', { columns = 40, rows = 8 }),
        '(\n    "abababab"...,  # 1000 characters\n    1,\n)')
    t.session():run('save("w.npz", {"w": zeros((4, 3), dtype=float32)})')
    t.equal(on_terminal('load("w.npz")'), '{"w": <float32 (4, 3)>}')
end)

t.test("a vector wraps if that lets it fit", function()
    t.equal(on_terminal("arange(12)", { columns = 30 }), "[ 0,  1,  2,  3,  4,  5,  6,\n  7,  8,  9, 10, 11]")
end)

t.test("a large tensor is cut, and summarised", function()
    t.equal(on_terminal("arange(10000).reshape(100, 100)", { columns = 30, rows = 8 }), table.concat({
        "[[   0,    1, ...,   99],",
        " [ 100,  101, ...,  199],",
        " ...,",
        " [9800, 9801, ..., 9899],",
        " [9900, 9901, ..., 9999]]",
        "# int64 (100, 100), 0 to 9999, mean 4999.5" }, "\n"))
    t.contains(on_terminal("float32(cond(arange(5000) < 3, nan, arange(5000) % 2))"),
        "\n# float32 (5000,), 0.0 to 1.0, mean 0.5001, 3 NaN")
    t.contains(on_terminal("full(5000, nan)"), "\n# float64 (5000,), 5000 NaN")
    t.contains(on_terminal("arange(5000) < 7"), "\n# bool (5000,), 7 True")
    t.contains(on_terminal("seq(ones(900), lengths=full(300, 3))"), "\n# float64 (300, None), 1.0 to 1.0")
end)

t.test("any value fits the window", function()
    for _, code in ipairs { "arange(1e5) / 7", "arange(200.0) / 7", "float32(arange(9e4)).reshape(300, 300) / 7",
        "arange(4096).reshape(8, 8, 8, 8)", "zeros(full(16, 2))", "zeros((500, 1))",
        "zeros((1, 1, 500))", "arange(900).reshape(30, 30) * 1j", "seq(arange(5050) / 7, lengths=arange(101))",
        "seq(zeros((1000, 9)), lengths=[500, 500])", "seq(zeros((90, 2, 2)), lengths=full(30, 3))",
        "list(range(5000))", "[str(i) for i in range(5000)]", "(zeros((90, 90)), arange(900) / 7, 1)",
        '{f"layer.{i}": zeros((90, 90)) for i in range(90)}', '{"a": {"b": list(range(900))}, "c": 1}',
        '{f"column{i}": arange(99) / 7 for i in range(40)}', '{"a": ("x" * 500, "y"), "b": [1, 2]}' } do
        for _, window in ipairs { { columns = 80, rows = 24 }, { columns = 61, rows = 12 } } do
            local text, lines = on_terminal(code, window), 0
            for line in (text .. "\n"):gmatch("(.-)\n") do
                lines = lines + 1
                assert(utf8.len(line) <= window.columns or line:find("^#"), code .. " is too wide:\n" .. text)
            end
            assert(lines <= window.rows - 2, code .. " is too tall:\n" .. text)
        end
    end
end)

t.test("a dict of columns is a table on a terminal alone", function()
    local columns = '{"name": ("漢字", "b\\x1b"), "mass": [1.5, nan], "n": (10, None)}'
    t.equal(on_terminal(columns), "name   mass   n\n漢字    1.5  10\nb\\x1b   nan")
    t.equal(on_terminal('{"a": arange(99), "bb": arange(99)}', { rows = 8 }),
        "    a     bb\nint64  int64\n    0      0\n  ...    ...\n   98     98\n# 99 rows, 2 columns")
    t.equal(on_terminal('group(table(k=("b", "a", "b"), x=[1, 2, 3], s=("u", "v", "w")), "k")'),
        'k  x       s\na  [2]     ("v",)\nb  [1, 3]  ("u", "w")')
    t.contains(on_terminal('{f"column{i}": [1] for i in range(10)}'), "not shown: column9")
    t.session():prints('print({"a": [1], "b": [2]})', '{"a": [1], "b": [2]}\n')
end)

t.test("colour marks NaN and infinity, and moves nothing", function()
    local code = "[[1.5, nan], [-inf, 20.25]]"
    local coloured = on_terminal(code, { colour = true })
    t.contains(coloured, "[[ 1.5,   \27[1;31mnan\27[0m]")
    t.contains(coloured, "\27[1;33m-inf\27[0m")
    t.equal(command.plain(coloured), on_terminal(code))
    t.lacks(on_terminal("[1.5, 2]", { colour = true }), "\27")
end)

t.test("control codes never reach a terminal", function()
    t.equal(on_terminal('"a\\x1b[2J\\x9b\\r\\u202e\\tb\\n", end="\\r\\n"'), "a\\x1b[2J\\x9b\\r\\u202e\tb\n\r")
    t.equal(on_terminal('{"\\x07": 1}'), '{"\\x07": 1}')
end)

t.test("printing stops at the depth limit, and for Ctrl-C", function()
    local session = t.session()
    session:run("x = 1; for i in range(10000) { x = (x,) }")
    session:gives("len(repr(x))", "30001")
    session:fails("repr((x,))", "nested more than 10000")
    session:run("x = 1; for i in range(60) { x = (x, x) }")
    t.contains(session:try("repr(x)", { interrupt_after = 20 }).error.message, "interrupted")
    assert(#select(2, session:run("print(x)", { terminal = true, columns = 80, rows = 24 })) < 2000)
end)
