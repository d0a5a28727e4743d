/* The tsr command: does what the command line asks, and turns the outcome into an exit status. */
#include "interp/debug/tools/tools.h"
#include "interp/hosts/command/file_commands.h"
#include "interp/hosts/command/learn.h"
#include "interp/hosts/command/marks.h"
#include "interp/hosts/command/operands.h"
#include "interp/hosts/command/raw.h"
#include "interp/hosts/command/repl/line_reader.h"
#include "interp/hosts/command/repl/repl.h"
#include "interp/hosts/command/repl/shrunk_files.h"
#include "interp/hosts/command/repl/streams.h"
#include "interp/hosts/jupyter/kernel.h"
#include "interp/hosts/shared/entry.h"
#include "interp/hosts/shared/output.h"
#include "interp/print/unicode.h"
#include "interp/runtime/script_file.h"
#include "interp/runtime/state.h"
#include "interp/values/list.h"
#include "ops/formats/io/blame.h"
#include "ops/mpi/job.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { STATUS_OK, STATUS_ERROR, STATUS_USAGE, STATUS_INTERRUPTED = 128 + SIGINT };
enum { AGREE, DIFFER, TROUBLE }; /* Those of --diff. */

/* Reports the last error, and gives `status` unless that error asks for another. */
static int failure(Interp *interp, void (*report)(Interp *), int status) {
    ErrorKind kind = interp_context(interp)->error.kind;
    if (kind == ERROR_EXIT) return interp_exit_status(interp);
    report(interp);
    return kind == ERROR_INTERRUPTED ? STATUS_INTERRUPTED : status;
}

static int command_status(Interp *interp, bool ok) {
    return ok ? STATUS_OK : failure(interp, report_command_error, STATUS_ERROR);
}

static bool read_source(Context *ctx, const char *name, int descriptor, Text *source) {
    if (!script_read(ctx, name, descriptor, source)) return false;
    if ((int64_t)strlen(text_string(source)) == source->length) return true;
    fail(ctx, "%s is neither a script nor a data file that tsr knows", name);
    return hint(ctx, "tsr reads .npy, .npz, .safetensors, .csv, .json, .parquet and more");
}

static bool set_arguments(Interp *interp, const char *script, int count, char *const *words) {
    Context *ctx = interp_context(interp);
    SCOPED_VALUE list = list_new(ctx, count);
    for (int i = 0; i < count && !failed(list); i++) {
        Value word = value_checked_string(ctx, words[i], strlen(words[i]), "a script's argument");
        if (!list_push(ctx, list, word)) return false;
    }
    Value path = value_checked_string(ctx, script, strlen(script), "a script's path");
    if (failed(path) && error_is_local(ctx)) path = value_string(ctx, "");
    SCOPED_VALUE all = list_of(ctx, 1, &path);
    if (!list_push_all(ctx, all, list)) return false;
    interp_set_arguments(interp, value_retain(all));
    return interp_set(interp, "args", value_retain(list));
}

/* Any file that tsr does not know is taken for a script, which may fail at once for being data. */
static void hint_if_data(Interp *interp, const char *name, const char *source) {
    Context *ctx = interp_context(interp);
    Bytes path = bytes_of(name);
    if (bytes_have_suffix(path, ".tsr") || bytes_have_suffix(path, ".py") ||
        strcmp(name, program_source(interp->trace.program)->name) != 0 ||
        interp->trace.span.start > strcspn(source, "\n"))
        return;
    if (bytes_have_suffix(path, ".ipynb")) {
        hint(ctx, "jupyter nbconvert --to python %s writes a notebook's code as a script", name);
    } else if (!ctx->error.hint[0] || strchr("[{-0123456789", source[0])) {
        hint(ctx, "tsr took this file for a script; if it is data, write tsr -e x %s", name);
    }
}

/* With no operands, the script is on standard input. */
static int run_script(Interp *interp, const Options *options) {
    bool is_file = options->count > 0;
    const char *name = is_file ? options->operands[0] : "<stdin>";
    SCOPED_TEXT source = {0};
    int descriptor = is_file ? open(name, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    bool ok = read_source(interp_context(interp), name, descriptor, &source);
    if (is_file && descriptor >= 0) close(descriptor);
    if (!ok || !set_arguments(interp, name, options->count - is_file, options->operands + is_file))
        return failure(interp, report_command_error, STATUS_USAGE);
    SCOPED_VALUE result = interp_run(interp, name, text_string(&source), source.length, RUN_SCRIPT);
    if (options->interactive && is_file)
        remember_script(interp, name, failed(result) ? NULL : &source);
    if (failed(result) && is_file && trace_has_place(&interp->trace, &interp->context.error))
        hint_if_data(interp, name, text_string(&source));
    return failed(result) ? failure(interp, report_program_error, STATUS_ERROR) : STATUS_OK;
}

static bool show_result(Interp *interp, Value result, const Options *options) {
    if (options->format) return write_value_as(interp, result, options);
    if (options->raw || is_none(result)) return !options->raw || write_raw(interp, result);
    return interp_console(interp)->show(interp, result, interp_is_in_python(interp));
}

static int run_bound_code(Interp *interp, const Options *options) {
    Context *ctx = interp_context(interp);
    /* A file may have a name that is no string, and still be loaded. */
    if (!set_arguments(interp, "-e", options->count, options->operands) && !error_is_local(ctx))
        return command_status(interp, false);
    if (!bind_operands(interp, options)) return command_status(interp, false);
    SCOPED_VALUE result =
        interp_run(interp, "-e", options->code, strlen(options->code), RUN_FOR_VALUE);
    if (failed(result)) return failure(interp, report_program_error, STATUS_ERROR);
    return command_status(interp, show_result(interp, result, options));
}

/* A table of text that is written as one keeps the spelling of its numbers. */
static int run_code(Interp *interp, const Options *given) {
    Context *ctx = interp_context(interp);
    if (!given->format || !(format_named(ctx, given->format)->takes & TAKES_TABLE))
        return run_bound_code(interp, given);
    SCOPED_ITEM spellings = item_new(ctx, ITEM_RECORD);
    Options options = *given;
    options.files.loading.options.table.spellings = spellings;
    options.files.saving.options.table.spellings = spellings;
    return spellings ? run_bound_code(interp, &options) : command_status(interp, false);
}

static bool reads_standard_input(const Options *options) {
    for (int i = 0; i < options->count; i++)
        if (strcmp(options->operands[i], "-") == 0) return true;
    return false;
}

static int run_listing(Interp *interp, const Options *options) {
    /* Standard input can be read only once, and the REPL needs it more. */
    bool ok =
        (options->interactive && reads_standard_input(options)) || list_files(interp, options);
    if (ok && options->interactive) ok = bind_operands(interp, options);
    return command_status(interp, ok);
}

static int run_diff(Interp *interp, const Options *options) {
    bool agree = false;
    bool ok = diff_files(interp, options, &agree);
    if (ok && options->interactive) ok = bind_operands(interp, options);
    /* A reader that has gone does not make the files agree. */
    if (ok || interp_context(interp)->error.kind == ERROR_EXIT) return agree ? AGREE : DIFFER;
    return failure(interp, report_command_error, TROUBLE);
}

static int run_tests(Interp *interp, const Options *options) {
    bool all_pass = false;
    if (!run_test_files(interp, options->count, options->operands, &all_pass))
        return command_status(interp, false);
    return all_pass ? STATUS_OK : STATUS_ERROR;
}

static int print_message(Interp *interp, const char *message) {
    interp_console(interp)->write(NULL, STREAM_OUT, message, strlen(message));
    return STATUS_OK;
}

static int run_action(Interp *interp, const Options *options) {
    switch (options->action) {
    case ACTION_SCRIPT: return run_script(interp, options);
    case ACTION_CODE: return run_code(interp, options);
    case ACTION_LIST: return run_listing(interp, options);
    case ACTION_DIFF: return run_diff(interp, options);
    case ACTION_TEST: return run_tests(interp, options);
    case ACTION_LEARN:
        return command_status(interp,
                              run_lessons(interp, options->count ? options->operands[0] : NULL));
    case ACTION_MARK: return command_status(interp, run_marking(interp, options));
    case ACTION_KERNEL: return command_status(interp, kernel_run(interp, options->operands[0]));
    case ACTION_INSTALL_KERNEL: return command_status(interp, kernel_install(interp));
    case ACTION_HELP: return print_message(interp, USAGE);
    case ACTION_VERSION: return print_message(interp, "tsr " PACKAGE_VERSION "\n");
    default:
        if (!options->interactive) return run_script(interp, options);
        return command_status(interp, bind_operands(interp, options));
    }
}

/* A program that fails, or is interrupted, has a profile too. */
static int run_profiled(Interp *interp, const Options *options) {
    if (!profile_start(interp)) return command_status(interp, false);
    int status = run_action(interp, options);
    return profile_finish(interp) ? status : command_status(interp, false);
}

/* Sets *trouble to the status for output that cannot be written. */
static int run(Interp *interp, int argc, char **argv, int *trouble) {
    Context *ctx = interp_context(interp);
    __attribute__((cleanup(options_free))) Options options = {0};
    if (!options_parse(ctx, argc, argv, &options) || !options_configure(ctx, &options)) {
        if (!ctx->error.hint[0]) hint(ctx, "tsr --help shows how to call it");
        return failure(interp, report_command_error, STATUS_USAGE);
    }
    if (options.action == ACTION_DIFF) *trouble = TROUBLE;
    if (options.action == ACTION_NONE && isatty(STDIN_FILENO)) options.interactive = true;
    streams_catch_interrupts(!options.interactive && options.action != ACTION_LEARN);
    if (options.interactive) expect_prompt(interp);
    int status = (options.profiles ? run_profiled : run_action)(interp, &options);
    if (!options.interactive || options.action >= ACTION_HELP) return status;
    if (status != STATUS_OK) offer_failed_calls(interp);
    return run_repl(interp, options.action == ACTION_NONE);
}

int main(int argc, char **argv) {
    Interp *interp = streams_open();
    if (!interp) {
        fputs("tsr: error: out of memory\n", stderr);
        return STATUS_ERROR;
    }
    Console *console = interp_console(interp);
    console->read_line = read_answer;
    console->read_entry = read_entry;
    console->begin_entry = begin_surviving_shrunk_files;
    console->end_entry = end_surviving_shrunk_files;
    guard_mapped_files();
    int trouble = STATUS_ERROR, status = run(interp, argc, argv, &trouble);
    bool was_interrupted = interp_context(interp)->error.kind == ERROR_INTERRUPTED;
    if (!streams_close() && status < trouble) status = trouble;
    job_leave(status);
    /* A shell stops its own loop only for a command that the signal ended. */
    if (was_interrupted && status == STATUS_INTERRUPTED) raise(SIGINT);
    return status;
}
