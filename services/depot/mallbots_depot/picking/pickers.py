"""Who may work a list, and how events name a picker. Kafka must not keep a person's name."""

import jwt

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.ids import id_of
from mallbots_chassis.refusal import Forbidden
from mallbots_depot.picking.domain import ShoppingList, WrongState

_NAMING_CLAIMS = ("sub", "preferred_username", "email", "name")


def name_to_publish(bot_id: str, caller: Principal) -> str:
    """The caller's id if they pick under a name of their own. A robot keeps its name."""
    # The token was verified on the way in.
    claims = jwt.decode(caller.token, options={"verify_signature": False})
    own = {str(claims[claim]).strip().casefold() for claim in _NAMING_CLAIMS if claim in claims}
    return caller.id if bot_id == caller.subject or bot_id.casefold() in own else bot_id


def must_be_themselves(bot_id: str, caller: Principal) -> None:
    """Staff may act for any robot or person."""
    if not caller.has("staff") and name_to_publish(bot_id, caller) != caller.id:
        raise Forbidden("A picker works under their own name: send the token's subject as bot_id.")


def must_be_the_callers(shopping: ShoppingList, caller: Principal) -> None:
    """Two pickers may share a display name, so only the subject or the id proves whose it is."""
    is_theirs = shopping.bot_id in (None, caller.subject) or shopping.published_bot_id == caller.id
    if not (is_theirs or caller.has("staff")):
        raise WrongState("The shopping list is another picker's.")


def published_name(shopping: ShoppingList) -> str | None:
    if shopping.bot_id is None:
        return None
    # Release 0.1.0 does not record whether it gave a list to a person.
    return shopping.published_bot_id or id_of(shopping.bot_id)
