/* Errors for names that mean nothing, each with the likeliest thing to type instead. */
#ifndef TSR_INTERP_EVAL_UNKNOWN_H
#define TSR_INTERP_EVAL_UNKNOWN_H

#include "interp/eval/node.h"

/* name, object.name(...) and object.name. */
RARE void fail_unknown_name(const Frame *frame, const char *name);
RARE void fail_unknown_method(const Frame *frame, Value object, const char *name);
RARE void fail_unknown_attribute(const Frame *frame, Value object, const char *name);

/* These add to the error just recorded: for a member that pandas or PyTorch has, saying whether it
 * is one, and for a failed `data` in data.csv. */
RARE bool hint_foreign_member(Context *ctx, const char *name);
RARE void hint_unquoted_path(Context *ctx, const Ast *attribute, const Source *source);

#endif
