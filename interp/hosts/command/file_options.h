/* The options of load and save on the command line: --sep for load's sep=, and --to-sep for save's.
 */
#ifndef TSR_INTERP_HOSTS_COMMAND_FILE_OPTIONS_H
#define TSR_INTERP_HOSTS_COMMAND_FILE_OPTIONS_H

#include "interp/files/request.h"

typedef struct {
    FileRequest loading, saving;
    const char *first_loading, *first_saving; /* The first such word, for messages, or NULL. */
} FileFlags;

typedef enum { FLAG_FAILED = -2, FLAG_UNKNOWN, FLAG_ALONE, FLAG_WITH_NEXT } FlagOutcome;

/* Takes a word that starts with "--". `next` is the one after it, or NULL. */
FlagOutcome take_file_flag(Context *ctx, FileFlags *flags, const char *word, const char *next);

#endif
