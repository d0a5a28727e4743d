"""The example notebook, from top to bottom."""

import unittest
from xml.etree import ElementTree

import nbformat
from nbclient import NotebookClient

from .home import ROOT


class Example(unittest.TestCase):
    def test_runs_with_tables_and_plots(self):
        notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
        NotebookClient(notebook, timeout=60).execute()
        nbformat.validate(notebook)
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        self.assertEqual([cell.execution_count for cell in cells], list(range(1, len(cells) + 1)))
        self.assertEqual(cells[0].outputs[0].data["text/plain"], "[9, 16, 25]")
        data = [output.get("data", {}) for cell in cells for output in cell.outputs]
        for kind in "text/html", "image/svg+xml":
            documents = [each[kind] for each in data if kind in each]
            self.assertEqual(len(documents), 2)
            for document in documents:
                ElementTree.fromstring(document)
