#include "ops/native/code.h"

#include "ops/base/process.h"
#include "ops/base/simd.h"
#include "ops/native/cache.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

CompileMode compile_mode(void) {
    const char *wish = process_liberties.compiles ? getenv("TSR_COMPILE") : "never";
    if (wish && strcmp(wish, "never") == 0) return COMPILE_NEVER;
    return wish && strcmp(wish, "always") == 0 ? COMPILE_AT_ONCE : COMPILE_WHEN_HOT;
}

/* The shell finishes the entry, so that tsr need not outlive the compiler. Its arguments are the
 * compiler, the flags, the path of the source without its .c, and that of the entry. */
static const char SCRIPT[] =
    "umask 077; \"$0\" $1 -o \"$2.so\" \"$2.c\" && cat \"$2.c\" >>\"$2.so\" && "
    "mv -f \"$2.so\" \"$3\"; rm -f \"$2.c\" \"$2.so\"";

/* GCC 12 forgets to round two doubles to floats and back, if it vectorises straight-line code. */
#define FLAGS                                                                                      \
    "-std=gnu11 -fPIC -shared -nostdlib -pipe -w -fopenmp-simd -ffp-contract=off "                 \
    "-fno-math-errno -fno-trapping-math -fno-strict-aliasing -fno-stack-protector "                \
    "-fno-asynchronous-unwind-tables -fno-tree-slp-vectorize"

/* Without FMA, which the compiler would use for complex products whatever it is told. */
#define AVX2_FLAGS " -mavx2 -mbmi -mbmi2"

static const char *flags(const Code *code) {
    static const char *const all[2][2] = {{"-O2 " FLAGS, "-O3 " FLAGS},
                                          {"-O2 " FLAGS AVX2_FLAGS, "-O3 " FLAGS AVX2_FLAGS}};
    return all[simd_best_level() >= SIMD_AVX2][code->is_vectorisable];
}

/* ---- The cache ---- */

static void fail_because(Code *code, const char *words) {
    code->state = CODE_FAILED;
    code->failure = words;
}

static bool load(Code *code) {
    SCOPED_TEXT path = {0};
    if (!cache_folder(&path, false)) return false;
    text_add(&path, code->key);
    if (path.failed || !cache_entry_matches(path.bytes, &code->source) ||
        !(code->library = dlopen(path.bytes, RTLD_NOW | RTLD_LOCAL)))
        return false;
    void *address = dlsym(code->library, "run");
    memcpy(&code->run, &address, sizeof address);
    if (address) code->state = CODE_READY;
    return address != NULL;
}

void code_find(Code *code) {
    struct utsname system = {0};
    uname(&system);
    text_printf(&code->source, "/* %s %s */\n", system.machine, flags(code));
    uint64_t hash = 0xcbf29ce484222325U;
    for (int64_t i = 0; i < code->source.length; i++)
        hash = (hash ^ (uint8_t)code->source.bytes[i]) * 0x100000001b3U;
    snprintf(code->key, sizeof code->key, "%016" PRIx64, hash);
    if (code->source.failed) {
        fail_because(code, "memory ran out");
    } else {
        load(code);
    }
}

/* ---- The compiler ---- */

enum { LOW_PRIORITY = 10 };

/* Those that are running, or 0. */
static pid_t builders[2];

/* The place of a builder that is still running, or for 0 a free place. NULL if there is none. */
static pid_t *find_builder(pid_t wanted, bool waits) {
    pid_t *found = NULL;
    for (pid_t *each = builders; each < builders + COUNT_OF(builders); each++) {
        pid_t ended = *each ? waitpid(*each, NULL, waits ? 0 : WNOHANG) : 0;
        if (ended > 0 || (ended < 0 && errno != EINTR)) *each = 0;
        if (*each == wanted) found = each;
    }
    return found;
}

/* It has none of the program's streams, and a group of its own, which Ctrl-C does not reach. */
static bool spawn(const Code *code, pid_t *builder, const char *stem, const char *entry) {
    const char *compiler = getenv("TSR_CC");
    const char *arguments[] = {"sh",        "-c", SCRIPT, compiler && *compiler ? compiler : "cc",
                               flags(code), stem, entry,  NULL};
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    bool ready = posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP) == 0;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        ready &= posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0) == 0;
    ready = ready && posix_spawn(builder, "/bin/sh", &actions, &attributes,
                                 (char *const *)arguments, environ) == 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return ready;
}

static bool write_source(const char *path, const Text *source) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) return false;
    bool whole = write(file, source->bytes, (size_t)source->length) == source->length;
    if (close(file) == 0 && whole) return true;
    unlink(path);
    return false;
}

static bool start(Code *code, pid_t *builder) {
    static unsigned serial;
    SCOPED_TEXT entry = {0};
    SCOPED_TEXT stem = {0};
    SCOPED_TEXT source = {0};
    if (!cache_folder(&entry, true)) return false;
    cache_trim(entry.bytes);
    text_add(&entry, code->key);
    text_printf(&stem, "%s-%d-%u", text_string(&entry), (int)getpid(), serial++);
    text_printf(&source, "%s.c", text_string(&stem));
    if (entry.failed || stem.failed || source.failed || !write_source(source.bytes, &code->source))
        return false;
    if (spawn(code, builder, stem.bytes, entry.bytes)) return true;
    unlink(source.bytes);
    return false;
}

void code_advance(Code *code) {
    pid_t *vacant = code->state == CODE_ABSENT ? find_builder(0, false) : NULL;
    if (vacant && !load(code)) {
        code->state = CODE_BUILDING;
        if (!start(code, vacant)) fail_because(code, "the cache cannot be written");
        code->builder = *vacant;
        /* Two compilers must not crowd out the program. */
        if (*vacant && (code->is_minor || (builders[0] && builders[1])))
            setpriority(PRIO_PGRP, (id_t)*vacant, LOW_PRIORITY);
    }
    if (code->state == CODE_BUILDING &&
        !find_builder(code->builder, compile_mode() == COMPILE_AT_ONCE) && !load(code))
        fail_because(code, "the C compiler is missing, or failed");
}

void code_free(Code *code) {
    if (code->library) dlclose(code->library);
    text_free(&code->source);
}
