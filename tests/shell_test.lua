-- The command among other programs: pipes, numbers, the options of load and save, and --raw.
local t = require "harness"

local function expect(line, out, err)
    local result = t.shell((line:gsub("tsr ", '"$TSR" ')))
    t.equal(result.out, out, line .. "\n" .. result.err)
    if err then t.contains(result.err, err, line) else t.equal({ result.status, result.err }, { 0, "" }, line) end
end

t.test("piped input is x, and one column of it is a vector", function()
    expect("seq 100 | tsr -e 'x.mean()'", "50.5\n")
    expect("seq 3 >n.txt; tsr -e 'x * k' k=2 <n.txt", "[2, 4, 6]\n")
    expect("seq 2 | tsr -e x -", "[[1],\n [2]]\n")
    expect("printf '1 2\\n3 4\\n' | tsr -e x", "[[1, 2],\n [3, 4]]\n")
    expect("printf 'mean\\n1\\n2\\n' | tsr -e 'x.mean()'", "1.5\n")
    expect("printf 'rain\\n1\\n2\\n' | tsr -e 'x.rain'", "[1, 2]\n")
    expect("printf 'b\\na\\n' | tsr -e 'sort(x)' --no-header", '("a", "b")\n')
    expect("tsr -e '[[1], [2]]' --to npy | tsr -e x.shape", "(2, 1)\n")
    expect("seq 2 | tsr -e '[x + 1 for x in x]'", "[2, 3]\n")
end)

t.test("code that has an x of its own leaves the pipe alone", function()
    for _, code in ipairs { "x = 1; x", "(x => x)(1)", "fn f(x) { return x }; f(1)", "[x for x in [1]][0]",
        "for x in [1] { print(x) }", "a, x = 0, 1; x" } do
        expect(("echo unread | { tsr -e '%s'; cat; }"):format(code), "1\nunread\n")
    end
    expect("tsr -e x </dev/null", "", "unknown name `x`")
end)

t.test("NAME=NUMBER sets a number, and args lists the operands", function()
    expect("tsr -e '(k, r, args)' k=2008 r=-1e-3", '(2008, -0.001, ("k=2008", "r=-1e-3"))\n')
    expect("echo 5 >7; tsr -e k k=7", "[[5]]\n")
    expect("tsr -e args", "()\n")
    expect("tsr -e k k=12a", "", "cannot load 12a")
end)

t.test("sorting or differencing a column along its rows of one warns", function()
    for _, code in ipairs { "sort(x)", "argsort(x)", "diff(x)" } do
        expect(("seq 2 | tsr -e '%s.shape[0]' -"):format(code), "2\n", "axis=0")
    end
    expect("tsr -e '(sort([[1]]), diff([1]).size, sort([[2], [1]], axis=1)[0])'", "([[1]], 0, [2])\n")
end)

t.test("the options of load and save", function()
    t.write_file("t.dat", "junk\na:b:c\n1:?:=x\n2:5:y\n3:6:z\n")
    local load = "t.dat --skip 1 --sep : --na '?' "
    expect("tsr -e x " .. load .. "--columns b,a --nrows=2", '{"b": [nan, 5.0], "a": [1, 2]}\n')
    expect("tsr -e 'x[:1]' " .. load .. "--to csv --to-sep tab --to-no-header --to-na NULL", "1\tNULL\t'=x\n")
    expect("tsr -e 'x.c[:1]' " .. load .. "--to csv --to-no-guard", "=x\n")
    expect("tsr " .. load .. "--columns a --to csv", 'name,dtype,shape,size,note\na,int64,"(3,)",3,""\n')
    expect([[echo 1:2 >a.csv; tsr -e 'save("a.npy", x)' a.csv --sep=:; tsr --diff a.csv a.npy --sep :]],
        "# they agree exactly\n")
    expect("tsr a.npy --sep :", "", "sep= has no meaning")
    expect("tsr -e 1 --to-na x", "", "--to-na goes with --to")
    expect("tsr t.dat --nrows many", "", "--nrows")
    expect("tsr t.dat --sep", "", "needs a value")
    expect("tsr --th 1 -e 1", "1\n")
end)

t.test("--raw prints one item on a line", function()
    for code, out in pairs { ['("a b", "c")'] = "a b\nc\n", ["[1, 2] / 3"] = "0.3333333333333333\n0.6666666666666666\n",
        ["[[1, 2], [3, 4]]"] = "1\t2\n3\t4\n", ['"text"'] = "text\n", ['{"k": [1, 2]}'] = "k\t1\t2\n",
        ["zeros(0)"] = "", ["None"] = "" } do
        expect(("tsr -e '%s' --raw"):format(code), out)
    end
end)

t.test("a cell that only passes through comes out as it went in", function()
    local rows = "007,,1.50,TRUE,\n8,2,NA,FALSE,b\n09,2.0,1e3,TRUE,c\n"
    t.write_file("t.csv", "id,n,v,ok,s\n" .. rows)
    expect("tsr -e x t.csv --numbers id --to csv", "id,n,v,ok,s\n" .. rows)
    expect("tsr -e 'x[:1]' t.csv --numbers id --to csv --to-no-header", "007,,1.50,TRUE,\n")
    expect("tsr -e 'x[2:]' t.csv --columns n --to csv", "n\n2\n", 'spells "2" in several ways')
    expect("tsr -e 'x.v = x.v + 1; x' t.csv --columns v --to csv", "v\n2.5\nNA\n1001.0\n")
    expect("printf '1,,2\\n3,4,5\\n' | tsr -e x --to tsv", "1\t\t2\n3\t4\t5\n")
    t.write_file("de.csv", "a;b\n1.000;2,5\n")
    expect("tsr -e x de.csv --to csv", "a,b\n1000,2.5\n", 'cells such as "1.000" are written as plain numbers')
    expect("tsr -e x de.csv --decimal , --thousands . --to csv", "a,b\n1000,2.5\n")
    expect("tsr -e x de.csv --text a,b --to csv", 'a,b\n1.000,"2,5"\n')
end)

t.test("a loop that passes a second shows a bar, and then erases it", function()
    local terminal = t.terminal { "-e", [[
        start = clock()
        for i in progress(range(100), "waiting") { while clock() < start + 0.013 * i { } }]] }
    t.equal(terminal:wait(), 0)
    assert(terminal.raw:find "%d%% %[#+%.+%] %d+ s left  waiting.*\r\27%[K$", terminal.raw)
end)
