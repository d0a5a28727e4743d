/* The functions of stdlib/, which the build embeds one by one so that each is parsed on first use.
 *
 * They see only the library, never the user's names. One in stdlib/linalg/ belongs to that module,
 * and one whose name starts with `_` is seen by all of stdlib/ and by nothing else. Each opens with
 * its help text, which ends in "Example: CODE is VALUE." and may have "Also named NAME, NAME."
 * before that. */
#ifndef TSR_INTERP_LIBRARY_STDLIB_SOURCE_H
#define TSR_INTERP_LIBRARY_STDLIB_SOURCE_H

typedef struct {
    const char *name; /* "gather", "linalg.norm" */
    const char *path; /* "stdlib/sequences/sequences.tsr" */
    int line;
    const char *text;
} StdlibSource;

/* Made by the build. Ends in {0}. */
extern const StdlibSource stdlib_sources[];

#endif
