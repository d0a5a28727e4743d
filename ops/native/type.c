#include "ops/native/type.h"

#include <stdio.h>

int type_code(Type type) {
    switch (type.kind) {
    case TYPE_NUMBER: return type.species ? __builtin_ctz(type.species) : CODE_OTHER;
    case TYPE_ARRAY: return array_code(type.dtype, type.count, type.is_dense);
    case TYPE_LIST: return CODE_LIST;
    case TYPE_STRING: return CODE_STRING;
    case TYPE_CHARACTER: return CODE_CHARACTER;
    case TYPE_TUPLE: return CODE_TUPLE;
    case TYPE_KNOWN: return CODE_KNOWN;
    default: return CODE_OTHER;
    }
}

Type type_of_code(int64_t code) {
    if (code < SPECIES_COUNT) return number_type((SpeciesSet)1 << code);
    if (code < CODE_ARRAYS)
        return (Type){.kind = code == CODE_STRING      ? TYPE_STRING
                              : code == CODE_CHARACTER ? TYPE_CHARACTER
                                                       : TYPE_UNKNOWN};
    int form = (int)(code - CODE_ARRAYS) / 2;
    return array_type((DType)(form % DTYPE_COUNT), form / DTYPE_COUNT, code & 1);
}

bool type_includes(Type whole, Type part) {
    if (whole.kind != part.kind || whole.count != part.count || whole.dtype != part.dtype ||
        whole.is_dense > part.is_dense)
        return false;
    for (int i = 0; whole.kind == TYPE_TUPLE && i < whole.count; i++) {
        if (!type_includes(whole.items[i], part.items[i])) return false;
    }
    return !(part.species & ~whole.species);
}

const char *element_type(DType dtype) {
    static const char *const names[DTYPE_COUNT] = {"uint8_t",  "int8_t",    "int16_t",   "int32_t",
                                                   "int64_t",  "uint8_t",   "uint16_t",  "uint32_t",
                                                   "uint64_t", "uint16_t",  "uint16_t",  "float",
                                                   "double",   "complex64", "complex128"};
    return names[dtype];
}

char number_suffix(DType dtype) {
    return dtype < DTYPE_FLOAT32 ? 'i' : "sfcz"[dtype - DTYPE_FLOAT32];
}

static int number_fields(SpeciesSet set, Field *fields) {
    int count = 0;
    FOR_SPECIES(species, set) {
        DType dtype = species_dtype(species);
        char suffix = number_suffix(dtype);
        if (count && fields[count - 1].suffix[0] == suffix) continue;
        fields[count++] =
            (Field){suffix == 'i' ? "int64_t" : element_type(dtype), {suffix}, {suffix}};
    }
    return count;
}

int type_fields(Type type, Field *fields) {
    if (type.kind == TYPE_NUMBER) return number_fields(type.species, fields);
    if (type.kind == TYPE_CHARACTER) return number_fields(both_species(DTYPE_INT64), fields);
    if (type.kind < TYPE_ARRAY || type.kind > TYPE_LIST) return 0;
    int count = 0;
    fields[count++] = (Field){"char *", "p", "p"};
    if (type.kind != TYPE_ARRAY) return count;
    fields[count++] = (Field){"void *", "o", "o"};
    fields[count++] = (Field){"int64_t", "w", "w"};
    for (int i = 0; i < 2 * type.count; i++) {
        char letter = "nd"[i % 2], digit = (char)('0' + i / 2);
        fields[count++] = (Field){"int64_t", {letter, digit}, {letter, '[', digit, ']'}};
    }
    return count;
}
