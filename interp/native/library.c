#include "interp/native/library.h"

#include "interp/library/words.h"

static const Term *cast_to(Translation *t, const Term *x, DType dtype) {
    if (is_term_of(x, TYPE_ARRAY))
        return x->type.dtype == dtype ? NULL : array_cast(t->w, x, dtype);
    if (!is_number_within(x, dtype_is_complex(dtype) ? ~0U : REAL_SPECIES)) return NULL;
    if (dtype_is_integer(dtype)) require_fit(t->w, x, PLAIN_SPECIES, dtype, true);
    return number_new(t->w, dtype, dtype == DTYPE_BOOL ? "1" : "0", number_as(t->w, x, dtype));
}

const Term *write_operation(Translation *t, const Calling *call) {
    OperationId id = (OperationId)call->variant;
    return call->count == operations[id].arity ? term_operate(t->w, id, call->arguments, false)
                                               : NULL;
}

static bool is_operation(Value callee) {
    const Builtin *record = callee.kind == VALUE_BUILTIN ? &callee.builtin->record : NULL;
    return record && record->variant >= 0 && record->variant < OP_COUNT &&
           record->signature == operations[record->variant].signature;
}

const Form *find_form(const Form *form, const char *name) {
    while (form->names && !has_word(form->names, name)) form++;
    return form->names ? form : NULL;
}

const Term *call_library(Translation *t, Calling *call, bool *is_listed) {
    Value callee = call->callee ? known_of(t, call->callee)->value : NONE;
    if (!(*is_listed = *call->name)) return NULL;
    if (callee.kind == VALUE_DTYPE)
        return call->count == 1 ? cast_to(t, FIRST, callee.dtype) : NULL;
    if (is_operation(callee)) {
        call->variant = callee.builtin->record.variant;
        return write_operation(t, call);
    }
    const Form *form = find_form(number_forms, call->name);
    if (!form && !(form = find_form(array_forms, call->name))) return call_math(t, call, is_listed);
    call->variant = form->variant;
    return call->count >= form->fewest && call->count <= form->most ? form->write(t, call) : NULL;
}
