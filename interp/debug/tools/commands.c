#include "interp/debug/tools/commands.h"

#include "interp/library/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t\r\n";

/* The aliases are those of pdb and gdb. */
static const struct {
    const char *name, *letter, *aliases, *help;
} commands[] = {
    [COMMAND_STEP] = {"step", "s", NULL, "Run to the next statement, also inside a call"},
    [COMMAND_NEXT] = {"next", "n", NULL, "Run to the next statement of this call"},
    [COMMAND_UNTIL] = {"until", " ", "unt",
                       "Run to a later line, as past a loop; until 12 names it"},
    [COMMAND_FINISH] = {"finish", "r", "return", "Run until this call returns"},
    [COMMAND_CONTINUE] = {"continue", "c", "cont", "Run on, to the next breakpoint()"},
    [COMMAND_UP] = {"up", "u", NULL, "Look at the caller; up 3 goes three calls out"},
    [COMMAND_DOWN] = {"down", "d", NULL, "Look at the callee again"},
    [COMMAND_WHERE] = {"where", "w", "bt", "List the calls"},
    [COMMAND_LIST] = {"list", "l", "ll", "Show the lines around this one"},
    [COMMAND_VARS] = {"vars", " ", "vars() locals() dir()", "List this call's variables"},
    [COMMAND_QUIT] = {"quit", "q", "exit", "Stop the program"},
    [COMMAND_HELP] = {"help", "h", NULL, "Show this"},
};

const char *command_name(CommandKind kind) {
    return commands[kind].name;
}

void write_commands(Text *out) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        text_printf(out, "%-9s %s  %s\n", commands[i].name, commands[i].letter, commands[i].help);
    text_add(out, "Anything else is code, run among this call's variables.\n"
                  "p before it keeps it from being a command. An empty line steps again.\n");
}

static CommandKind kind_named(const char *word) {
    CommandKind kind = 0;
    while (kind < COMMAND_CODE && strcmp(word, commands[kind].name) != 0 &&
           strcmp(word, commands[kind].letter) != 0 && !has_word(commands[kind].aliases, word))
        kind++;
    return kind;
}

/* p x and p -x print, whereas p = 1, p - x and p [0] are about a variable p. */
static bool is_printing(const char *word, const char *rest) {
    return has_word("p pp", word) && *rest && !strchr("=*/%@<>!&|^.,[", *rest) &&
           !(strchr("+-", *rest) && strchr(" =", rest[1])) && strncmp(rest, "if ", 3) != 0;
}

Command command_of(const char *entry) {
    const char *start = entry + strspn(entry, BLANKS);
    int length = (int)strcspn(start, BLANKS);
    const char *rest = start + length + strspn(start + length, BLANKS);
    char word[16], *end;
    snprintf(word, sizeof word, "%.*s", length, start);
    if (length == 0) return (Command){.kind = COMMAND_EMPTY};
    if (*start == '!') return (Command){.kind = COMMAND_CODE, .code = start + 1};
    if (is_printing(word, rest)) return (Command){.kind = COMMAND_CODE, .code = rest};
    Command command = {.kind = kind_named(word), .code = entry};
    if (!*rest) {
        if (length == 1) command.letter[0] = *start;
        return command;
    }
    command.count = strtoll(rest, &end, 10);
    bool has_count = *rest >= '1' && *rest <= '9' && !end[strspn(end, BLANKS)];
    bool takes_count =
        command.kind == COMMAND_UP || command.kind == COMMAND_DOWN || command.kind == COMMAND_UNTIL;
    if (!has_count || !takes_count)
        command.kind = has_count && has_word("b break tbreak", word) ? COMMAND_BREAK : COMMAND_CODE;
    return command;
}
