import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

yy, xx = np.ogrid[:24, :32]
image = np.zeros((24, 32, 3), dtype=np.uint8)
image[(yy - 12) ** 2 + (xx - 16) ** 2 < 64] = [255, 128, 0]
image[..., 2] = xx * 8
gray = np.dot(image[..., :3], [0.25, 0.5, 0.25]).astype(np.uint8)
print(gray.dtype, gray.shape, gray.min(), gray.max(), (gray + 200).max())


def convolve2d(img, kernel):
    kh, kw = kernel.shape
    padded = np.pad(img, ((kh // 2,) * 2, (kw // 2,) * 2), mode="edge")
    out = np.zeros(img.shape)
    for i, j in np.ndindex(*img.shape):
        out[i, j] = np.sum(padded[i : i + kh, j : j + kw] * kernel[::-1, ::-1])
    return out


sobel = np.array([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]])
edges = np.hypot(convolve2d(gray, sobel), convolve2d(gray, sobel.T))
for row in edges[2:22:2]:
    print("".join(" .:#"[min(int(v) // 100, 3)] for v in row).rstrip())

median = np.median(sliding_window_view(gray, (3, 3)), axis=(-2, -1))
print(median.shape, median[10, 5:10])
hist, bins = np.histogram(gray.flatten(), 256, [0, 256])
cdf = hist.cumsum()
equalized = (255 * cdf / cdf[-1]).astype("uint8")[gray]
print(equalized[12, ::4], gray.reshape(6, 4, 8, 4).max(axis=(1, 3))[2])
red = image[:, :, 0]
red //= 2
image[:, :, [0, 2]] = image[:, :, [2, 0]]
print(repr(image[12, 15:17]))
