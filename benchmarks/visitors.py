"""Let twenty visitors use the compare page one by one, then all at once, for docs/speed.md.

python -m benchmarks.visitors

They speak the app's own protocol on loopback, since twenty browsers would take the cores it needs.
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import pyarrow as pa
from pandas import DataFrame
from pandas.testing import assert_frame_equal
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from legal_ner_core.formats.markup import markdown_table
from legal_ner_core.leaderboard.tracks import track_named
from tests.servers import running_app

VISITORS = 20
SENTENCES_EACH = 4


class Visit(NamedTuple):
    seconds: float  # From pasting to the whole page.
    entities: DataFrame


def run_page(session: ClientConnection, typed: dict[str, str]) -> dict[str, Element]:
    """The last element of each kind, once the page has run with these texts in its widgets."""
    request = BackMsg()
    request.rerun_script.SetInParent()
    for widget, text in typed.items():
        request.rerun_script.widget_states.widgets.add(id=widget, string_value=text)
    session.send(request.SerializeToString())
    elements = {}
    while not (reply := ForwardMsg.FromString(session.recv(decode=False))).HasField(
        "script_finished"
    ):
        element = reply.delta.new_element
        elements[str(element.WhichOneof("type"))] = element
    return elements


def visit(url: str, text: str) -> Visit:
    address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    with connect(address, proxy=None, open_timeout=None, ping_interval=None) as session:
        box = run_page(session, {})["text_area"].text_area.id
        started = time.perf_counter()
        table = run_page(session, {box: text})["dataframe"].dataframe.arrow_data.data
        return Visit(time.perf_counter() - started, pa.ipc.open_stream(table).read_pandas())


def main() -> None:
    sentences = [document.text for document in track_named("theft-fiction").gold.documents]
    texts = ["".join(sentences[n * SENTENCES_EACH :][:SENTENCES_EACH]) for n in range(VISITORS)]
    with tempfile.TemporaryDirectory() as folder, running_app(Path(folder)) as url:
        visit(url, texts[0])  # Loads the models.
        serial = [visit(url, text) for text in texts]
        with ThreadPoolExecutor(VISITORS) as crowd:
            together = list(crowd.map(visit, [url] * VISITORS, texts))
    for alone, among_others in zip(serial, together, strict=True):
        assert_frame_equal(alone.entities, among_others.entities, check_exact=True)
    rows = [
        [name, *(f"{of(each.seconds for each in visits):.1f}" for of in (median, max))]
        for name, visits in (("one by one", serial), ("all at once", together))
    ]
    print(markdown_table(["visitors", "median wait, s", "slowest, s"], rows))
    print(f"\nTexts of {mean(map(len, texts)):.0f} characters. Each got its serial result.")


if __name__ == "__main__":
    main()
