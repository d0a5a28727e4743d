-- tsr keeps to what the machine allows: a container's limits, a cap on address space, a serial BLAS.
local native = require "native"
local t = require "harness"

local NONE = math.huge

local function container(name, groups, files, bytes, processors)
    t.test("the limits of " .. name, function()
        t.shell("mkdir -p proc/self")
        t.write_file("proc/self/cgroup", groups)
        for path, text in pairs(files) do
            t.shell(('mkdir -p "$(dirname sys/fs/cgroup/%s)"'):format(path))
            t.write_file("sys/fs/cgroup/" .. path, text .. "\n")
        end
        local found_bytes, found_processors = native.container_limits(".")
        t.equal(found_bytes, bytes)
        t.equal(found_processors, processors)
    end)
end

container("a container of version 2", "0::/\n", { ["memory.max"] = "536870912", ["cpu.max"] = "150000 100000" },
    2 ^ 29, 1.5)
container("a group without any", "0::/a\n", { ["a/memory.max"] = "max", ["a/cpu.max"] = "max 100000" }, NONE, NONE)
container("the groups above", "0::/a/b:c/d\n", {
    ["a/memory.max"] = "1000", ["a/b:c/memory.max"] = "3000", ["a/b:c/d/memory.max"] = "max",
    ["a/cpu.max"] = "400000 100000", ["a/b:c/d/cpu.max"] = "100000 50000", ["other/memory.max"] = "1",
}, 1000.0, 2.0)
container("a container of version 1", "5:cpuset:/x\n4:memory:/docker/1\n3:cpuacct,cpu:/docker/1\n0::/\n", {
    ["memory/memory.limit_in_bytes"] = "2048", ["cpu/cpu.cfs_quota_us"] = "50000", ["cpu/cpu.cfs_period_us"] = "100000",
    ["cpu/x/cpu.cfs_quota_us"] = "1", ["cpu/x/cpu.cfs_period_us"] = "100000",
}, 2048.0, 0.5)
container("version 1 without a quota", "1:cpu:/\n",
    { ["cpu/cpu.cfs_quota_us"] = "-1", ["cpu/cpu.cfs_period_us"] = "100000" }, NONE, NONE)
container("files that make no sense", "nonsense\n\n7:\n0::/\n", { ["memory.max"] = "", ["cpu.max"] = "? ?" },
    NONE, NONE)

-- Gives the command lines as the REPL would, with so many kilobytes of address space.
local function capped(kilobytes, threads, lines, settings)
    if t.sanitized then t.skip("the sanitizers reserve terabytes of address space") end
    t.write_file("lines", lines)
    local caps = ("ulimit -t 20; ulimit -s 8192; ulimit -v %d; "):format(kilobytes)
    return t.shell(caps .. ('%s exec "$TSR" -i --threads %d <lines'):format(settings or "", threads))
end

t.test("work goes on with the threads that there is room for", function()
    local result = capped(300000, 64, "x = arange(3_000_000)\nsum(x)\nsum(x * 2)\n")
    t.contains(result.out, "4499998500000")
    t.contains(result.out, "8999997000000")
end)

for _, code in ipairs { "ones((500, 500)) @ ones((500, 500))", "linalg.inv(eye(500))" } do
    t.test(code .. " fails where OpenBLAS has no room", function()
        local result = capped(300000, 2, "x = 41\ny = " .. code .. "\nx + 1\n")
        t.contains(result.err, "out of memory")
        t.contains(result.out, "42")
    end)
end

t.test("a product goes on with as many of OpenBLAS's buffers as fit", function()
    -- Clang's threads call malloc as they start, which would reserve 64 MB for each.
    local result = capped(480000, 4, "sum(ones((900, 900)) @ ones((900, 900)))\n", "export MALLOC_ARENA_MAX=1;")
    t.contains(result.out, "729000000.0")
end)

-- Its product has one buffer, as Debian's libopenblas0-serial has, and leaves a 1 if it had it alone.
local SERIAL_BLAS = [[
#include <unistd.h>
static _Atomic int callers;
int openblas_get_parallel(void) { return 0; }
void cblas_dgemm(int order, int ta, int tb, int m, int n, int k, double alpha, const double *a, int lda,
                 const double *b, int ldb, double beta, double *c, int ldc) {
    int alone = ++callers == 1;
    usleep(100);
    callers--;
    for (int i = 0; i < m * n; i++) c[i] = alone;
}
]]

t.test("an OpenBLAS without threads has one caller at a time", function()
    local source = SERIAL_BLAS
    for name in ([[openblas_set_num_threads openblas_get_num_threads
        blas_memory_alloc blas_memory_free sgemm cgemm zgemm sgemv dgemv cgemv zgemv
        ssyrk dsyrk csyrk zsyrk sdot ddot cdotu_sub zdotu_sub dtrsm ztrsm]]):gmatch("%S+") do
        source = source .. ("void %s%s(void) {}\n"):format(name:find("blas") and "" or "cblas_", name)
    end
    t.write_file("blas.c", source)
    local result = t.shell([[cc -shared -fPIC -o libopenblas.so.0 blas.c && LD_LIBRARY_PATH=$PWD exec "$TSR" \
        --threads 4 -e 'a = random.rand(300, 20, 20); all(a @ a == 1)']])
    t.equal(result.out, "True\n", result.err)
end)

for _, code in ipairs { "sort(x)", "sort(x.reshape(-1, 1000))", "unique(x)", "median(x)", "cumsum(x, dtype=int8)" } do
    t.test(code .. " of int8 takes no wider copy", function()
        local result = capped(230000, 1, "x = tile(int8([3, -7, 5, 1]), 5_000_000)\ny = " .. code .. "\n6 * 7\n")
        t.equal(result.err, "")
        t.contains(result.out, "42")
    end)
end

for _, code in ipairs {
    "kept = [full(1_000_000, i)[:3] for i in range(60)]",
    "kept = [full((1000, 1000), i)[:3, 7] for i in range(60)]",
    "x = zeros(1_000_000, int64); kept = (); for i in range(60) { kept = append(kept, x[:3]); x = x + 1 }",
} do
    t.test("small views do not keep their dead parents: " .. code, function()
        local result = capped(300000, 1, code .. "\nsum(array(kept))\n")
        t.equal(result.err, "")
        t.contains(result.out, "5310")
    end)
end
