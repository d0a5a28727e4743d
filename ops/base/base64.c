#include "ops/base/base64.h"

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void text_add_base64(Text *out, Bytes bytes) {
    for (int64_t at = 0; at < bytes.length; at += 3) {
        int count = (int)min_int(bytes.length - at, 3);
        uint32_t bits = 0;
        for (int i = 0; i < count; i++)
            bits |= (uint32_t)(uint8_t)bytes.start[at + i] << (16 - 8 * i);
        char group[] = "====";
        for (int i = 0; i <= count; i++) group[i] = DIGITS[bits >> (18 - 6 * i) & 63];
        text_add(out, group);
    }
}

void text_add_from_base64(Text *out, Bytes digits) {
    uint32_t bits = 0;
    for (int64_t i = 0; i < digits.length; i++) {
        const char *digit = memchr(DIGITS, digits.start[i], sizeof DIGITS - 1);
        if (!digit) return;
        bits = bits << 6 | (uint32_t)(digit - DIGITS);
        if (i % 4) text_add_bytes(out, &(char){(char)(bits >> (6 - 2 * (i % 4)))}, 1);
    }
}
