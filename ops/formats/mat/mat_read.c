/* Opening the file and listing its variables. A key is a variable's name, and then the position of
 * a field in each struct on the way, after slashes. */
#include "ops/formats/foreign.h"
#include "ops/formats/format.h"
#include "ops/formats/io/blame.h"
#include "ops/formats/io/cursor.h"
#include "ops/formats/mat/mat.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static bool is_mat(Bytes file) {
    return bytes_begin(file, BYTES("MATLAB ")) && file.length > 10 &&
           bytes_begin(bytes_after(file, 10), BYTES(" MAT-file"));
}

#if HAVE_MATIO
DEFINE_LIBRARY(matio, MATIO, MATIO_FUNCTIONS)

enum { HEADER_SIZE = 128 };

/* 4, 5, 7 for 7.3, or 0. A header is any text with no zero at its start, then a version and a mark.
 */
static int version_of(Bytes file) {
    Bytes header = {file.start, min_int(file.length, HEADER_SIZE)};
    if (memchr(file.start, 0, (size_t)min_int(file.length, 4))) return 4;
    if (header.length < HEADER_SIZE) return 0;
    Bytes end = bytes_after(header, HEADER_SIZE - 4);
    if (bytes_equal(end, BYTES("\0\1IM")) || bytes_equal(end, BYTES("\1\0MI"))) return 5;
    return bytes_equal(end, BYTES("\0\2IM")) || bytes_equal(end, BYTES("\2\0MI")) ? 7 : 0;
}

/* Set only in a child. */
static mat_t *file;
static Quoted complaint;

/* Some failures show only here. */
static void note_complaint(int level, char *message) { // NOLINT(readability-non-const-parameter)
    bool is_failure = level & (MATIO_LOG_LEVEL_ERROR | MATIO_LOG_LEVEL_CRITICAL);
    if (is_failure && !complaint.text[0])
        copy_visibly(complaint.text, sizeof complaint, bytes_of(message));
}

static bool check(Child *child, bool succeeded) {
    Quoted cause = complaint;
    complaint.text[0] = '\0';
    return (succeeded && !cause.text[0]) || fail(child->ctx, "it is cut short or damaged%s%s",
                                                 cause.text[0] ? "; matio says: " : "", cause.text);
}

/* ---- Opening. matio takes only a path. ---- */

/* libhdf5, which reads version 7.3, needs a file that has a name. */
static int create_copy(const Child *child, char name[PATH_MAX]) {
    if (version_of(child->input->bytes) != 7) return memfd_create("mat", 0);
    const char *folder = getenv("TMPDIR");
    snprintf(name, PATH_MAX, "%s/tsr-XXXXXX", folder ? folder : P_tmpdir);
    return mkstemp(name);
}

static bool open_file(Child *child) {
    char temporary[PATH_MAX] = "", path[32];
    Output copy = {.descriptor =
                       child->descriptor >= 0 ? child->descriptor : create_copy(child, temporary)};
    bool is_ready =
        copy.descriptor < 0
            ? fail_with_errno(child->ctx) || blame(child->ctx, "copying it for matio")
            : child->descriptor >= 0 || output_write(child->ctx, &copy, child->input->bytes);
    snprintf(path, sizeof path, "/proc/self/fd/%d", copy.descriptor);
    matio.Mat_LogInitFunc("tsr", note_complaint);
    if (is_ready) file = matio.Mat_Open(path, MAT_ACC_RDONLY);
    if (temporary[0] && copy.descriptor >= 0) unlink(temporary);
    return is_ready && child_seal(child) && check(child, file != NULL);
}

/* ---- Variables ---- */

typedef struct {
    ChildArray array;
    matvar_t *variable;
} MatArray;

static bool read_data(Child *child, const ChildArray *array) {
    if (array->layout.count == 0) return true;
    return check(child, matio.Mat_VarReadDataAll(file, ((const MatArray *)array)->variable) == 0);
}

static const void *read_box(Child *child, ChildArray *array, const int64_t *start,
                            const int64_t *count, void *room) {
    (void)start, (void)count;
    if (!read_data(child, array)) return NULL;
    return mat_numbers(child, ((MatArray *)array)->variable, &array->layout, room);
}

static Item *read_whole(Child *child, ChildArray *array) {
    return read_data(child, array) ? mat_item(child, ((MatArray *)array)->variable, 0) : NULL;
}

/* The one box is all of it. */
static bool describe(Child *child, matvar_t *variable, MatArray *self) {
    *self = (MatArray){{.read_box = read_box, .read_whole = read_whole}, variable};
    if (!mat_layout(child, variable, &self->array.layout)) return false;
    memcpy(self->array.chunk, self->array.layout.shape.sizes, sizeof self->array.chunk);
    return true;
}

static Item *list_variable(Child *child, matvar_t *variable, const char *key, int depth) {
    MatArray self;
    if (!child_count_entry(child, depth) || !check(child, variable != NULL)) return NULL;
    if (!describe(child, variable, &self)) return child_unreadable(child);
    if (variable->class_type != MAT_C_STRUCT || self.array.layout.count != 1)
        return child_member(child, &self.array, key);
    char *const *names = matio.Mat_VarGetStructFieldnames(variable);
    SCOPED_ITEM record = item_new(child->ctx, ITEM_RECORD);
    for (unsigned i = 0; record && i < matio.Mat_VarGetNumberOfFields(variable); i++) {
        SCOPED_TEXT inner = {0};
        text_printf(&inner, "%s/%u", key, i);
        if (!text_check(child->ctx, &inner)) return NULL;
        Item *field = list_variable(child, mat_part(variable, i), inner.bytes, depth + 1);
        if (!record_put(child->ctx, record, bytes_of(names[i]), field)) return NULL;
    }
    return item_take(&record);
}

/* A variable without a name holds the insides of objects. */
static Item *list_file(Child *child) {
    SCOPED_ITEM record = item_new(child->ctx, ITEM_RECORD);
    for (matvar_t *variable; record && (variable = matio.Mat_VarReadNextInfo(file));) {
        const char *name = variable->name;
        if (name && name[0] &&
            !record_put(child->ctx, record, bytes_of(name),
                        list_variable(child, variable, name, 0)))
            return NULL;
        matio.Mat_VarFree(variable);
    }
    return record && check(child, true) ? item_take(&record) : NULL;
}

static ChildArray *find_variable(Child *child, const char *key) {
    static MatArray found;
    char *step = strchrnul(key, '/');
    SCOPED_TEXT name = {0};
    text_append(&name, bytes_between(key, step));
    matvar_t *variable = matio.Mat_VarReadInfo(file, text_string(&name));
    while (variable && *step == '/') variable = mat_part(variable, strtol(step + 1, &step, 10));
    return check(child, variable != NULL) && describe(child, variable, &found) ? &found.array
                                                                               : NULL;
}

/* ---- The format ---- */

/* Version 5 is a run of elements, each after its type and size. matio stops quietly at a cut one.
 */
static bool is_whole(Bytes bytes) {
    Cursor cursor = {bytes, false};
    bool is_swapped = bytes_have_suffix(cursor_take(&cursor, HEADER_SIZE), "MI");
    while (!cursor.is_cut && cursor.rest.length > 0) {
        uint32_t size = (uint32_t)(cursor_number(&cursor, 8) >> 32);
        cursor_take(&cursor, is_swapped ? __builtin_bswap32(size) : size);
    }
    return !cursor.is_cut;
}

static Item *mat_read(Context *ctx, Input *input, const FileOptions *options) {
    static const IsolatedReader reader = {"matio", true, open_file, list_file, find_variable};
    (void)options;
    int version = version_of(input->bytes);
    if (version == 0) return fail_unmarked(ctx, input->bytes, "in MATLAB's binary format");
    if (version == 5 && !is_whole(input->bytes))
        return fail_null(ctx, "it is cut short, inside a variable");
    return matio_load(ctx) ? isolated_read(ctx, input, &reader) : NULL;
}

#else
static Item *mat_read(Context *ctx, Input *input, const FileOptions *options) {
    (void)input, (void)options;
    return BUILT_WITHOUT(ctx, MATIO);
}
#endif

const Format mat_format = {
    .name = "mat", .extension = ".mat", .recognises = is_mat, .read = mat_read};
