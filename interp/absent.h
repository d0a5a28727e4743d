/* Names that NumPy has and tsr lacks, with what to type instead. */
#ifndef TSR_INTERP_ABSENT_H
#define TSR_INTERP_ABSENT_H

typedef struct {
    const char *names; /* With spaces between. One in a module is written "linalg.NAME". */
    const char *hint;  /* Lower case, no full stop. */
} AbsentNames;

/* Ends in {0}. The reference page lists these too. */
extern const AbsentNames absent_names[];

/* The hint for a name, or NULL if it is not among them. */
const char *absent_name_hint(const char *name);

#endif
