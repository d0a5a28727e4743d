#include "lang/source.h"

#include "lang/characters.h"

static uint32_t line_index(const Source *source, uint32_t offset) {
    uint32_t low = 0;
    uint32_t high = source->line_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (source->line_starts[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

Position source_position(const Source *source, uint32_t offset) {
    uint32_t index = line_index(source, offset);
    bool is_last = index + 1 == source->line_count;
    Span line = {source->line_starts[index],
                 is_last ? source->length : source->line_starts[index + 1] - 1};
    uint32_t column = 1;
    for (uint32_t at = line.start; at < offset && at < line.end; at++)
        column += !character_continues(source->text[at]);
    return (Position){source->first_line + index, column, line};
}
