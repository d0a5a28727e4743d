/* The debugger's prompt. It is the same for running calls and for failed ones, but that only the
 * first can go on. */
#include "interp/debug/tools/prompt.h"

#include "interp/debug/tools/places.h"
#include "interp/debug/view.h"
#include "interp/help/variables.h"
#include "interp/hosts/shared/entry.h"
#include "interp/hosts/shared/output.h"
#include "interp/print/print.h"

#include <stdio.h>

typedef struct {
    Interp *interp;
    Debugging *debugging;
    Levels levels;
    const Level *at;
    CommandKind repeated; /* What an empty line does. */
} Prompt;

typedef enum { PROMPT_STAYS, PROMPT_CLOSES, PROMPT_FAILS } Outcome;

static bool write_variables(Interp *interp, Text *out) {
    Context *ctx = &interp->context;
    SCOPED_VALUE variables = variables_in_view(interp);
    SCOPED_VALUE table = failed(variables) ? FAILED : variables_table(ctx, variables.dict);
    if (failed(table) || !print_table(ctx, out, table, &interp->console)) return false;
    text_add(out, "\n");
    return true;
}

static Outcome show(const Prompt *prompt, CommandKind what) {
    SCOPED_TEXT out = {0};
    bool colour = prompt->interp->console.colour;
    switch (what) {
    case COMMAND_WHERE: write_levels(&out, &prompt->levels, prompt->at, colour); break;
    case COMMAND_LIST: write_listing(&out, prompt->at); break;
    case COMMAND_VARS:
        if (!write_variables(prompt->interp, &out)) report_command_error(prompt->interp);
        break;
    case COMMAND_HELP: write_commands(&out); break;
    default: write_place(&out, prompt->at, colour);
    }
    return interp_write(prompt->interp, STREAM_OUT, &out) ? PROMPT_STAYS : PROMPT_FAILS;
}

static Outcome remark(const Prompt *prompt, const char *note) {
    write_note(prompt->interp, STREAM_OUT, note);
    return PROMPT_STAYS;
}

static Outcome move(Prompt *prompt, int64_t outwards) {
    int64_t from = prompt->at - prompt->levels.levels;
    int64_t to = from + max_int(-from, min_int(outwards, prompt->levels.count - 1 - from));
    if (to == from)
        return remark(prompt,
                      outwards > 0 ? "note: nothing called this" : "note: no call is further in");
    prompt->at = &prompt->levels.levels[to];
    return show(prompt, COMMAND_UP);
}

/* Where a line starts, or for 0 the one after the level's own. */
static uint32_t start_of_line(const Level *level, int64_t line) {
    const Source *source = program_source(level->program);
    if (line == 0) line = source_position(source, level->place).line + 1;
    line = max_int(line - source->first_line, 0);
    return line < source->line_count ? source->line_starts[line] : source->length;
}

/* Whichever call runs a statement next is stopped, from the chosen one outwards. */
static Outcome resume(Prompt *prompt, CommandKind kind, int64_t line) {
    Running *chosen = prompt->at->running;
    if (kind == COMMAND_CONTINUE) return PROMPT_CLOSES;
    if (!chosen)
        return remark(prompt, "note: these calls have ended, so none can step; quit leaves");
    prompt->debugging->stops_anywhere = kind == COMMAND_STEP;
    prompt->interp->is_stepping = true;
    chosen->announces = true;
    if (kind == COMMAND_UNTIL) chosen->stops_from = start_of_line(prompt->at, line);
    for (Running *running = kind == COMMAND_FINISH ? chosen->caller : chosen; running;
         running = running->caller)
        running->stops = true;
    prompt->debugging->last_step = kind;
    return PROMPT_CLOSES;
}

/* It ends the program in a way that `try` does not catch, but leaves a REPL open. */
static Outcome quit(const Prompt *prompt) {
    Interp *interp = prompt->interp;
    if (!prompt->at->running) return PROMPT_CLOSES;
    if (interp->keeps_failed_calls) {
        fail(&interp->context, "stopped in the debugger");
        interp->context.error.kind = ERROR_INTERRUPTED;
    } else {
        interp_exit(interp, 1);
    }
    return PROMPT_FAILS;
}

static Outcome run_code(const Prompt *prompt, const char *entry) {
    Interp *interp = prompt->interp;
    const Console *console = &interp->console;
    SCOPED_TEXT code = {0};
    entry_expand(interp, &code, entry);
    if (!text_check(&interp->context, &code)) return PROMPT_FAILS;
    if (console->begin_entry) console->begin_entry(console->host);
    SCOPED_VALUE result = level_run(interp, prompt->at, text_string(&code));
    bool ended = !console->end_entry || console->end_entry(console->host);
    if (ended && !failed(result)) return PROMPT_STAYS;
    if (interp->context.error.kind == ERROR_EXIT) return PROMPT_FAILS;
    report_program_error(interp);
    return PROMPT_STAYS;
}

/* Showing a variable does no harm, and running on by mistake cannot be undone. */
static Outcome show_variable(const Prompt *prompt, const Command *command) {
    char note[100];
    snprintf(note, sizeof note, "note: %s is a variable here, so the command is %s",
             command->letter, command_name(command->kind));
    Outcome outcome = run_code(prompt, command->letter);
    bool only_shows = command->kind == COMMAND_WHERE || command->kind == COMMAND_LIST ||
                      command->kind == COMMAND_HELP;
    return outcome == PROMPT_STAYS && !only_shows ? remark(prompt, note) : outcome;
}

static Outcome obey(Prompt *prompt, const char *entry) {
    Command command = command_of(entry);
    if (command.kind == COMMAND_CODE) return run_code(prompt, command.code);
    if (command.letter[0] && variable_in_view(prompt->interp, command.letter).kind != VALUE_UNBOUND)
        return show_variable(prompt, &command);
    switch (command.kind) {
    case COMMAND_EMPTY:
        return prompt->repeated == COMMAND_EMPTY ? PROMPT_STAYS
                                                 : resume(prompt, prompt->repeated, 0);
    case COMMAND_UP: return move(prompt, max_int(command.count, 1));
    case COMMAND_DOWN: return move(prompt, -max_int(command.count, 1));
    case COMMAND_WHERE:
    case COMMAND_LIST:
    case COMMAND_VARS:
    case COMMAND_HELP: return show(prompt, command.kind);
    case COMMAND_BREAK:
        return remark(
            prompt, "note: until LINE runs to a line of this call; elsewhere, write breakpoint()");
    case COMMAND_QUIT: return quit(prompt);
    default: return resume(prompt, command.kind, command.count);
    }
}

static InputStatus read_command(Interp *interp, Text *entry) {
    static const char words[] = "debug> ";
    const Console *console = &interp->console;
    if (console->read_entry) return console->read_entry(console->host, words, entry);
    if (console->read_line && console->read_line(console->host, words, entry)) return INPUT_READ;
    return INPUT_ENDED;
}

static Outcome take_command(Prompt *prompt) {
    SCOPED_TEXT entry = {0};
    InputStatus status = read_command(prompt->interp, &entry);
    prompt->interp->context.interrupted = false;
    if (status != INPUT_ENDED)
        return status == INPUT_READ ? obey(prompt, text_string(&entry)) : PROMPT_STAYS;
    if (prompt->at->running)
        write_note(prompt->interp, STREAM_ERROR, "note: the input ended at a breakpoint");
    return quit(prompt);
}

bool converse(Interp *interp, Levels levels, CommandKind repeated, const char *greeting) {
    Prompt prompt = {interp, debugging_of(interp), levels, levels.levels, repeated};
    Outcome outcome = show(&prompt, COMMAND_UP);
    if (greeting) remark(&prompt, greeting);
    while (outcome == PROMPT_STAYS) {
        prompt.debugging->prompt = prompt.at;
        outcome = take_command(&prompt);
    }
    prompt.debugging->prompt = NULL;
    return outcome == PROMPT_CLOSES;
}
