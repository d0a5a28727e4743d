-- Each distribution against its own formula. The seeds are fixed, and a right sampler passes a test
-- with all but about one seed in ten thousand.
local t = require "harness"

local SETUP = [[
    n = 40_000
    fn normal_cdf(x) = (1 + erf(x / sqrt(2))) / 2
    fn gamma3_cdf(x) = 1 - exp(-x) * (1 + x + x * x / 2)
    fn log_factorial(k) = cumsum(log(maximum(arange(max(k) + 1), 1)))[k]
    fn log_ways(m, k) = log_factorial(m) - log_factorial(k) - log_factorial(m - k)
    fn distance(shares) = max(abs(sort(shares) - (arange(n) + 0.5) / n)) * sqrt(n)
    fn excess(counts, chances) {
        "How many standard deviations Pearson's statistic lies above its mean."
        common = n * chances >= 10
        seen, due = append(counts[common], n - sum(counts[common])), n * append(chances[common], 1 - sum(chances[common]))
        return (sum((seen - due) ** 2 / maximum(due, 10)) - len(due)) / sqrt(2 * len(due))
    }
]]

local function check(code, limit)
    local session = t.session()
    session:run(SETUP .. "random.seed(11)")
    local found = session:get(code)
    assert(found < limit, ("%s\ngives %g, which should be below %g"):format(code, found, limit))
end

-- A draw, and its distribution function of x.
local CONTINUOUS = {
    { "rand(n)", "x" },
    { "random(n, float32)", "x" },
    { "uniform(-2, 3, n)", "(x + 2) / 5" },
    { "randn(n)", "normal_cdf(x)" },
    { "normal(3, 2, n)", "normal_cdf((x - 3) / 2)" },
    { "lognormal(1, 0.5, n)", "normal_cdf((log(x) - 1) / 0.5)" },
    { "standard_exponential(n)", "1 - exp(-x)" },
    { "exponential(3, n)", "1 - exp(-x / 3)" },
    { "standard_gamma(0.5, n)", "erf(sqrt(x))" },
    { "gamma(3, 2, n)", "gamma3_cdf(x / 2)" },
    { "chisquare(6, n)", "gamma3_cdf(x / 2)" },
    { "beta(2, 3, n)", "x * x * (6 - 8 * x + 3 * x * x)" },
    { "beta(0.5, 0.5, n)", "2 / pi * arcsin(sqrt(x))" },
    { "f(2, 6, n)", "1 - (1 + x / 3) ** -3" },
    { "standard_t(2, n)", "0.5 + x / (2 * sqrt(2 + x * x))" },
    { "standard_cauchy(n)", "0.5 + arctan(x) / pi" },
    { "laplace(1, 2, n)", "0.5 + sign(x - 1) * (1 - exp(-abs(x - 1) / 2)) / 2" },
    { "logistic(1, 2, n)", "sigmoid((x - 1) / 2)" },
    { "gumbel(1, 2, n)", "exp(-exp(-(x - 1) / 2))" },
    { "rayleigh(2, n)", "1 - exp(-x * x / 8)" },
    { "weibull(1.5, n)", "1 - exp(-x ** 1.5)" },
    { "pareto(3, n)", "1 - (1 + x) ** -3" },
    { "power(3, n)", "x ** 3" },
    { "triangular(0, 1, 4, n)", "cond(x < 1, x * x / 4, 1 - (4 - x) ** 2 / 12)" },
    { "wald(2, 3, n)", "normal_cdf(sqrt(3 / x) * (x / 2 - 1)) + exp(3) * normal_cdf(-sqrt(3 / x) * (x / 2 + 1))" },
    { "dirichlet([2, 1, 2], n)[:, 0]", "x * x * (6 - 8 * x + 3 * x * x)" },
    { "multivariate_normal([1, 2], [[2, 1], [1, 3]], n) @ [1, -2]", "normal_cdf((x + 3) / sqrt(10))" },
}

for _, row in ipairs(CONTINUOUS) do
    t.test("random." .. row[1], function() check(("x = random.%s; distance(%s)"):format(row[1], row[2]), 2.2) end)
end

-- A draw, and the chance of each k from 0 to the largest drawn.
local DISCRETE = {
    { "randint(7, size=n)", "full(7, 1 / 7)" },
    { "choice(4, n, p=[0.1, 0, 0.6, 0.3])", "[0.1, 0, 0.6, 0.3]" },
    { "poisson(3.5, n)", "exp(k * log(3.5) - 3.5 - log_factorial(k))" },
    { "poisson(40, n)", "exp(k * log(40) - 40 - log_factorial(k))" },
    { "binomial(12, 0.3, n)", "exp(log_ways(12, k)) * 0.3 ** k * 0.7 ** (12 - k)" },
    { "binomial(300, 0.8, n)", "exp(log_ways(300, k) + k * log(0.8) + (300 - k) * log(0.2))" },
    { "negative_binomial(4, 0.4, n)", "exp(log_ways(k + 3, k)) * 0.4 ** 4 * 0.6 ** k" },
    { "geometric(0.2, n)", "(k > 0) * 0.2 * 0.8 ** (k - 1.0)" },
    { "zipf(4, n)", "cond(k > 0, 90 / (pi * k) ** 4, 0)" },
    { "multinomial(12, [0.5, 0.3, 0.2], n)[:, 1]", "exp(log_ways(12, k)) * 0.3 ** k * 0.7 ** (12 - k)" },
    { "permuted(tile([0, 1, 2], (n, 1)), axis=1)[:, :2] @ [3, 1]", "(k % 4 != 0) / 6" },
}

for _, row in ipairs(DISCRETE) do
    t.test("random." .. row[1], function()
        check(("counts = bincount(random.%s); k = arange(len(counts)); excess(counts, %s)"):format(row[1], row[2]), 5)
    end)
end

t.test("the tails of the normal and the exponential, which take another path", function()
    check("due = 1e6 * 2 * normal_cdf(-3.7); abs(sum(abs(random.randn(1_000_000)) > 3.7) - due) / sqrt(due)", 4)
    check("due = 1e6 * exp(-7.8); abs(sum(random.exponential(1, 1_000_000) > 7.8) - due) / sqrt(due)", 4)
end)

t.test("neighbours, successive draws and neighbouring seeds are unrelated", function()
    check("x = random.randn(n + 1); abs(mean(x[1:] * x[:-1])) * sqrt(n)", 4)
    check("abs(mean(random.randn(n) * random.randn(n))) * sqrt(n)", 4)
    check("x = random.randn(n); random.seed(12); abs(mean(x * random.randn(n))) * sqrt(n)", 4)
end)

t.test("choosing without replacement follows the weights", function()
    check([[
        n = 3000
        counts = bincount([random.choice(3, 2, replace=False, p=[0.5, 0.3, 0.2])[1] for _ in range(n)])
        excess(counts, [0.3 * 0.5 / 0.7 + 0.2 * 0.5 / 0.8, 0.3 + 0.2 * 0.3 / 0.8, 0.2 + 0.3 * 0.2 / 0.7])
    ]], 5)
end)
