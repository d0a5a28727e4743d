/* LU factorisation with row exchanges, of the square matrix in a routine's first slot. With
 * scratch->ctx set, these share out the work and stop early on Ctrl-C, with a negative status. */
#ifndef TSR_OPS_LINALG_LU_H
#define TSR_OPS_LINALG_LU_H

#include "ops/linalg/routine.h"

/* Puts the pivots in the index workspace. Above 0 if the matrix is singular. */
lapack_int lu_factor(const Routine *routine, Scratch *scratch);

/* After that, replaces the right-hand sides in the second slot by the solutions. */
lapack_int lu_solve(const Routine *routine, Scratch *scratch);

#endif
