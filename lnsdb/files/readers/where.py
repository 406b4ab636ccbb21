"""The user's SQL condition, as a filter on the records of a file."""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import duckdb
import pyarrow as pa
import sqlglot
from sqlglot import exp

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.numbers import NumberStyle, number_sandbox
from lnsdb.messages import Parameter
from lnsdb.wording import quoted_names

_WHERE = Parameter("where")
_DECIMAL_DIGITS = 29
_CASTS = {
    "text": "nullif(trim(:cell), '')",
    "number": "try_cast(plain_number(:cell, :mark) as double)",
    # A cell with more digits than a decimal holds is still beyond any shorter number.
    "integer": "coalesce(try_cast(plain_number(:cell, :mark) as decimal(38, 9)), "
    f"sign(try_cast(plain_number(:cell, :mark) as double)) * {'9' * _DECIMAL_DIGITS}::decimal(38, 9))",
    "long integer": "try_cast(plain_number(:cell, :mark) as bignum)",
    "boolean": "try_cast(regexp_replace(trim(:cell), '[.]0$', '') as boolean)",
    "date": "try_cast(:cell as timestamp)",
}


class RowFilter:
    """A file's columns are all text, with blank cells as NULL.

    Where the condition uses one as a number, a boolean or a date it is cast, and a cell that is no such thing
    counts as NULL. So does a column that some records lack.
    """

    def __init__(self, condition: str) -> None:
        try:
            parsed = sqlglot.parse(condition, dialect="duckdb")
        except sqlglot.errors.SqlglotError:
            parsed = []
        if len(parsed) != 1 or not isinstance(tree := parsed[0], exp.Condition):
            advice = "Write it like this: territory = 'US' and views > 1000"
            raise LnsdbError(Parameter("where", condition), ": not one SQL condition. ", advice)
        self._query = exp.select(exp.cast(exp.paren(tree.transform(_numbers_first)), "boolean")).from_("records")
        self._connection = number_sandbox()
        self._headers: dict[str, str] = {}
        self._styles: dict[str, NumberStyle] = defaultdict(NumberStyle)
        self.left_out = 0

    @property
    def notes(self) -> list[str]:
        return [style.doubt(name) for name, style in self._styles.items() if style.is_ambiguous]

    def marked(self, batches: Iterable[tuple[pa.Table, pa.Table, bool]]) -> Iterator[pa.Table]:
        """The songs, with `is_wanted`. Each batch is songs, their records, and whether more columns may come.

        While a cell such as 1,234 has two readings, batches wait on disk for one that settles the matter.
        """
        batches = iter(batches)
        for songs, records, more_columns in batches:
            self._learn(records, more_columns)
            if not self.notes:
                yield self._mark(songs, records)
                continue
            with tempfile.TemporaryFile() as waiting:
                pickle.dump((songs, records), waiting)
                while self.notes and (batch := next(batches, None)):
                    self._learn(*batch[1:])
                    pickle.dump(batch[:2], waiting)
                waiting.seek(0)
                while waiting.peek(1):
                    yield self._mark(*pickle.load(waiting))

    def _learn(self, records: pa.Table, more_columns: bool) -> None:
        """Take note of the headers, and of how the columns that are used as numbers write them."""
        self._headers |= {header.lower(): header for header in records.column_names}
        fields = {field.name.lower(): field for field in records.schema}
        for column in self._query.find_all(exp.Column):
            if (name := _name(column)).lower() not in self._headers and not more_columns:
                raise LnsdbError(
                    _WHERE,
                    f": no column {quoted_names([name])} among {quoted_names(self._headers.values())}. "
                    "Put text in 'single quotes', and a header that has spaces in \"double quotes\".",
                )
            field = fields.get(name.lower())
            if field and field.type == pa.string() and _use_of(column, fields) in ("number", "integer", "long integer"):
                (style := self._styles[name.lower()]).add(self._connection, records[field.name])
                if style.is_mixed:
                    raise LnsdbError(_WHERE, f": {style.doubt(field.name)} Write them one way.")

    def _mark(self, songs: pa.Table, records: pa.Table) -> pa.Table:
        query, used = self._query.copy(), {}
        fields = {field.name.lower(): field for field in records.schema}
        for column, use in [(column, _use_of(column, fields)) for column in query.find_all(exp.Column)]:
            if (field := fields.get(name := _name(column).lower())) is None:
                column.replace(exp.null())
                continue
            used[field.name] = records[field.name]
            cast = sqlglot.parse_one(_CASTS[use] if field.type == pa.string() else ":cell", dialect="duckdb")
            cell = exp.column(field.name, quoted=True)
            column.replace(exp.replace_placeholders(cast, cell=cell, mark=self._styles[name].mark))
        self._connection.register("records", pa.table(used) if used else records)
        try:
            verdicts = self._connection.sql(query.sql("duckdb")).to_arrow_table().column(0)
        except duckdb.Error as error:
            raise LnsdbError(_WHERE, f": {str(error).splitlines()[0].rstrip('.')}. Correct the condition.") from None
        if len(verdicts) != records.num_rows:
            raise LnsdbError(_WHERE, ": the condition must judge each row by itself. Remove its aggregate.")
        is_wanted = verdicts.combine_chunks().fill_null(False)
        self.left_out += is_wanted.false_count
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
    if any(other.is_int and abs(other.to_py()) >= 10**_DECIMAL_DIGITS - 1 for other in others):
        return "long integer"
    for other in others:
        if other.is_int:
            return "integer"  # Exact, since an id may have more digits than a double.
        if other.is_number or isinstance(other, (*numeric, exp.Length)):
            return "number"
        if isinstance(other, exp.Boolean):
            return "boolean"
        if isinstance(other, exp.Cast) and other.to.is_type(*exp.DataType.TEMPORAL_TYPES):
            return "date"
        if isinstance(other, exp.Column) and (field := fields.get(other.name.lower())) and field.type != pa.string():
            return "number"
    return "text"
