-- JSON and JSON Lines, and lists of records.
local t = require "harness"

local THREADS = t.modes[#t.modes]

local function loaded(path, text, mode)
    local session = t.session(mode)
    session:run(("x = load(%q)"):format(t.write_file(path, text)))
    return session
end

local function expect_loads(text, expected, path)
    for _, mode in ipairs { t.modes[1], THREADS } do
        t.session(mode):gives(("load(%q)"):format(t.write_file(path or "x.json", text)), expected)
    end
end

local function expect_refusal(text, words)
    for _, mode in ipairs { t.modes[1], THREADS } do
        t.contains(t.session(mode):fails(("load(%q)"):format(t.write_file("x.json", text)), words).message, "x.json")
    end
end

t.test("arrays follow the rule for brackets", function()
    expect_loads("[[1, 2], [3, 4]]", "[[1, 2], [3, 4]]")
    expect_loads("\xef\xbb\xbf[1, null, NaN, -Infinity]", "[1, nan, nan, -inf]")
    expect_loads('{"a": [[1], [2, 3]], "b": ["\\u00e9", null], "c": true}',
        '{"a": ([1], [2, 3]), "b": ("é", None), "c": True}')
    expect_loads("[[true, null], [[], []], [true, 2], [null]]", "((True, None), ((), ()), [1, 2], (None,))")
end)

t.test("integers are exact, or a warning says that they are not", function()
    expect_loads("[-9223372036854775808, 9223372036854775807]", "[-9223372036854775807 - 1, 9223372036854775807]")
    expect_loads("[18446744073709551615, 1]", "uint64([18446744073709551615, 1])")
    expect_loads("[9007199254740992, 0.5]", "[2.0 ** 53, 0.5]")
    expect_refusal("[18446744073709551616]", "64 bits")
    expect_refusal("[-9223372036854775809]", "64 bits")
    local session = t.session()
    for _, other in ipairs { "null", "0.5", "18446744073709551615" } do
        t.write_file("x.json", ('{"id": [[-9007199254740993, %s]], "n": 1}'):format(other))
        session:warns('load("x.json")', "-9007199254740993 is rounded")
    end
    session:gives('load("x.json", text="id")', '{"id": (("-9007199254740993", "18446744073709551615"),), "n": 1}')
    session:fails('load("x.json", text="di")', "no key")
    for _, count in ipairs { 1, 1000 } do
        session = loaded("x.jsonl", ('{"id": 1500000000000000123}\n{}\n'):rep(count))
        session:gives("x[0].id", "1500000000000000123")
        session:warns("x.id", "rounded")
    end
end)

t.test("escapes, in strings and in keys", function()
    expect_loads([["\"\\\/\b\f\n\r\t\u00e9\u20AC"]], [['"\\/\x08\x0c\n\r\té€']])
    expect_loads([=[["\ud876\udc00", "\udbff\udfff", "\ud800\udc00"]]=], "(chr(186368), chr(1114111), chr(65536))")
    expect_loads([[{"a\u0000b": 1, "a\u0000c": 2, "": 3}]], [[{"a\x00b": 1, "a\x00c": 2, "": 3}]])
    expect_loads([=[[{"a\\": 1}, {"a\"": 2}, {"a\u005c": 3}]]=], [[({"a\\": 1}, {'a"': 2}, {"a\\": 3})]])
    local session = t.session()
    t.write_file("x.json", [["\ud800x\udc00"]])
    session:warns('x = load("x.json")', "surrogate")
    session:gives("x", '"\u{fffd}x\u{fffd}"')
    t.write_file("x.json", '{"a": 1, "b": 2,\n"a": 3}')
    session:warns('x = load("x.json")', "line 2")
    session:gives("x", '{"a": 3, "b": 2}')
end)

t.test("a load that may leave records waiting fails as any other", function()
    t.equal(t.session():fails("x = load(1)", "load").message, t.session():fails("(load(1),)", "load").message)
end)

t.test("an error gives the line and the cause", function()
    expect_refusal("[1,\n2,,3]", "line 2")
    expect_refusal("[1, 2, 3, 4, 5, 6,\n7, 8, 9, 10, 11, 12,]", "no comma after")
    expect_refusal('{"a": 1} // one', "more follows")
    expect_refusal('{"a": True}', "true, false and null")
    expect_refusal('["caf\xe9"]', "encoding=")
    expect_refusal('["\\x41"]', "not valid")
    expect_refusal("[007]", "not valid")
    local whole = '[{"a": [true, null, -Infinity], "b\\u00e9": "x"}]'
    for length = 1, #whole - 1 do expect_refusal(whole:sub(1, length), "cut short") end
end)

t.test("lines are an array, under any name", function()
    expect_loads('{"a": 1}\r\n\r\n{"a":\n2}\n', '({"a": 1}, {"a": 2})')
    expect_loads('{"a": 1}', '({"a": 1},)', "x.jsonl")
    expect_loads("[1, 2]\n[3, 4]\n", "[[1, 2], [3, 4]]", "x.NDJSON")
    t.write_file("events.jsonl", '{"run": 1, "mu": [{"pt": 31.5}, {"pt": 12}]}\n{"run": 2, "mu": []}\n')
    t.contains(t.command({ "events.jsonl" }).out, "mu.pt  float64  (2, None)")
    t.equal(t.shell([[cat events.jsonl | "$TSR" -e 'x.run' --raw]]).out, "1\n2\n")
end)

t.test("lines can be read in parts", function()
    local session = t.session()
    t.write_file("x.jsonl", '{"a": 1}\n\n{"a":\n2}\n{"a": 3}\n{"a"')
    session:gives('load("x.jsonl", nrows=2).a', "[1, 2]")
    session:gives('[part.a.sum() for part in chunks("x.jsonl", rows=2, nrows=3)]', "[3, 3]")
    session:fails('[len(part) for part in chunks("x.jsonl", rows=2)]', "cut short")
    t.write_file("x.jsonl", '[{"a": 1}, {"a": 2}]')
    session:warns('x = load("x.jsonl")', "not JSON Lines")
    session:gives("x.a", "[1, 2]")
end)

local RECORDS = [[
{"id": 1, "kg": 2.5, "ok": true, "tags": ["a", "b"], "mu": [{"pt": 31.5}, {"pt": 12}], "at": [1, 2], "size": "S"}
{"id": 2, "ok": null, "mu": [], "at": [3, 4], "who": {"name": "Ann"}, "any": 1, "path": [ [1, 2], [3, 4] ]}
{"kg": 4, "id": 3, "ok": false, "tags": ["c"], "mu": [{"q": 1}], "at": [5, 6], "any": "x", "path": [ [5, 6] ]}
]]

local COLUMNS = {
    id = "[1, 2, 3]", kg = "[2.5, nan, 4]", ok = "[1, nan, 0]", at = "[[1, 2], [3, 4], [5, 6]]",
    tags = 'seq(text(("a", "b", "c")), lengths=[2, 0, 1])', size = 'text(("S", "", ""))', any = '(None, 1, "x")',
    ["mu.pt"] = "seq([[31.5, 12], [], [nan]])", ["who.name"] = 'text(("", "Ann", ""))',
    path = "seq([[1, 2], [3, 4], [5, 6]], lengths=[0, 2, 1])",
}

-- A thousand records or more wait as columns.
for _, copies in ipairs { 1, 400 } do
    t.test(("%d records give columns"):format(3 * copies), function()
        for key, column in pairs(COLUMNS) do
            local session = loaded("x.jsonl", RECORDS:rep(copies), THREADS)
            session:gives(("x.%s[-3:]"):format(key), column)
            session:gives(("table(x).%s[:3]"):format(key), column)
            session:gives(("x[:3].%s"):format(key), column)
        end
        local session = loaded("x.jsonl", RECORDS:rep(copies))
        session:gives("table(x).keys()[:4]", '("id", "kg", "ok", "tags")')
        session:fails("x.idd", 'did you mean "id"')
    end)

    t.test(("%d records are a list"):format(3 * copies), function()
        t.write_file("x.jsonl", RECORDS:rep(copies))
        local session = t.session()
        for code, expected in pairs {
            ["len(x)"] = 3 * copies, ["x[2].kg"] = "4", ['"kg" in x[1]'] = "False",
            ["x[-1].keys()[:2]"] = '("kg", "id")', ["isinstance(x, list)"] = "True",
            ["x[x.id == 2][0].who"] = '{"name": "Ann"}', ["x[[2, 0]][1].mu"] = '({"pt": 31.5}, {"pt": 12})',
            ["sum([r.id for r in x])"] = 6 * copies, ["repr(x).split()[:3]"] = [[("(", '{"id":', "1,")]],
            ["y = x; x[0].id = 9; (x.id[0], y.id[0])"] = "(9, 1)", ["x.append({}); x[-1]"] = "{}",
            ["n = x.id; n[0] = 9; x.id[0]"] = "1", ["f = () => x[1].id; f()"] = "2",
            ["sum([x[i % 3].id for i in range(300)])"] = "600",
            ['save("y.json", {"rows": x}); d = load("y.json"); (d.rows.id[1], d.rows == x)'] = "(2, True)",
            ['save("y.jsonl", x); load("y.jsonl") == x'] = "True",
        } do
            session:gives('x = load("x.jsonl"); ' .. code, tostring(expected))
        end
        t.session():fails('load("x.jsonl")[5000]', "out of range for a list")
    end)
end

t.test("threads may guess wrongly where a record starts", function()
    local record = '{"a": [{"a": %d}, {"a": "}, {\\"a\\": 1"}, {"a": 0}], "k%d": "%s"}'
    local records = {}
    for i = 1, 300 do records[i] = record:format(i, i % 7, ("}, {"):rep(i % 5)) end
    local text = "[" .. table.concat(records, ", ") .. "]"
    loaded("x.json", text, THREADS):gives("x", text:gsub("%[", "("):gsub("%]", ")") .. "")
end)

t.test("a column may have many distinct strings", function()
    local session = t.session(THREADS)
    session:run('w = text([f"{i % 5000}" + "\\n" * (i % 7 // 6) for i in range(12000)]); save("x.jsonl", {"w": w})')
    session:gives('all(load("x.jsonl").w == w)', "True")
end)

t.test("a table is saved as lines, and compares with them", function()
    local session = t.session()
    session:run('t = {"n": [1, nan], "w": ("a", "é\\n"), "s": seq([1], lengths=[1, 0]), "in": {"b": [True, False]}}')
    session:run('save("t.jsonl", t); save("t.parquet", t)')
    t.equal(t.read_file "t.jsonl", '{"n": 1.0, "w": "a", "s": [1], "in": {"b": true}}\n'
        .. '{"n": null, "w": "é\\n", "s": [], "in": {"b": false}}\n')
    t.equal(t.command({ "--diff", "t.jsonl", "t.parquet" }).status, 0)
    session:fails('save("t.jsonl", {"a": 1})', "a table or a list")
    for count, name in pairs { [2] = "[1].a", [200] = "a" } do
        t.write_file("a.jsonl", ('{"a": 1}\n'):rep(count))
        t.write_file("b.jsonl", ('{"a": 1}\n'):rep(count - 1) .. '{"a": 2}')
        session:gives('compare("a.jsonl", "b.jsonl").name[0]', ("%q"):format(name))
    end
end)
