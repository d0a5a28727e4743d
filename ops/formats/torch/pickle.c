/* The stack machine of Python's pickletools, for the binary protocols, 1 to 5. */
#include "ops/formats/torch/pickle.h"

#include "ops/base/memory.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_STEPS = 20000000 };

typedef struct {
    Context *ctx;
    Pickles *pickles;
    Cursor *cursor;
    Pickled **stack; /* NULL is a mark. */
    int64_t depth, stack_capacity;
    Pickled **memo;
    int64_t memo_count, memo_capacity;
} Machine;

static bool fail_damaged(Machine *self) {
    return fail(self->ctx, "its pickle is %s", self->cursor->is_cut ? "cut short" : "damaged");
}

/* ---- The stack and the memo ---- */

static bool push(Machine *self, Pickled *object) {
    if (!memory_reserve(self->ctx, &self->stack, &self->stack_capacity, self->depth + 1,
                        sizeof object)) {
        return false;
    }
    self->stack[self->depth++] = object;
    return true;
}

static bool push_new(Machine *self, Pickled fields) {
    Pickled *object = memory_alloc(self->ctx, 1, sizeof *object);
    if (!object) return false;
    *object = fields;
    object->previous = self->pickles->last;
    self->pickles->last = object;
    return push(self, object);
}

/* The top `count` objects, or NULL with the error recorded. */
static Pickled **top(Machine *self, int64_t count) {
    bool is_there = count <= self->depth;
    for (int64_t i = 1; is_there && i <= count; i++) is_there = self->stack[self->depth - i];
    if (is_there) return self->stack + self->depth - count;
    fail_damaged(self);
    return NULL;
}

/* Valid until the next push. */
static Pickled **pop(Machine *self, int64_t count) {
    Pickled **objects = top(self, count);
    if (objects) self->depth -= count;
    return objects;
}

/* Takes the last mark out from under the objects above it, and counts those. -1 on failure. */
static int64_t remove_mark(Machine *self) {
    int64_t mark = self->depth - 1;
    while (mark >= 0 && self->stack[mark]) mark--;
    if (mark < 0) return fail_damaged(self) - 1;
    int64_t count = --self->depth - mark;
    memmove(self->stack + mark, self->stack + mark + 1, (size_t)count * sizeof(Pickled *));
    return count;
}

/* Picklers number from 0 or 1 up, so the memo is no larger than the pickle. */
static bool remember(Machine *self, uint64_t index) {
    Pickled **object = top(self, 1);
    if (!object) return false;
    if (index > (uint64_t)self->pickles->steps) return fail_damaged(self);
    if (!memory_reserve(self->ctx, &self->memo, &self->memo_capacity, (int64_t)index + 1,
                        sizeof(Pickled *))) {
        return false;
    }
    while (self->memo_count <= (int64_t)index) self->memo[self->memo_count++] = NULL;
    self->memo[index] = *object;
    return true;
}

static bool recall(Machine *self, uint64_t index) {
    bool is_known = index < (uint64_t)self->memo_count && self->memo[index];
    return is_known ? push(self, self->memo[index]) : fail_damaged(self);
}

/* ---- Single values ---- */

static bool push_number(Machine *self, Scalar number) {
    return push_new(self, (Pickled){PICKLED_NUMBER, .number = number});
}

static bool push_long(Machine *self, Bytes bytes) {
    int64_t value = bytes.length > 0 && (bytes_end(bytes)[-1] & 0x80) ? -1 : 0;
    memcpy(&value, bytes.start, (size_t)min_int(bytes.length, sizeof value));
    if (bytes.length <= 8) return push_number(self, scalar_int(value));
    if (bytes.length == 9 && bytes.start[8] == 0)
        return push_number(self, (Scalar){DTYPE_UINT64, .natural = (uint64_t)value});
    return push_new(self, (Pickled){PICKLED_HUGE, .bytes = bytes});
}

static bool push_float(Machine *self) {
    uint64_t bits = __builtin_bswap64(cursor_number(self->cursor, 8));
    double value;
    memcpy(&value, &bits, sizeof value);
    return push_number(self, scalar_float(value));
}

static bool push_string(Machine *self, int count_size, bool may_be_text) {
    Bytes bytes = cursor_counted(self->cursor, count_size);
    bool is_text = may_be_text && bytes_are_utf8(bytes);
    return push_new(self, (Pickled){is_text ? PICKLED_TEXT : PICKLED_BYTES, .bytes = bytes});
}

static Bytes take_line(Cursor *cursor) {
    const char *end = memchr(cursor->rest.start, '\n', (size_t)cursor->rest.length);
    Bytes line = cursor_take(cursor, end ? (uint64_t)(end - cursor->rest.start) : UINT64_MAX);
    cursor_take(cursor, 1);
    return line;
}

/* Python 2 wrote integers beyond 32 bits as lines of digits, and protocol 1 writes bools so. */
static bool push_digits(Machine *self) {
    Bytes line = take_line(self->cursor);
    if (bytes_are(line, "00") || bytes_are(line, "01"))
        return push_number(self, scalar_bool(line.start[1] == '1'));
    char digits[21], *end;
    if (line.length == 0 || line.length >= (int64_t)sizeof digits) return fail_damaged(self);
    snprintf(digits, sizeof digits, "%.*s", (int)line.length, line.start);
    int64_t value = strtoll(digits, &end, 10);
    return *end ? fail_damaged(self) : push_number(self, scalar_int(value));
}

/* ---- Containers ---- */

/* Moves the top `count` objects into the one below them. */
static bool add_items(Machine *self, int64_t count, bool are_pairs) {
    Pickled **objects = count >= 0 ? top(self, count + 1) : NULL;
    if (!objects) return false;
    Pickled *whole = objects[0];
    if (whole->kind == PICKLED_CALL && whole->count == 0) whole->has_pairs = are_pairs;
    bool takes_items =
        whole->kind == PICKLED_LIST || whole->kind == PICKLED_DICT || whole->kind == PICKLED_CALL;
    if (!takes_items || whole->has_pairs != are_pairs || (are_pairs && count % 2))
        return fail_damaged(self);
    if (!memory_reserve(self->ctx, &whole->items, &whole->capacity, whole->count + count,
                        sizeof whole)) {
        return false;
    }
    for (int64_t i = 1; i <= count; i++) whole->items[whole->count++] = objects[i];
    self->depth -= count;
    return true;
}

/* Replaces the top `count` objects by a container of them. */
static bool gather(Machine *self, PickledKind kind, int64_t count) {
    if (count < 0 || !push_new(self, (Pickled){kind, .has_pairs = kind == PICKLED_DICT}))
        return false;
    Pickled **objects = pop(self, count + 1);
    if (!objects) return false;
    Pickled *whole = objects[count];
    if (whole->has_pairs && count % 2) return fail_damaged(self);
    if (count > 0) {
        whole->items = memory_alloc(self->ctx, (size_t)count, sizeof whole);
        if (!whole->items) return false;
        memcpy(whole->items, objects, (size_t)count * sizeof whole);
        whole->count = whole->capacity = count;
    }
    return push(self, whole);
}

/* ---- What Python would run ---- */

static bool push_name(Machine *self, Bytes module, Bytes name) {
    if (!bytes_are_utf8(module) || !bytes_are_utf8(name)) return fail_damaged(self);
    return push_new(self, (Pickled){PICKLED_NAME, .bytes = name, .module = module});
}

static bool push_name_of_lines(Machine *self) {
    Bytes module = take_line(self->cursor);
    return push_name(self, module, take_line(self->cursor));
}

static bool push_name_of_stack(Machine *self) {
    Pickled **parts = pop(self, 2);
    if (!parts) return false;
    if (parts[0]->kind != PICKLED_TEXT || parts[1]->kind != PICKLED_TEXT) return fail_damaged(self);
    return push_name(self, parts[0]->bytes, parts[1]->bytes);
}

static bool push_call(Machine *self) {
    Pickled **parts = pop(self, 2);
    return parts &&
           push_new(self, (Pickled){PICKLED_CALL, .callee = parts[0], .arguments = parts[1]});
}

/* The class of an old-style instance stands above a mark, with its arguments. */
static bool push_instance(Machine *self) {
    int64_t count = remove_mark(self);
    if (count == 0) return fail_damaged(self);
    return gather(self, PICKLED_TUPLE, count - 1) && push_call(self);
}

static bool push_stored(Machine *self) {
    Pickled **where = pop(self, 1);
    return where &&
           push_new(self, (Pickled){PICKLED_STORED, .callee = *where, .arguments = *where});
}

static bool set_state(Machine *self) {
    Pickled **parts = top(self, 2);
    if (!parts) return false;
    if (parts[0]->kind != PICKLED_CALL) return fail_damaged(self);
    parts[0]->state = parts[1];
    self->depth--;
    return true;
}

/* ---- Opcodes, by the names that pickletools gives them ---- */

static bool step(Machine *self, int opcode) {
    Cursor *cursor = self->cursor;
    switch (opcode) {
    case 0x80: /* PROTO */ return cursor_number(cursor, 1) <= 5 || fail_damaged(self);
    case 0x95: /* FRAME */ return cursor_take(cursor, 8).length > 0 || fail_damaged(self);
    case 'N': /* NONE */ return push_new(self, (Pickled){.kind = PICKLED_NONE});
    case 0x88: /* NEWTRUE */ return push_number(self, scalar_bool(true));
    case 0x89: /* NEWFALSE */ return push_number(self, scalar_bool(false));
    case 'I': /* INT */ return push_digits(self);
    case 'J': /* BININT */ return push_long(self, cursor_take(cursor, 4));
    case 'K': /* BININT1 */ return push_number(self, scalar_int((int)cursor_number(cursor, 1)));
    case 'M': /* BININT2 */ return push_number(self, scalar_int((int)cursor_number(cursor, 2)));
    case 0x8a: /* LONG1 */ return push_long(self, cursor_counted(cursor, 1));
    case 0x8b: /* LONG4 */ return push_long(self, cursor_counted(cursor, 4));
    case 'G': /* BINFLOAT */ return push_float(self);
    case 'U': /* SHORT_BINSTRING */
    case 0x8c: /* SHORT_BINUNICODE */ return push_string(self, 1, true);
    case 'T': /* BINSTRING */
    case 'X': /* BINUNICODE */ return push_string(self, 4, true);
    case 0x8d: /* BINUNICODE8 */ return push_string(self, 8, true);
    case 'C': /* SHORT_BINBYTES */ return push_string(self, 1, false);
    case 'B': /* BINBYTES */ return push_string(self, 4, false);
    case 0x8e: /* BINBYTES8 */
    case 0x96: /* BYTEARRAY8 */ return push_string(self, 8, false);
    case '(': /* MARK */ return push(self, NULL);
    case ')': /* EMPTY_TUPLE */ return gather(self, PICKLED_TUPLE, 0);
    case 0x85: /* TUPLE1 */
    case 0x86: /* TUPLE2 */
    case 0x87: /* TUPLE3 */ return gather(self, PICKLED_TUPLE, opcode - 0x84);
    case 't': /* TUPLE */ return gather(self, PICKLED_TUPLE, remove_mark(self));
    case ']': /* EMPTY_LIST */
    case 0x8f: /* EMPTY_SET */ return gather(self, PICKLED_LIST, 0);
    case 'l': /* LIST */
    case 0x91: /* FROZENSET */ return gather(self, PICKLED_LIST, remove_mark(self));
    case '}': /* EMPTY_DICT */ return gather(self, PICKLED_DICT, 0);
    case 'd': /* DICT */ return gather(self, PICKLED_DICT, remove_mark(self));
    case 'a': /* APPEND */ return add_items(self, 1, false);
    case 'e': /* APPENDS */
    case 0x90: /* ADDITEMS */ return add_items(self, remove_mark(self), false);
    case 's': /* SETITEM */ return add_items(self, 2, true);
    case 'u': /* SETITEMS */ return add_items(self, remove_mark(self), true);
    case '0': /* POP */ return self->depth-- > 0 || fail_damaged(self);
    case '1': /* POP_MARK */ return gather(self, PICKLED_TUPLE, remove_mark(self)) && pop(self, 1);
    case '2': /* DUP */ return top(self, 1) && push(self, self->stack[self->depth - 1]);
    case 'q': /* BINPUT */ return remember(self, cursor_number(cursor, 1));
    case 'r': /* LONG_BINPUT */ return remember(self, cursor_number(cursor, 4));
    case 0x94: /* MEMOIZE */ return remember(self, (uint64_t)self->memo_count);
    case 'h': /* BINGET */ return recall(self, cursor_number(cursor, 1));
    case 'j': /* LONG_BINGET */ return recall(self, cursor_number(cursor, 4));
    case 'c': /* GLOBAL */ return push_name_of_lines(self);
    case 0x93: /* STACK_GLOBAL */ return push_name_of_stack(self);
    case 'R': /* REDUCE */
    case 0x81: /* NEWOBJ */ return push_call(self);
    case 0x92: /* NEWOBJ_EX */ return gather(self, PICKLED_TUPLE, 2) && push_call(self);
    case 'o': /* OBJ */ return push_instance(self);
    case 'b': /* BUILD */ return set_state(self);
    case 'Q': /* BINPERSID */ return push_stored(self);
    default: return fail_damaged(self);
    }
}

static Pickled *run(Machine *self) {
    for (;;) {
        int opcode = (int)cursor_number(self->cursor, 1);
        if (opcode == '.') { /* STOP */
            Pickled **result = top(self, 1);
            return result ? *result : NULL;
        }
        if (++self->pickles->steps > MOST_STEPS)
            return fail_null(self->ctx, "its pickle has over %d opcodes, the limit", MOST_STEPS);
        if (!keep_going(self->ctx) || !step(self, opcode)) return NULL;
    }
}

Pickled *pickle_read(Context *ctx, Pickles *pickles, Cursor *cursor) {
    Machine machine = {.ctx = ctx, .pickles = pickles, .cursor = cursor};
    const char *start = cursor->rest.start;
    Pickled *result = run(&machine);
    pickles->size += cursor->rest.start - start;
    memory_free(machine.stack);
    memory_free(machine.memo);
    return result;
}

void pickles_free(Pickles *pickles) {
    while (pickles->last) {
        Pickled *object = pickles->last;
        pickles->last = object->previous;
        memory_free(object->items);
        memory_free(object);
    }
}

Pickled *pickled_at(const Pickled *sequence, int64_t position) {
    static Pickled none;
    bool is_sequence = sequence->kind == PICKLED_TUPLE || sequence->kind == PICKLED_LIST;
    return is_sequence && position < sequence->count ? sequence->items[position] : &none;
}
