-- What a failed assert shows, tsr --test, and tsr --profile.
local t = require "harness"

local SETUP = [[
    x = [1.5, 2.5, 3.5]; wanted = [1.5, 2.4, 3.0]; n = 4; m = arange(600.0).reshape(20, 30)
    s = seq([ [2, 3], [0] ]); names = text(("a", "b", "c"))
    fn noisy(k) { print("ran"); return k + 1 }
]]

-- Each case is a test, then all the lines that its failure shows under the source.
local function check(cases, setup)
    local session = t.session()
    session:run(SETUP .. (setup or ""))
    for _, case in ipairs(cases) do
        local report = session:fails("assert " .. case[1], "assertion failed").text
        local lines = {}
        for line in report:gmatch("\n  (%S[^\n]*)") do lines[#lines + 1] = line end
        t.equal(table.concat(lines, "\n"), table.concat(case, "\n", 2), case[1])
    end
end

local X, M = "x is [1.5, 2.5, 3.5]", "m is a float64 tensor of shape (20, 30)"

t.test("the operands of what failed are shown, and no others", function()
    check {
        { "len(x) == n and n > 3", "len(x) is 3", "n is 4" },
        { "len(x) == 3 and 0 < n < 2", "n is 4" },
        { "n == 1 or n == len(x)", "n is 4", "len(x) is 3" },
        { "not n == 4", "n is 4" },
        { "0.1 + 0.2 == 0.3", "0.1 + 0.2 is 0.30000000000000004" },
        { "n > 9 and len(x) > 9 and n > 8", "n is 4" },
        { "n > 9 and x[0] > 9", "n is 4" },
        { "n > 9 and never_bound", "n is 4" },
        { "isinstance(n, str)", "n is 4" },
        { "n - 4", "n - 4 is 0" },
        { "False" },
    }
end)

t.test("tensors get a count of the wrong elements, and the worst", function()
    local both = { X, "wanted is [1.5, 2.4, 3.0]" }
    check {
        { "x == wanted", both[1], both[2], "2 of 3 elements differ, worst at [2]: 3.5 and 3.0" },
        { "allclose(x, wanted, atol=0.2)", both[1], both[2], "1 of 3 elements differs, at [2]: 3.5 and 3.0" },
        { "(m < 590).all()", M, "10 of 600 elements fail, worst at [19, 29]: 599.0 and 590" },
        { "not any(m == 33)", M, "1 of 600 elements fails, at [1, 3]" },
        { "array_equal(x, m)", X, M, "the shapes differ: (3,) and (20, 30)" },
        { "x == [1.5, 9, nan]", X, "[1.5, 9, nan] is [1.5, 9.0, nan]",
          "2 of 3 elements differ, worst at [2]: 3.5 and nan" },
        { "x == [1.5, 2.5, 3.5000001]", X,
          "1 of 3 elements differs, at [2]: 3.5 and 3.5000001, 1e-07 apart" },
        { "s > 1", "s is seq([[2, 3], [0]])", "1 of 3 elements fails, at [1, 0]: 0 and 1" },
        { 'names == "a"', 'names is ("a", "b", "c")', '2 of 3 elements differ, first at [1]: "b" and "a"' },
    }
end)

t.test("lists, dicts and strings get their first difference", function()
    local session = t.session()
    session:run(SETUP)
    for code, words in pairs {
        ['{"a": 1, "b": x} == {"a": 1, "b": wanted}'] = 'at ["b"]: 2 of 3 elements differ',
        ['{"a": 1} == {"a": 1, "b": n}'] = 'only the right has the key "b"',
        ['(1, ("a", n)) == (1, ("a", 5))'] = "at [1][1]: 4 and 5",
        ["(1, 2) == (1, 2, n)"] = "the lengths differ: 2 and 3",
        ['"ab" * 50 == "ab" * 20 + "x"'] = "they part at character 40",
    } do
        t.contains(session:fails("assert " .. code, "assertion failed").text, words)
    end
end)

t.test("Python code shows Python's forms", function()
    check({
        { "[1, n] == [1, 2]", "[1, n] is [1, 4]", "at [1]: 4 and 2" },
        { "np.all(x > 2)", "x is array([1.5, 2.5, 3.5])", "1 of 3 elements fails, at [0]: 1.5 and 2" },
        { "all(v > 2 for v in x)" },
    }, "\nimport numpy as np")
end)

t.test("a test is evaluated once, also when it leads back to itself", function()
    local session = t.session()
    session:run(SETUP .. "fn down(k) { if k > 0 { assert k * 10 == down(k - 1) + 10 + k // 3 }; return k * 10 }")
    local outcome = session:try('assert noisy(1) == 3, "why"')
    t.equal(outcome.out, "ran\n")
    t.equal(outcome.error.message, "assertion failed: why")
    t.contains(outcome.error.text, "  noisy(1) is 2\n")
    t.contains(session:fails("down(3)", "assertion failed").text, "  k * 10 is 30\n")
    session:run("assert x > 0; assert not x > 9")
    t.lacks(session:fails("assert n == 5, missing", "unknown name").text, "n is 4")
end)

t.test("shapes and assertions hold within a gradient", function()
    local session = t.session()
    session:run [[
        fn inner(v: ("d",)) -> ("d",) = v * 2
        fn loss(w: ("d",), x: ("n", "d")) -> () { assert inner(w) > 0; return sum((x @ w) ** 2) }
        fn listed(p) { y = tanh(p.w); print(vars({"p": p, "y": y})); return sum(y) }
    ]]
    session:gives("grad(loss)([1.0, 2.0], ones((3, 2)))", "[18.0, 18.0]")
    session:fails("grad(loss)([1.0, 2.0], ones((3, 3)))", '"d" is 2 on axis 0 of `w`, but 3 on axis 1')
    t.contains(session:fails("grad(loss)([1.0, -2.0], ones((3, 2)))", "assertion failed").text,
        "  inner(w) is [2.0, -4.0]\n  1 of 2 elements fails, at [1]: -4.0 and 0\n")
    local listing = session:try('grad(listed)({"w": ones((2, 3))})').out
    t.contains(listing, '("dict", "float64"), "shape": ((1,), (2, 3)), "size": ("48 bytes", "48 bytes")')
    t.contains(listing, "keys w (2, 3)")
end)

t.test("np.testing reports in the same way", function()
    local session = t.session()
    session:run(SETUP .. "\nfrom numpy.testing import *\nassert_approx_equal(1, 1.00000001); assert_(n)")
    session:fails("assert_allclose(x, wanted)", "2 of 3 elements differ, worst at [2]: 3.5 and 3.0")
    session:fails('assert_array_less(x, 3, "why")', "1 of 3 elements fails, at [2]: 3.5 and 3. why")
    session:fails("assert_array_equal(x, m)", "the shapes differ: (3,) and (20, 30)")
    session:fails("assert_array_equal([1], [1.0], strict=True)", "int64 (1,) is not float64 (1,)")
    session:fails("assert_equal({'a': [1, 2]}, {'a': [1, 3]})", "not equal at ['a'][1]: 2 and 3")
    session:fails("assert_approx_equal(1, 1.00001)", "7 significant digits")
    session:fails("assert_(0, 'why')", "why")
end)

t.test("any allocation may fail", function()
    t.write_file("u.tsr", "fn f() = 1")
    for _, code in ipairs {
        "assert n == 4 and len(x) == 2 * n", "assert x == wanted", 'fn f(v: ("n", n)) = 1; f(((1, 2),))',
        "fn g(v) { breakpoint() }; g(1)", 'u = import("u.tsr"); f = u.f; reload(u); reload(); error("end")',
    } do
        local session = t.session()
        session:run(SETUP)
        session:try(code)
        for nth = 1, math.huge do
            local outcome = session:try(code, { fail_allocation = nth })
            assert(outcome.error, code)
            if not outcome.allocation_failed then break end
        end
    end
end)

t.test("--test runs each test of each file, and counts", function()
    t.write_file("a.tsr", [[
fn helper() = error("never called")
fn test_good() { assert 1 + 1 == 2 }
fn test_bad() { assert len("ab") == 3 }
fn test_unchecked() = [1, 2] == [1, 3]
fn test_leaves() = exit(0)
fn test_true() = 1 < 2
]])
    t.write_file("b.py", "def test_list():\n    assert [1] * 2 == [1, 1]\nif __name__ == '__main__':\n    exit(9)\n")
    t.write_file("broken.tsr", "fn test_x( {")
    local result = t.command { "--test", "a.tsr", "b.py", "broken.tsr", "absent.tsr" }
    t.equal(result.out, "3 passed, 5 failed\n")
    t.equal(result.status, 1)
    for _, words in ipairs { "FAILED test_bad, in a.tsr\na.tsr:3:", 'len("ab") is 2', "which nothing checks",
        "it called exit(0)", "FAILED broken.tsr\n", "FAILED absent.tsr\n" } do
        t.contains(result.err, words)
    end
    t.equal(t.command { "--test", "b.py" }.status, 0)
    t.shell("mkdir d && cp b.py d/test_b.py && cp b.py d/b_test.py && cp a.tsr d")
    t.equal(t.command { "--test", "d" }.out, "2 passed, 0 failed\n")
    t.write_file("none.tsr", "x = 1")
    t.contains(t.command { "--test", "none.tsr" }.err, "found no function")
    t.equal(t.command { "--test" }.status, 2)
end)

t.test("pytest's everyday checks work", function()
    local session = t.session()
    session:run [[
import numpy as np, pytest
from pytest import approx, raises
assert 0.1 + 0.2 == approx(0.3) and np.array([1, 2.000001]) == approx([1, 2]) and 1.1 != approx(1)
assert {"a": 1.05, "b": None} == approx({"a": 1, "b": None}, abs=0.1) and [1, 2] != approx([1, 2, 3])
assert np.inf == approx(np.inf) and 1 != approx(np.inf) and np.nan != approx(np.nan)
def bad(x): raise KeyError(f"no {x}")
with raises(LookupError, match="no [0-9]") as info: bad(3)
assert str(info.value) == "no 3"
with raises((ValueError, TypeError)): np.ones(2) + np.ones(3)
with raises(AssertionError): assert False
np.testing.assert_raises(KeyError, bad, x=1)
seen = []
@pytest.mark.parametrize("a, b", [(1, 2), (3, 4)])
@pytest.mark.parametrize("c", [(5,), 6])
def each(a, b, c): seen.append((a, b, c))
each()
]]
    session:prints("print(seen)", "[(1, 2, (5,)), (1, 2, 6), (3, 4, (5,)), (3, 4, 6)]\n")
    t.contains(session:fails("assert 1.1 == approx(seen[0][0])", "assertion failed").text, "is approx(1)")
    session:fails("with raises(KeyError): pass", "no KeyError was raised")
    t.contains(session:fails("with raises(ValueError): bad(1)", "KeyError: no 1").text, "in bad")
    session:fails("with raises(ValueError): slip", "unknown name")
    session:fails("with np.testing.assert_raises_regex(KeyError, 'yes'): bad(1)", "does not match")
    session:fails("pytest.fail('why')", "why")
end)

t.test("compiled code keeps its checks, and has its place in a profile", function()
    local function compiled(...) return t.command({ ... }, { env = { TSR_COMPILE = "always" } }) end
    t.write_file("hot.tsr", [[
s = 0
for i in range(30000000) {
    s = (s * 31 + i) % 1000
    assert s + i < 29999000
}
]])
    local report = compiled("--profile", "hot.tsr").err
    assert(report:match("  s %+ i is 2999%d+\n.*%% +1 [^\n]*hot.tsr:2  for.*the loop at line 2 was compiled"), report)
    t.write_file("shaped.tsr", [[
fn head(v: (3,)) = v[0]
x, s = ones(9), 0.0
for i in range(1000) { s += head(x[:3 + i // 999]) * 2 + i * 3 - i % 7 }
]])
    t.contains(compiled("shaped.tsr").err, "axis 0 of `v` must be 3, but is 4")
end)

t.test("--profile counts the runs and the memory of each line", function()
    t.write_file("lib.py", "def grow(n):\n    return list(range(n))\n")
    t.write_file("p.tsr", [[
fn make(n) {
    return cumsum(arange(n))[-1]
}
for i in range(5) { a = make(100000); b = 1 }
kept = import("lib.py").grow(2000000)
print(a)
error("at last")
]])
    local result = t.command { "--profile", "p.tsr" }
    t.equal(result.out, "4999950000\n")
    t.equal(result.status, 1)
    assert(result.err:match("at last.*%% +5 +8 MB[^\n]* p.tsr:2  return cumsum"), result.err)
    assert(result.err:match("%% +1 +[%d.]+ MB  lib.py:2  return list"), result.err)
    t.contains(result.err, "in all, with a peak of")
    t.contains(t.command { "--profile", "-e", "sum(ones(1000000))" }.err, "-e:1  sum(")
    t.equal(t.command { "--profile" }.status, 2)
end)
