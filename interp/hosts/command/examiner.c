#include "interp/hosts/command/examiner.h"

#include "ops/formats/isolated/process.h"

#include <sys/time.h>
#include <unistd.h>

enum { SECONDS = 5, FAULT_SIZE = 120 };

typedef struct {
    Interp *interp;
    Bytes sheet;
    const Section *section;
    const Exercise *exercise;
} Question;

static Context *timed;

static void run_out_of_time(int signal_number) {
    (void)signal_number;
    timed->interrupted = true;
}

/* The second timer kills work that does not notice the first. */
static void start_timers(Context *ctx) {
    timed = ctx;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = run_out_of_time}, NULL);
    alarm(SECONDS);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = SECONDS + 1}, NULL);
}

static bool judge_in_child(Child *child, const void *job) {
    const Question *it = job;
    Context *ctx = child->ctx;
    SCOPED_TEXT fault = {0};
    start_timers(ctx);
    bool is_judged = sheet_judge(it->interp, &fault, it->sheet, it->section, it->exercise);
    alarm(0);
    ctx->interrupted = false;
    if (!is_judged && ctx->error.kind == ERROR_INTERRUPTED) {
        text_printf(&fault, "takes more than %d s", SECONDS);
    } else if (!is_judged) {
        text_add(&fault, ctx->error.kind == ERROR_EXIT ? "exits" : ctx->error.message);
    }
    char words[FAULT_SIZE] = "";
    copy_visibly(words, sizeof words, bytes_of_text(&fault));
    return text_check(ctx, &fault) && child_send(child, (Bytes){words, sizeof words});
}

bool examine(Interp *interp, Text *fault, Input *file, Bytes sheet, const Section *section,
             const Exercise *exercise) {
    Context *ctx = interp_context(interp);
    Question question = {interp, sheet, section, exercise};
    Child child = {.ctx = ctx, .input = file, .descriptor = -1};
    ByteStream *result = process_start(ctx, child, "an answer", judge_in_child, &question);
    if (!result) return false;
    char words[FAULT_SIZE];
    bool has_ended_well = result->read(ctx, result, words, sizeof words);
    result->close(result);
    text_add(fault, has_ended_well ? words : "does not finish");
    return keep_going(ctx);
}
