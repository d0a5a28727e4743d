// The routines here have LAPACKE's names and do what ops/linalg/ asks of them, on column-major
// matrices. They use none of its workspace.
#ifndef TSR_INTERP_HOSTS_PLAYGROUND_PLATFORM_EIGEN_LAPACKE_HPP
#define TSR_INTERP_HOSTS_PLAYGROUND_PLATFORM_EIGEN_LAPACKE_HPP

#include "interp/hosts/playground/platform/eigen/views.hpp"

#define lapack_complex_double Complex
#include <lapacke.h>

enum { WORKSPACE_QUERY = -1, NO_MEMORY = -1, NO_CONVERGENCE = -2 };

// Eigen aborts when memory runs out, so room for its copies is tried first.
template <class T> bool has_room(int rows, int columns, int copies) {
    double bytes = static_cast<double>(rows) * columns * copies * sizeof(T);
    void *volatile trial = bytes < INT32_MAX ? malloc(static_cast<size_t>(bytes) + 1) : nullptr;
    bool found = trial != nullptr;
    free(trial);
    return found;
}

#endif
