#include "interp/hosts/playground/platform/eigen/lapacke.hpp"

#include <Eigen/Eigenvalues>

namespace {

template <class T> int heevd(char mode, char triangle, View<T> a, double *values, int work) {
    if (work == WORKSPACE_QUERY || a.size() == 0) return 0;
    if (!has_room<T>(a.rows(), a.rows(), 4)) return NO_MEMORY;
    Dense<T> lower = a;
    if (triangle == 'U') lower = a.adjoint();
    int wanted = mode == 'V' ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly;
    Eigen::SelfAdjointEigenSolver<Dense<T>> solver(lower, wanted);
    if (solver.info() != Eigen::Success) return NO_CONVERGENCE;
    std::copy(solver.eigenvalues().begin(), solver.eigenvalues().end(), values);
    if (mode == 'V') a = solver.eigenvectors();
    return 0;
}

} // namespace

int LAPACKE_dsyevd_work(int, char mode, char triangle, int n, double *a, int lda, double *values,
                        double *, int work, int *, int) {
    return heevd(mode, triangle, view(a, n, n, lda), values, work);
}

int LAPACKE_zheevd_work(int, char mode, char triangle, int n, Complex *a, int lda, double *values,
                        Complex *, int work, double *, int, int *, int) {
    return heevd(mode, triangle, view(a, n, n, lda), values, work);
}

// A conjugate pair of vectors is given as the real and the imaginary part of the first.
int LAPACKE_dgeev_work(int, char, char mode, int n, double *a, int lda, double *real,
                       double *imaginary, double *, int, double *vectors, int ldv, double *,
                       int work) {
    if (work == WORKSPACE_QUERY || n == 0) return 0;
    if (!has_room<double>(n, n, 10)) return NO_MEMORY;
    Eigen::EigenSolver<Dense<double>> solver(Dense<double>(view(a, n, n, lda)), mode == 'V');
    if (solver.info() != Eigen::Success) return NO_CONVERGENCE;
    for (int j = 0; j < n; j++) {
        real[j] = solver.eigenvalues()[j].real();
        imaginary[j] = solver.eigenvalues()[j].imag();
    }
    if (mode != 'V') return 0;
    Dense<Complex> whole = solver.eigenvectors();
    for (int j = 0; j < n; j++) {
        for (int i = 0; i < n; i++)
            vectors[j * ldv + i] = imaginary[j] < 0 ? whole(i, j - 1).imag() : whole(i, j).real();
    }
    return 0;
}

int LAPACKE_zgeev_work(int, char, char mode, int n, Complex *a, int lda, Complex *values, Complex *,
                       int, Complex *vectors, int ldv, Complex *, int work, double *) {
    if (work == WORKSPACE_QUERY || n == 0) return 0;
    if (!has_room<Complex>(n, n, 8)) return NO_MEMORY;
    Dense<Complex> matrix = view(a, n, n, lda);
    Eigen::ComplexEigenSolver<Dense<Complex>> solver(matrix, mode == 'V');
    if (solver.info() != Eigen::Success) return NO_CONVERGENCE;
    std::copy(solver.eigenvalues().begin(), solver.eigenvalues().end(), values);
    if (mode == 'V') view(vectors, n, n, ldv) = solver.eigenvectors();
    return 0;
}
