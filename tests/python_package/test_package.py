"""The installed Python package, with NumPy and PyTorch. ./dev python runs these."""

import contextlib
import doctest
import gc
import io
import multiprocessing
import os
import re
import signal
import threading
import unittest
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch
import tsr
from numpy.testing import assert_array_equal


def through(code: str, **variables: object) -> Any:
    return np.from_dlpack(tsr.evaluate(code, **variables))


def total(count: int) -> float:
    return float(tsr.evaluate("sum(ones(n) + arange(n) * 0)", n=count))


class Legacy:
    """An array of a library from before version 1 of DLPack."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __dlpack__(self, stream: None = None) -> Any:
        return self.array.__dlpack__()

    def __dlpack_device__(self) -> tuple[int, int]:
        return (1, 0)


class Arrays(unittest.TestCase):
    def test_every_dtype_and_layout_of_numpy(self) -> None:
        for dtype in [*"?bhilBHILefdFD", ">f8"]:
            a = np.arange(24).reshape(4, 6).astype(dtype)
            for view in a, a.T, a[::-1, ::2], a[:0], np.broadcast_to(a[0], (3, 6)):
                result = through("x", x=view)
                assert_array_equal(result, view)
                self.assertEqual(result.dtype, a.dtype.newbyteorder("="))

    def test_pytorch(self) -> None:
        a = torch.arange(6, dtype=torch.bfloat16)
        self.assertTrue(torch.equal(torch.from_dlpack(tsr.evaluate("a[a > 2]", a=a)), a[3:]))
        self.assertEqual(torch.from_dlpack(tsr.evaluate("a", a=a)).data_ptr(), a.data_ptr())
        self.assertTrue(torch.equal(torch.from_dlpack(tsr.evaluate("a[::-1]", a=a)), a.flip(0)))
        self.assertEqual(tsr.evaluate("x[0]", x=torch.tensor([1 + 2j]).conj().imag), -2)
        with self.assertRaisesRegex(BufferError, "detach"):
            tsr.evaluate("a", a=torch.ones(2, requires_grad=True))

    def test_nothing_is_copied(self) -> None:
        a = np.arange(10.0)
        view = through("a[2::3]", a=a)
        self.assertTrue(np.shares_memory(view, a) and not view.flags.writeable)
        result = tsr.evaluate("b = a * 2; {'b': b}", a=a)["b"]
        first, second = np.from_dlpack(result), np.asarray(result)
        self.assertTrue(np.shares_memory(first, second) and first.flags.writeable)
        self.assertFalse(np.shares_memory(first, np.from_dlpack(result, copy=True)))
        self.assertTrue(
            np.shares_memory(a, np.from_dlpack(tsr.evaluate("a[::-1]", a=a), copy=False))
        )

    def test_an_array_is_never_written(self) -> None:
        a = np.zeros(100_000)
        for code in "a[0] = 1; a", "a += 1; a", "import numpy\na[0] = 1; a", "np.exp(a, out=a)":
            self.assertEqual(through(code, a=a)[0], 1)
            self.assertFalse(a.any())

    def test_an_array_is_held_just_as_long_as_it_is_seen(self) -> None:
        a = np.arange(5)
        alive, view = weakref.ref(a), through("a[1:]", a=a)
        with self.assertRaises(TypeError):
            tsr.evaluate("1", held=[a, object()])
        tsr.evaluate("a", a=a).__dlpack__(max_version=(1, 0))
        del a
        self.assertIsNotNone(alive())
        del view
        gc.collect()
        self.assertIsNone(alive())

    def test_dlpack_before_version_1(self) -> None:
        a = np.arange(4)
        assert_array_equal(np.from_dlpack(Legacy(tsr.evaluate("a + 1", a=Legacy(a)))), a + 1)
        self.assertFalse(np.shares_memory(a, np.from_dlpack(Legacy(tsr.evaluate("a", a=a)))))
        with self.assertRaises(BufferError):
            tsr.evaluate("a", a=a).__dlpack__(copy=False)

    def test_a_tensor_describes_itself(self) -> None:
        x = tsr.evaluate("int8([[1, 2], [3, 4]])")
        self.assertEqual((x.shape, x.dtype, len(x)), ((2, 2), "int8", 2))
        self.assertEqual(x.tolist(), [[1, 2], [3, 4]])
        self.assertEqual([list(row) for row in x], x.tolist())
        self.assertEqual(
            repr(tsr.evaluate("zeros(999)")), "tsr.Tensor(shape=(999,), dtype=float64)"
        )
        with self.assertRaises(tsr.Error):
            bool(x)


class Values(unittest.TestCase):
    def test_plain_values_come_back_equal(self) -> None:
        value = {"a": [None, True, 2, 2.5, 1j, "é\0"], 7: {"nested": []}}
        self.assertEqual(tsr.evaluate("x['a']", x=value), value["a"])
        self.assertEqual(list(tsr.evaluate("x", x=value)), ["a", 7])
        self.assertEqual(tsr.evaluate("x", x=Path("a/b")), "a/b")
        self.assertEqual(tsr.evaluate("x + 1", x=signal.SIGHUP), 2)
        self.assertEqual(tsr.evaluate("sum(x)", x=range(4)), 6)
        self.assertEqual(tsr.evaluate("import math\n{(1, 2): {3}}"), {(1, 2): [3]})

    def test_a_number_is_pythons_and_goes_to_from_dlpack(self) -> None:
        result = tsr.evaluate("sum(a)", a=np.ones(3))
        self.assertTrue(result == np.from_dlpack(result) == 3 and isinstance(result, float))
        self.assertEqual(through("a * k", a=np.ones(1, "f4"), k=result).dtype, "f4")
        self.assertEqual(through("a * k", a=np.ones(1, "f4"), k=np.float64(3)).dtype, "f8")

    def test_a_table_with_text(self) -> None:
        table = {"city": np.array(["Oslo", "Lima", "Oslo"]), "rain": np.array([1.0, 2, 3])}
        wet = tsr.evaluate("t = table(t); t[t.city == 'Oslo']", t=table)
        self.assertEqual((wet["city"], wet["rain"].tolist()), (["Oslo", "Oslo"], [1, 3]))

    def test_what_cannot_pass_is_named(self) -> None:
        loop: list[object] = []
        loop.append(loop)
        for value, error in [
            (object(), TypeError),
            (np.ma.masked_equal([1, 2], 2), TypeError),
            (np.array(["2024"], "M8[Y]"), TypeError),
            (2**64, OverflowError),
            (loop, RecursionError),
            ({1.5: 1}, tsr.Error),
        ]:
            self.assertRaises(error, tsr.evaluate, "x", x=value)
        self.assertRaises(
            RecursionError, tsr.evaluate, "x = (); for i in range(99999) { x = (x,) }; x"
        )


class Running(unittest.TestCase):
    def test_an_error_has_tsrs_message(self) -> None:
        with self.assertRaisesRegex(tsr.Error, r"(?s)index 9 is out of range.*hint: "):
            tsr.evaluate("a[9]", a=np.ones(2))
        with self.assertRaisesRegex(tsr.Error, "status 2"):
            tsr.evaluate("exit(2)")

    def test_only_an_interpreter_keeps_variables(self) -> None:
        tsr.evaluate("kept = 1")
        self.assertRaisesRegex(tsr.Error, "unknown name `kept`", tsr.evaluate, "kept")
        session = tsr.Interpreter(threads=1)
        before = np.from_dlpack(session.evaluate("fn twice(x) = 2 * x; b = twice(a); b", a=[1, 2]))
        self.assertEqual(session.evaluate("b[0] = 0; twice(b)").tolist(), [0, 8])
        assert_array_equal(before, [2, 4])

    def test_printing_goes_to_pythons_streams(self) -> None:
        with contextlib.redirect_stdout(io.StringIO()) as out:
            tsr.evaluate("print('a', 1)")
            self.assertEqual(out.getvalue(), "a 1\n")
            out.close()
            self.assertRaisesRegex(ValueError, "closed", tsr.evaluate, "while True { print(1) }")

    def test_ctrl_c_keeps_the_variables(self) -> None:
        class Pressing(io.StringIO):
            def write(self, text: str) -> int:
                if text:
                    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
                return len(text)

        # A shell's background job starts with the signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        session = tsr.Interpreter()
        with contextlib.redirect_stdout(Pressing()), self.assertRaises(KeyboardInterrupt):
            session.evaluate("n = 7; print(n); while True { k = 1 }")
        self.assertEqual(session.evaluate("n"), 7)

    def test_threads_and_forked_processes(self) -> None:
        counts = [1_000_000 + i for i in range(8)]
        with ThreadPoolExecutor(3) as threads:
            self.assertEqual(list(threads.map(total, counts)), counts)
        self.assertEqual(total(counts[0]), counts[0])
        with multiprocessing.get_context("fork").Pool(2) as processes:
            self.assertEqual(processes.map_async(total, counts).get(60), counts)

    def test_the_manual(self) -> None:
        page = (Path(__file__).parents[2] / "docs/from-python.md").read_text()
        text = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.S))
        example = doctest.DocTestParser().get_doctest(text, {}, "the manual", None, 0)
        failed, attempted = doctest.DocTestRunner().run(example)
        self.assertTrue(attempted and not failed)
