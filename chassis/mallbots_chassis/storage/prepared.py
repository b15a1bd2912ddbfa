"""The statements that every transaction makes, sent together and with little work for each.

SQLAlchemy writes each once, and Postgres plans it once for a connection. Several then share one
round trip, with the BEGIN before them or the COMMIT after, by libpq's pipeline mode.
"""

from collections import namedtuple
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.abc import PQGen, Transformer
from psycopg.adapt import PyFormat
from psycopg.errors import InvalidSqlStatementName, error_from_result
from psycopg.generators import execute
from psycopg.pq import ExecStatus, TransactionStatus
from psycopg.pq.abc import PGconn, PGresult
from psycopg.waiting import WAIT_R, WAIT_RW
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg
from sqlalchemy.sql.compiler import ExpandedState

_DIALECT = PGDialect_psycopg(paramstyle="numeric_dollar")  # type: ignore[no-untyped-call]
_NUMBERS = count()
# In the place of a value that each call gives.
_GIVEN = object()

Parameters = Mapping[str, Any]


class Prepared:
    """Make one for each fixed statement, at import. Its rows are named tuples.

    Values pass through psycopg alone, so a column's SQLAlchemy type converts none of them.
    One that `only_reads` takes no lock, and so needs no transaction to be begun for it.
    """

    def __init__(self, statement: sa.ClauseElement, *, only_reads: bool = False) -> None:
        self._statement = statement
        self.only_reads = only_reads
        self._row: Any = None

    @cached_property
    def _compiled(self) -> ExpandedState:
        """With a parameter for each value of a fixed `in_`."""
        compiled = _DIALECT.statement_compiler(_DIALECT, self._statement)
        required = {name: _GIVEN for bind, name in compiled.bind_names.items() if bind.required}
        return compiled.construct_expanded_state(required)

    @property
    def sql(self) -> str:
        return self._compiled.statement

    def values(self, given: Parameters) -> list[Any]:
        names, fixed = self._compiled.positiontup or (), self._compiled.parameters
        return [given[name] if fixed[name] is _GIVEN else fixed[name] for name in names]

    def rows(self, result: PGresult, transformer: Transformer) -> list[Any]:
        if not result.ntuples:
            return []
        if self._row is None:
            names = [(result.fname(n) or b"").decode() for n in range(result.nfields)]
            self._row = namedtuple("Row", names, rename=True)._make  # type: ignore[attr-defined]
        transformer.set_pgresult(result)
        return transformer.load_rows(0, result.ntuples, self._row)


BEGIN, COMMIT = Prepared(sa.text("BEGIN")), Prepared(sa.text("COMMIT"))

Call = tuple[Prepared, Parameters]


def any_of(name: str) -> sa.ColumnElement[Any]:
    """For `column == any_of("ids")`, where the parameter is a list of text.

    The subquery hides the list's length. If Postgres saw a short one, it would plan every time.
    """
    texts = ARRAY(sa.Text)
    return sa.any_(sa.cast(sa.select(sa.bindparam(name, type_=texts)).scalar_subquery(), texts))


class Pipelining(psycopg.Connection[Any]):
    """A connection that runs Prepared statements, beside whatever else it is given."""

    @cached_property
    def _names(self) -> dict[Prepared, bytes]:
        """Of the statements that Postgres has prepared for this connection."""
        return {}

    @property
    def is_in_a_transaction(self) -> bool:
        return self.pgconn.transaction_status != TransactionStatus.IDLE

    def run(self, calls: Sequence[Call]) -> list[list[Any]]:
        """The rows of each, in one round trip. After an error Postgres skips the rest."""
        transformer, pgconn = psycopg.adapt.Transformer(self), self.pgconn
        # All before any is sent, since a value may be refused, as text with a NUL is.
        values = [_dumped(each.values(given), transformer) for each, given in calls]
        new = {each: b"s%d" % next(_NUMBERS) for each, _ in calls if each not in self._names}
        names, results = self._names | new if new else self._names, list[PGresult]()
        try:
            pgconn.enter_pipeline_mode()
            for statement, name in new.items():
                pgconn.send_prepare(name, statement.sql.encode())
            for (statement, _), (dumped, formats) in zip(calls, values, strict=True):
                pgconn.send_query_prepared(names[statement], dumped, formats)
            pgconn.pipeline_sync()
            self.wait(_exchange(pgconn, results))
            pgconn.exit_pipeline_mode()
        except BaseException:
            pgconn.finish()  # Answers may be outstanding, so nobody else can use it.
            # Postgres may have said why it hung up.
            _raise_any_error(results)
            raise
        for (statement, name), result in zip(new.items(), results, strict=False):
            if result.status == ExecStatus.COMMAND_OK:
                self._names[statement] = name
        try:
            _raise_any_error(results)
        except InvalidSqlStatementName:
            self._names.clear()  # psycopg drops them all when it sees a table being altered.
            raise
        answers = zip(calls, results[len(new) :], strict=True)
        return [statement.rows(result, transformer) for (statement, _), result in answers]

    def rollback(self) -> None:
        """psycopg's own would drop every prepared statement, at each refusal."""
        if self.is_in_a_transaction:
            self.pgconn.send_query(b"ROLLBACK")
            self.wait(execute(self.pgconn))


def _dumped(values: list[Any], transformer: Transformer) -> tuple[Any, Any]:
    """As text, which Postgres reads as whichever type the statement needs. Bytes go as they are."""
    formats = [PyFormat.BINARY if type(each) is bytes else PyFormat.TEXT for each in values]
    return transformer.dump_sequence(values, formats), transformer.formats


def _exchange(pgconn: PGconn, results: list[PGresult]) -> PQGen[None]:
    """Send what is queued, and gather the results. It yields what the socket must be ready for."""
    while pgconn.flush():
        if (yield WAIT_RW):
            pgconn.consume_input()
    while True:
        while pgconn.is_busy():
            if (yield WAIT_R):
                pgconn.consume_input()
        if result := pgconn.get_result():
            if result.status == ExecStatus.PIPELINE_SYNC:
                return
            results.append(result)


def _raise_any_error(results: list[PGresult]) -> None:
    for result in results:
        if result.status == ExecStatus.FATAL_ERROR:
            raise error_from_result(result) from None
