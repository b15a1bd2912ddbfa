from mallbots_chassis import Body, Router, SagaSettings, Transaction, View, new_id
from mallbots_chassis.http.models import Name
from mallbots_chassis.sagas.saga import Saga, Status

from .domain import Trip
from .saga import BOOK_TRIP
from .tables import BOARDING_PASSES, SAGAS

router = Router("trips")


class NewTrip(Body):
    city: Name


class TripView(View):
    id: str
    status: Status
    seat: int | None
    hotel: str | None
    reason: str | None


class BoardingPassView(View):
    code: str


@router.post("/trips", status_code=202)
def book_trip(body: NewTrip, tx: Transaction, settings: SagaSettings) -> TripView:
    return _view(SAGAS.start(tx, settings, BOOK_TRIP, Trip(new_id(), body.city)))


@router.get("/trips/{trip_id}")
def get_trip(trip_id: str, tx: Transaction) -> TripView:
    return _view(SAGAS.rows.read(tx, BOOK_TRIP.saga_id(trip_id)))


@router.get("/trips/{trip_id}/boarding-pass")
def get_boarding_pass(trip_id: str, tx: Transaction) -> BoardingPassView:
    return BoardingPassView.model_validate(BOARDING_PASSES.read(tx, trip_id))


def _view(saga: Saga) -> TripView:
    trip = BOOK_TRIP.data_of(saga)
    return TripView(
        id=trip.id, status=saga.status, seat=trip.seat, hotel=trip.hotel, reason=saga.reason_detail
    )
