"""Let twenty visitors use the compare page one by one, then all at once, for docs/speed.md.

python -m benchmarks.visitors

They speak the app's own protocol on loopback, since twenty browsers would take the cores it needs.
"""

import tempfile
import time
from collections.abc import Iterator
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
    first_column: float  # Seconds from pasting.
    whole_page: float
    entities: DataFrame


def run_page(session: ClientConnection, typed: dict[str, str]) -> Iterator[Element]:
    """The page's elements as they come, when it runs with these texts in its widgets."""
    request = BackMsg()
    request.rerun_script.SetInParent()
    for widget, text in typed.items():
        request.rerun_script.widget_states.widgets.add(id=widget, string_value=text)
    session.send(request.SerializeToString())
    while not (reply := ForwardMsg.FromString(session.recv(decode=False))).HasField(
        "script_finished"
    ):
        yield reply.delta.new_element


def visit(url: str, text: str) -> Visit:
    address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    with connect(address, proxy=None, open_timeout=None, ping_interval=None) as session:
        (box,) = (each.text_area.id for each in run_page(session, {}) if each.HasField("text_area"))
        started = time.perf_counter()
        timed = [(time.perf_counter() - started, each) for each in run_page(session, {box: text})]
    first = min(seconds for seconds, each in timed if "-grid" in each.bidi_component.id)
    (table,) = (each.dataframe.arrow_data.data for _, each in timed if each.HasField("dataframe"))
    return Visit(first, timed[-1][0], pa.ipc.open_stream(table).read_pandas())


def main() -> None:
    sentences = [document.text for document in track_named("theft-fiction").gold.documents]
    texts = ["".join(sentences[n * SENTENCES_EACH :][:SENTENCES_EACH]) for n in range(VISITORS)]
    with tempfile.TemporaryDirectory() as folder, running_app(Path(folder)) as url:
        visit(url, texts[0])  # Loads the models.
        serial = [visit(url, text) for text in texts]
        with ThreadPoolExecutor(VISITORS) as crowd:
            together = list(crowd.map(visit, [url] * VISITORS, texts))
            long = crowd.submit(visit, url, "".join(texts))
            time.sleep(serial[0].whole_page)
            overtaking = visit(url, texts[0])
    for alone, among_others in zip([*serial, serial[0]], [*together, overtaking], strict=True):
        assert_frame_equal(alone.entities, among_others.entities, check_exact=True)
    crowds = {
        "one by one": serial,
        "all at once": together,
        "one with all twenty texts": [long.result()],
        "one who comes just after that": [overtaking],
    }
    rows = [
        [
            name,
            f"{median(each.first_column for each in visits):.1f}",
            *(f"{of(each.whole_page for each in visits):.1f}" for of in (median, max)),
        ]
        for name, visits in crowds.items()
    ]
    header = ["visitors", "first column, median s", "last column, median s", "slowest, s"]
    print(markdown_table(header, rows))
    print(f"\nTexts of {mean(map(len, texts)):.0f} characters. Each got its serial result.")


if __name__ == "__main__":
    main()
