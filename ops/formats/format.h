/* Loading and saving. Each format is one record, listed in format.c. */
#ifndef TSR_OPS_FORMATS_FORMAT_H
#define TSR_OPS_FORMATS_FORMAT_H

#include "ops/formats/io/input.h"
#include "ops/formats/io/output.h"
#include "ops/formats/items/item.h"
#include "ops/formats/table_options.h"

typedef struct {
    const char *format;   /* A format's name, or NULL to go by the file. */
    const char *encoding; /* Of a text format; see input_decode. */
    bool always_map;      /* For a caller that reads headers or streams; see input_open. */
    bool compress;
    bool is_for_several; /* Files, so a binary format passes over the options of text. */
    const Item *columns; /* Strings: the only columns to read, in the order to give them. */
    bool limits_rows;    /* To the first `most_rows`. */
    int64_t most_rows;
    const Item *metadata;   /* A record to save in place of the item's own. */
    int64_t max_shard_size; /* In bytes, or 0. */
    TableOptions table;
} FileOptions;

/* The options that a format takes. Giving it another is an error. */
enum {
    TAKES_ENCODING = 1,
    TAKES_TABLE = 2,
    TAKES_COMPRESS = 4,
    TAKES_SELECTION = 8,   /* columns= and nrows= */
    TAKES_CHECKPOINT = 16, /* metadata= and max_shard_size= */
    TAKES_TEXT = 32        /* text=, alone of a table's options */
};

/* One pass over the rows of a table. Its maker embeds this as the first field. */
typedef struct RowStream {
    /* The next `count` rows, or as many as are left, in the form that `read` gives. After the last,
     * an ITEM_NONE. Its errors state only the cause. */
    Item *(*next)(Context *ctx, struct RowStream *self, int64_t count);
    void (*close)(struct RowStream *self);
    int64_t done, total; /* Bytes, to show progress. Both may stay 0. */
} RowStream;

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
    bool reads_in_windows; /* Its reader takes an input that is not whole; see input.h. */
    /* For a format whose rows can be read without holding them all, else NULL. The options outlive
     * the stream. */
    RowStream *(*open_rows)(Context *ctx, Input *input, const FileOptions *options);
    const char *other_extensions[4]; /* Up to three. */
    bool copies_all;                 /* As with text, nothing that it loads points into the file. */
} Format;

extern const Format npy_format, npz_format, safetensors_format, shards_format;
extern const Format csv_format, tsv_format, txt_format, json_format, json_lines_format,
    parquet_format;
extern const Format torch_format, gguf_format, wav_format, flac_format, png_format,
    png_colors_format, jpeg_format, hdf5_format, netcdf_format, mat_format;

/* The error lists the names. */
const Format *format_named(Context *ctx, const char *name);

/* By its extension in any letter case, which may stand before one such as .gz. Or NULL. */
const Format *format_of_path(const char *path);

/* Whether a file with this path and these first bytes holds data, of a format that tsr knows of. */
bool looks_like_data(const char *path, Bytes start);

/* A NULL path is standard input. Arrays come as members, so only headers have been read. */
Item *file_load(Context *ctx, const char *path, const FileOptions *options);

/* Opens the file as file_load does. If its format has `open_rows`, sets *rows and gives an
 * ITEM_NONE. Otherwise it gives what file_load gives. */
Item *file_open_rows(Context *ctx, const char *path, const FileOptions *options, RowStream **rows);

/* The format that saving to `path` would use. */
const Format *format_for_saving(Context *ctx, const char *path, const FileOptions *options);

/* Replaces the file only once the new one is whole. */
bool file_save(Context *ctx, const char *path, const Format *format, const Item *item,
               const FileOptions *options);

/* The same for bytes that are ready. */
bool file_save_bytes(Context *ctx, const char *path, Bytes bytes);

/* ---- Checkpoints of several files, which the functions above reach through these ---- */

/* A folder, or a file that is absent but has an index of shards in its place. */
bool is_checkpoint_path(const char *path);
Item *checkpoint_load(Context *ctx, const char *path, const FileOptions *options);

/* Writes nothing, and leaves *is_saved false, if one shard would hold the item. */
bool save_in_shards(Context *ctx, const char *path, const Item *item, const FileOptions *options,
                    bool *is_saved);

#endif
