#include "ops/formats/io/blame.h"
#include "ops/formats/io/input.h"

#include <iconv.h>
#include <strings.h>

static const char *marked_encoding(Bytes bytes) {
    if (bytes_begin(bytes, BYTES("\xff\xfe\0\0")) || bytes_begin(bytes, BYTES("\0\0\xfe\xff"))) {
        return "UTF-32";
    }
    bool is_utf16 = bytes_begin(bytes, BYTES("\xff\xfe")) || bytes_begin(bytes, BYTES("\xfe\xff"));
    return is_utf16 ? "UTF-16" : NULL;
}

/* iconv's name for those of Python's that it does not know. */
static const char *iconv_name(const char *encoding) {
    static const char *const names[][2] = {{"latin-1", "latin1"},     {"latin_1", "latin1"},
                                           {"utf-8-sig", "UTF-8"},    {"utf_8", "UTF-8"},
                                           {"utf-16-le", "UTF-16LE"}, {"utf-16-be", "UTF-16BE"},
                                           {"mac_roman", "MACINTOSH"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcasecmp(encoding, names[i][0]) == 0) return names[i][1];
    }
    return encoding;
}

static Input *convert(Context *ctx, Input *input, iconv_t converter, const char *encoding) {
    enum { MOST_GROWTH = 4 }; /* Pages that stay untouched cost nothing. */
    SCOPED_INPUT decoded = input_new(ctx, input->name, MOST_GROWTH * input->bytes.length);
    if (!decoded) return NULL;
    char *from = input_room(input), *to = input_room(decoded);
    size_t left = (size_t)input->bytes.length, room = (size_t)decoded->bytes.length;
    size_t status = iconv(converter, &from, &left, &to, &room);
    decoded->bytes = bytes_between(decoded->bytes.start, to);
    if (status != (size_t)-1) return input_retain(decoded);
    return fail_null(ctx, "line %lld is not %s text", (long long)line_of(decoded->bytes, to),
                     encoding);
}

static Input *to_utf8(Context *ctx, Input *input, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", iconv_name(encoding));
    if ((intptr_t)converter == -1) {
        fail(ctx, "%s is not a known encoding", in_quotes(bytes_of(encoding)).text);
        hint(ctx, "common ones are \"cp1252\", \"latin1\" and \"utf-16\"; `iconv -l` lists all");
        return NULL;
    }
    Input *decoded = convert(ctx, input, converter, encoding);
    iconv_close(converter);
    return decoded;
}

Input *input_decode(Context *ctx, Input *input, const char *encoding, Bytes *text) {
    if (!encoding) encoding = marked_encoding(input->bytes);
    if (encoding && !input_make_whole(ctx, input)) return NULL;
    Input *decoded = encoding ? to_utf8(ctx, input, encoding) : input_retain(input);
    if (!decoded) return NULL;
    Bytes mark = BYTES("\xef\xbb\xbf");
    *text = bytes_after(decoded->bytes, bytes_begin(decoded->bytes, mark) ? mark.length : 0);
    return decoded;
}
