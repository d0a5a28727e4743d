/* Judging one answer in a process of its own, so that whatever it does, it neither stops the
 * marking nor changes another's mark. */
#ifndef TSR_INTERP_HOSTS_COMMAND_EXAMINER_H
#define TSR_INTERP_HOSTS_COMMAND_EXAMINER_H

#include "interp/hosts/shared/lessons/sheet.h"
#include "ops/formats/io/input.h"

/* sheet_judge for the text of a file. Never ending is a fault too. */
bool examine(Interp *interp, Text *fault, Input *file, Bytes sheet, const Section *section,
             const Exercise *exercise);

#endif
