-- seed.lua TARGET FOLDER: writes a fuzz target's first inputs into the folder.
local Session = require "session"
local shell = require "shell"

local target, folder = arg[1], arg[2]
local session = Session.open()

local RECORD_HEADER = "{'descr': [('a', '>i2', (1,)), ('b', '<U1')], 'fortran_order': True, 'shape': (1L,), }\n"

local TEXTS = {
    source = {
        'import numpy as np, math\nfrom numpy.linalg import (norm as n, inv,)\nx: int = np.ones(3)\ndel x[0], n\n',
        '@abs\ndef f(a, /, b: int = 1, *c, d, **e) -> None:\n\t"Help."\n\tglobal g\n\traise ValueError(a) from b\n',
        "def f(n):\n  def g():\n    nonlocal n\n    n += 1\n  return g\nf(1)()\n",
        "import math\nwhile (n := 0):\n    pass\nelse: s = {1, *(i for i in [2])} | {i for i in ()}\n",
        "  for d, *r in [(1, 2)]:\n    if r: break\n\n    elif r { continue }\n  else:\n    lambda *a, k=1: a\n",
        'with np.errstate(all="ignore") as e, np.errstate(): print(f"{e!a}", end="", *[1], \\\n sep="")\n',
        '>>> for i in [1]:\n...     """a\n... b"""\n...\noutput\n>>> (1,\n... 2)\n',
    },
    index = { "1:3", "::-1, 0", "..., newaxis, -1", "None, 1:, :2:2", ":, -1" },
    format = { ".2f", ">10,d", "+#010x", "*^12.3e", "_.1%", "{0:>5} {1!r}", "%-8.3g" },
    einsum = { "ij,jk->ik", "ii", "...i,...i", "ij,jk,kl" },
    rearrange = { "a b c -> (a c) b", "a (k b) -> k ... 1 a b" },
    csv = {
        "1,2\n3,4.5e1\n", '\xEF\xBB\xBFa;b\r\n"x ""y""";1,5\r\n;NA\r\n', "# note\nTitle\nx\ty\n1\t-inf\n", " 1  2\n",
    },
    json = { '{"a": [[1, 2.5], [null, NaN]], "b": ["\\u00e9", true, {}]}', "[-Infinity, 1e400]" },
    jsonl = { '{"a": 1, "m": [{"p": 2.5}, {}], "t": ["x"]}\n{"t": null, "a": [[1, 2]], "a": {"b": "\\ud800"}}\n' },
    parquet = dofile "tests/fuzz/parquet_seeds.lua",
    npy = { "\x93NUMPY\1\0" .. string.pack("<s2", RECORD_HEADER) .. "\0\1a\0\0\0" },
}

local TENSORS = { "arange(6).reshape(2, 3)", "float16([1.5, nan])", "[True]", "zeros((0, 2))", "2.5" }
local DICTS = { '{"w": eye(2), "k": int8([1])}', '{"s": seq([[1, 2], [3]])}', '{"z": zeros(0)}' }
local SOUNDS = { '{"rate": 8000, "samples": eye(2)}', '{"rate": 1, "samples": int16([1, 2, 3])}' }
local TABLES = {
    '{"w": text(("a", "")), "s": seq([[1, 2], [3]]), "d": {"t": array([1, 2]).astype("timedelta64[s]"), "m": eye(2)}}',
}
local MODELS = dofile "tests/fuzz/model_seeds.lua"
local SAVED = { npy = TENSORS, npz = DICTS, safetensors = DICTS, wav = SOUNDS, parquet = TABLES }

local count = 0
local function next_path()
    count = count + 1
    return ("%s/seed-%d"):format(folder, count)
end

for _, text in ipairs(TEXTS[target] or MODELS[target] or {}) do shell.write_file(next_path(), text) end
for _, code in ipairs(SAVED[target] or {}) do
    session:run(("save(%q, %s, format=%q)"):format(next_path(), code, target))
end

-- Lines with large numbers would take long, and reach little more.
if target == "source" then
    for _, path in ipairs(shell.files("tests/cases", "*.tsr")) do
        for line in io.lines(path) do
            if not line:find("000") then shell.write_file(next_path(), (line:gsub("%s*#.*", ""))) end
        end
    end
    for _, name in ipairs(session:function_names()) do
        shell.write_file(next_path(), session:manual(name).example)
    end
end
