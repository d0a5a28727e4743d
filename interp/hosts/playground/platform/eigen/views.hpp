// Column-major matrices in the caller's memory.
#ifndef TSR_INTERP_HOSTS_PLAYGROUND_PLATFORM_EIGEN_VIEWS_HPP
#define TSR_INTERP_HOSTS_PLAYGROUND_PLATFORM_EIGEN_VIEWS_HPP

// Emscripten turns Eigen's SSE into WebAssembly's vectors, but not the x86 assembly with which it
// works around the old GCC that Clang claims to be.
#include <Eigen/src/Core/util/Macros.h>
#undef EIGEN_COMP_GNUC
#define EIGEN_COMP_GNUC 0

#include <Eigen/Core>

using Complex = std::complex<double>;

template <class T> using Dense = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;
template <class T> using View = Eigen::Map<Dense<T>, 0, Eigen::OuterStride<>>;

template <class T> View<T> view(T *data, int rows, int columns, int step) {
    return View<T>(data, rows, columns, Eigen::OuterStride<>(step));
}

template <class T> View<T> view(const T *data, int rows, int columns, int step) {
    return view(const_cast<T *>(data), rows, columns, step);
}

#endif
