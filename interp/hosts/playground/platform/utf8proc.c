/* The part of utf8proc that tsr calls, from the C library and the browser's own tables. */
#include "interp/hosts/playground/platform/browser.h"

#include <locale.h>
#include <utf8proc.h>
#include <wchar.h>
#include <wctype.h>

enum { CHARACTER_COUNT = 0x110000 };

/* In the order of utf8proc_category_t. */
static const char CATEGORIES[] =
    "Cn Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Cs Co";

__attribute__((constructor)) static void choose_utf8(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
}

utf8proc_ssize_t utf8proc_iterate(const utf8proc_uint8_t *str, utf8proc_ssize_t strlen,
                                  utf8proc_int32_t *codepoint_ref) {
    *codepoint_ref = -1;
    if (strlen == 0) return 0;
    wchar_t code;
    ptrdiff_t size = (ptrdiff_t)mbrtowc(&code, (const char *)str, (size_t)strlen, &(mbstate_t){0});
    if (size < 0) return UTF8PROC_ERROR_INVALIDUTF8;
    *codepoint_ref = code;
    return size ? size : 1;
}

utf8proc_ssize_t utf8proc_encode_char(utf8proc_int32_t codepoint, utf8proc_uint8_t *dst) {
    ptrdiff_t size = (ptrdiff_t)wcrtomb((char *)dst, codepoint, &(mbstate_t){0});
    return size < 0 ? 0 : size;
}

utf8proc_category_t utf8proc_category(utf8proc_int32_t codepoint) {
    static uint8_t known[CHARACTER_COUNT]; /* The category plus one, once it has been asked for. */
    if (codepoint < 0 || codepoint >= CHARACTER_COUNT) return UTF8PROC_CATEGORY_CN;
    if (!known[codepoint]) known[codepoint] = 1 + browser_category(codepoint, CATEGORIES);
    return known[codepoint] - 1;
}

const char *utf8proc_category_string(utf8proc_int32_t codepoint) {
    static char name[3];
    for (int i = 0; i < 2; i++) name[i] = CATEGORIES[3 * utf8proc_category(codepoint) + i];
    return name;
}

utf8proc_int32_t utf8proc_toupper(utf8proc_int32_t c) {
    return (utf8proc_int32_t)towupper(c);
}

utf8proc_int32_t utf8proc_tolower(utf8proc_int32_t c) {
    return (utf8proc_int32_t)towlower(c);
}

int utf8proc_charwidth(utf8proc_int32_t codepoint) {
    int width = wcwidth(codepoint);
    return width < 0 ? 0 : width;
}
