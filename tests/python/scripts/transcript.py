>>> import numpy as np
>>> a = np.arange(12).reshape(3, 4)
>>> a
array([[ 0,  1,  2,  3],
       [ 4,  5,  6,  7],
       [ 8,  9, 10, 11]])
>>> s = a[:, 1:3]  # a view
>>> s[:] = 10
>>> a.sum(axis=0,
...       keepdims=True)
array([[12, 30, 30, 21]])
>>> def f(x, y):
...     return 10 * x + y
...
>>> np.fromfunction(f, (2, 3), dtype=int)
array([[ 0,  1,  2],
       [10, 11, 12]])
>>> for row in a[:2]:
...     print(row)
...
[ 0 10 10  3]
[ 4 10 10  7]

>>> a.dtype.name, a.max(), a is s
('int64', np.int64(11), False)
>>> np.exp(np.arange(3))
array([1.        , 2.71828183, 7.3890561 ])
