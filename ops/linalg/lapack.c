#include "ops/linalg/lapack.h"

#include "ops/base/shared_library.h"
#include "ops/linalg/blas.h"

Lapack lapack;

bool lapack_load(Context *ctx) {
#define SYMBOL(name) {"LAPACKE_" #name "_work", &lapack.name},
#define SYMBOLS(real, twin) SYMBOL(real) SYMBOL(twin)
    static const SharedSymbol symbols[] = {LAPACK_ROUTINES(SYMBOLS)};
    /* BLAS comes first, or LAPACKE would bring it in with its threads. */
    return blas_load(ctx) &&
           shared_library_load(ctx, "liblapacke.so.3", "liblapacke", symbols, COUNT_OF(symbols));
}
