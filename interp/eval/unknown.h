/* Errors for names that mean nothing, each with the likeliest thing to type instead. */
#ifndef TSR_INTERP_EVAL_UNKNOWN_H
#define TSR_INTERP_EVAL_UNKNOWN_H

#include "interp/eval/node.h"

/* name, object.name(...) and object.name. */
RARE void fail_unknown_name(const Frame *frame, const char *name);
RARE void fail_unknown_method(const Frame *frame, Value object, const char *name);
RARE void fail_unknown_attribute(const Frame *frame, Value object, const char *name);

#endif
