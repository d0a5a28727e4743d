/* tsr --mark: a table of marks for a folder of answers to one lesson. */
#ifndef TSR_INTERP_HOSTS_COMMAND_MARKS_H
#define TSR_INTERP_HOSTS_COMMAND_MARKS_H

#include "interp/hosts/command/options.h"
#include "interp/runtime/interp.h"

/* The operands are a lesson and a folder. With no folder, this writes a blank sheet of answers. */
bool run_marking(Interp *interp, const Options *options);

#endif
