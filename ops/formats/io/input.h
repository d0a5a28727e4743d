/* The bytes of a file, read or mapped. What was loaded outlives the file's name, so saving over it
 * is safe.
 *
 * Where the address space is limited, a large file may not be whole: `bytes` is then only its
 * start, and input_copy reads the rest through a descriptor. Only a format that says
 * `reads_in_windows` is given such an input. */
#ifndef TSR_OPS_FORMATS_IO_INPUT_H
#define TSR_OPS_FORMATS_IO_INPUT_H

#include "ops/formats/io/utf8.h"

/* From this size on a file is mapped, not read. */
enum { MAPPING_THRESHOLD = 64 << 20 };

typedef struct Input {
    int64_t refs;
    Bytes bytes;
    int64_t unseen; /* Bytes of the file after `bytes`. */
    int descriptor; /* Open while there are any. */
    bool is_file;   /* So that `name` is its path. */
    bool is_mapped, is_blank;
    size_t capacity;
    struct Input *previous_mapped, *next_mapped;
    char name[];
} Input;

/* A NULL path is standard input. With `always_map`, opening takes the same time at any size. */
Input *input_open(Context *ctx, const char *path, bool always_map);

static inline int64_t input_size(const Input *input) {
    return input->bytes.length + input->unseen;
}

/* Copies a part that lies inside the file, whether or not the input is whole. */
bool input_copy(Context *ctx, const Input *input, int64_t offset, char *to, int64_t size);

/* Maps all of an input that is not whole yet, which moves its bytes. */
bool input_make_whole(Context *ctx, Input *input);

/* `size` bytes for the caller to fill through input_room. */
Input *input_new(Context *ctx, const char *name, int64_t size);

static inline char *input_room(Input *input) {
    return (char *)input->bytes.start;
}

static inline Input *input_retain(Input *input) {
    input->refs++;
    return input;
}

void input_release(Input *input); /* Takes NULL. */

static inline void input_release_at(Input **input) {
    input_release(*input);
}

#define SCOPED_INPUT __attribute__((cleanup(input_release_at))) Input *

/* Says that a part will not be needed soon, which keeps a pass over a mapping small in memory. The
 * bytes stay readable. Any thread may call it. */
void input_done_with(const Input *input, Bytes part);

/* Whether any file is mapped, and the one that holds `address`, or NULL. */
bool inputs_are_mapped(void);
const Input *input_mapped_at(const void *address);

/* Whether reading all of a mapped file would fault. Asking does not. */
bool input_has_shrunk(const Input *input);

/* For a handler of SIGBUS: input_mapped_at, with no lock. */
Input *mapped_file_at(const void *address);

/* Makes a mapped file read as zeros, so that work in progress can run on to an error. */
bool input_blank_out(Input *input);

/* Makes every read of the blanked files fault again, so that none gives zeros unnoticed. */
bool inputs_restore_faults(void);

/* The input as UTF-8 without a byte order mark, in *text. `encoding` is a name that iconv knows, or
 * NULL for the one that the mark gives, or else UTF-8. The result owns the text. */
Input *input_decode(Context *ctx, Input *input, const char *encoding, Bytes *text);

#endif
