#include "interp/hosts/playground/platform/eigen/eigen.h"
#include "interp/hosts/playground/platform/eigen/views.hpp"

namespace {

// A row-major matrix is seen as its transpose.
template <class T> View<T> as_stored(EigenMatrix m) {
    T *data = static_cast<T *>(m.data);
    return m.is_row_major ? view(data, m.columns, m.rows, m.step)
                          : view(data, m.rows, m.columns, m.step);
}

template <class T, class Use> void with_transpose(EigenMatrix m, Use use) {
    m.is_row_major ? use(as_stored<T>(m)) : use(as_stored<T>(m).transpose());
}

template <class T> void multiply(EigenMatrix a, EigenMatrix b, EigenMatrix c) {
    with_transpose<T>(b, [&](const auto &left) {
        with_transpose<T>(a, [&](const auto &right) { as_stored<T>(c).noalias() = left * right; });
    });
}

template <class T> void eliminate(EigenMatrix lower, EigenMatrix a, EigenMatrix b, EigenMatrix c) {
    View<T> solved = as_stored<T>(b);
    as_stored<T>(lower).template triangularView<Eigen::UnitLower>().solveInPlace(solved);
    as_stored<T>(c).noalias() -= as_stored<T>(a) * solved;
}

} // namespace

void eigen_multiply(EigenType type, EigenMatrix a, EigenMatrix b, EigenMatrix c) {
    if (type.is_complex) {
        (type.is_single ? multiply<std::complex<float>> : multiply<Complex>)(a, b, c);
    } else {
        (type.is_single ? multiply<float> : multiply<double>)(a, b, c);
    }
}

void eigen_eliminate(bool is_complex, EigenMatrix lower, EigenMatrix a, EigenMatrix b,
                     EigenMatrix c) {
    (is_complex ? eliminate<Complex> : eliminate<double>)(lower, a, b, c);
}
