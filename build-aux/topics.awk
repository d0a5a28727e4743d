# Writes the C table of built-in topics. Its arguments are the topics' names: NAME stands for
# the array NAME_builtins of interp/builtins/NAME.c.
BEGIN {
    print "#include \"interp/values/builtin.h\"\n"
    for (i = 1; i < ARGC; i++) printf "extern const Builtin %s_builtins[];\n", ARGV[i]
    print "\nconst Topic builtin_topics[] = {"
    for (i = 1; i < ARGC; i++) printf "    {\"%s\", %s_builtins},\n", ARGV[i], ARGV[i]
    print "    {0},\n};"
}
