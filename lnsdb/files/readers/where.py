"""The user's SQL condition, as a filter on the records of a file."""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import sqlglot
from sqlglot import exp

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.genre_conditions import GENRE_MACROS, with_listed_genres
from lnsdb.files.readers.numbers import ColumnStyles, number_sandbox, read_numbers
from lnsdb.messages import Parameter
from lnsdb.wording import quoted_names

_WHERE = Parameter("where")
_DOUBLE_DIGITS = 15
_DECIMAL_DIGITS = 29
_NUMERIC = ("number", "integer", "long integer")
_CASTS = {
    "text": "nullif(trim(:cell), '')",
    "number": "try_cast(:cell as double)",
    # A cell with more digits than a decimal holds is still beyond any shorter number.
    "integer": "coalesce(try_cast(:cell as decimal(38, 9)), "
    f"sign(try_cast(:cell as double)) * {'9' * _DECIMAL_DIGITS}::decimal(38, 9))",
    "long integer": "try_cast(:cell as bignum)",
    "boolean": "try_cast(regexp_replace(trim(:cell), '[.]0$', '') as boolean)",
    "date": "try_cast(:cell as timestamp)",
}


class RowFilter:
    """A file's columns are all text, with blank cells as NULL.

    Where the condition uses one as a number, a boolean or a date it is cast, and a cell that is no such thing
    counts as NULL. So does a column that some records lack.
    """

    def __init__(self, condition: str, name_of: Callable[[int], str]) -> None:
        self._name_of = name_of
        try:
            parsed = sqlglot.parse(condition, dialect="duckdb")
        except sqlglot.errors.SqlglotError:
            parsed = []
        if len(parsed) != 1 or not isinstance(tree := parsed[0], exp.Condition):
            advice = "Write it like this: territory = 'US' and views > 1000"
            raise LnsdbError(Parameter("where", condition), ": not one SQL condition. ", advice)
        tree = with_listed_genres(tree)
        self._query = exp.select(exp.cast(exp.paren(tree.transform(_numbers_first)), "boolean")).from_("records")
        self._connection = number_sandbox(*GENRE_MACROS)
        self._headers: dict[str, str] = {}
        self._styles: dict[str, ColumnStyles] = defaultdict(ColumnStyles)
        self._source = 0  # The one being read.
        self.left_out = 0
        self.not_numbers = 0  # Filled cells of the records left out.

    @property
    def notes(self) -> list[str]:
        doubts = ([style.doubt(name) for style in styles.values()] for name, styles in self._styles.items())
        return [first for each in doubts if (first := next(filter(None, each), None))]

    def marked(self, batches: Iterable[tuple[pa.Table, pa.Table, bool]]) -> Iterator[pa.Table]:
        """The songs, with `is_wanted`. Each batch is songs, their records, and whether more columns may come.

        While a cell such as 1,234 has two readings, batches wait on disk for the rest of its file to settle the matter.
        """
        batches = iter(batches)
        for songs, records, more_columns in batches:
            self._learn(songs, records, more_columns)
            if not self._is_open():
                yield self._mark(songs, records)
                continue
            with tempfile.TemporaryFile() as waiting:
                pickle.dump((songs, records), waiting)
                while self._is_open() and (batch := next(batches, None)):
                    self._learn(*batch)
                    pickle.dump(batch[:2], waiting)
                waiting.seek(0)
                while waiting.peek(1):
                    yield self._mark(*pickle.load(waiting))

    def _is_open(self) -> bool:
        return any(styles[self._source].is_open for styles in self._styles.values())

    def _learn(self, songs: pa.Table, records: pa.Table, more_columns: bool) -> None:
        """Take note of the headers, and of how the columns that are used as numbers write them."""
        self._headers |= {header.lower(): header for header in records.column_names}
        fields = {field.name.lower(): field for field in records.schema}
        numeric = set()
        for column in self._query.find_all(exp.Column):
            if (name := _name(column)).lower() not in self._headers and not more_columns:
                raise LnsdbError(
                    _WHERE,
                    f": no column {quoted_names([name])} among {quoted_names(self._headers.values())}. "
                    "Put text in 'single quotes', and a header that has spaces in \"double quotes\".",
                )
            field = fields.get(name.lower())
            if field and field.type == pa.string() and _use_of(column, fields) in _NUMERIC:
                numeric.add(field.name)
        for name in numeric:
            self._styles[name.lower()].add(self._connection, records[name], songs["source"])
        if len(songs):
            self._source = songs["source"][-1].as_py()

    def _numbers(self, name: str, cells: pa.Array, sources: pa.Array) -> pa.Table:
        """A column as numbers, each under the decimal mark of its own source."""
        styles = {source: self._styles[name.lower()][source] for source in sources.unique().to_pylist()}
        for source, style in styles.items():
            if fault := style.fault(name):
                raise LnsdbError(_WHERE, f", in {self._name_of(source)}: {fault} Write its numbers one way.")
        with_commas = pa.array([source for source, style in styles.items() if style.has_decimal_comma], sources.type)
        return read_numbers(self._connection, cells, pc.is_in(sources, with_commas))

    def _mark(self, songs: pa.Table, records: pa.Table) -> pa.Table:
        query = self._query.copy()
        used: dict[str, pa.Array] = {}
        numbers: dict[str, pa.Table] = {}
        fields = {field.name.lower(): field for field in records.schema}
        for column, use in [(column, _use_of(column, fields)) for column in query.find_all(exp.Column)]:
            if (field := fields.get(_name(column).lower())) is None:
                column.replace(exp.null())
                continue
            cells, cast = records[field.name], _CASTS[use] if field.type == pa.string() else ":cell"
            if field.type == pa.string() and use in _NUMERIC:
                if field.name not in numbers:
                    numbers[field.name] = self._numbers(field.name, cells, songs["source"])
                cells = numbers[field.name]["spelled"]
            used[alias := f"{field.name} as {use}"] = cells
            cell = exp.column(alias, quoted=True)
            column.replace(exp.replace_placeholders(sqlglot.parse_one(cast, dialect="duckdb"), cell=cell))
        if query.find(exp.Subquery):  # It becomes a join, which keeps no order.
            used["record number"] = pa.array(range(records.num_rows), pa.int64())
            query = query.order_by('"record number"')
        self._connection.register("records", pa.table(used) if used else records)
        try:
            verdicts = self._connection.sql(query.sql("duckdb")).to_arrow_table().column(0)
        except duckdb.Error as error:
            raise LnsdbError(_WHERE, f": {str(error).splitlines()[0].rstrip('.')}. Correct the condition.") from None
        if len(verdicts) != records.num_rows:
            raise LnsdbError(_WHERE, ": the condition must judge each row by itself. Remove its aggregate.")
        is_wanted = verdicts.combine_chunks().fill_null(False)
        self.left_out += is_wanted.false_count
        for read in numbers.values():
            self.not_numbers += pc.and_not(read["is_no_number"].combine_chunks(), is_wanted).true_count
        return songs.append_column("is_wanted", is_wanted)


def _name(column: exp.Column) -> str:
    return ".".join(part.name for part in column.parts)


def _numbers_first(node: exp.Expr) -> exp.Expr:
    """Two columns, as in views > likes, are ordered as numbers if either holds one."""
    if not isinstance(node, exp.GT | exp.GTE | exp.LT | exp.LTE):
        return node
    if not isinstance(node.left, exp.Column) or not isinstance(node.right, exp.Column):
        return node
    left, right = node.left + 0, node.right + 0
    neither = exp.and_(left.is_(exp.null()), right.is_(exp.null()))
    return exp.case().when(neither, node.copy()).else_(type(node)(this=left, expression=right))


def _use_of(node: exp.Expr, fields: Mapping[str, pa.Field]) -> str:
    arithmetic = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod, exp.Pow, exp.Neg)
    numeric = (*arithmetic, exp.Abs, exp.Round, exp.Floor, exp.Ceil, exp.Ln, exp.Log, exp.Sqrt)
    comparisons = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.NullSafeEQ, exp.NullSafeNEQ)
    parent = node.parent
    if isinstance(parent, exp.Paren):
        is_whole_condition = parent.parent is not None and isinstance(parent.parent.parent, exp.Select)
        return "boolean" if is_whole_condition else _use_of(parent, fields)
    if isinstance(parent, exp.Connector | exp.Not):
        return "boolean"
    if isinstance(parent, numeric):
        return "number"
    if isinstance(parent, exp.Year | exp.Month | exp.Day | exp.Extract):
        return "date"
    if not isinstance(parent, (*comparisons, exp.Between, exp.In, exp.Is, exp.Coalesce, exp.Greatest, exp.Least)):
        return "text"
    others = [other.unnest() for other in parent.iter_expressions() if other is not node]
    largest = max((abs(other.to_py()) for other in others if other.is_int), default=0)
    if largest >= 10**_DOUBLE_DIGITS:  # Exact, since an id may have more digits than a double.
        return "long integer" if largest >= 10**_DECIMAL_DIGITS - 1 else "integer"
    for other in others:
        if other.is_number or isinstance(other, (*numeric, exp.Length)):
            return "number"
        if isinstance(other, exp.Boolean):
            return "boolean"
        if isinstance(other, exp.Cast) and other.to.is_type(*exp.DataType.TEMPORAL_TYPES):
            return "date"
        if isinstance(other, exp.Column) and (field := fields.get(other.name.lower())) and field.type != pa.string():
            return "number"
    return "text"
