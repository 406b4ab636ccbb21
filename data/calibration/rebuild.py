"""Make the reference calibration: python data/calibration/rebuild.py CORPUS [--check]"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import numpy as np

import lnsdb
from lnsdb.novelty import reference
from lnsdb.novelty.lookups import active_curves

# Processors round a few trimeans into neighbouring bins; a change of rules moves percentiles by far more.
MILLIONTHS_OF_SLACK = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--check", action="store_true", help="fail if the bundled one differs, and write nothing")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        database = lnsdb.connect(Path(folder) / "reference.duckdb")
        database.load_lyrics(arguments.corpus)
        [record] = database.calibrate().dicts()
        with database.reading() as connection:
            lengths, curves = active_curves(connection)
    record = {
        name: value for name, value in record.items() if name not in ("calibration_id", "name", "active", "rests_on")
    }

    if arguments.check:
        bundled = json.loads(reference.RECORD_FILE.read_text(encoding="utf-8"))
        stale = [name for name in record if name not in ("made_at", "lnsdb_version") and record[name] != bundled[name]]
        if stale or np.abs(curves - reference.curves(lengths)).max() > MILLIONTHS_OF_SLACK:
            sys.exit(f"The bundled calibration is out of date: {', '.join(stale) or 'its curves'} changed.")
        print("The bundled calibration is what this corpus gives.")
        return
    differences = np.diff(curves, axis=1, prepend=0).astype(np.int32)
    np.savez_compressed(
        reference.CURVES_FILE, **{str(length): row for length, row in zip(lengths, differences, strict=True)}
    )
    reference.RECORD_FILE.write_text(json.dumps(record, indent=2, default=str) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
