"""What a user does in a notebook, through jupyter_client."""

import signal
import subprocess
import sys
import unittest
from typing import Any
from xml.etree import ElementTree

from jupyter_client.manager import KernelManager
from jupyter_client.session import Session

from .home import HOME

PATIENCE = 20


class KernelCase(unittest.TestCase):
    def setUp(self):
        self.start()

    def start(self, **settings):
        self.manager = KernelManager(kernel_name="tsr", **settings)
        self.manager.start_kernel(stderr=subprocess.DEVNULL)
        self.addCleanup(self.manager.shutdown_kernel)
        self.client = self.manager.client()
        self.client.start_channels()
        self.addCleanup(self.client.stop_channels)
        self.client.wait_for_ready(PATIENCE)

    def until(self, request, is_last):
        """The outputs of a request, each as its content with a `kind`."""
        outputs: list[dict[str, Any]] = []
        while not outputs or not is_last(outputs[-1]):
            message = self.client.get_iopub_msg(timeout=PATIENCE)
            if message["parent_header"].get("msg_id") == request:
                outputs.append({**message["content"], "kind": message["msg_type"]})
        return outputs

    def reply(self, request):
        while True:
            message = self.client.get_shell_msg(timeout=PATIENCE)
            if message["parent_header"]["msg_id"] == request:
                return message["content"]

    def finish(self, request):
        outputs = self.until(request, lambda output: output.get("execution_state") == "idle")
        shown = [each for each in outputs if each["kind"] not in ("status", "execute_input")]
        return self.reply(request), shown

    def outputs(self, code, **options):
        return self.finish(self.client.execute(code, **options))[1]

    def results(self, code):
        return [each["data"]["text/plain"] for each in self.outputs(code) if "data" in each]

    def begin(self, code):
        """Starts a cell, and waits until it has printed."""
        request = self.client.execute(code)
        self.until(request, lambda output: output.get("name") == "stdout")
        return request


class Cells(KernelCase):
    def test_outputs_keep_their_order(self):
        outputs = self.outputs(
            "print(1); print(2); 3; x = max(('a', 'b'), key=k => nan); print(5); nowhere"
        )
        kinds = [each.get("name", each["kind"]) for each in outputs]
        self.assertEqual(kinds, ["stdout", "execute_result", "stderr", "stdout", "error"])
        self.assertIn("nowhere", outputs[-1]["evalue"])

    def test_python_shows_only_its_last_value(self):
        self.assertEqual(self.results("1\n2"), ["1", "2"])
        self.assertEqual(self.results("import numpy as np\n1\nnp.arange(2)"), ["array([0, 1])"])
        self.assertEqual(self.results("1\nx = 2"), [])
        self.assertEqual(self.results("x;  # quiet"), [])

    def test_pyplot_needs_no_show(self):
        code = "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]);"
        self.assertEqual(self.results(code), ["<a plot>"])
        self.assertEqual(self.results("'\\n'.join(['a'])"), ["'a'"])
        self.assertEqual(self.results('"""\n%matplotlib"""'), ["'\\n%matplotlib'"])

    def test_text_in_a_table_stays_text(self):
        nasty = "<script>alert(1)</script> &amp; $x$"
        (output,) = self.outputs(f'{{"<b>": ["{nasty}", "é"], "n": [1.5, nan]}}')
        page = ElementTree.fromstring(output["data"]["text/html"])
        self.assertEqual([cell.text for cell in page.iter("th")], ["<b>", "n"])
        self.assertEqual([cell.text for cell in page.iter("td")], [nasty, "1.5", "é", "nan"])
        self.assertIn("mathjax_ignore", page.attrib["class"])

    def test_a_large_table_is_cut(self):
        (output,) = self.outputs('{f"c{i}": arange(100_000) for i in range(500)}')
        self.assertLess(len(output["data"]["text/html"]), 100_000)
        self.assertIn("100000 rows, 500 columns", output["data"]["text/html"])

    def test_a_long_list_is_cut(self):
        (text,) = self.results("import math\n['é'] * 1_000_000")
        self.assertTrue(text.startswith("['é', 'é'") and text.endswith("..."))
        self.assertLess(len(text), 101_000)

    def test_many_prints_are_few_messages(self):
        outputs = self.outputs("for i in range(100_000) { print(i) }")
        self.assertEqual("".join(each["text"] for each in outputs).split()[-1], "99999")
        self.assertLess(len(outputs), 1000)

    def test_endless_printing_is_cut_off(self):
        outputs = self.outputs('line = "x" * 1_000_000; for i in range(100) { print(line) }')
        self.assertIn("more than 50 MB", outputs[-1]["text"])

    def test_an_error_stops_the_cells_that_wait(self):
        requests = [
            self.client.execute(code)
            for code in ("import time; x = 1; time.sleep(0.2); oops", "x = 2")
        ]
        self.assertEqual([self.reply(each)["status"] for each in requests], ["error", "aborted"])
        self.assertEqual(self.results("x"), ["1"])

    def test_a_silent_cell_is_not_seen_or_counted(self):
        self.assertEqual(self.outputs("x = 1; print(x); x", silent=True), [])
        self.assertEqual(self.outputs("x")[0]["execution_count"], 1)

    def test_a_cell_is_not_cut_short_at_a_nul(self):
        self.assertIn("NUL", self.outputs("x = 1\0 + 1")[0]["evalue"])

    def test_exit_ends_only_the_cell(self):
        self.assertEqual(self.outputs("x = 1; exit(); x = 2"), [])
        self.assertIn("status 3", self.outputs("exit(3)")[0]["evalue"])
        self.assertEqual(self.results("x"), ["1"])

    def test_interrupts_keep_the_variables(self):
        for interrupt in (
            self.manager.interrupt_kernel,
            lambda: self.manager.signal_kernel(signal.SIGINT),
        ):
            for endless in "while True: pass", "time.sleep(1000)":
                request = self.begin(f"import time; x = 7\nprint('begun')\n{endless}")
                self.assertTrue(self.client.is_alive())
                interrupt()
                self.assertEqual(self.finish(request)[0]["ename"], "Interrupted")
                self.assertEqual(self.results("x"), ["7"])

    def test_a_long_call_into_lapack_is_interrupted(self):
        request = self.begin("m = random.rand(3000, 3000); print('begun'); linalg.eig(m)")
        self.manager.interrupt_kernel()
        self.assertEqual(self.finish(request)[0]["ename"], "Interrupted")
        self.assertEqual(self.results("m.shape"), ["(3000, 3000)"])

    def test_input(self):
        request = self.client.execute('"Hello, " + input("Name? ")')
        self.assertEqual(self.client.get_stdin_msg(timeout=PATIENCE)["content"]["prompt"], "Name? ")
        self.client.input("Zoë")
        self.assertEqual(self.finish(request)[1][0]["data"]["text/plain"], '"Hello, Zoë"')
        request = self.client.execute("input()")
        self.client.get_stdin_msg(timeout=PATIENCE)
        self.manager.interrupt_kernel()
        self.assertEqual(self.finish(request)[0]["ename"], "Interrupted")
        self.assertIn("input has ended", self.outputs("input()", allow_stdin=False)[0]["evalue"])

    def test_completion_counts_characters(self):
        (HOME / "rain.csv").write_text("a\n1\n")
        self.outputs('t = {"größe": [1], "gross": [2]}')
        for before, word, matches in [
            ('"😀" + t.', "gr", ["gross", "größe"]),
            ('t["', "grö", ["größe"]),
            ('load("', "./ra", ["./rain.csv"]),
        ]:
            reply = self.reply(self.client.complete(before + word + ")", len(before + word)))
            self.assertEqual(reply["matches"], matches)
            self.assertEqual(reply["cursor_start"], len(before))
            self.assertEqual(reply["cursor_end"], len(before + word))

    def test_help_is_on_the_name_or_its_call(self):
        self.outputs("m = zeros((2, 3))")
        for before, after, words in [
            ("cums", "um(m)", "cumsum("),
            ("linalg.solve(m, [1, ", "])", "solve("),
            ("sum(m", ")", "shape (2, 3)"),
        ]:
            reply = self.reply(self.client.inspect(before + after, len(before)))
            self.assertIn(words, reply["data"]["text/plain"])
        self.assertFalse(self.reply(self.client.inspect("nowhere", 99))["found"])


class Lifetime(KernelCase):
    def test_a_wrongly_signed_cell_is_not_run(self):
        self.outputs("x = 1")
        socket = self.client.shell_channel.socket
        for key in b"another key", b"":
            Session(key=key).send(socket, "execute_request", {"code": "x = 2"})
        socket.send_multipart([b"no", b"message"])
        self.assertEqual(self.results("x"), ["1"])

    def test_it_stops_when_asked_even_in_a_loop(self):
        self.begin("print(1); while True { }")
        process = self.manager.provisioner.process
        self.client.shutdown()
        self.assertEqual(self.client.get_control_msg(timeout=PATIENCE)["content"]["status"], "ok")
        self.assertEqual(process.wait(PATIENCE), 0)

    def test_it_has_a_heartbeat_in_a_loop(self):
        self.begin("print(1); while True { }")
        with self.manager.connect_hb() as socket:
            socket.send(b"ping")
            self.assertTrue(socket.poll(PATIENCE * 1000))
            self.assertEqual(socket.recv(), b"ping")

    def test_sockets_in_files(self):
        self.start(transport="ipc", ip=str(HOME / "socket"))
        self.assertEqual(self.results("1 + 1"), ["2"])

    def test_it_does_not_outlive_jupyter(self):
        launch = (
            "import os; from jupyter_client.manager import start_new_kernel\n"
            "manager, _ = start_new_kernel(kernel_name='tsr')\n"
            "print(manager.provisioner.pid, flush=True); os._exit(0)"
        )
        # The kernel holds the pipe open for as long as it lives.
        ended = subprocess.run(
            [sys.executable, "-c", launch], capture_output=True, timeout=PATIENCE
        )
        self.assertTrue(ended.stdout.strip().isdigit())
