// Every transform is done as a complex one in double precision.
#include "interp/hosts/playground/platform/eigen/eigen.h"
#include "interp/hosts/playground/platform/eigen/views.hpp"

#include <unsupported/Eigen/FFT>

namespace {

using Line = std::vector<Complex>;

// Eigen takes n times the sum of n's prime factors, so a large one is left to `by_convolution`.
bool has_small_factors(size_t n) {
    for (size_t factor = 2; factor < 100; factor++) {
        while (n % factor == 0) n /= factor;
    }
    return n == 1;
}

// Eigen keeps a table for each length that it has seen, so it is shown only one.
Line directly(const Line &line) {
    static Eigen::FFT<double> fft;
    static size_t length;
    if (line.size() == 1) return line;
    if (line.size() != length) fft.impl().clear();
    length = line.size();
    Line spectrum(length);
    fft.fwd(spectrum.data(), line.data(), static_cast<Eigen::Index>(length));
    return spectrum;
}

// Bluestein's: as 2jk = j² + k² - (k - j)², the transform is a convolution with a chirp.
Line by_convolution(Line line) {
    size_t n = line.size(), padded = 1;
    while (padded < 2 * n) padded *= 2;
    Line chirp(padded), product(padded);
    for (size_t k = 0; k < n; k++) {
        double turn = static_cast<double>(uint64_t{k} * k % (2 * n)) / static_cast<double>(n);
        chirp[k] = chirp[(padded - k) % padded] = std::polar(1.0, M_PI * turn);
        product[k] = line[k] * conj(chirp[k]);
    }
    Line filter = directly(chirp);
    product = directly(product);
    for (size_t k = 0; k < padded; k++) product[k] = conj(product[k] * filter[k]);
    product = directly(product);
    for (size_t k = 0; k < n; k++)
        line[k] = conj(product[k] * chirp[k]) / static_cast<double>(padded);
    return line;
}

// The inverse is the conjugate of the forward transform of the conjugate.
template <class Real>
void transform(bool is_real, bool is_inverse, int n, const void *in, void *out) {
    int frequencies = is_real ? n / 2 + 1 : n;
    const auto *pairs = static_cast<const std::complex<Real> *>(in);
    Line line(n);
    for (int i = 0; i < n; i++) {
        if (is_inverse) {
            line[i] = i < frequencies ? conj(pairs[i]) : pairs[n - i];
        } else {
            line[i] = is_real ? static_cast<const Real *>(in)[i] : pairs[i];
        }
    }
    line = has_small_factors(n) ? directly(line) : by_convolution(std::move(line));
    for (int i = 0; i < (is_inverse ? n : frequencies); i++) {
        if (is_inverse && is_real) {
            static_cast<Real *>(out)[i] = static_cast<Real>(line[i].real());
        } else {
            double imaginary = is_inverse ? 0 - line[i].imag() : line[i].imag(); // Never -0.
            static_cast<std::complex<Real> *>(out)[i] = Complex(line[i].real(), imaginary);
        }
    }
}

} // namespace

void eigen_transform(EigenType signal, bool is_inverse, int n, const void *in, void *out) {
    (signal.is_single ? transform<float> : transform<double>)(!signal.is_complex, is_inverse, n, in,
                                                              out);
}
