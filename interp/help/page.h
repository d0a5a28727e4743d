/* Laying out help. Lines wrap only on a terminal, so that elsewhere each can be searched whole. */
#ifndef TSR_INTERP_HELP_PAGE_H
#define TSR_INTERP_HELP_PAGE_H

#include "interp/library/words.h"
#include "interp/runtime/interp.h"

typedef struct {
    Interp *interp;
    Text *out;
    int64_t columns;
    bool colour;
} Page;

Page page_open(Interp *interp, Text *out);

/* Each of these writes whole lines. `style` may be NULL. A heading's later lines are indented. */
void page_paragraph(Page *page, int indent, const char *style, const char *text);
void page_heading(Page *page, const char *text);
void page_gap(Page *page);

/* A paragraph whose later lines start below the end of its label. */
void page_labelled(Page *page, int indent, const char *label, const char *text);

/* An indented term, then its meaning from column `indent` on. */
void page_row(Page *page, int indent, const char *term, const char *meaning);

/* A string of function_manual's dict. */
const char *manual_field(Value manual, const char *name);

/* That dict for every function of the library, in a list. */
Value all_manuals(Interp *interp);

/* A row with a function's name and the first sentence of its help. */
void page_summary(Page *page, Value manual);

/* ---- topics.c ---- */

/* The functions of one topic, each with its summary. Sets whether there is such a topic. */
bool page_topic(Page *page, const char *topic, bool *exists);

bool page_all_topics(Page *page);

/* ---- search.c ---- */

/* The functions that have all the words, but for the one named `shown`. Sets whether any do. */
bool page_search(Page *page, const char *words, const char *shown, bool *found);

#endif
