# Writes a C table that holds the text of the given files.
#   table=stdlib   {name, path, line, text} for each function, and each `NAME = value`
#   table=lessons  {name, text} for each file

# stdlib/linalg/*.tsr gives "linalg.", and stdlib/python/numpy/fft/*.tsr gives "py.numpy.fft.".
function module_prefix(    prefix, i) {
    if (parts[2] ~ /^(linalg|fft|mpi|random|stats|strings)$/) return parts[2] "."
    if (parts[2] != "python") return ""
    prefix = "py."
    for (i = 3; i < depth; i++) prefix = prefix parts[i] "."
    return prefix
}

function open_entry(fields) {
    close_entry()
    printf "    {%s,\n", fields
    in_entry = 1
}

function close_entry() {
    if (in_entry) print "    },"
    in_entry = 0
}

function open_definition(name) {
    if (name !~ /^_[^_]/) name = module_prefix() name
    if (name in defined_in) {
        print FILENAME ": " name " is already defined in " defined_in[name] >"/dev/stderr"
        exit 1
    }
    defined_in[name] = FILENAME
    open_entry("\"" name "\", \"" FILENAME "\", " FNR)
}

BEGIN {
    if (table == "stdlib")
        print "#include \"interp/library/stdlib_source.h\"\n\nconst StdlibSource stdlib_sources[] = {"
    else
        print "#include \"interp/hosts/shared/lessons/lesson_source.h\"\n\nconst LessonSource lesson_sources[] = {"
}

FNR == 1 {
    close_entry()
    depth = split(FILENAME, parts, "/")
}

table == "lessons" && FNR == 1 {
    sub(/\.lesson$/, "", parts[depth])
    open_entry("\"" parts[depth] "\"")
}

table == "stdlib" && /^(fn|def) / {
    name = $2
    sub(/\(.*/, "", name)
    open_definition(name)
}

table == "stdlib" && /^[A-Za-z_][A-Za-z_0-9]* = / { open_definition($1) }

# "# from linalg: inv det" stands for "inv = linalg.inv" and so on; "from tsr" has no module.
table == "stdlib" && /^# from [a-z_.]+: / {
    for (field = 4; field <= NF; field++) {
        open_definition($field)
        printf "     \"%s = %s%s\\n\"\n", $field, $3 == "tsr:" ? "" : substr($3, 1, length($3) - 1) ".", $field
    }
    close_entry()
}

in_entry {
    gsub(/[\\"?]/, "\\\\&")
    print "     \"" $0 "\\n\""
}

END {
    close_entry()
    print "    {0},\n};"
}
