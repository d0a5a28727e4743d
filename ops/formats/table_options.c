#include "ops/formats/table_options.h"

const char *table_option_given(const TableOptions *options) {
    const struct {
        bool is_given;
        const char *name;
    } all[] = {{options->separator, "sep"},
               {options->decimal, "decimal"},
               {options->thousands, "thousands"},
               {options->header, "header"},
               {options->skip, "skip"},
               {options->missing, "na"},
               {options->as_text, "text"},
               {options->as_numbers, "numbers"},
               {options->as_dates, "dates"},
               {options->comments, "comments"},
               {options->keeps_empty, "keep_empty"},
               {options->strips, "strip"},
               {options->single_quotes, "single_quotes"},
               {options->guard, "guard"}};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (all[i].is_given) return all[i].name;
    }
    return NULL;
}
