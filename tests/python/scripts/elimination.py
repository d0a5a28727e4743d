from numpy import *

set_printoptions(precision=4, suppress=True)


def solve_by_elimination(A, b):
    n = len(b)
    M = hstack([A.astype(float), b.reshape(-1, 1)])
    for k in range(n):
        pivot = k + argmax(abs(M[k:, k]))
        if pivot != k:
            M[[k, pivot]] = M[[pivot, k]]
        for row in M[k + 1 :]:
            row -= row[k] / M[k, k] * M[k]
    x = zeros(n)
    for i in range(n - 1, -1, -1):
        x[i] = (M[i, -1] - dot(M[i, i + 1 : n], x[i + 1 :])) / M[i, i]
    return x


def gram_schmidt(A):
    Q = array(A, dtype=float64)
    for j in range(Q.shape[1]):
        q = Q[:, j]
        q -= Q[:, :j] @ (Q[:, :j].T @ q)
        q /= linalg.norm(q)
    return Q


def conjugate_gradient(A, b, x=None, tol=1e-10):
    x = zeros_like(b, dtype=float) if x is None else x
    r = b - A @ x
    p = r.copy()
    while (old := r @ r) > tol**2:
        alpha = old / (p @ A @ p)
        x += alpha * p
        r -= alpha * (A @ p)
        p = r + (r @ r) / old * p
    return x


A = array([[2, 1, -1], [-3, -1, 2], [-2, 1, 2]])
b = array([8, -11, -3])
print(solve_by_elimination(A, b), conjugate_gradient(A.T @ A, A.T @ b))
print(gram_schmidt(A))
print(f"det {linalg.det(A):.1f}, cond {linalg.cond(A):.2f}, rank {linalg.matrix_rank(A)}")
