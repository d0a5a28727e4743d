"""The project Jupyter's own checks, which hold each message to the protocol's schemas."""

import jupyter_kernel_test

from . import home  # noqa: F401


class Protocol(jupyter_kernel_test.KernelTests):
    kernel_name = "tsr"
    language_name = "tsr"
    file_extension = ".tsr"
    code_hello_world = 'print("hello, world")'
    code_stderr = "max(('a', 'b'), key=k => nan)"
    completion_samples = [
        {"text": "argpartit", "matches": {"argpartition"}},
        {"text": "linalg.eigv", "matches": {"eigvals", "eigvalsh"}},
    ]
    complete_code_samples = ["1", "x = [1, 2]", "?sum", "for i in range(3):\n    i\n\n"]
    incomplete_code_samples = ["x = [1,", "fn f(x) {", "for i in range(3):"]
    invalid_code_samples = ["x = = 1", "[1, 2))"]
    code_generate_error = "[1, 2] + [1, 2, 3]"
    code_execute_result = [
        {"code": "a = arange(6); a[a > 2]", "result": "[3, 4, 5]"},
        {"code": "1 / 3", "result": "0.333333"},
    ]
    code_display_data = [{"code": "plot([1, 4, 9])", "mime": "image/svg+xml"}]
    code_inspect_sample = "cumsum"
