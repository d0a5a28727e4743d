/* Opening the file and listing its variables. A key is a variable's position, and then that of
 * a field in each struct on the way, after slashes. */
#include "ops/formats/foreign.h"
#include "ops/formats/format.h"
#include "ops/formats/io/blame.h"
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

/* Set only in a child. */
static mat_t *file;
static MatElement element; /* Of the variable at hand. */
static Quoted complaint;

static const char OPEN_FILES[] = "/proc/self/fd/";

/* Some failures show only here. Two kinds name files that are not the user's. */
static void note_complaint(int level, char *message) { // NOLINT(readability-non-const-parameter)
    if (!(level & (MATIO_LOG_LEVEL_ERROR | MATIO_LOG_LEVEL_CRITICAL)) || complaint.text[0]) return;
    const char *cause = strstr(message, OPEN_FILES)     ? "it is no MAT file"
                        : strstr(message, "HDF5 error") ? "libhdf5 cannot read it"
                                                        : message;
    copy_visibly(complaint.text, sizeof complaint, bytes_of(cause));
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
    if (mat_version(child->input->bytes) != 7) return memfd_create("mat", 0);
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
    snprintf(path, sizeof path, "%s%d", OPEN_FILES, copy.descriptor);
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
    if (!mat_check_element(child, &element)) return false;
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
        if (!mat_put(child, record, names[i], field)) return NULL;
    }
    return item_take(&record);
}

static Item *list_top_variable(Child *child, matvar_t *variable, int64_t position) {
    char key[32];
    snprintf(key, sizeof key, "%lld", (long long)position);
    if (variable->name && variable->name[0] && variable->rank > 0)
        return list_variable(child, variable, key, 0);
    fail(child->ctx, "it is an object such as a string or a table, or its header is damaged");
    return child_unreadable(child);
}

static Item *list_file(Child *child) {
    SCOPED_ITEM record = item_new(child->ctx, ITEM_RECORD);
    for (int64_t position = 0; record; position++) {
        bool is_expected = mat_next_element(child->input->bytes, &element);
        if (is_expected && !mat_check_shapes(child, &element)) return NULL;
        matvar_t *variable = matio.Mat_VarReadNextInfo(file);
        if (!variable) return check(child, !is_expected) ? item_take(&record) : NULL;
        if (!element.is_subsystem &&
            !mat_put(child, record, variable->name, list_top_variable(child, variable, position)))
            return NULL;
        matio.Mat_VarFree(variable);
    }
    return NULL;
}

static ChildArray *find_variable(Child *child, const char *key) {
    static MatArray found;
    char *step;
    matvar_t *variable = NULL;
    for (int64_t left = strtoll(key, &step, 10); left >= 0; left--) {
        matio.Mat_VarFree(variable);
        mat_next_element(child->input->bytes, &element);
        variable = matio.Mat_VarReadNextInfo(file);
    }
    while (variable && *step == '/') variable = mat_part(variable, strtol(step + 1, &step, 10));
    return check(child, variable != NULL) && describe(child, variable, &found) ? &found.array
                                                                               : NULL;
}

/* ---- The format ---- */

static Item *mat_read(Context *ctx, Input *input, const FileOptions *options) {
    static const IsolatedReader reader = {"matio", true, open_file, list_file, find_variable};
    (void)options;
    if (mat_version(input->bytes) == 0)
        return fail_unmarked(ctx, input->bytes, "in MATLAB's binary format");
    if (mat_version(input->bytes) == 4 && !mat4_is_whole(input->bytes))
        return fail_unmarked(ctx, input->bytes, "in MATLAB's binary format");
    MatElement last = {0};
    while (mat_next_element(input->bytes, &last)) continue;
    if (last.is_cut) return fail_null(ctx, "it is cut short, inside a variable");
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
