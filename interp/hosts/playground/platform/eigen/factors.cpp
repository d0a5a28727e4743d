// LU, Cholesky and QR.
#include "interp/hosts/playground/platform/eigen/lapacke.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <Eigen/QR>

namespace {

// PartialPivLU takes only square matrices, and a panel is tall.
template <class T> int getrf(int m, int n, T *a, int lda, int *pivots) {
    using Lu = Eigen::internal::partial_lu_impl<T, Eigen::ColMajor, int>;
    if (m == 0 || n == 0) return 0;
    int exchanges = 0;
    Eigen::Index first_zero = Lu::blocked_lu(m, n, a, lda, pivots, exchanges);
    for (int i = 0; i < std::min(m, n); i++) pivots[i]++;
    return static_cast<int>(first_zero) + 1;
}

template <class T> int laswp(int n, T *a, int lda, int first, int last, const int *pivots) {
    for (T *column = a; column < a + n * lda; column += lda) {
        for (int i = first - 1; i < last; i++) std::swap(column[i], column[pivots[i] - 1]);
    }
    return 0;
}

template <class T>
int getrs(int n, int count, const T *a, int lda, const int *pivots, T *b, int ldb) {
    View<T> factors = view(a, n, n, lda), sides = view(b, n, count, ldb);
    if (sides.size() == 0) return 0;
    laswp(count, b, ldb, 1, n, pivots);
    factors.template triangularView<Eigen::UnitLower>().solveInPlace(sides);
    factors.template triangularView<Eigen::Upper>().solveInPlace(sides);
    return 0;
}

template <class T> int potrf(char triangle, int n, T *a, int lda) {
    View<T> matrix = view(a, n, n, lda);
    if (triangle == 'U') matrix.adjointInPlace();
    Eigen::Index fault = Eigen::internal::llt_inplace<T, Eigen::Lower>::blocked(matrix);
    if (triangle == 'U') matrix.adjointInPlace();
    return static_cast<int>(fault) + 1;
}

template <class T> int geqrf(int m, int n, T *a, int lda, T *scales, T *work) {
    View<T> matrix = view(a, m, n, lda);
    for (int k = 0; k < std::min(m, n); k++) {
        double length = 0;
        matrix.col(k).tail(m - k).makeHouseholderInPlace(scales[k], length);
        matrix(k, k) = length;
        matrix.bottomRightCorner(m - k, n - k - 1)
            .applyHouseholderOnTheLeft(matrix.col(k).tail(m - k - 1), scales[k], work);
    }
    return 0;
}

// Each reflection is replaced by its column of Q, from the last to the first.
template <class T> int orgqr(int m, int n, int count, T *a, int lda, const T *scales, T *work) {
    View<T> q = view(a, m, n, lda);
    for (int k = n - 1; k >= 0; k--) {
        T scale = k < count ? Eigen::numext::conj(scales[k]) : T(0);
        if (k >= count) q.col(k).setZero();
        q.bottomRightCorner(m - k, n - k - 1)
            .applyHouseholderOnTheLeft(q.col(k).tail(m - k - 1), scale, work);
        if (k < count) q.col(k).tail(m - k - 1) *= -scale;
        q.col(k).head(k).setZero();
        q(k, k) = T(1) - scale;
    }
    return 0;
}

} // namespace

#define ROUTINES(T, letter, q_name)                                                                \
    int LAPACKE_##letter##getrf_work(int, int m, int n, T *a, int lda, int *pivots) {              \
        return getrf(m, n, a, lda, pivots);                                                        \
    }                                                                                              \
    int LAPACKE_##letter##laswp_work(int, int n, T *a, int lda, int first, int last,               \
                                     const int *pivots, int) {                                     \
        return laswp(n, a, lda, first, last, pivots);                                              \
    }                                                                                              \
    int LAPACKE_##letter##getrs_work(int, char, int n, int count, const T *a, int lda,             \
                                     const int *pivots, T *b, int ldb) {                           \
        return getrs(n, count, a, lda, pivots, b, ldb);                                            \
    }                                                                                              \
    int LAPACKE_##letter##potrf_work(int, char triangle, int n, T *a, int lda) {                   \
        return potrf(triangle, n, a, lda);                                                         \
    }                                                                                              \
    int LAPACKE_##letter##geqrf_work(int, int m, int n, T *a, int lda, T *scales, T *work, int) {  \
        return geqrf(m, n, a, lda, scales, work);                                                  \
    }                                                                                              \
    int LAPACKE_##q_name##_work(int, int m, int n, int count, T *a, int lda, const T *scales,      \
                                T *work, int) {                                                    \
        return orgqr(m, n, count, a, lda, scales, work);                                           \
    }

ROUTINES(double, d, dorgqr)
ROUTINES(Complex, z, zungqr)
