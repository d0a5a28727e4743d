/* The words of the debugger's prompt. */
#ifndef TSR_INTERP_DEBUG_TOOLS_COMMANDS_H
#define TSR_INTERP_DEBUG_TOOLS_COMMANDS_H

#include "ops/base/text.h"

typedef enum {
    COMMAND_STEP,
    COMMAND_NEXT,
    COMMAND_UNTIL,
    COMMAND_FINISH,
    COMMAND_CONTINUE,
    COMMAND_UP,
    COMMAND_DOWN,
    COMMAND_WHERE,
    COMMAND_LIST,
    COMMAND_VARS,
    COMMAND_QUIT,
    COMMAND_HELP,
    COMMAND_CODE,  /* Anything else. */
    COMMAND_BREAK, /* pdb's `break 12`, which gets a pointer. */
    COMMAND_EMPTY
} CommandKind;

typedef struct {
    CommandKind kind;
    const char *code; /* The entry, without any `p` or `!` before it. */
    int64_t count;    /* The 3 of `up 3`; else 0. */
    char letter[2];   /* The entry, if it is a command's one letter. */
} Command;

Command command_of(const char *entry);
const char *command_name(CommandKind kind);
void write_commands(Text *out);

#endif
