"""What the collection holds, and the report's findings."""

import pyarrow as pa

from lnsdb.report import Plot, findings
from lnsdb.web.reader import Reader, remembered
from lnsdb.web.view import Figure, View

_FURTHER = {
    "Artists": "/rankings/artists",
    "Vocabulary": "/rankings/artists?measure=vocabulary",
    "Genres": "/rankings/genres",
    "Over the years": "/rankings/years",
    "Subjects": "/subjects",
}


def home(reader: Reader) -> View:
    return overview(reader)


@remembered
def overview(reader: Reader) -> View:
    counts = reader.info("funnel")["funnel"]
    figures, cards = {}, []
    for section in findings(reader):
        plot = next((part for part in section.parts if isinstance(part, Plot)), None)
        if plot:
            figures[plot.stem] = Figure(plot)
        if plot or section.finding:
            further = _FURTHER.get(section.title, "/compare")
            cards.append({"section": section, "figure": plot and plot.stem, "further": further})
    said = [{"topic": card["section"].title, "finding": card["section"].finding} for card in cards]  # type: ignore[union-attr]
    return View(
        "Explore the songs",
        {
            "findings": pa.Table.from_pylist(said, pa.schema({"topic": pa.string(), "finding": pa.string()})),
            "counts": counts.table,
        },
        figures=figures,
        shown={"counts": dict(iter(counts)), "cards": cards},
    )
