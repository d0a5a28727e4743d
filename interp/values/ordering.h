/* Putting values in order: numbers, strings by code point, and lists item by item. */
#ifndef TSR_INTERP_VALUES_ORDERING_H
#define TSR_INTERP_VALUES_ORDERING_H

#include "interp/values/value.h"

/* Sets *order below, at or above zero. NaN comes last. Values of different kinds are an error. */
bool value_order(Context *ctx, Value a, Value b, int *order);

/* Whether it is a list that starts with a string. */
bool is_string_list(Value value);

/* A tensor or batch that sorts as `values` does. For a list of strings, it holds each one's
 * position among the distinct strings in order. All else converts as value_to_array has it. */
Tensor *value_to_sort_keys(Context *ctx, Value values);

/* The int64 positions that sort a list by value_order. Equal items keep their order. */
Tensor *list_argsort(Context *ctx, const List *list, bool descending);

/* The list of the items at `positions`, a contiguous int64 vector whose elements are in range. */
Value list_at_positions(Context *ctx, const List *list, const Tensor *positions);

#endif
