-- Each operation on a seeded random batch equals the same operation on each sequence alone.
local t = require "harness"

-- x and y are batches of the same lengths, or one sequence of each. c holds one repeat factor per
-- step, and `at` valid positions. $T is the time axis, and $: what an index needs before it.
local ANY_STEPS = {
    "x", "lengths(x)", "first(x)", "last(x)", "first(x, default=1)", "last(x, default=0.5)",
    "is_first(x)", "is_last(x)", "past_value(x)", "past_value(x, 3, initial=1)",
    "future_value(x, 2, initial=0.5)", "future_value(x, 0)", "window(x, 1)", "window(x, 3)",
    "where(c)", "where(c > 1)", "where(c[..., None])", "gather(x, c)", "gather(x, c > 1)",
    "scatter(gather(x, c), c)", "recurrence((a, v) => a + v, x, initial=zero)",
    "recurrence((a, v) => (v, a[0]), x, initial=(zero, zero), backward=True)[1]",
    "fold((a, v) => a + v, x, initial=zero, backward=True)",

    "x[$:0]", "x[$:-2]", "x[$:1:3]", "x[$:::-1]", "x[$:-3::2]", "x[$:4:0:-3]", "x[$:[0, -1, 0]]",
    "x[$:1:, None]", "x[..., None]", "x[at]", "x[$:at]", "x[c > 1]", "x[x != 0]", "take(x, at, axis=$T)",
    "r = x; r[$:1:3] = 1; r", "r = x; r[$:::-1] = y; r", "r = x; r[$:-1] = 0; r", "r = x; r[$:1:] = r[$::-1]; r",
    "r = x; r[at] = y[at]; r", "r = x; r[at] += y[at]; r", "r = x; r[at] *= y[at]; r",
    "r = x; r[c > 1] = y[c > 1]; r", "r = x; r[x != 0] = 1; r", "r = x; r[$:::2] += y[$:::2]; r",

    "x + y", "x * y + x", "x == y", "cond(x != 0, x, y)", "abs(x)", "x.astype(complex128)",
    "x + x.sum(axis=$T, keepdims=True)",
    "x.sum(axis=$T)", "(x * y).sum(axis=$T)", "x.prod(axis=$T)", "x.mean(axis=$T)", "x.var(axis=$T)",
    "x.any(axis=$T)", "x.all(axis=$T)", "count_nonzero(x, axis=$T)", "cumsum(x, axis=$T)",
    "cumprod(x, axis=$T)", "flip(x, axis=$T)", "diff(x, axis=$T)", "concatenate([x, y[$:1:]], axis=$T)",
}
local REAL_STEPS = {
    "x.max(axis=$T)", "x.min(axis=$T, initial=True)", "x.argmax(axis=$T)", "x.argmin(axis=$T)",
    "sort(x, axis=$T)", "argsort(x, axis=$T)", "softmax(x, axis=$T)", "median(x, axis=$T)",
    "take_along_axis(x, argsort(y, axis=$T), $T)", "put_along_axis(x, argsort(y, axis=$T), y, $T)",
    "choose(x, 'gt', y)",
}
local STEPS_WITH_AXES = {
    "x[..., 0]", "x[..., ::-1]", "x[..., [0, -1, 0]]", "x[$:::-1, [-1]]", "x[$:0, -1]", "x[at, 0]",
    "r = x; r[..., [0, 0]] += y[..., :1]; r", "r = x; r[$:::-1, [0, 0]] *= y[$::, :1]; r",
    "x[$:0, ..., [-1, 0]]", "r = x; r[$:1:, 0] = 1; r",
    "x.sum(axis=-1)", "x.sum(axis=($T, -1))", "cumsum(x, axis=-1)", "flip(x, axis=-1)", "diff(x, axis=-1)",
    "concatenate([x, y], axis=-1)", "x @ ones((x.shape[-1], 2), dtype=x.dtype)",
    "sort(abs(x), axis=-1)", "softmax(float64(abs(x)), axis=-1)", "abs(x).argmax(axis=-1)",
    "take_along_axis(x, argsort(abs(y), axis=-1), -1)",
}

local DTYPES = {
    "bool", "int8", "uint8", "int16", "int32", "uint32", "int64", "float16", "bfloat16", "float32", "float64",
    "complex64", "complex128",
}
local STEP_SHAPES = { {}, {}, { 1 }, { 3 }, { 2, 3 } }

local function pick(items)
    return items[math.random(#items)]
end

local function random_tensor(dtype, length, step_shape, element)
    local count, elements = length, {}
    for _, size in ipairs(step_shape) do count = count * size end
    for i = 1, count do elements[i] = element() end
    return ("array([%s]).astype(%s).reshape(%s)"):format(table.concat(elements, ", "), dtype,
        table.concat({ length, table.unpack(step_shape) }, ", "))
end

local function small() return math.random(0, 3) end
local function factor() return pick { 0, 0, 0.4, 1, 1, 1.2, 2, 3 } end

-- Defines xs, ys, cs and ats, the lists of sequences, and gives their count.
local function define_sequences(session, dtype, step_shape)
    local count, shortest = math.random(1, 5), pick { 0, 0, 2 }
    session:run("xs, ys, cs, ats = [], [], [], []")
    for _ = 1, count do
        local length = math.random(12) == 1 and math.random(500, 700) or math.random(shortest, 6)
        local function add(name, ...) session:run(("%s = (*%s, %s)"):format(name, name, random_tensor(...))) end
        add("xs", dtype, length, step_shape, small)
        add("ys", dtype, length, step_shape, small)
        add("cs", "float64", length, {}, factor)
        add("ats", "int64", length > 0 and math.random(0, 5) or 0, {}, function()
            return math.random(-length, length - 1)
        end)
    end
    session:run("zero = zeros(xs[0].shape[1:], dtype=xs[0].dtype)")
    return count
end

-- Halves round at each step, in an order that need not be the same.
local function tolerance(dtype)
    return dtype:find("float16") and 2e-2 or 1e-5
end

local function check(session, template, count, dtype)
    local function spelled(axis, lead) return (template:gsub("%$T", axis):gsub("%$:", lead)) end
    local on_batch, alone = spelled("1", ":, "), spelled("0", "")
    local function bind(i)
        session:run(("x, y, c, at = xs[%d], ys[%d], cs[%d], ats[%d]"):format(i, i, i, i))
    end
    local some_failed = false
    for i = 0, count - 1 do
        bind(i)
        some_failed = some_failed or session:try(alone).error ~= nil
    end
    session:run("x, y, c, at = seq(xs), seq(ys), seq(cs), seq(ats)")
    if some_failed then
        assert(session:try(on_batch).error, on_batch .. " should fail, as it does on one of its sequences")
        return false
    end
    session:run((on_batch:gsub("[^;]*$", "together = %0", 1)))
    for i = 0, count - 1 do
        bind(i)
        session:gives(("together[%d]"):format(i), alone, tolerance(dtype))
    end
    return true
end

local function test_all(templates, suits)
    for number, template in ipairs(templates) do
        t.test(template, function()
            math.randomseed(number)
            local compared = 0
            for _ = 1, t.rounds(30) do
                local dtype, step_shape
                repeat dtype, step_shape = pick(DTYPES), pick(STEP_SHAPES) until suits(dtype, step_shape)
                local session = t.session(pick(t.modes))
                local count = define_sequences(session, dtype, step_shape)
                if check(session, template, count, dtype) then compared = compared + 1 end
            end
            assert(compared >= t.rounds(30) // 6, "it failed on nearly every input")
        end)
    end
end

test_all(ANY_STEPS, function() return true end)
test_all(REAL_STEPS, function(dtype) return not dtype:find("complex") end)
test_all(STEPS_WITH_AXES, function(_, step_shape) return #step_shape > 0 end)

t.test("every form of seq gives the same batch", function()
    math.randomseed(1)
    for _ = 1, t.rounds(40) do
        local session = t.session(pick(t.modes))
        define_sequences(session, pick(DTYPES), pick(STEP_SHAPES))
        session:run("s = seq(xs); padded, mask = pad(s, value=False); owners = broadcast_as(arange(len(s)), s)")
        session:gives("seq(concatenate(xs), lengths=[len(x) for x in xs])", "s")
        session:gives("seq(padded, mask=mask)", "s")
        session:gives("seq(packed(s)[::-1], by=packed(owners)[::-1])[:, ::-1]", "s[lengths(s) > 0]")
    end
end)

t.test("any choice of sequences goes with any slice of time, also across threads' tasks", function()
    math.randomseed(2)
    local function bound() return pick { "", "", math.random(-4, 4), math.random(-50000, 50000) } end
    for _ = 1, t.rounds(60) do
        local session = t.session(pick(t.modes))
        local which = pick { ":", "1:4", "::-2", "[4, 1, 1, 0]", "n > 2", "3:3" }
        local time = ("%s:%s:%s"):format(bound(), bound(), pick { "", "", -1, 2, -3 })
        local rest = pick { "", ", 1", ", ::-1", ", None", which:find(":") and ", [1, 1]" or "" }
        session:run((([[
            n = [3, 40_000, 0, 5, 35_000, 1]
            s = seq(arange(2 * n.sum()).reshape(-1, 2), lengths=n)
            alone, together = list(s), s
            parts = seq([alone[i][TIME] for i in arange(6)[WHICH] ])
            for i in arange(6)[WHICH] { alone[i][TIME] += 1 }
            for i in arange(6)[WHICH] { alone[i][TIME] *= 3 }
            together[WHICH, TIME] += 1
            together[WHICH, TIME] *= 3
            cleared, each_cleared = s, list(s)
            cleared[WHICH, TIME] = -1
            for i in arange(6)[WHICH] { each_cleared[i][TIME] = -1 }
        ]]):gsub("%u+", { WHICH = which, TIME = time .. rest })))
        local read = ("s[%s, %s%s]"):format(which, time, rest)
        session:gives(("len(parts) == len(%s) == 0 or array_equal(%s, parts)"):format(read, read), "True")
        session:gives("array_equal(together, seq(alone))", "True")
        session:gives("array_equal(cleared, seq(each_cleared))", "True")
    end
end)

t.test("one long sequence among a million short ones takes no padding", function()
    local session = t.session()
    session:run([[
        n = ones(1_000_001, dtype=int64); n[500_000] = 1_000_000
        s = seq(arange(2_000_000), lengths=n)
    ]])
    session:gives("(last(s) - first(s)).sum()", "999999")
    session:gives("s[:, ::-1][500_000, 0]", "1499999")
    session:gives("past_value(s, initial=-1)[past_value(s, initial=-1) < 0].sum()", "-1000001")
    session:gives("lengths(window(s, 2)).sum()", "999999")
    session:gives("where(s % 2 == 0)[500_000, -1]", "999998")
end)
