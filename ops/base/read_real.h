/* This header stands alone, so that lang/ can include it. */
#ifndef TSR_OPS_BASE_READ_REAL_H
#define TSR_OPS_BASE_READ_REAL_H

/* Reads a decimal number, "inf", "infinity" or "nan", with any sign, whatever the locale. Gives the
 * place after it, or `text` if none starts there. */
const char *read_real(const char *text, const char *end, double *result);

#endif
