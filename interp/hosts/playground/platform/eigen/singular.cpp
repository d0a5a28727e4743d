// Singular values, and least squares.
#include "interp/hosts/playground/platform/eigen/lapacke.hpp"

#include <Eigen/SVD>

namespace {

constexpr unsigned THIN = Eigen::ComputeThinU | Eigen::ComputeThinV;
constexpr unsigned FULL = Eigen::ComputeFullU | Eigen::ComputeFullV;

template <class T>
int gesdd(char mode, View<T> a, double *values, T *u, int ldu, T *vt, int ldvt, int work) {
    if (work == WORKSPACE_QUERY || a.size() == 0) return 0;
    int m = a.rows(), n = a.cols(), longer = std::max(m, n);
    if (!has_room<T>(longer, mode == 'A' ? longer : std::min(m, n), 12)) return NO_MEMORY;
    Eigen::BDCSVD<Dense<T>> svd(a, mode == 'A' ? FULL : mode == 'S' ? THIN : 0);
    if (svd.info() != Eigen::Success || !svd.singularValues().allFinite()) return NO_CONVERGENCE;
    std::copy(svd.singularValues().begin(), svd.singularValues().end(), values);
    if (mode == 'N') return 0;
    view(u, m, svd.matrixU().cols(), ldu) = svd.matrixU();
    view(vt, svd.matrixV().cols(), n, ldvt) = svd.matrixV().adjoint();
    return 0;
}

// Below each solution go numbers whose squares sum to its residual.
template <class T>
int gelsd(View<T> a, View<T> b, double *values, double cutoff, int *rank, int work) {
    if (work == WORKSPACE_QUERY || a.size() == 0) return 0;
    int m = a.rows(), n = a.cols();
    if (!has_room<T>(m, n + b.cols(), 12)) return NO_MEMORY;
    Eigen::BDCSVD<Dense<T>> svd(a, THIN);
    if (svd.info() != Eigen::Success || !svd.singularValues().allFinite()) return NO_CONVERGENCE;
    std::copy(svd.singularValues().begin(), svd.singularValues().end(), values);
    svd.setThreshold(cutoff < 0 ? Eigen::NumTraits<double>::epsilon() : cutoff);
    *rank = svd.rank();
    Dense<T> sides = b.topRows(m), solution = svd.solve(sides);
    sides.noalias() -= a * solution;
    b.setZero();
    b.topRows(n) = solution;
    for (int j = 0; m > n && j < b.cols(); j++) b(n, j) = sides.col(j).norm();
    return 0;
}

} // namespace

int LAPACKE_dgesdd_work(int, char mode, int m, int n, double *a, int lda, double *values, double *u,
                        int ldu, double *vt, int ldvt, double *, int work, int *) {
    return gesdd(mode, view(a, m, n, lda), values, u, ldu, vt, ldvt, work);
}

int LAPACKE_zgesdd_work(int, char mode, int m, int n, Complex *a, int lda, double *values,
                        Complex *u, int ldu, Complex *vt, int ldvt, Complex *, int work, double *,
                        int *) {
    return gesdd(mode, view(a, m, n, lda), values, u, ldu, vt, ldvt, work);
}

int LAPACKE_dgelsd_work(int, int m, int n, int count, double *a, int lda, double *b, int ldb,
                        double *values, double cutoff, int *rank, double *, int work, int *) {
    return gelsd(view(a, m, n, lda), view(b, ldb, count, ldb), values, cutoff, rank, work);
}

int LAPACKE_zgelsd_work(int, int m, int n, int count, Complex *a, int lda, Complex *b, int ldb,
                        double *values, double cutoff, int *rank, Complex *, int work, double *,
                        int *) {
    return gelsd(view(a, m, n, lda), view(b, ldb, count, ldb), values, cutoff, rank, work);
}
