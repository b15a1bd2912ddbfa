from tests.contracts.provider import States

state = States()
