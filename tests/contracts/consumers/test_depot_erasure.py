from tests.contracts import erasures


def test_it_learns_that_an_orders_notes_are_erased(consumer, start_service):
    erasures.hears_that_an_orders_notes_are_erased(consumer, start_service("depot"))
