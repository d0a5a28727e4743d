#include "ops/formats/io/input.h"

#include "ops/base/memory.h"
#include "ops/formats/io/blame.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* A signal handler has no context to look in, so the mappings are listed for the whole process. */
static Input *mappings;
static pthread_mutex_t mappings_lock = PTHREAD_MUTEX_INITIALIZER;

static void list_mapping(Input *input) {
    pthread_mutex_lock(&mappings_lock);
    input->next_mapped = mappings;
    if (mappings) mappings->previous_mapped = input;
    mappings = input;
    pthread_mutex_unlock(&mappings_lock);
}

static void unlist_mapping(Input *input) {
    pthread_mutex_lock(&mappings_lock);
    if (input->next_mapped) input->next_mapped->previous_mapped = input->previous_mapped;
    *(input->previous_mapped ? &input->previous_mapped->next_mapped : &mappings) =
        input->next_mapped;
    pthread_mutex_unlock(&mappings_lock);
}

Input *mapped_file_at(const void *address) {
    for (Input *input = mappings; input; input = input->next_mapped) {
        uintptr_t offset = (uintptr_t)address - (uintptr_t)input->bytes.start;
        if (offset < (uintptr_t)input->bytes.length) return input;
    }
    return NULL;
}

bool inputs_are_mapped(void) {
    pthread_mutex_lock(&mappings_lock);
    bool are_mapped = mappings != NULL;
    pthread_mutex_unlock(&mappings_lock);
    return are_mapped;
}

const Input *input_mapped_at(const void *address) {
    pthread_mutex_lock(&mappings_lock);
    const Input *input = mapped_file_at(address);
    pthread_mutex_unlock(&mappings_lock);
    return input;
}

/* The kernel answers a bad address with an error, where a read by the program gets a signal. */
bool input_has_shrunk(const Input *input) {
    int ends[2];
    if (!input->is_mapped || pipe2(ends, O_CLOEXEC) != 0) return false;
    bool has_shrunk = write(ends[1], bytes_end(input->bytes) - 1, 1) < 0 && errno == EFAULT;
    close(ends[0]);
    close(ends[1]);
    return has_shrunk;
}

static bool map_over(Input *input, int flags, int descriptor) {
    return mmap(input_room(input), (size_t)input->bytes.length, PROT_READ, MAP_FIXED | flags,
                descriptor, 0) != MAP_FAILED;
}

bool input_blank_out(Input *input) {
    input->is_blank = true;
    return map_over(input, MAP_PRIVATE | MAP_ANONYMOUS, -1);
}

bool inputs_restore_faults(void) {
    int empty = memfd_create("shrunk", MFD_CLOEXEC);
    if (empty < 0) return false;
    bool restored = true;
    pthread_mutex_lock(&mappings_lock);
    for (Input *input = mappings; input; input = input->next_mapped) {
        if (input->is_blank) restored &= map_over(input, MAP_SHARED, empty);
        input->is_blank = false;
    }
    pthread_mutex_unlock(&mappings_lock);
    close(empty);
    return restored;
}

static Input *input_named(Context *ctx, const char *name) {
    size_t size = strlen(name) + 1;
    Input *input = memory_zeroed(ctx, 1, sizeof *input + size);
    if (!input) return NULL;
    input->refs = 1;
    memcpy(input->name, name, size);
    return input;
}

static void release_bytes(Input *input) {
    if (input->is_mapped) {
        unlist_mapping(input);
        munmap(input_room(input), (size_t)input->bytes.length);
    } else {
        memory_free(input_room(input));
    }
    if (input->unseen > 0) close(input->descriptor);
    input->unseen = 0;
}

void input_release(Input *input) {
    if (!input || --input->refs > 0) return;
    release_bytes(input);
    memory_free(input);
}

static bool make_room(Context *ctx, Input *input, size_t capacity) {
    char *room = memory_resize(ctx, input_room(input), capacity, 1);
    if (!room) return false;
    input->bytes.start = room;
    input->capacity = capacity;
    return true;
}

Input *input_new(Context *ctx, const char *name, int64_t size) {
    SCOPED_INPUT input = input_named(ctx, name);
    if (!input || !make_room(ctx, input, (size_t)max_int(size, 1))) return NULL;
    input->bytes.length = size;
    return input_retain(input);
}

static bool map_file(Context *ctx, Input *input, int descriptor, int64_t size) {
    void *start = mmap(NULL, (size_t)size, PROT_READ, MAP_SHARED, descriptor, 0);
    if (start == MAP_FAILED)
        return errno == ENOMEM ? fail_memory(ctx, (double)size) : fail_with_errno(ctx);
    release_bytes(input);
    input->bytes = (Bytes){start, size};
    input->is_mapped = true;
    input->previous_mapped = NULL;
    list_mapping(input);
    return true;
}

/* A file may take a quarter of a limited address space, so that two leave room to compare them. */
static bool map_what_fits(Context *ctx, Input *input, int descriptor, int64_t size) {
    enum { START = 16 << 20 };
    struct rlimit space;
    if (size <= START || getrlimit(RLIMIT_AS, &space) != 0 || (rlim_t)size <= space.rlim_cur / 4) {
        return map_file(ctx, input, descriptor, size);
    }
    if (!map_file(ctx, input, descriptor, START)) return false;
    input->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (input->descriptor < 0) return fail_with_errno(ctx);
    input->unseen = size - START;
    return true;
}

bool input_make_whole(Context *ctx, Input *input) {
    return input->unseen == 0 || map_file(ctx, input, input->descriptor, input_size(input));
}

bool input_copy(Context *ctx, const Input *input, int64_t offset, char *to, int64_t size) {
    if (offset + size <= input->bytes.length) {
        memcpy(to, input->bytes.start + offset, (size_t)size);
        return true;
    }
    for (int64_t done = 0; done < size;) {
        ssize_t count = pread(input->descriptor, to + done, (size_t)(size - done), offset + done);
        if (count == 0) return fail(ctx, "it has shrunk since it was opened");
        if (count < 0) return fail_with_errno(ctx);
        done += count;
    }
    return true;
}

/* Unlike read, poll is never restarted after a signal, so Ctrl-C ends a wait on a pipe. */
static ssize_t read_when_ready(int descriptor, char *to, size_t size) {
    struct pollfd readable = {.fd = descriptor, .events = POLLIN};
    return poll(&readable, 1, -1) < 0 ? -1 : read(descriptor, to, size);
}

static bool read_to_end(Context *ctx, Input *input, int descriptor, int64_t expected) {
    if (!make_room(ctx, input, expected > 0 ? (size_t)expected + 1 : 1 << 16)) return false;
    for (ssize_t count = -1; count != 0;) {
        size_t used = (size_t)input->bytes.length;
        if (!keep_going(ctx)) return false;
        if (used == input->capacity && !make_room(ctx, input, 2 * used)) return false;
        count = read_when_ready(descriptor, input_room(input) + used, input->capacity - used);
        if (count < 0 && errno != EINTR && errno != EAGAIN) return fail_with_errno(ctx);
        input->bytes.length += max_int(count, 0);
    }
    return true;
}

static bool fill_from(Context *ctx, Input *input, int descriptor, bool always_map) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return fail_with_errno(ctx);
    if (S_ISDIR(status.st_mode)) return fail(ctx, "it is a folder, not a file");
    if (S_ISCHR(status.st_mode) && !isatty(descriptor) && input->is_file) {
        return fail(ctx, "it is a device, not a file");
    }
    bool whole_file = S_ISREG(status.st_mode) && lseek(descriptor, 0, SEEK_CUR) == 0;
    int64_t size = whole_file ? status.st_size : 0;
    /* Files under /sys claim a page and cannot be mapped. */
    if (size >= (always_map ? 1 << 17 : MAPPING_THRESHOLD)) {
        return (always_map ? map_what_fits : map_file)(ctx, input, descriptor, size);
    }
    return read_to_end(ctx, input, descriptor, size);
}

Input *input_open(Context *ctx, const char *path, bool always_map) {
    SCOPED_INPUT input = input_named(ctx, path ? path : "standard input");
    if (!input) return NULL;
    input->is_file = path != NULL;
    int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : STDIN_FILENO;
    bool filled =
        descriptor >= 0 ? fill_from(ctx, input, descriptor, always_map) : fail_with_errno(ctx);
    if (path && descriptor >= 0) close(descriptor);
    return filled ? input_retain(input) : NULL;
}

void input_done_with(const Input *input, Bytes part) {
    if (!input->is_mapped || input->unseen > 0) return;
    size_t into_page = (uintptr_t)part.start % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)part.start - into_page, (size_t)part.length + into_page, MADV_DONTNEED);
}
