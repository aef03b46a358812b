import nbformat
from nbclient import NotebookClient

SLOW_LOOP = """
import time
from bayesnotes.display import _progress
_progress.QUIET_SECONDS = 0.01
for _ in _progress.with_progress(range(2), 2):
    time.sleep(0.6)
"""


def test_a_notebook_sees_the_bar_and_stores_nothing():
    updates = []

    class Watching(NotebookClient):
        def process_message(self, msg, cell, cell_index):
            updates.append(msg["content"].get("data", {}).get("text/plain", ""))
            return super().process_message(msg, cell, cell_index)

    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SLOW_LOOP)])
    Watching(notebook).execute()
    assert any("1/2" in update for update in updates)
    assert [output["data"] for output in notebook.cells[0].outputs] == [{}]
