-- Tables of text: CSV and its kin.
local t = require "harness"

-- Loads `text`, which must give `expected`, with the warning if one is named and else with none.
local function expect_table(text, expected, options, warning)
    local session = t.session()
    t.write_file("t.csv", text)
    local _, _, warnings = session:run(('x = load("t.csv", %s)'):format(options or ""))
    session:gives("x", expected)
    if warning then t.contains(warnings, warning, text) else t.equal(warnings, "", text) end
end

local function expect_refusal(text, words, options)
    t.write_file("t.csv", text)
    local problem = t.session():fails(('load("t.csv", %s)'):format(options or ""), words)
    t.contains(problem.message, "t.csv")
end

local function utf16(text)
    return "\xff\xfe" .. text:gsub(utf8.charpattern, function(c) return string.pack("<I2", utf8.codepoint(c)) end)
end

local CLEAN = "name,mass,year\nZoë,3.5,2007\nBo,-0.25,2008\nCy,NA,2009\n"
local COLUMNS = '{"name": ("Zoë", "Bo", "Cy"), "mass": [3.5, -0.25, nan], "year": [2007, 2008, 2009]}'
local NUMBERS = "1.5,2,3\n4,-5.25,6\n7,8,9\n"
local MATRIX = "[[1.5, 2, 3], [4, -5.25, 6], [7, 8, 9]]"

local SAVINGS = {
    ["nothing else"] = function(s) return s end,
    ["semicolons"] = function(s) return s:gsub(",", ";") end,
    ["tabs"] = function(s) return s:gsub(",", "\t") end,
    ["bars"] = function(s) return s:gsub(",", "|") end,
    ["aligned blanks"] = function(s) return s:gsub("([^,\n]+),?", function(cell) return ("%9s"):format(cell) end) end,
    ["a space after each comma"] = function(s) return s:gsub(",", ", ") end,
    ["decimal commas"] = function(s) return s:gsub(",", ";"):gsub("%.", ",") end,
    ["decimal commas between blanks"] = function(s) return s:gsub(",", " "):gsub("%.", ",") end,
    ["quoted decimal commas"] = function(s) return s:gsub("(-?%d)%.(%d+)", '"%1,%2"') end,
    ["CRLF"] = function(s) return s:gsub("\n", "\r\n") end,
    ["CR"] = function(s) return s:gsub("\n", "\r") end,
    ["no last line end"] = function(s) return s:sub(1, -2) end,
    ["a byte order mark"] = function(s) return "\xef\xbb\xbf" .. s end,
    ["UTF-16"] = utf16,
    ["double quotes"] = function(s) return s:gsub("[^,\n]+", '"%0"') end,
    ["single quotes"] = function(s) return s:gsub("[^,\n]+", "'%0'") end,
    ["a title"] = function(s) return "Field notes: 2024\n\n" .. s end,
    ["a padded title"] = function(s) return "Field notes,,\n,,\n" .. s end,
    ["Excel's separator line"] = function(s) return "sep=;\n" .. s:gsub(",", ";") end,
    ["comments"] = function(s) return "# a, b, c\n#made today\n" .. s:gsub("\n", "\n# 1,2\n") end,
    ["a Markdown fence"] = function(s) return "```csv\n" .. s .. "```\n" end,
    ["empty lines"] = function(s) return "\n" .. s:gsub("\n", "\n \n\n") end,
    ["a comma after each row"] = function(s) return s:gsub("\n", ",\n") end,
    ["a typographic minus"] = function(s) return s:gsub("%-", "−") end,
}

for name, save in pairs(SAVINGS) do
    t.test("the same table with " .. name, function()
        expect_table(save(CLEAN), COLUMNS)
        expect_table(save(NUMBERS), MATRIX)
    end)
end

t.test("each column gets the kind of its cells", function()
    expect_table("1,2\n3,-04\n", "[[1, 2], [3, -4]]")
    expect_table("1, 2\n3, 4\n", "[[1, 2], [3, 4]]")
    expect_table("7\n", "[[7]]")
    expect_table("5.1,setosa\n4,virginica\n\n", '{"c0": [5.1, 4], "c1": ("setosa", "virginica")}')
    expect_table("a,b\nTRUE,1\nfalse,2\n", '{"a": [True, False], "b": [1, 2]}')
    expect_table("a,b\n", '{"a": zeros(0), "b": zeros(0)}')
    expect_table("a\n18446744073709551615\n1\n", '{"a": uint64([18446744073709551615, 1])}')
    expect_table("1,,NA,n/a\nnull,***,NaN,-inf\n", "[[1, nan, nan, nan], [nan, nan, nan, -inf]]")
    expect_table("zip,n\n01234,1\n", '{"zip": ("01234",), "n": [1]}', 'text="zip"')
    expect_table("1,-99.990\n?,4\n", "[[1, nan], [nan, 4]]", 'na=("?", -99.99)')
end)

t.test("numbers are read to the nearest double", function()
    local numerals = { "0.1", "-.19", "5.", "1E-5", "1e23", "8.41e21", "9007199254740993.0", "4.9e-324",
        "2.2250738585072011e-308", "1.7976931348623157e308", "1e400", "1e-400", "0.000000000000000000000012345",
        "9007199254740993." .. ("0"):rep(900) .. "1", "123456789012345678901234567890.5" }
    math.randomseed(1)
    for _ = 1, 3000 do
        local value = (math.random() - 0.5) * 10.0 ^ math.random(-320, 308)
        numerals[#numerals + 1] = ("%." .. math.random(0, 24) .. "e"):format(value)
        numerals[#numerals + 1] = ("%." .. math.random(1, 20) .. "f"):format(math.random() * 1000)
    end
    t.write_file("t.csv", table.concat(numerals, "\n"))
    for i, value in ipairs(t.session():get('load("t.csv")[:, 0]')) do
        t.equal(value, tonumber(numerals[i]), numerals[i])
    end
end)

t.test("marks between thousands", function()
    expect_table('a,b\n"1,234",0.5\n12,1\n', '{"a": [1234, 12], "b": [0.5, 1]}')
    expect_table("a;b\n1.234,5;1.000\n7,25;2\n", '{"a": [1234.5, 7.25], "b": [1000, 2]}')
    expect_table("a;b\n1\u{a0}234,5;1'000\n", '{"a": [1234.5], "b": [1000]}')
    expect_table('a,b\n"1,234",5\n', '{"a": ("1,234",), "b": [5]}', nil, 'line 2: "1,234" can be read in two ways')
    expect_table('a,b\n"1,234",5\n', '{"a": [1234], "b": [5]}', 'thousands=","')
    expect_table("a;b\n1,234;5\n", '{"a": [1.234], "b": [5]}', nil, "is read as a fraction")
    expect_table("190\t1\n2.800\t2\n", "[[190, 1], [2.8, 2]]", nil, 'line 2: "2.800" is read as a fraction')
    expect_table("190\t1\n2.800\t2\n", "[[190, 1], [2800, 2]]", 'thousands="."')
    expect_table("1.234 1e3\n5.678 2\n", "[[1.234, 1000], [5.678, 2]]")
    expect_table("ip,n\n192.168.100.200,1\n", '{"ip": ("192.168.100.200",), "n": [1]}')
end)

t.test("quotes and hashes in text", function()
    expect_table('a,b\n"x,\n""y""",1\n5" disk,2\n"Al" Y,3\n',
        [[{"a": ('x,\n"y"', '5" disk', '"Al" Y'), "b": [1, 2, 3]}]])
    expect_table("'a'\t'b'\n1\t2\n", '{"a": [1], "b": [2]}')
    expect_table("colour,n\n#ff0000,1\n#000000,2\n", '{"colour": ("#ff0000", "#000000"), "n": [1, 2]}')
    expect_table("#tag,1\nword,2\n", '{"c0": ("#tag", "word"), "c1": [1, 2]}')
    expect_table("#,hp\n1,45\n", '{"#": [1], "hp": [45]}')
    expect_table("a,b\n#N/A,1\n#two\n3,3\n", '{"a": [nan, 3], "b": [1, 3]}')
    expect_table("1 2 # the first\n3 4\n", "[[1, 2], [3, 4]]")
    expect_table("a,b\nZo\xeb,1\n", '{"a": ("Zoë",), "b": [1]}', 'encoding="cp1252"')
end)

t.test("headers", function()
    expect_table(",a\n0,1.5\n", '{"c0": [0], "a": [1.5]}')
    expect_table("a,b,\nx,3,p\ny,4,q\n", '{"a": ("x", "y"), "b": [3, 4], "c2": ("p", "q")}')
    expect_table("a,b\n1,\n2,\n", '{"a": [1, 2], "b": [nan, nan]}')
    expect_table("Site,North,\nyear,a,b\n1,2,3\n", '{"year": [1], "a": [2], "b": [3]}')
    expect_table("Al,,\nBo,1,2\n", '{"c0": ("Al", "Bo"), "c1": [nan, 1], "c2": [nan, 2]}', nil, "line 1")
    expect_table("1,2\n3,4\n", '{"1": [3], "2": [4]}', "header=True")
    expect_table("a,b\nx,y\n", '{"c0": ("a", "x"), "c1": ("b", "y")}', "header=False")
    expect_table("a,b\n1,2,3\n", "[[1, 2, 3]]", "header=False, skip=1")
    expect_table("1,5\n2,25\n", "[[1.5], [2.25]]", 'decimal=","')
    expect_table("1:2\n", "[[1, 2]]", 'sep=":"')
end)

t.test("every guess that could be wrong gets a warning with its line", function()
    expect_table("a,b\n1,2\nn.a.,4\n5,6\n", '{"a": ("1", "n.a.", "5"), "b": [2, 4, 6]}', nil, 'line 3: "n.a."')
    expect_table("a,b\n1,?\n2,?\n3,4\n", '{"a": [1, 2, 3], "b": ("?", "?", "4")}', nil, 'line 2: "?"')
    expect_table("a,b\nx,y\n", '{"c0": ("a", "x"), "c1": ("b", "y")}', nil, "line 1 may be a header")
    expect_table(",name\n0,Al\n", '{"c0": [nan, 0], "c1": ("name", "Al")}', nil, "line 1 may be a header")
    expect_table("0,1\n1.5,2\n", "[[0, 1], [1.5, 2]]", nil, "line 1 may be a header")
    expect_table("?,2\n3,4\n", '{"?": [3], "2": [4]}', nil, "line 1 holds both text and numbers")
    expect_table("t,v\ns,m/s\n1,2\n", '{"t": [1], "v": [2]}', nil, "line 2 is a second row")
    expect_table("Results\nx\n1\n2\n", '{"x": [1, 2]}', nil, "line 2 is taken as the header")
    expect_table("x\n1,5\n", "[[1, 5]]", 'sep=","')
    expect_table("a,a\n1,2\n", '{"a": [1], "a.1": [2]}', nil, 'two columns are named "a"')
    expect_table("1,2\n,\n3,4\n", "[[1, 2], [3, 4]]", nil, "line 2 has no value")
    expect_table("x\n1,5\n2,25\n", "[[1, 5], [2, 25]]", nil, 'decimal=","')
    expect_table("p,1\nq,2\na,b,c\n1,2,3\n4,5,6\n", '{"a": [1, 4], "b": [2, 5], "c": [3, 6]}', nil, "line 3")
    expect_table("k,n\na,1\nb,2\nTotal,3\n", '{"k": ("a", "b", "Total"), "n": [1, 2, 3]}', nil, '"Total"')
    expect_table("a,b\n9007199254740993,1\n,2\n", '{"a": [2.0 ** 53, nan], "b": [1, 2]}', nil, "is rounded")
    expect_table("9007199254740993,0.5\n", '{"c0": [9007199254740993], "c1": [0.5]}', nil, "cannot hold")
end)

-- Loads as `guess` with a warning that names `option`, and in silence as `other` once that is given.
local function expect_choice(text, guess, option, other)
    expect_table(text, guess, nil, option)
    expect_table(text, other, option)
end

t.test("a line that starts with # is data below the header if it has the table's width", function()
    local rents = "unit,rent\n1,400\n2,650\n#3,700\n4,500\n"
    expect_choice(rents, '{"unit": ("1", "2", "#3", "4"), "rent": [400, 650, 700, 500]}', 'comments="#"',
        '{"unit": [1, 2, 4], "rent": [400, 650, 500]}')
    expect_table("tag,n\nx,1\n# y,2\n##,\n# a note\n", '{"tag": ("x", "# y", "##"), "n": [1, 2, nan]}')
    expect_table("a b\n1 2\n# note\n", '{"a": [1], "b": [2]}')
    expect_table("% made today\n1,2\n%3,4\n", "[[1, 2]]", 'comments="%"')
    expect_choice("x,1\n# y,2\nz,3\n", '{"c0": ("x", "z"), "c1": [1, 3]}', 'comments=""',
        '{"c0": ("x", "# y", "z"), "c1": [1, 2, 3]}')
end)

t.test("a header that starts with #", function()
    expect_choice("# x y\n1.5 2\n3 4\n", "[[1.5, 2], [3, 4]]", "header=True", '{"x": [1.5, 3], "y": [2, 4]}')
    expect_choice("#id,n\n1,2\n", "[[1, 2]]", 'comments=""', '{"#id": [1], "n": [2]}')
    expect_choice("# 450,520\n1,2\n", "[[1, 2]]", "header=True", '{"450": [1], "520": [2]}')
    expect_table("# x y\n1 2\n", "[[1, 2]]", 'comments="#"')
end)

t.test("rows whose cells are all missing", function()
    expect_choice("rain\n2.5\n\n4.0\n\n1.5\n", '{"rain": [2.5, 4, 1.5]}', "keep_empty=True",
        '{"rain": [2.5, nan, 4, nan, 1.5]}')
    expect_choice("a,b\n1,x\n,\n", '{"a": [1], "b": ("x",)}', "keep_empty=True", '{"a": [1, nan], "b": ("x", "")}')
    expect_choice(",\n1,2\n", "[[1, 2]]", "keep_empty=True", "[[nan, nan], [1, 2]]")
    expect_table('rain\n1\n""\n', '{"rain": [1, nan]}')
    expect_table("1\n2\n\n", "[[1], [2]]")
    expect_table("1,2\n,\n", "[[1, 2]]", "keep_empty=False")
end)

t.test("commas win if they split the header and every row evenly", function()
    expect_table("id,scores\n1,80;90\n2,70;60\n3,50;40\n", '{"id": [1, 2, 3], "scores": ("80;90", "70;60", "50;40")}')
    expect_table("Title\nid,at\n1,5 6 7\n2,8|9\t1\n", '{"id": [1, 2], "at": ("5 6 7", "8|9\\t1")}')
    expect_table("a,b,n\n'tis,Ann',1\n", [[{"a": ("'tis",), "b": ("Ann'",), "n": [1]}]])
    expect_table("name;town;n\nDoe, J;X;1\nRoe, A;Y;2\n",
        '{"name": ("Doe, J", "Roe, A"), "town": ("X", "Y"), "n": [1, 2]}')
    expect_table("a;1,5;p\nb;2,5;q\n", '{"c0": ("a", "b"), "c1": [1.5, 2.5], "c2": ("p", "q")}')
    expect_table("k;net, EUR\na;1,5\n", '{"k;net": ("a;1",), "EUR": [5]}', nil, "sep=")
    expect_table("scores\n80;90\n70;60\n", "[[80, 90], [70, 60]]", nil, "line 1 is left out as a title")
end)

t.test("quote marks and blanks that may belong to a cell", function()
    expect_choice("a,n\n'x',1\n'y',2\n'z',3\n", '{"a": ("x", "y", "z"), "n": [1, 2, 3]}', "single_quotes=False",
        [[{"a": ("'x'", "'y'", "'z'"), "n": [1, 2, 3]}]])
    expect_choice("n,a\n1, x\n2,y \n",
        '{"n": [1, 2], "a": ("x", "y")}', "strip=False", '{"n": [1, 2], "a": (" x", "y ")}')
    expect_table("a,n\n'=x,1\n", [[{"a": ("'=x",), "n": [1]}]], "guard=False")
end)

t.test("a header made of numbers", function()
    expect_choice("0\n1.5\n2.5\n3.5\n", "[[0], [1.5], [2.5], [3.5]]", "header=True", '{"0": [1.5, 2.5, 3.5]}')
    expect_choice("sample,450,520\na,0.12,0.15\nb,0.7,0.9\n",
        '{"c0": ("sample", "a", "b"), "c1": [450, 0.12, 0.7], "c2": [520, 0.15, 0.9]}', "header=True",
        '{"sample": ("a", "b"), "450": [0.12, 0.7], "520": [0.15, 0.9]}')
    expect_choice("0,1\n5,3\n", "[[0, 1], [5, 3]]", "header=True", '{"0": [5], "1": [3]}')
    expect_choice(",0\n0,7\n", "[[nan, 0], [0, 7]]", "header=True", '{"c0": [0], "0": [7]}')
    expect_choice("k,2020\na,1\n", '{"c0": ("k", "a"), "c1": [2020, 1]}', "header=True", '{"k": ("a",), "2020": [1]}')
    expect_table("4.5e+02 5.2e+02\n1.2e-01 1.5e-01\n", "[[450, 520], [0.12, 0.15]]", nil, "header=True")
    expect_table('"k","450"\n"a",1\n', '{"k": ("a",), "450": [1]}')
end)

t.test("codes that only look like numbers", function()
    for code, number in pairs { ["00720"] = "720", ["+4420794600"] = "4420794600", ["12E3"] = "12e3",
        ["008.45"] = "8.45", ['"007"'] = "7" } do
        expect_choice(("k,n\n%s,1\n"):format(code), ('{"k": [%s], "n": [1]}'):format(number), 'text="k"',
            ('{"k": ("%s",), "n": [1]}'):format(code:gsub('"', "")))
    end
    expect_table("k\n007\n", '{"k": [7]}', 'numbers="k"')
    expect_table("k\n0\n0.5\n+5\n1e-05\n1E+20\n", '{"k": [0, 0.5, 5, 1e-5, 1e20]}')
    expect_table("a,b\n1,NA\n", '{"a": ("1",), "b": ("",)}', 'text=True, na="NA"')
end)

t.test("a header one cell short means row names between tabs or blanks", function()
    local genes = '{"c0": ("geneA", "geneB"), "ctrl": [12, 14], "treated": [30, 41]}'
    expect_table("ctrl\ttreated\ngeneA\t12\t30\ngeneB\t14\t41\n", genes)
    expect_table('"ctrl" "treated"\n"geneA" 12 30\n"geneB" 14 41\n', genes)
    expect_table('"x"\n"1" 5.5\n"2" 6\n', '{"c0": [1, 2], "x": [5.5, 6]}')
    expect_refusal("ctrl,treated\ngeneA,12,30\ngeneB,14,41\n", "has 2 fields")
end)

t.test("gaps among bools, and amounts", function()
    expect_choice("id,ok\n1,True\n2,\n3,False\n", '{"id": [1, 2, 3], "ok": ("True", "", "False")}', 'numbers="ok"',
        '{"id": [1, 2, 3], "ok": [1, nan, 0]}')
    for amount, number in pairs { ["$9.50"] = "9.5", ["$1,200.00"] = "1200.0", ["(5)"] = "-5.0", ["($5.25)"] = "-5.25",
        ["-$4"] = "-4.0", ["$-4"] = "-4.0", ["5-"] = "-5.0", ["–7"] = "-7.0", ["12%"] = "0.12",
        ["1.234,5 €"] = "1234.5" } do
        expect_choice(('n,v\n1,"%s"\n'):format(amount), ('{"n": [1], "v": ("%s",)}'):format(amount), 'numbers="v"',
            ('{"n": [1], "v": [%s]}'):format(number))
    end
    expect_refusal("v,n\n$5,1\nfree,2\n", '"free" on line 3 is no number', 'numbers="v"')
end)

t.test("dates= reads what datetime would, and dates are saved as ISO text", function()
    local session = t.session()
    for _, cells in ipairs {
        { "2024-02-29", "", "1969-12-31", "NaT" }, { "2024-02-29 23:30", "0001-01-01", "1969-12-31T00:01Z" },
        { "2024-02-29T23:30:05+01:30", "1960-01-01T00:00:59-05:00" },
        { "1969-12-31T23:59:59.25", "2000-01-01 00:00:00" },
        { "2024-02-29T23:30:05.123456789", "1999-01-01" }, { "25/03/2024", "01/04/2024", "" }, { "2024-03", "2024-04" },
    } do
        -- The last rows lie beyond the sample.
        for _, lead in ipairs { 0, 1200 } do
            local rows = (cells[1] .. ",1\n"):rep(lead) .. table.concat(cells, ",1\n") .. ",1\n"
            t.write_file("t.csv", "at,n\n" .. rows)
            session:run('x = load("t.csv", dates="at"); expected = datetime(load("t.csv", text="at").at)')
            session:gives("repr(x.at) == repr(expected)", "True")
            session:gives('save("u.csv", x); repr(load("u.csv", dates="at").at) == repr(expected)', "True")
        end
    end
    session:run('save("t.csv", {"day": datetime(("2024-02-29", "")), "n": [1, 2]})')
    t.equal(t.read_file("t.csv"), "day,n\n2024-02-29,1\n,2\n")
    t.write_file("t.csv", "at,n\n2024-02-28,1\n-,2\n")
    session:gives('repr(load("t.csv", dates=0, na="-").at) == repr(datetime(("2024-02-28", "")))', "True")
    expect_refusal("at,n\n2023-02-29,1\n", 'the column "at": the date "2023-02-29"', 'dates="at"')
end)

t.test("a table that does not add up is refused with its line", function()
    expect_refusal("a,b\n1,2,3\n4,5,6\n", "the header on line 1 has 2 fields, but the rows below have 3")
    expect_refusal("a,b\r\n1,2\r\n\r\n3\r\n4,5\r\n", "line 4 has 1 field, but the header has 2")
    expect_refusal("1,2\n3,4\n5,6,7\n", "line 3 has 3 fields")
    expect_refusal("1,2\n3,4,5\n6,7,8\n", "line 1 has 2 fields")
    expect_refusal('a,b\n1,2\n"open,3\n4,5\n', "a quote that opens on line 3")
    expect_refusal("a,b\nZo\xeb,1\n", "line 2 is not UTF-8")
    expect_refusal("1,2\n3,\0\n", "line 2 has a NUL")
    expect_refusal("# nothing\n", "no rows")
    expect_refusal("", "empty")
    expect_refusal("a\n1\n", "no such column", 'text="b"')
end)

-- Several blocks long, so that threads share it and the sample does not see its end.
local LONG = 60000

local function long_table(row)
    local rows = {}
    for i = 1, LONG do rows[i] = row(i) end
    return table.concat(rows)
end

local function for_each_mode(text, check)
    t.write_file("t.csv", text)
    for _, mode in ipairs { t.modes[1], t.modes[#t.modes] } do
        local session = t.session(mode)
        local _, _, warnings = session:run(('x = load("t.csv"); n = arange(1, %d)'):format(LONG + 1))
        check(session, warnings)
    end
end

t.test("a long table with comments, and a fraction only in its last row", function()
    local text = long_table(function(i) return ("%d,%d\r\n%s"):format(i, -i, i % 7 == 0 and "# c\r\n\r\n" or "") end)
    for_each_mode(text .. "0.5,0", function(session)
        session:gives("x", "concatenate([stack([n, -n], axis=1), [[0.5, 0]]])")
    end)
end)

t.test("a long table whose quoted cells look like rows", function()
    local text = long_table(function(i) return ('%d,"\n0.5,a\nb,c\n"\n'):format(i) end)
    for_each_mode("id,note\n" .. text, function(session)
        session:gives("x.id", "n")
        session:gives("unique(x.note)", [[("\n0.5,a\nb,c\n",)]])
    end)
end)

t.test("a column that turns to text late, beside cells of several lines", function()
    local text = long_table(function(i) return ('%d,"a\nb\nc\nd"\n'):format(i) end)
    for_each_mode("id,note\n" .. text .. "oops,e\n", function(session, warnings)
        session:gives("x.id[-2:]", ('("%d", "oops")'):format(LONG))
        t.contains(warnings, ('line %d: "oops"'):format(4 * LONG + 2))
    end)
end)

t.test("surprises at the end of a long table", function()
    local text = long_table(function(i) return ("%d;%d;\n"):format(i, i) end)
    for_each_mode(text .. "2,5;1;\n", function(session) session:gives("x[-2:, 0]", "[n[-1], 2.5]") end)
    for_each_mode(text .. "1;1;7\n", function(session) session:gives("x[-2:, 2]", "[nan, 7]") end)
    for_each_mode(text .. "1;oops;\n", function(session, warnings)
        session:gives("x.c0[:-1]", "n")
        t.contains(warnings, ('line %d: "oops"'):format(LONG + 1))
    end)
    expect_refusal(text .. "1\n" .. text, ("line %d has 1 field"):format(LONG + 1))
end)

t.test("what is saved as text loads equal", function()
    local session = t.session()
    session:run([[
        words = ("a,b", 'say "hi"', " padded ", "two\nlines", "", "#tag", "'q'", "=1+1", "'=x", "-", "a b")
        table = {"word": words, "n": arange(11), "x": 1 / arange(11), "flag": arange(11) > 4}
        m = [ [0.1, nan], [1e300, -0.0] ].T]])
    for _, path in ipairs { "t.csv", "t.tsv", "t.txt" } do
        session:gives(("save(%q, table); load(%q)"):format(path, path), "table")
        session:gives(("save(%q, m); load(%q)"):format(path, path), "m")
    end
    session:run('save("t.csv", {"a": [1, 2], "b": ("x", None)}, sep=";", header=False)')
    t.equal(t.read_file("t.csv"), "1;x\n2;\n")
end)

t.test("a header that could pass for data is saved in quotes", function()
    local session = t.session()
    for _, value in ipairs { '{"name": ("a", "b"), "2020": [1, 2]}', '{"a": ("p", "q"), "b": ("r", "s")}',
        '{"w": ("a;b", "c;d"), "n": [1, 2]}', '{"0": [1, 2]}', '{"town": ("New York", "San José")}' } do
        for _, path in ipairs { "t.csv", "t.tsv", "t.txt" } do
            session:gives(("save(%q, %s); load(%q)"):format(path, value, path), value)
        end
    end
    t.contains(select(3, session:run('save("t.csv", (("a", "b"), (1, 2)))')), "header=False")
    session:run('save("t.csv", {"a": [nan, 1], "b": ("", "=x")}, na="", guard=False)')
    t.equal(t.read_file("t.csv"), "a,b\n,\n1.0,=x\n")
end)

t.test("text cannot become a formula", function()
    t.session():run([[save("t.csv", {"=name": ("=1+1", "+a", "-2+3", "@x", "\t=y", "a;=b", "-5")})]])
    t.equal(t.read_file("t.csv"), "\"'=name\"\n'=1+1\n'+a\n'-2+3\n'@x\n\"'\t=y\"\n\"a;=b\"\n-5\n")
end)

t.test("what no table can hold is refused", function()
    local session = t.session()
    session:fails('save("t.csv", zeros((2, 2, 2)))', "(2, 2, 2)")
    session:fails('save("t.csv", seq([[1], [2, 3]]))', "(2, None)")
    session:fails('save("t.csv", [1j])', "complex")
    session:fails('save("t.csv", {"a": [1, 2], "b": [1]})', 'the column "b": its length is 1')
    t.equal(t.files(".", "*.csv"), {})
end)
