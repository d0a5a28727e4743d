#include "ops/formats/foreign.h"

struct Foreign {
    const char *what, *advice;
    const char *marks[4]; /* First bytes that no table of text has. */
    const char *extensions[4];
    const char *member; /* The end of a name in its zip archive. */
};

static const Foreign kinds[] = {
    {.what = "a Git LFS pointer, not the data itself",
     .advice = "run `git lfs pull` to fetch the data",
     .marks = {"version https://git-lfs"}},
    {.what = "a Python pickle, and reading one can run code",
     .advice = "if you trust it, load it in Python and write its arrays with numpy.savez",
     .marks = {"\x80\x02", "\x80\x03", "\x80\x04\x95", "\x80\x05\x95"},
     .extensions = {".pkl", ".pickle", ".joblib"}},
    {.what = "a web page, not data",
     .advice = "a download may have saved the page about the file; look for its raw link",
     .marks = {"<!DOCTYPE html", "<!doctype html", "<html"}},
    {.what = "a tar archive of files",
     .advice = "unpack it with tar -xf, or pipe one file in: tar -xOf a.tar data.csv | tsr -",
     .extensions = {".tar", ".tgz"}},
    {.what = "a spreadsheet workbook",
     .advice = "export the sheet as CSV",
     .marks = {"\xd0\xcf\x11\xe0"},
     .extensions = {".xlsx", ".xls", ".ods"},
     .member = "[Content_Types].xml"},
    {.what = "an Arrow table, which tsr does not read",
     .advice = "convert it with pandas: read_feather, then to_parquet(\"data.parquet\")",
     .extensions = {".arrow", ".feather"}},
    {.what = "an ONNX model, which tsr does not read",
     .advice = "use the model's .safetensors files",
     .extensions = {".onnx"}},
    {.what = "a picture in a format that tsr does not read",
     .advice = "convert it to PNG",
     .marks = {"GIF87a", "GIF89a"},
     .extensions = {".gif", ".tif", ".tiff", ".webp"}},
    {.what = "a sound in a format that tsr does not read",
     .advice = "convert it to WAV or FLAC: ffmpeg -i sound.mp3 sound.wav",
     .extensions = {".mp3", ".ogg", ".m4a", ".opus"}},
};

const Foreign *foreign_by_content(Bytes start) {
    for (const Foreign *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        for (size_t i = 0; i < COUNT_OF(kind->marks) && kind->marks[i]; i++) {
            if (bytes_begin(start, bytes_of(kind->marks[i]))) return kind;
        }
    }
    return NULL;
}

const Foreign *foreign_by_path(Bytes path) {
    for (const Foreign *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        for (size_t i = 0; i < COUNT_OF(kind->extensions) && kind->extensions[i]; i++) {
            if (bytes_have_suffix(path, kind->extensions[i])) return kind;
        }
    }
    return NULL;
}

const Foreign *foreign_by_member(Bytes name) {
    for (const Foreign *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        if (kind->member && bytes_have_suffix(name, kind->member)) return kind;
    }
    return NULL;
}

void *refuse_foreign(Context *ctx, const Foreign *foreign) {
    fail(ctx, "it is %s", foreign->what);
    hint(ctx, "%s", foreign->advice);
    return NULL;
}

void *fail_unmarked(Context *ctx, Bytes file, const char *title) {
    return fail_null(ctx, "it is cut short or is not %s, as it starts with %s", title,
                     in_quotes((Bytes){file.start, min_int(file.length, 12)}).text);
}
