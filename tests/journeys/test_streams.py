import resource
import socket
from contextlib import ExitStack

import httpx

STREAMS = 1000


def read_until(stream, text):
    received = b""
    while text not in received:
        chunk = stream.recv(4096)
        assert chunk, received
        received += chunk


def test_a_thousand_open_streams_each_hear_of_a_change_and_block_no_request(stack, mall):
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(most, 4096)), most))
    customer, tea = mall.customer(), mall.product(price=300)
    orders = [customer.order({tea: 1}, customer.hold(300)) for _ in range(10)]
    ingress, token = httpx.URL(stack.url), stack.token(customer.subject)

    with ExitStack() as opened:
        streams = []
        for number in range(STREAMS):
            stream = opened.enter_context(
                socket.create_connection((ingress.host, ingress.port), 60)
            )
            request = f"GET /api/v1/orders/{orders[number % 10]}/events HTTP/1.1\r\nHost: mall\r\n"
            stream.sendall(f"{request}Authorization: Bearer {token}\r\n\r\n".encode())
            streams.append(stream)
        for stream in streams:
            read_until(stream, b'"approved"')

        assert [customer.cancel(order)["status"] for order in orders] == ["cancelled"] * 10
        for stream in streams:
            read_until(stream, b'"cancelled"')
