"""In place of a connection to the mail server."""

import time
from email import message_from_bytes

from tests.simulation.judge.mails import see_mail


class Connection:
    def __init__(self, world, _server):
        self._world = world
        self.used_at = time.monotonic()

    def send(self, _sender, recipient, message):
        world = self._world
        name = world.scheduler.task.next_name("mail")
        if world.fault("mail server down", name, f"to {recipient}"):
            raise ConnectionRefusedError
        mail = message_from_bytes(message)
        subject, body = mail["Subject"], mail.get_payload(0).get_payload(decode=True).decode()
        world.story.tell(f"{recipient} is mailed: {subject}")
        see_mail(world.model, recipient, mail["Message-ID"], subject, body)
        world.pause(world.chance.between(0.01, 2, name))
        if world.fault("lost mail answer", name, f"to {recipient}"):
            raise TimeoutError

    def close(self):
        pass
