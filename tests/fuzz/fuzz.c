/* The libFuzzer targets; TSR_FUZZ_TARGET names one. An input may end in any error, but not in a
 * crash, a leak, or work that Ctrl-C cannot stop. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include "interp/runtime/interp.h"
#include "ops/base/memory.h"
#include "ops/base/process.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MEMORY_LIMIT = 16 << 20, MICROSECONDS_PER_INPUT = 100000 };

/* Loading the library again for each input would take most of the time. */
enum { INPUTS_PER_INTERPRETER = 100 };

typedef enum {
    AS_SOURCE, /* is run */
    AS_TEXT,   /* is the variable `text` */
    AS_FILE,   /* is the file input.NAME in the current folder */
} Delivery;

typedef struct {
    const char *name;
    Delivery delivery;
    const char *attempt; /* The body of a function that is called for each input. */
} Target;

static const char TENSORS[] =
    "a = [1, 2, 3, 4, 5]; m = arange(6.0).reshape(2, 3); x = arange(24).reshape(4, 3, 2)\n"
    "s = seq([[1, 2, 3], [], [4]]); d = {'w': a, 'm': m}";

#define READ(name) "v = load('input." name "'); try(() => repr(v)); return info(v)"

static const Target targets[] = {
    {"source", AS_SOURCE, NULL},
    {"index", AS_TEXT,
     "for f in (() => x[text], () => s[text], () => slice_spec(text)) { try(f) }\n"
     "y = x; y[text] = 0; return y"},
    {"format", AS_TEXT,
     "for v in (7, -2.5, 1e300, nan, 1j, True, 'é', [1.5, 2]) {\n"
     "    try(() => f'{v:{text}}'); try(() => text.format(v, v)); try(() => text % v)\n"
     "}"},
    {"einsum", AS_TEXT,
     "for xs in ((a,), (m,), (x,), (m[:, 1:],), (a, a), (m, m.T), (x, m), (m, m.T, m)) {\n"
     "    try(() => einsum(text, *xs))\n"
     "}"},
    {"rearrange", AS_TEXT, "try(() => rearrange(x, text)); return rearrange(m, text, k=3)"},
    {"npy", AS_FILE, READ("npy")},
    {"npz", AS_FILE, READ("npz")},
    {"safetensors", AS_FILE, READ("safetensors")},
    {"pt", AS_FILE, READ("pt")},
    {"gguf", AS_FILE,
     "v = load('input.gguf'); try(() => repr(metadata(v).values())); return info(v)"},
    {"gz", AS_FILE, READ("gz")},
    {"wav", AS_FILE, READ("wav")},
    {"mat", AS_FILE, READ("mat")},
    {"csv", AS_FILE,
     "try(() => [part for part in chunks('input.csv', 3, numbers=True, keep_empty=True)])\n"
     "v = load('input.csv'); try(() => repr(v)); return info(v)"},
    {"json", AS_FILE, READ("json")},
    {"jsonl", AS_FILE,
     "v = load('input.jsonl'); try(() => repr(table(v))); return info('input.jsonl')"},
    {"parquet", AS_FILE, "try(() => repr(load('input.parquet', text=True))); " READ("parquet")},
};

static const Target *target;
static Interp *current;
static Context *running;

static void interrupt(int number) {
    (void)number;
    running->interrupted = true;
}

static void interrupt_after(long microseconds) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = microseconds}, NULL);
}

static bool discard(void *host, Stream stream, const char *bytes, size_t length) {
    (void)host, (void)stream, (void)bytes, (void)length;
    return true;
}

static void run(Interp *interp, const char *text, size_t length) {
    Value value = interp_run(interp, "input.tsr", text, length, RUN_FOR_VALUE);
    SCOPED_TEXT description = {0};
    if (failed(value)) {
        interp_describe_error(interp, &description);
    } else if (interp_set(interp, "result", value)) {
        const char show[] = "repr(result)";
        value_release(interp_run(interp, "show.tsr", show, strlen(show), RUN_FOR_VALUE));
    }
}

/* A random program must not reach the machine's files or wait for input. */
static bool reaches_outside(const char *text, size_t length) {
    static const char *const words[] = {"save",     "load",  "file",   "import", "info",  "compare",
                                        "metadata", "plot",  "hist",   "imshow", "input", "sleep",
                                        "txt",      "_text", "_lines", "glob",   "chunks"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (memmem(text, length, words[i], strlen(words[i]))) return true;
    return false;
}

/* Strings are valid UTF-8, so this takes each byte as a Latin-1 character. */
static void set_text(Interp *interp, const uint8_t *data, size_t size) {
    SCOPED_TEXT text = {0};
    for (size_t i = 0; i < size; i++) {
        if (data[i] >= 0x80) text_repeat(&text, (char)(0xC0 | data[i] >> 6), 1);
        text_repeat(&text, (char)(data[i] >= 0x80 ? data[i] & 0xBF : data[i]), 1);
    }
    if (!interp_set(interp, "text", value_of_text(interp_context(interp), &text))) abort();
}

static void write_input_file(const uint8_t *data, size_t size) {
    char path[32];
    snprintf(path, sizeof path, "input.%s", target->name);
    remove(path); /* Truncating a file makes some file systems write it to disk. */
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) abort();
}

static void prepare(const char *code) {
    if (failed(interp_run(current, "setup.tsr", code, strlen(code), RUN_SCRIPT))) abort();
}

static void start_interpreter(void) {
    if (current) interp_free(current);
    current = interp_new((Console){.write = discard, .columns = 80, .rows = 24});
    running = interp_context(current);
    running->threads = 1;
    prepare(TENSORS);
    if (!target->attempt) return;
    SCOPED_TEXT definition = {0};
    text_printf(&definition, "fn attempt() { %s }", target->attempt);
    prepare(text_string(&definition));
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    const char *name = getenv("TSR_FUZZ_TARGET");
    for (size_t i = 0; name && i < COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, name) == 0) target = &targets[i];
    if (!target) {
        for (size_t i = 0; i < COUNT_OF(targets); i++) puts(targets[i].name);
        exit(name ? 2 : 0);
    }
    process_liberties.forks_readers = true;
    memory_set_limit(MEMORY_LIMIT);
    signal(SIGVTALRM, interrupt);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (target->delivery == AS_SOURCE && reaches_outside((const char *)data, size)) return 0;
    static int64_t inputs;
    if (inputs++ % INPUTS_PER_INTERPRETER == 0) start_interpreter();
    if (target->delivery == AS_TEXT) set_text(current, data, size);
    if (target->delivery == AS_FILE) write_input_file(data, size);
    interrupt_after(MICROSECONDS_PER_INPUT);
    if (target->attempt) {
        run(current, "attempt()", strlen("attempt()"));
    } else {
        run(current, (const char *)data, size);
    }
    interrupt_after(0);
    running->interrupted = false;
    return 0;
}
