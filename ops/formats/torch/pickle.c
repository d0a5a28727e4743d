/* The opcodes of Python's pickletools, for the binary protocols, 1 to 5. */
#include "ops/formats/torch/pickle.h"

#include "ops/base/memory.h"
#include "ops/formats/torch/machine.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_STEPS = 20000000 };

/* ---- Single values ---- */

static bool push_number(Machine *self, Scalar number) {
    return machine_push_new(self, (Pickled){PICKLED_NUMBER, .number = number});
}

static bool push_long(Machine *self, Bytes bytes) {
    int64_t value = bytes.length > 0 && (bytes_end(bytes)[-1] & 0x80) ? -1 : 0;
    memcpy(&value, bytes.start, (size_t)min_int(bytes.length, sizeof value));
    if (bytes.length <= 8) return push_number(self, scalar_int(value));
    if (bytes.length == 9 && bytes.start[8] == 0)
        return push_number(self, (Scalar){DTYPE_UINT64, .natural = (uint64_t)value});
    return machine_push_new(self, (Pickled){PICKLED_HUGE, .bytes = bytes});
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
    return machine_push_new(self,
                            (Pickled){is_text ? PICKLED_TEXT : PICKLED_BYTES, .bytes = bytes});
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
    if (line.length == 0 || line.length >= (int64_t)sizeof digits) return machine_damaged(self);
    snprintf(digits, sizeof digits, "%.*s", (int)line.length, line.start);
    int64_t value = strtoll(digits, &end, 10);
    return *end ? machine_damaged(self) : push_number(self, scalar_int(value));
}

/* ---- What Python would run ---- */

static bool push_name(Machine *self, Bytes module, Bytes name) {
    if (!bytes_are_utf8(module) || !bytes_are_utf8(name)) return machine_damaged(self);
    return machine_push_new(self, (Pickled){PICKLED_NAME, .bytes = name, .module = module});
}

static bool push_name_of_lines(Machine *self) {
    Bytes module = take_line(self->cursor);
    return push_name(self, module, take_line(self->cursor));
}

static bool push_name_of_stack(Machine *self) {
    Pickled **parts = machine_pop(self, 2);
    if (!parts) return false;
    if (parts[0]->kind != PICKLED_TEXT || parts[1]->kind != PICKLED_TEXT)
        return machine_damaged(self);
    return push_name(self, parts[0]->bytes, parts[1]->bytes);
}

static bool push_call(Machine *self) {
    Pickled **parts = machine_pop(self, 2);
    return parts && machine_push_new(
                        self, (Pickled){PICKLED_CALL, .callee = parts[0], .arguments = parts[1]});
}

/* The class of an old-style instance stands above a mark, with its arguments. */
static bool push_instance(Machine *self) {
    int64_t count = machine_remove_mark(self);
    if (count == 0) return machine_damaged(self);
    return machine_gather(self, PICKLED_TUPLE, count - 1) && push_call(self);
}

static bool push_stored(Machine *self) {
    Pickled **where = machine_pop(self, 1);
    return where &&
           machine_push_new(self, (Pickled){PICKLED_STORED, .callee = *where, .arguments = *where});
}

static bool set_state(Machine *self) {
    Pickled **parts = machine_top(self, 2);
    if (!parts) return false;
    if (parts[0]->kind != PICKLED_CALL) return machine_damaged(self);
    parts[0]->state = parts[1];
    self->depth--;
    return true;
}

/* ---- Opcodes, by the names that pickletools gives them ---- */

static bool step(Machine *self, int opcode) {
    Cursor *cursor = self->cursor;
    switch (opcode) {
    case 0x80: /* PROTO */ return cursor_number(cursor, 1) <= 5 || machine_damaged(self);
    case 0x95: /* FRAME */ return cursor_take(cursor, 8).length > 0 || machine_damaged(self);
    case 'N': /* NONE */ return machine_push_new(self, (Pickled){.kind = PICKLED_NONE});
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
    case '(': /* MARK */ return machine_push(self, NULL);
    case ')': /* EMPTY_TUPLE */ return machine_gather(self, PICKLED_TUPLE, 0);
    case 0x85: /* TUPLE1 */
    case 0x86: /* TUPLE2 */
    case 0x87: /* TUPLE3 */ return machine_gather(self, PICKLED_TUPLE, opcode - 0x84);
    case 't': /* TUPLE */ return machine_gather(self, PICKLED_TUPLE, machine_remove_mark(self));
    case ']': /* EMPTY_LIST */
    case 0x8f: /* EMPTY_SET */ return machine_gather(self, PICKLED_LIST, 0);
    case 'l': /* LIST */
    case 0x91: /* FROZENSET */ return machine_gather(self, PICKLED_LIST, machine_remove_mark(self));
    case '}': /* EMPTY_DICT */ return machine_gather(self, PICKLED_DICT, 0);
    case 'd': /* DICT */ return machine_gather(self, PICKLED_DICT, machine_remove_mark(self));
    case 'a': /* APPEND */ return machine_add_items(self, 1, false);
    case 'e': /* APPENDS */
    case 0x90: /* ADDITEMS */ return machine_add_items(self, machine_remove_mark(self), false);
    case 's': /* SETITEM */ return machine_add_items(self, 2, true);
    case 'u': /* SETITEMS */ return machine_add_items(self, machine_remove_mark(self), true);
    case '0': /* POP */ return self->depth-- > 0 || machine_damaged(self);
    case '1': /* POP_MARK */
        return machine_gather(self, PICKLED_TUPLE, machine_remove_mark(self)) &&
               machine_pop(self, 1);
    case '2': /* DUP */
        return machine_top(self, 1) && machine_push(self, self->stack[self->depth - 1]);
    case 'q': /* BINPUT */ return machine_remember(self, cursor_number(cursor, 1));
    case 'r': /* LONG_BINPUT */ return machine_remember(self, cursor_number(cursor, 4));
    case 0x94: /* MEMOIZE */ return machine_remember(self, (uint64_t)self->memo_count);
    case 'h': /* BINGET */ return machine_recall(self, cursor_number(cursor, 1));
    case 'j': /* LONG_BINGET */ return machine_recall(self, cursor_number(cursor, 4));
    case 'c': /* GLOBAL */ return push_name_of_lines(self);
    case 0x93: /* STACK_GLOBAL */ return push_name_of_stack(self);
    case 'R': /* REDUCE */
    case 0x81: /* NEWOBJ */ return push_call(self);
    case 0x92: /* NEWOBJ_EX */ return machine_gather(self, PICKLED_TUPLE, 2) && push_call(self);
    case 'o': /* OBJ */ return push_instance(self);
    case 'b': /* BUILD */ return set_state(self);
    case 'Q': /* BINPERSID */ return push_stored(self);
    default: return machine_damaged(self);
    }
}

static Pickled *run(Machine *self) {
    for (;;) {
        int opcode = (int)cursor_number(self->cursor, 1);
        if (opcode == '.') { /* STOP */
            Pickled **result = machine_top(self, 1);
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
