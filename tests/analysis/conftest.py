import pyarrow as pa
import pyarrow.csv
import pytest
from corpus import SAMPLE

import lnsdb

PROSE = (
    "The committee published its annual report on Tuesday. According to the authors, the army's budget has grown by "
    "four percent since 1998, although the number of soldiers has fallen. The report, which was delayed by the war, "
    "recommends that the government review its weapons programme. A spokesman for the ministry said that it would "
    "respond in due course, and that no decision had been made about the future of the northern bases."
)
FOREIGN = "quiero bailar contigo toda la noche\nporque tus ojos brillan como estrellas\nnunca olvidaré aquella mañana"


@pytest.fixture(scope="session")
def songs():
    """The sample, and texts of every status."""
    options = pyarrow.csv.ParseOptions(newlines_in_values=True)
    sample = pyarrow.csv.read_csv(SAMPLE, parse_options=options).select(["title", "lyrics"]).to_pylist()
    odd = {
        "Report": PROSE,
        "Noche": FOREIGN,
        "Blank": "",
        "Gap": None,
        "Tune": "[Instrumental]",
        "Amen (Live)": "pray to god in heaven",
        "Mixed": f"[Chorus]\n{sample[0]['lyrics']}\n{FOREIGN.splitlines()[1]}",
        None: sample[1]["lyrics"] + "\nand the soldiers went to war",
    }
    return pa.Table.from_pylist([{"title": title, "lyrics": text} for title, text in odd.items()] + sample)


@pytest.fixture(scope="session")
def loaded(songs, tmp_path_factory):
    """Those songs in order, measured and tagged. Not to be changed."""
    database = lnsdb.connect(tmp_path_factory.mktemp("analysis") / "songs.duckdb")
    database.load_lyrics(songs.append_column("id", pa.array(range(len(songs)))))
    database.measure()
    database.tag_subjects()
    return database
