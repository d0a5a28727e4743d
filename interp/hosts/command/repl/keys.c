#include "interp/hosts/command/repl/keys.h"

#include "interp/hosts/shared/openings.h"
#include "ops/base/context.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <readline/history.h>
#include <readline/readline.h>

static void insert_blanks(int count) {
    while (count-- > 0) rl_insert_text(" ");
}

bool keys_are_waiting(void) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, 0) == 1 && input.revents == POLLIN;
}

void indent_line(const char *earlier, bool is_pasted) {
    Openings open = find_openings(earlier);
    /* Pasted lines bring their own indentation. */
    if (open.has_indented_block && is_pasted) return;
    insert_blanks(next_indentation(earlier, &open));
    if (rl_end > 0) rl_redisplay();
}

/* The blanks before the cursor if its line holds nothing else so far, or else -1. */
static int indentation(void) {
    int start = rl_point;
    while (start > 0 && strchr(" \t", rl_line_buffer[start - 1])) start--;
    return start == 0 || rl_line_buffer[start - 1] == '\n' ? rl_point - start : -1;
}

/* Readline's commands carry on from the last key only if they see themselves as its command. */
static int press_tab(int count, int key) {
    if (indentation() >= 0) {
        insert_blanks(INDENT_WIDTH);
        return 0;
    }
    if (rl_last_func == press_tab) rl_last_func = rl_complete;
    return rl_complete(count, key);
}

static int press_closing_brace(int count, int key) {
    if (indentation() >= INDENT_WIDTH) rl_rubout(INDENT_WIDTH, key);
    return rl_insert(count, key);
}

/* In the indentation, goes back by a whole level. */
static int press_backspace(int count, int key) {
    bool leaves_level = count == 1 && indentation() > 0;
    return rl_rubout(leaves_level ? (indentation() - 1) % INDENT_WIDTH + 1 : count, key);
}

/* Readline ends the input only on an empty line, which an indented one is not. */
static int press_end_of_input(int count, int key) {
    if (rl_end == 0 || (int)strspn(rl_line_buffer, " ") < rl_end) return rl_delete(count, key);
    rl_delete_text(0, rl_end);
    rl_point = 0;
    return rl_execute_next(key);
}

static int press_down(int count, int key);

/* After typed text, recalls only the entries that start with it. A negative count goes down. */
static int press_up(int count, int key) {
    static bool is_searching;
    if (rl_last_func == press_up || rl_last_func == press_down) {
        rl_last_func = rl_history_search_backward;
    } else {
        is_searching = indentation() < 0 && where_history() == history_length;
    }
    return (is_searching ? rl_history_search_backward : rl_get_previous_history)(count, key);
}

static int press_down(int count, int key) {
    return press_up(-count, key);
}

void keys_bind(void) {
    static const struct {
        const char *keys;
        rl_command_func_t *command;
    } bindings[] = {{"\\t", press_tab},       {"}", press_closing_brace}, {"\\e[A", press_up},
                    {"\\eOA", press_up},      {"\\e[B", press_down},      {"\\eOB", press_down},
                    {"\\d", press_backspace}, {"\\C-h", press_backspace}};
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        rl_bind_keyseq_in_map(bindings[i].keys, bindings[i].command, emacs_standard_keymap);
        rl_bind_keyseq_in_map(bindings[i].keys, bindings[i].command, vi_insertion_keymap);
    }
    rl_bind_key_in_map(CTRL('D'), press_end_of_input, emacs_standard_keymap);
    /* Or else Readline takes Backspace back at each line. */
    rl_variable_bind("bind-tty-special-chars", "off");
    rl_variable_bind("show-all-if-ambiguous", "on");
}
