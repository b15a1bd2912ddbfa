"""The forms in which a list's lines and stops are stored. A released form never changes."""

from dataclasses import dataclass, replace
from datetime import datetime

from mallbots_chassis.storage.stored import Revised, Revision
from mallbots_depot.domain import Stop
from mallbots_depot.lines import Line, StandIn, Terms


@dataclass(frozen=True)
class LineV1:
    """A line that is known by its product, as release 0.1.0 reads and writes it."""

    product_id: str
    store_id: str
    name: str
    quantity: int
    reserved: int

    @staticmethod
    def of(line: Line) -> "LineV1":
        return LineV1(
            product_id=line.product_id,
            store_id=line.store_id,
            name=line.name,
            quantity=line.quantity,
            reserved=line.reserved,
        )

    def line(self) -> Line:
        return Line(
            line_id=self.product_id,
            product_id=self.product_id,
            store_id=self.store_id,
            name=self.name,
            quantity=self.quantity,
            reserved=self.reserved,
        )


@dataclass(frozen=True)
class LineV2:
    """Release 0.1.0 would ignore `line_id`. It fails for want of `name` instead."""

    line_id: str
    product_id: str
    store_id: str
    product_name: str
    quantity: int
    reserved: int

    @staticmethod
    def of(line: Line) -> "LineV2":
        return LineV2(
            line_id=line.line_id,
            product_id=line.product_id,
            store_id=line.store_id,
            product_name=line.name,
            quantity=line.quantity,
            reserved=line.reserved,
        )

    def line(self) -> Line:
        return Line(
            line_id=self.line_id,
            product_id=self.product_id,
            store_id=self.store_id,
            name=self.product_name,
            quantity=self.quantity,
            reserved=self.reserved,
        )


@dataclass(frozen=True)
class LineV3(LineV2):
    """A marked line. Release 0.1.0 cannot read it, and so cannot complete it as wholly found."""

    marked: int | None
    marked_at: datetime | None

    @staticmethod
    def of(line: Line) -> "LineV3":
        named = line.line_id, line.product_id, line.store_id, line.name
        return LineV3(*named, line.quantity, line.reserved, line.marked, line.marked_at)

    def line(self) -> Line:
        return replace(super().line(), marked=self.marked, marked_at=self.marked_at)


@dataclass(frozen=True)
class LineV4(LineV3):
    terms: Terms
    stands_in: StandIn | None
    taken_off: int
    returned: int

    @staticmethod
    def of(line: Line) -> "LineV4":
        named = line.line_id, line.product_id, line.store_id, line.name
        counted = line.quantity, line.reserved, line.marked, line.marked_at
        return LineV4(*named, *counted, line.terms, line.stands_in, line.taken_off, line.returned)

    def line(self) -> Line:
        line = replace(super().line(), terms=self.terms, stands_in=self.stands_in)
        return replace(line, taken_off=self.taken_off, returned=self.returned)


@dataclass(frozen=True)
class StopV1:
    id: str
    name: str
    location: str

    @staticmethod
    def of(stop: Stop) -> "StopV1":
        return StopV1(id=stop.id, name=stop.name, location=stop.location)

    def stop(self) -> Stop:
        return Stop(id=self.id, name=self.name, location=self.location)


LINE = Revised(
    "line",
    Line,
    Revision(LineV1, read=LineV1.line, write=LineV1.of),
    Revision(LineV2, read=LineV2.line, write=LineV2.of),
    Revision(LineV3, read=LineV3.line, write=LineV3.of),
    Revision(LineV4, read=LineV4.line, write=LineV4.of),
)
STOP = Revised("stop", Stop, Revision(StopV1, read=StopV1.stop, write=StopV1.of))
