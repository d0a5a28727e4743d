-- Rounded results have the same bits with and without fusion, on any number of threads, and at
-- every SIMD level, but for mathematical functions where there is no fused multiply-add.
local t = require "harness"

local INPUTS = [[
    n = 70_003
    a = (sin(arange(n) * 1.7) * 3).astype(DTYPE)
    b = (cos(arange(n) * 0.3) + 1.5).astype(DTYPE)
    m = a[:70_000].reshape(-1, 100)
]]

-- Braces mark the parts that the unfused twin stores before it goes on.
local EXPRESSIONS = {
    "{a * b} + {a / b}",
    "{{2 * a} + {{3 * b} * b}} - {a * a}",
    "1 / {1 + {exp({-a})}}",
    "{log(b)} * {tanh(a)} + {sqrt(b)}",
    "{b ** a} - {a ** 2}",
    "cond({a > 0}, {sin(a)}, {b * 0.1})",
    "{a * b}[{a > 0.5}]",
    "sum({{a - b} ** 2})",
    "{a * a}.mean()",
    "{m.T ** 2}.sum(axis=1)",
    "{{m - 1} ** 2}.sum(axis=1)",
    "{a[{a > 0}]}.mean()",
    "{{a * b}[{b > 1}]}.sum()",
    "{a[::-3] * 0.1}.sum()",
    "{a * 0.3}.std()",
    "{m * 0.7}.sum(axis=0)",
    "{m * m}.mean(axis=1)",
    "{m.T * 0.7}.sum(axis=1)",
    "{m.T * 0.7}.sum()",
    "{{m.T * 0.7} + m[:, 0]}.mean()",
    "{m.reshape(-1, 4) / 3}.sum(axis=1)",
    "cumsum({a * 0.1})",
    "softmax({m * 2}, axis=1)",
}

local function is_mathematical(expression)
    return expression:find "exp" or expression:find "log" or expression:find "sin" or expression:find "softmax"
        or expression:find "%*%* a"
end

local function unfused(expression)
    local statements = {}
    repeat
        local count
        expression, count = expression:gsub("{([^{}]*)}", function(part)
            statements[#statements + 1] = ("step%d = %s; "):format(#statements, part)
            return "step" .. #statements - 1
        end)
    until count == 0
    return table.concat(statements) .. expression
end

for _, dtype in ipairs { "float32", "float64" } do
    for _, expression in ipairs(EXPRESSIONS) do
        local fused = expression:gsub("{", "("):gsub("}", ")")
        t.test(fused .. " in " .. dtype, function()
            local session = t.session()
            session:run((INPUTS:gsub("DTYPE", dtype)))
            local usual = session:run(fused).bytes
            for _, mode in ipairs(t.modes) do
                session:set(mode)
                local may_differ = mode.simd == "baseline" and is_mathematical(expression)
                local expected = may_differ and session:run(fused).bytes or usual
                assert(session:run(fused).bytes == expected, "other bits with " .. mode.name)
                assert(session:run(unfused(expression)).bytes == expected, "other bits unfused, with " .. mode.name)
            end
        end)
    end
end

t.test("the columns of a large matrix reduce as its rows do", function()
    local session = t.session()
    session:run("x = (arange(2_200_000) * 0.37 % 1).reshape(-1, 2000)")
    for _, m in ipairs { "x", "x.reshape(-1, 800)", "float32(x)" } do
        session:run(("m = %s; rows = m.T.flatten().reshape(m.T.shape)"):format(m))
        for name in ("sum mean max argmin"):gmatch("%S+") do
            assert(session:run(name .. "(m, axis=0)").bytes == session:run(name .. "(rows, axis=1)").bytes, name)
        end
    end
end)

t.test("single numbers round as tensors do", function()
    local session = t.session()
    session:run("x = arange(1, 200) * 0.037")
    for name in ("exp log sin cos tan tanh sqrt log1p expm1 arctan"):gmatch("%S+") do
        session:gives(("[%s(float(v)) for v in x]"):format(name), name .. "(x)")
    end
    session:gives("[float(v) ** 1.7 for v in x]", "x ** 1.7")
end)

local COMPLEX_INPUTS = [[
    z = (arange(1, 1204) / 1301 * (1 + 0.1j) + 0.3j).astype(DTYPE)
    w = z[::-1].copy(); one = (0.1 + 0.1j * ones(1)).astype(DTYPE)[0]
]]

for _, dtype in ipairs { "complex64", "complex128" } do
    t.test("products of " .. dtype .. " at every SIMD level", function()
        local session = t.session()
        session:run((COMPLEX_INPUTS:gsub("DTYPE", dtype)))
        for _, code in ipairs {
            "z * w", "z[:5] * w[:5]", "array([one * one])", "z ** 2", "z ** 5", "z / w", "cumprod(z[:40])",
            "z.reshape(3, -1).prod(0)", "z.reshape(-1, 3).prod(1)", "cumprod(z.reshape(3, -1), 0)",
            "z[:1200].reshape(-1, 2, 2) @ w[:4].reshape(1, 2, 2)", "z[:10].reshape(2, 5) @ w[:45].reshape(5, 9)",
        } do
            local usual = assert(session:run(code).bytes)
            for _, mode in ipairs(t.modes) do
                session:set(mode)
                assert(session:run(code).bytes == usual, code .. " has other bits with " .. mode.name)
            end
        end
        session:gives("float(real(one * one))", "0.0")
    end)
end
