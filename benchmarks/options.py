"""What a run measures, and at which sizes."""

from enum import StrEnum

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Part(StrEnum):
    JOURNEY = "journey"
    HOME = "home"
    REST = "rest"
    PREVIOUS = "previous"
    PAUSED = "paused"
    RESTATE = "restate"
    SATURATED = "saturated"
    SINGLE = "single"
    DBOS = "dbos"
    CATALOGUE = "catalogue"
    TEMPORAL = "temporal"
    HOT = "hot"
    BURST = "burst"
    LINES = "lines"
    REPLICAS = "replicas"
    SEARCH = "search"
    LEDGER = "ledger"


_ON_REQUEST = [
    Part.TEMPORAL,
    Part.HOT,
    Part.BURST,
    Part.LINES,
    Part.REPLICAS,
    Part.SEARCH,
    Part.LEDGER,
]


class Options(BaseSettings):
    """Measure MallBots and its peers in turn, and print how each target stands."""

    model_config = SettingsConfigDict(
        cli_prog_name="python -m benchmarks",
        cli_kebab_case=True,
        cli_implicit_flags=True,
        cli_hide_none_type=True,
        env_prefix="BENCH_",
        frozen=True,
    )

    only: set[Part] = Field(
        set(Part) - set(_ON_REQUEST),
        description="The parts to run, joined by commas. `previous` repeats journey, home and rest "
        "on the previous release. `paused` is `saturated` without search, notifications and the "
        "ledger. To keep a run under 20 minutes, these run only when named: "
        f"{', '.join(_ON_REQUEST)}.",
    )
    rounds: int = Field(5, ge=1)
    details: bool = Field(False, description="Also print every figure of every round.")

    products: int = Field(10_000, ge=670)
    customers: int = Field(2000, ge=1, description="More than a service's cache of tokens holds.")
    warm_up: int = Field(1000, ge=1, description="Orders before the first saturated round.")
    orders: int = Field(1000, ge=1, description="In a saturated round.")
    connections: int = Field(64, ge=1, description="That send them.")
    singles: int = Field(20, ge=1, description="Orders sent one at a time.")
    journeys: int = Field(100, ge=1, description="Orders taken from the basket to the receipt.")
    visitors: int = Field(300, ge=1, description="Who ask for the home page.")
    burst: int = Field(100, ge=1, description="Orders in the usual burst.")
    long_orders: int = Field(5, ge=1, description="Of 670 lines. Ten times as many have 67.")
    rest_seconds: float = Field(10, gt=0)

    searches: int = Field(20, ge=2, description="For each filter, page and size.")
    search_orders: int = Field(1_000_000, ge=100_000, description="Compared with a tenth as many.")
    catalogue_products: int = Field(100_000, ge=10_000, description="Likewise.")
    ledger_sales: int = Field(200_000, ge=30_000, description="Likewise.")

    peer_seconds: float = Field(5, gt=0, description="Of a peer's saturated round.")
    sweep: bool = Field(
        True, description="First find each peer's best setting, unless it is given."
    )
    restate_workers: int = Field(2, ge=1, description="Processes.")
    restate_concurrency: int = Field(32, ge=1, description="Sagas at once for each process.")
    dbos_workers: int = Field(2, ge=1, description="Processes.")
    dbos_concurrency: int = Field(2, ge=1, description="Sagas at once in each process.")
    temporal_workers: int = Field(1, ge=1, description="Processes.")
    temporal_concurrency: int = Field(16, ge=1, description="Sagas at once in each process.")
