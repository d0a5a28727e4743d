/* Names that NumPy or another library has and tsr lacks, with what to type instead. */
#ifndef TSR_INTERP_LIBRARY_ABSENT_H
#define TSR_INTERP_LIBRARY_ABSENT_H

typedef struct {
    const char *names; /* With spaces between. One in a module is written "linalg.NAME". */
    const char *hint;  /* Lower case, no full stop. */
} AbsentNames;

/* Ends in {0}. The reference page lists these too. */
extern const AbsentNames absent_names[];

/* Those that do not come from NumPy, and those that mean something only after a dot (foreign.c). */
extern const AbsentNames foreign_names[], foreign_members[];

/* These give the hint for a name, or NULL if it is not among them. */
const char *absent_name_hint(const char *name);
const char *absent_member_hint(const char *name);

#endif
