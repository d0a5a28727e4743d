/* The routines are those of eigen/, which are linked in. */
#include "ops/linalg/lapack.h"

#define TWINS(real, twin) .real = LAPACKE_##real##_work, .twin = LAPACKE_##twin##_work,
Lapack lapack = {LAPACK_ROUTINES(TWINS)};

bool lapack_load(Context *ctx) {
    (void)ctx;
    return true;
}
