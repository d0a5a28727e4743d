-- Jobs of several ranks on this machine. ./dev mpi installs Open MPI, and runs these.
local shell = require "shell"
local t = require "harness"

local LOCAL_ONLY = "--mca plm isolated --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo"

local function job(ranks, ...)
    if not os.getenv("TSR_MPIRUN") then t.skip("./dev mpi runs this") end
    return t.shell(('"$TSR_MPIRUN" --allow-run-as-root --oversubscribe %s -n %d "$TSR" %s')
        :format(LOCAL_ONLY, ranks, shell.words { ... }))
end

local function passes(result)
    t.equal(result.err, "")
    t.equal(result.status, 0)
    return result.out
end

local COLLECTIVES = [=[
    rank, ranks = mpi.rank(), mpi.size()
    everyone = f => map(f, range(ranks))
    fn same(a, b) = array_equal(a, b, equal_nan=True) and asarray(a).dtype == asarray(b).dtype
    assert same(mpi.allgather(rank), arange(ranks))

    for dtype in (bool, int8, uint64, float16, float32, float64, complex128) {
        for size in ((), (0,), (2, 3), (7, 2003)) {
            part = r => (arange(int(prod(size))).reshape(size) % 5 + r).astype(dtype)
            for op, combine in (("sum", sum), ("mean", mean), ("prod", prod)) {
                assert same(mpi.allreduce(part(rank), op), combine(stack(everyone(part)), axis=0))
            }
        }
    }
    assert same(mpi.allreduce([rank, nan if rank == 1 else 0.0], "max"), [ranks - 1, nan])
    tree = {"a": 1, "b": ([rank], None)} if rank == 0 else {"b": ([rank], None), "a": 1}
    total = mpi.allreduce(tree)
    assert keys(total) == keys(tree) and total.a == ranks and total.b[0][0] == sum(arange(ranks))

    rows = r => table(name=(f"r{r}",), day=datetime64(("2024-01-01",)) + r)[zeros(r, int64)]
    assert repr(mpi.allgather(rows(rank))) == repr(concatenate(everyone(rows)))
    long = r => arange(100000 * r)
    assert same(mpi.allgather(long(rank) if rank else None), concatenate(everyone(long)))
    sent = mpi.broadcast({"from": rank, "s": seq([[1], []])} if rank == 1 else sum, root=1)
    assert sent["from"] == 1 and same(lengths(sent.s), [1, 0])

    assert "out of step" in try(() => mpi.allreduce(zeros(rank)))[1]
    assert "one rank gave" in try(() => mpi.allgather({rank: 1}))[1]
    if rank == 1 { write_text("flag", "up") }
    mpi.barrier()
    if rank == 0 { print(ranks, read_text("flag")) }
]=]

for ranks = 2, 3 do
    t.test(("the collectives agree with one process, on %d ranks"):format(ranks), function()
        t.equal(passes(job(ranks, "-e", COLLECTIVES)), ranks .. " up\n")
    end)
end

for _, name in ipairs { "mpi_shards", "mpi_training" } do
    t.test(name .. " gives on two ranks what it gives on one", function()
        local path = ("%s/examples/%s.tsr"):format(t.root, name)
        local on_two = passes(job(2, path))
        t.equal(on_two, passes(t.command { path }))
        t.contains(on_two, name == "mpi_shards" and "24500 readings in 7 shards" or "accuracy")
    end)
end

for name, case in pairs {
    ["an error"] = { "if mpi.rank() == 1 { [1][5] }; mpi.barrier()", "index 5 is out of range", "rank 1 of 2 failed" },
    ["a rank that stops early"] = { "if mpi.rank() == 0 { mpi.barrier() }", "rank 1 is at the end of its program" },
    ["unlike shapes"] = { "mpi.allreduce({'w': ones(2 + mpi.rank())})", 'x["w"], of dtype float64 and shape (3,)' },
} do
    t.test(name .. " ends the job with a message", function()
        local result = job(2, "-e", case[1])
        for i = 2, #case do t.contains(result.err, case[i]) end
        t.equal(result.status, 1)
    end)
end

t.test("another launcher's job is refused, not run as many jobs of one rank", function()
    t.contains(t.command({ "-e", "mpi.size()" }, { env = { PMI_SIZE = "4" } }).err, "not started by Open MPI")
end)
