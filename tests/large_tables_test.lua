-- Tables of text in parts: columns=, nrows=, chunks and the statistics that stream.
local t = require "harness"

local TABLE = 'id,name,mass\n1,a,2\n# note\n2,"b\nc",3\n\n3,a,4\n4,d,5\n5,e,6\n'

t.test("columns= and nrows= read only a part", function()
    local session = t.session()
    t.write_file("t.csv", TABLE .. "broken\n")
    session:gives('load("t.csv", columns=("mass", 1), nrows=2)', '{"mass": [2, 3], "name": ("a", "b\\nc")}')
    session:gives('load("t.csv", columns="id", nrows=0)', '{"id": zeros(0)}')
    session:fails('load("t.csv", columns="id")', "line 10 has 1 field")
    session:fails('load("t.csv", columns="ID")', 'the columns are "id", "name", "mass"')
    t.write_file("m.csv", "1,2,3\n4,5,6\n")
    session:gives('load("m.csv", columns=[2, 0], nrows=9)', "[[3, 1], [6, 4]]")
    session:gives('load("m.csv", nrows=1)', "[[1, 2, 3]]")
end)

t.test("chunks have the rows of the whole", function()
    local session = t.session()
    t.write_file("t.csv", TABLE .. "\n# end\n")
    session:run('whole = load("t.csv")')
    for rows = 1, 6 do
        session:gives(('[part for part in chunks("t.csv", %d)]'):format(rows),
            ("[whole[i:i + %d] for i in range(0, 5, %d)]"):format(rows, rows))
    end
    session:gives('[part.id.sum() for part in chunks("t.csv", 2, nrows=3, columns="id")]', "[3, 3]")
    session:gives('save("a.npy", arange(5)); [part.sum() for part in chunks("a.npy", 2)]', "[1, 5, 4]")
    session:fails('chunks("t.csv", colums="id")', "no colums=")
    t.write_file("late.csv", "n,m\n1,2\n3,4\n5\n")
    session:gives('for i, part in enumerate(chunks("late.csv", 1)) { if i == 1 { break } }; part.n', "[3]")
    session:fails('chunks("t.csv", 0)', "at least 1")
end)

t.test("a column that changes its kind between chunks says so", function()
    t.write_file("t.csv", "n,v\n" .. ("1,1\n"):rep(2000) .. "x,0.5\n" .. ("1,1\n"):rep(2000))
    local session = t.session()
    local _, _, warnings = session:run('parts = [part for part in chunks("t.csv", 1500)]')
    t.contains(warnings, 'line 2002: "x" is no number')
    session:gives("[(part.n[0], part.v[0]) for part in parts]", '((1, 1), ("1", 1.0), ("1", 1.0))')
end)

t.test("text of many distinct strings, on any number of threads", function()
    t.session():run([[n = arange(60000)
        save("t.csv", {"few": [f'say "{i % 3}"' for i in n], "all": [f"row {i}" for i in n], "n": n})]])
    for _, mode in ipairs { t.modes[1], t.modes[#t.modes] } do
        local session = t.session(mode)
        session:run('x = load("t.csv")')
        session:gives([[list(x.few) == [f'say "{i % 3}"' for i in x.n] ]], "True")
        session:gives([[list(x.all) == [f"row {i}" for i in range(60000)] ]], "True")
    end
end)

t.test("the result grows when later rows are shorter than the first", function()
    t.write_file("t.csv", "a,b\n" .. ("1,x" .. ("x"):rep(200) .. "\n"):rep(3000) .. ("2,y\n"):rep(300000))
    t.write_file("m.csv", ("0.5" .. ("0"):rep(200) .. "\n"):rep(3000) .. ("2\n"):rep(300000))
    local session = t.session(t.modes[1])
    session:gives('x = load("t.csv"); (x.a.sum(), sum(x.b == "y"), load("m.csv").sum())', "(603000, 300000, 601500.0)")
end)

t.test("the statistics of a large table stream, and are those of the whole", function()
    if t.sanitized then return t.skip("it is large, and the sanitizer keeps freed memory") end
    local row = "7,1," .. ("w"):rep(200) .. ",3\n"
    t.write_file("t.csv", "a,b,s,late\n" .. row:rep(200000) .. "9,0.5,z,oops\n")
    local result = t.command { "-e", [[
        found = info("t.csv")
        peak = [line for line in read_lines("/proc/self/status") if line.startswith("VmHWM")][0]
        whole = info(load("t.csv"))
        print(len(compare(found, whole).name), found.dtype, int(peak.split()[1]) < 24 * 1024)]] }
    t.equal(result.out, '0 ("int64", "float64", "text", "text") True\n', result.err)
end)

t.test("a table streams where the address space has no room for it", function()
    if t.sanitized then return t.skip("the sanitizer needs more address space") end
    local row = '7,"' .. ("w"):rep(100) .. "\n" .. ("w"):rep(100) .. '",3\r\n'
    t.write_file("t.csv", "\xef\xbb\xbfa,s,late\n" .. row:rep(450000) .. "# note\n0.5,z,oops")
    local result = t.shell('ulimit -v 90000; "$TSR" --threads 1 --stats t.csv --to csv')
    t.contains(result.out, 'a,float64,"(450001,)",450001,0,0,0.5,7.0,')
    t.contains(result.err, 'line 900003: "oops"')
end)

t.test("a large JSON file is let go as it is read", function()
    if t.sanitized then return t.skip("it is large, and the sanitizer keeps freed memory") end
    local rows = {}
    for i = 1, 2001 do rows[i] = ('{"name": "%d",%s"n": 1}\n'):format(i, (" "):rep(1000)) end
    t.write_file("t.jsonl", table.concat(rows):rep(50))
    local result = t.command { "--threads", "2", "-e", [[
        total = load("t.jsonl").n.sum()
        peak = [line for line in read_lines("/proc/self/status") if line.startswith("VmHWM")][0]
        print(total, int(peak.split()[1]) < 36 * 1024)]] }
    t.equal(result.out, "100050 True\n", result.err)
end)
