/* --raw: a value as lines for other programs to read. */
#ifndef TSR_INTERP_HOSTS_COMMAND_RAW_H
#define TSR_INTERP_HOSTS_COMMAND_RAW_H

#include "interp/runtime/interp.h"

/* One item on a line, with no quotes or brackets. The parts of a row, or a dict's key and the parts
 * of its value, have tabs between them. */
bool write_raw(Interp *interp, Value value);

#endif
