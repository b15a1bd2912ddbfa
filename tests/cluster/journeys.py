"""What must work however the chart was installed."""

from tests.cluster.release import tell

_WRITE_A_COMMAND = """
from confluent_kafka import Producer
from mallbots_chassis.settings import KafkaSettings
producer = Producer(KafkaSettings().kafka_config)
producer.produce("mallbots.payments.commands", b"{}", on_delivery=lambda error, _: print(error))
producer.flush(30)
"""


def must_complete_an_order(mall):
    customer, product = mall.customer(), mall.product(price=450, on_hand=10)
    order = customer.order({product: 2}, customer.hold(900))
    mall.picker().pick(order)
    invoice = mall.counter.hand_over(order)
    mall.until(f"/search/orders/{order}", "completed")

    assert (invoice["status"], invoice["amount"]) == ("paid", 900)
    assert mall.stock(product) == {"on_hand": 8, "reserved": 0}
    tell(f"an order completed, and {invoice['amount']} was charged")


def must_keep_search_from_commanding(release):
    assert "TOPIC_AUTHORIZATION_FAILED" in release.python("search", _WRITE_A_COMMAND)
