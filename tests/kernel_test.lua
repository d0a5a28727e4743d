-- Registering and starting the Jupyter kernel. What it then does is in tests/jupyter/.
local t = require "harness"

local function field(path, expression)
    return t.command({ "-e", expression, "--raw", path }).out
end

t.test("the kernel is registered where Jupyter looks, and starts this program", function()
    for folder, env in pairs {
        [".local/share/jupyter"] = { JUPYTER_DATA_DIR = "", XDG_DATA_HOME = "" },
        ["data/jupyter"] = { JUPYTER_DATA_DIR = "", XDG_DATA_HOME = "data" },
        ["own"] = { JUPYTER_DATA_DIR = "own", XDG_DATA_HOME = "data" },
    } do
        local spec = folder .. "/kernels/tsr/kernel.json"
        t.contains(t.command({ "--install-kernel" }, { env = env }).out, spec)
        t.equal(field(spec, "x.language"), "tsr\n")
        local program, rest = field(spec, "x.argv"):match("(.-)\n(.*)")
        t.equal(rest, "--kernel\n{connection_file}\n")
        t.contains(t.shell('"$PROGRAM" --version', { env = { PROGRAM = program } }).out, "tsr ")
    end
end)

t.test("a kernel that cannot be registered says why", function()
    t.write_file("plain", "")
    local result = t.command({ "--install-kernel" }, { env = { JUPYTER_DATA_DIR = "plain" } })
    t.contains(result.err, "cannot write plain/kernels/tsr/kernel.json: Not a directory")
    t.equal(result.status, 1)
    local homeless = { JUPYTER_DATA_DIR = "", XDG_DATA_HOME = "", HOME = "" }
    t.contains(t.command({ "--install-kernel" }, { env = homeless }).err, "neither HOME nor")
    t.equal(t.command({ "--install-kernel", "--user" }).status, 2)
end)

t.test("a wrong connection file says why", function()
    local ports = '"shell_port": 1, "control_port": 2, "stdin_port": 3, "iopub_port": 4, "hb_port": 5'
    for text, message in pairs {
        ["{"] = "cannot use c.json as a connection file",
        ["[1]"] = "it has no shell_port",
        ["{" .. ports .. "}"] = "it has no key",
        ["{" .. ports .. ', "key": "k", "signature_scheme": "hmac-md5"}'] = 'not with "hmac-md5"',
        ["{" .. ports .. ', "key": "k", "transport": "ipc", "ip": "absent/s"}'] = "cannot listen at ipc://absent/s-1",
    } do
        t.write_file("c.json", text)
        local result = t.command({ "--kernel", "c.json" })
        t.contains(result.err, message)
        t.equal(result.status, 1)
    end
    t.contains(t.command({ "--kernel" }).err, "connection file")
end)
