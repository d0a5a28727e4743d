/* gnuplot starts with no shell and no settings file, and never learns the image's name. All that
 * goes in or out is a nameless file in memory, so neither side can block the other. */
#include "ops/plot/gnuplot.h"

#include "ops/formats/io/blame.h"
#include "ops/formats/io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* In the order of their descriptors in gnuplot. */
enum { COMMANDS, IMAGE, COMPLAINTS, WORDS, NUMBERS, FILE_COUNT };

typedef struct {
    int descriptors[FILE_COUNT];
    int count;
} Files;

static void files_close(Files *files) {
    for (int i = 0; i < files->count; i++) close(files->descriptors[i]);
}

/* The descriptors lie above those that they become, so that placing one cannot close another. */
static bool files_open(Context *ctx, Files *files) {
    for (; files->count < FILE_COUNT; files->count++) {
        int made = memfd_create("tsr-plot", MFD_CLOEXEC);
        if (made < 0) return fail_with_errno(ctx);
        files->descriptors[files->count] = fcntl(made, F_DUPFD_CLOEXEC, FILE_COUNT);
        close(made);
        if (files->descriptors[files->count] < 0) return fail_with_errno(ctx);
    }
    return true;
}

static bool fill(Context *ctx, const Files *files, int which, Bytes bytes) {
    Output output = {.descriptor = files->descriptors[which]};
    if (!output_write(ctx, &output, bytes)) return false;
    return lseek(output.descriptor, 0, SEEK_SET) == 0 || fail_with_errno(ctx);
}

/* One word a line, with every byte as an octal escape, after an x that keeps it from being empty.
 */
static void add_word(Text *text, Bytes word) {
    text_add(text, "x");
    for (int64_t i = 0; i < word.length; i++)
        text_printf(text, "\\%03o", (unsigned char)word.start[i]);
    text_add(text, "\n");
}

static bool fill_inputs(Context *ctx, const Files *files, const GnuplotJob *job) {
    SCOPED_TEXT words = {0};
    for (int64_t i = 0; i < job->word_count; i++) add_word(&words, job->words[i]);
    SCOPED_TEXT commands = {0};
    text_printf(&commands,
                "set encoding utf8\narray Words[%" PRId64 "]\nNumbers = '/dev/fd/%d'\n"
                "stats '/dev/fd/%d' using (Words[$0 + 1] = strcol(1)[2:*], 0) nooutput\n",
                job->word_count, NUMBERS, WORDS);
    text_append(&commands, job->commands);
    SCOPED_TENSOR numbers = tensor_contiguous(ctx, job->numbers);
    return numbers && text_check(ctx, &words) && text_check(ctx, &commands) &&
           fill(ctx, files, COMMANDS, bytes_of_text(&commands)) &&
           fill(ctx, files, WORDS, bytes_of_text(&words)) &&
           fill(ctx, files, NUMBERS, (Bytes){numbers->data, tensor_bytes(numbers)});
}

static bool start(Context *ctx, const Files *files, pid_t *process) {
    char program[] = "gnuplot", no_settings[] = "--default-settings";
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return fail_memory(ctx, 0);
    int problem = 0;
    for (int i = 0; i < FILE_COUNT && !problem; i++)
        problem = posix_spawn_file_actions_adddup2(&actions, files->descriptors[i], i);
    if (!problem)
        problem = posix_spawnp(process, program, &actions, NULL,
                               (char *[]){program, no_settings, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (!problem) return true;
    if (problem != ENOENT) return fail(ctx, "cannot start gnuplot: %s", strerror(problem));
    fail(ctx, "image files are drawn by gnuplot, which is not installed");
    return hint(ctx, "on Debian or Ubuntu, run `sudo apt install gnuplot-nox`; without file=, the "
                     "plot is drawn in the terminal");
}

static bool fail_with_complaint(Context *ctx, const Files *files) {
    char text[4096];
    ssize_t length = pread(files->descriptors[COMPLAINTS], text, sizeof text, 0);
    while (length > 0 && strchr(" \n", text[length - 1])) length--;
    if (length <= 0) return fail(ctx, "gnuplot failed, and gave no reason");
    const char *line = memrchr(text, '\n', length);
    line = line ? line : text;
    while (strchr(" \n", *line)) line++;
    return fail(ctx, "gnuplot failed: %s", in_quotes(bytes_between(line, text + length)).text);
}

static bool await(Context *ctx, const Files *files, pid_t process) {
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
        if (ctx->interrupted) kill(process, SIGKILL);
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
    bool drew = status == 0 && lseek(files->descriptors[IMAGE], 0, SEEK_END) > 0;
    return keep_going(ctx) && (drew || fail_with_complaint(ctx, files));
}

static bool copy_image(Context *ctx, const Files *files, Output *output) {
    char piece[1 << 16];
    for (off_t done = 0;;) {
        ssize_t length = pread(files->descriptors[IMAGE], piece, sizeof piece, done);
        if (length <= 0) return length == 0 || fail_with_errno(ctx);
        if (!output_write(ctx, output, (Bytes){piece, length})) return false;
        done += length;
    }
}

static bool draw(Context *ctx, const GnuplotJob *job, Output *output) {
    __attribute__((cleanup(files_close))) Files files = {0};
    pid_t process = 0;
    return files_open(ctx, &files) && fill_inputs(ctx, &files, job) &&
           start(ctx, &files, &process) && await(ctx, &files, process) &&
           copy_image(ctx, &files, output);
}

bool gnuplot_draw(Context *ctx, const GnuplotJob *job, const char *path) {
    Output output;
    if (output_create(ctx, &output, path) && output_finish(ctx, &output, draw(ctx, job, &output)))
        return true;
    return blame(ctx, "cannot save %s", path);
}
