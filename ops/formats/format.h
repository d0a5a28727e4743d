/* Loading and saving. Each format is one record, listed in format.c. */
#ifndef TSR_OPS_FORMATS_FORMAT_H
#define TSR_OPS_FORMATS_FORMAT_H

#include "ops/formats/io/input.h"
#include "ops/formats/io/output.h"
#include "ops/formats/items/item.h"

typedef enum { HEADER_FIND, HEADER_PRESENT, HEADER_ABSENT } HeaderRule;

/* For tables of text. All zeros is the default: whatever can be is found from the file. */
typedef struct {
    char separator; /* A space stands for any run of blanks. */
    char decimal, thousands;
    HeaderRule header;
    int64_t skip;        /* Lines. */
    const Item *missing; /* Strings: more spellings of a missing number. */
    const Item *as_text; /* Strings: the names of columns to keep as text. */
} TableOptions;

typedef struct {
    const char *format;   /* A format's name, or NULL to go by the file. */
    const char *encoding; /* Of a text format; see input_decode. */
    bool always_map;      /* For a caller that reads headers or streams; see input_open. */
    bool compress;
    TableOptions table;
} FileOptions;

/* The options that a format takes. Giving it another is an error. */
enum { TAKES_ENCODING = 1, TAKES_TABLE = 2, TAKES_COMPRESS = 4 };

typedef struct {
    const char *name;
    const char *extension;          /* With its dot. */
    bool (*recognises)(Bytes file); /* By its first bytes. NULL if it has no mark. */
    /* The errors of these two state only the cause. The second may be NULL. */
    Item *(*read)(Context *ctx, Input *input, const FileOptions *options);
    bool (*write)(Context *ctx, Output *output, const Item *item, const FileOptions *options);
    unsigned takes;
    bool has_lists;  /* Otherwise a list of numbers or tensors is to be saved as one tensor. */
    bool needs_file; /* It cannot be written to a stream. */
} Format;

extern const Format npy_format, npz_format, safetensors_format, shards_format;
extern const Format csv_format, tsv_format, txt_format, json_format;

/* The error lists the names. */
const Format *format_named(Context *ctx, const char *name);

/* By its extension, in any letter case, or NULL. */
const Format *format_of_path(const char *path);

/* Whether a file with this path and these first bytes holds data, of a format that tsr knows of. */
bool looks_like_data(const char *path, Bytes start);

/* A NULL path is standard input. Arrays come as members, so only headers have been read. */
Item *file_load(Context *ctx, const char *path, const FileOptions *options);

/* The format that saving to `path` would use. */
const Format *format_for_saving(Context *ctx, const char *path, const FileOptions *options);

/* Replaces the file only once the new one is whole. */
bool file_save(Context *ctx, const char *path, const Format *format, const Item *item,
               const FileOptions *options);

/* The same for bytes that are ready. */
bool file_save_bytes(Context *ctx, const char *path, Bytes bytes);

#endif
