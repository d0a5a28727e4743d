/* Hints for calls that are written as another language or library would have them. */
#ifndef TSR_INTERP_EVAL_HABITS_H
#define TSR_INTERP_EVAL_HABITS_H

#include "interp/eval/invoke.h"

/* After a call that failed in the callee itself: replaces the hint if the arguments show a known
 * habit. */
RARE void advise_on_call(const Frame *frame, Value callee, const Arguments *arguments);

/* After the error for a keyword that the function lacks. Gives whether it had a hint. */
RARE bool advise_on_keyword(Context *ctx, const Signature *signature, const char *keyword);

#endif
