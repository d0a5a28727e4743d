-- Files and shell commands.
local shell = {}

function shell.quote(word)
    return "'" .. tostring(word):gsub("'", "'\\''") .. "'"
end

function shell.words(list)
    local quoted = {}
    for i, word in ipairs(list) do quoted[i] = shell.quote(word) end
    return table.concat(quoted, " ")
end

function shell.read_file(path)
    local file <close> = assert(io.open(path, "rb"))
    return file:read("a")
end

-- Gives the path.
function shell.write_file(path, bytes)
    local file <close> = assert(io.open(path, "wb"))
    assert(file:write(bytes))
    return path
end

function shell.output_lines(command)
    local pipe <close> = assert(io.popen(command))
    local lines = {}
    for line in pipe:lines() do lines[#lines + 1] = line end
    return lines
end

-- The files directly in a folder whose names match a shell pattern, sorted.
function shell.files(folder, pattern)
    local paths = shell.output_lines(shell.words { "find", folder, "-maxdepth", 1, "-name", pattern })
    table.sort(paths)
    return paths
end

function shell.make_scratch_folder()
    local path = os.tmpname()
    os.remove(path)
    assert(require("native").make_folder(path))
    return path
end

function shell.remove_folder(path)
    if not os.remove(path) then os.execute(shell.words { "rm", "-rf", path }) end
end

return shell
