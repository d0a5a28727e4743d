/* The learner's progress, in the file `progress` of tsr's state folder. */
#ifndef TSR_INTERP_HOSTS_COMMAND_PROGRESS_FILE_H
#define TSR_INTERP_HOSTS_COMMAND_PROGRESS_FILE_H

#include "interp/hosts/shared/lessons/progress.h"

/* Reads the file, and has each task that is solved from now on added to it. Warns, once, if
 * progress cannot be kept. */
void progress_file_attach(Context *ctx, Progress *progress);

#endif
