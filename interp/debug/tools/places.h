/* Showing where the calls are. Each function writes whole lines. */
#ifndef TSR_INTERP_DEBUG_TOOLS_PLACES_H
#define TSR_INTERP_DEBUG_TOOLS_PLACES_H

#include "interp/debug/debugging.h"

/* A level's file, line and function, and then the text of that line. */
void write_place(Text *out, const Level *level, bool colour);

/* The same for each level, outermost first, with a mark at `chosen`. */
void write_levels(Text *out, const Levels *levels, const Level *chosen, bool colour);

/* The lines around a level's place. */
void write_listing(Text *out, const Level *level);

/* A line's text without its indentation or its end, cut to `columns`. */
void add_source_line(Text *out, const Source *source, uint32_t offset, int64_t columns);

#endif
