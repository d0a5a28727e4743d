# Writes a C table that holds the text of the given files.
#   table=stdlib   {name, path, line, text} for each function; stdlib/linalg/*.tsr gives "linalg.NAME"
#   table=lessons  {name, text} for each file

function open_entry(fields) {
    close_entry()
    printf "    {%s,\n", fields
    in_entry = 1
}

function close_entry() {
    if (in_entry) print "    },"
    in_entry = 0
}

BEGIN {
    if (table == "stdlib")
        print "#include \"interp/library/stdlib_source.h\"\n\nconst StdlibSource stdlib_sources[] = {"
    else
        print "#include \"interp/command/learn/lesson_source.h\"\n\nconst LessonSource lesson_sources[] = {"
}

FNR == 1 {
    close_entry()
    depth = split(FILENAME, parts, "/")
}

table == "lessons" && FNR == 1 {
    sub(/\.lesson$/, "", parts[depth])
    open_entry("\"" parts[depth] "\"")
}

table == "stdlib" && /^fn / {
    name = $2
    sub(/\(.*/, "", name)
    if (depth > 2 && name !~ /^_/) name = parts[2] "." name
    if (name in defined_in) {
        print FILENAME ": " name " is already defined in " defined_in[name] >"/dev/stderr"
        exit 1
    }
    defined_in[name] = FILENAME
    open_entry("\"" name "\", \"" FILENAME "\", " FNR)
}

in_entry {
    gsub(/[\\"?]/, "\\\\&")
    print "     \"" $0 "\\n\""
}

END {
    close_entry()
    print "    {0},\n};"
}
