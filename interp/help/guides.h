/* The help that belongs to no one function. */
#ifndef TSR_INTERP_HELP_GUIDES_H
#define TSR_INTERP_HELP_GUIDES_H

typedef struct {
    const char *code, *meaning;
    const char *functions; /* Those whose pages repeat this row, with spaces between, or NULL. */
} GuideRow;

typedef struct {
    const char *names; /* What help("...") knows it by, with spaces between. */
    const char *introduction;
    const GuideRow *rows; /* Ends in {0}. */
} Guide;

extern const Guide overview_guide, differences_guide;

/* Ends in NULL. */
extern const Guide *const guides[];

#endif
