"""The user's SQL condition, as a filter on the records of a file."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import duckdb
import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.wording import quoted_names

if TYPE_CHECKING:
    from sqlglot import exp

_SANDBOX: dict[str, str | bool | int | float | list[str]] = {
    "threads": 1,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}


def row_filter(condition: str) -> Callable[[pa.Table, bool], pa.Array]:
    """A function that tells which rows of a table meet the condition.

    A file's columns are all text, with blank cells as NULL. Where the condition uses one as a number, a
    boolean or a date it is cast, and a cell that is no such thing counts as NULL. So does a column that
    these records lack, if earlier ones had it or later ones may.
    """
    import sqlglot
    from sqlglot import exp

    try:
        parsed = sqlglot.parse(condition, dialect="duckdb")
    except sqlglot.errors.SqlglotError:
        parsed = []
    if len(parsed) != 1 or not isinstance(tree := parsed[0], exp.Condition):
        raise LnsdbError(
            f"--where {' '.join(condition.split())}: not one SQL condition. "
            "Write it like this: territory = 'US' and views > 1000"
        )
    tree = tree.transform(_numbers_first)
    connection = duckdb.connect(config=_SANDBOX)
    # In this order, or DuckDB would still let SQL write in the folder where it spills.
    connection.execute("set temp_directory = ''; set enable_external_access = false; set lock_configuration = true")
    seen: dict[str, str] = {}

    def keep(records: pa.Table, more_columns: bool) -> pa.Array:
        seen.update({header.lower(): header for header in records.column_names})
        query = exp.select(exp.cast(exp.paren(tree), "boolean")).from_("records")
        fields = {field.name.lower(): field for field in records.schema}
        used = {}
        for column in list(query.find_all(exp.Column)):
            name = ".".join(part.name for part in column.parts)
            if name.lower() not in seen and not more_columns:
                raise LnsdbError(
                    f"--where: no column {quoted_names([name])} among {quoted_names(seen.values())}. "
                    "Put text in 'single quotes', and a header that has spaces in \"double quotes\"."
                )
            if (field := fields.get(name.lower())) is None:
                column.replace(exp.null())
                continue
            used[field.name] = records[field.name]
            column.replace(_typed(column, field, fields))
        connection.register("records", pa.table(used) if used else records)
        try:
            verdicts = connection.sql(query.sql("duckdb")).to_arrow_table().column(0)
        except duckdb.Error as error:
            raise LnsdbError(f"--where: {str(error).splitlines()[0].rstrip('.')}. Correct the condition.") from None
        if len(verdicts) != records.num_rows:
            raise LnsdbError("--where: the condition must judge each row by itself. Remove its aggregate.")
        return verdicts.combine_chunks().fill_null(False)

    return keep


def _numbers_first(node: "exp.Expr") -> "exp.Expr":
    """Two columns, as in views > likes, are ordered as numbers if either holds one."""
    from sqlglot import exp

    if not isinstance(node, exp.GT | exp.GTE | exp.LT | exp.LTE):
        return node
    if not isinstance(node.left, exp.Column) or not isinstance(node.right, exp.Column):
        return node
    left, right = node.left + 0, node.right + 0
    neither = exp.and_(left.is_(exp.null()), right.is_(exp.null()))
    return exp.case().when(neither, node.copy()).else_(type(node)(this=left, expression=right))


def _typed(column: "exp.Column", field: pa.Field, fields: Mapping[str, pa.Field]) -> "exp.Expr":
    """The column as the type that its place in the condition calls for."""
    from sqlglot import exp, parse_one

    plain = exp.column(field.name, quoted=True)
    if field.type != pa.string():
        return plain
    template = {
        "text": "nullif(trim(:cell), '')",
        "number": r"try_cast(regexp_replace(:cell, '[, ](\d{3})\b', '\1', 'g') as double)",
        "integer": r"try_cast(regexp_replace(:cell, '[, ](\d{3})\b', '\1', 'g') as decimal(38, 9))",
        "boolean": "try_cast(regexp_replace(trim(:cell), '[.]0$', '') as boolean)",
        "date": "try_cast(:cell as timestamp)",
    }[_use_of(column, fields)]
    return exp.replace_placeholders(parse_one(template, dialect="duckdb"), cell=plain)


def _use_of(node: "exp.Expr", fields: Mapping[str, pa.Field]) -> str:
    from sqlglot import exp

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
    for other in (other.unnest() for other in parent.iter_expressions() if other is not node):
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
