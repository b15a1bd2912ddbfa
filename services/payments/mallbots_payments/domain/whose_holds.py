"""Which of the intents in a processor's account are this mall's. Other malls may share it."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from datetime import datetime

from mallbots_mall.marks import Identity, Marks
from mallbots_payments.domain.restoring import FoundHold


@dataclass(frozen=True)
class SortedHolds:
    ours: list[FoundHold]
    # Made by a release that marked nothing, in an account that another mall uses too.
    unclear: list[FoundHold]


def former_identities(
    found: Sequence[FoundHold], of_our_orders: Set[str], marks: Marks
) -> list[Identity]:
    """The marks on our own orders' holds that the database does not know, as when it is empty."""
    first_used = {
        each.mark: each.hold.created_at
        for each in sorted(found, key=lambda each: each.hold.created_at, reverse=True)
        if each.mark and each.hold.id in of_our_orders and not marks.is_ours(each.mark)
    }
    return [Identity(id_, since, follows_unmarked=False) for id_, since in first_used.items()]


def sort_out(
    found: Sequence[FoundHold],
    known: Set[str],
    marks: Marks,
    since: datetime | None,
    *,
    is_dated: bool,
) -> SortedHolds:
    """Those of the lost time, which begins at `since`. The database or Kafka names the `known`.

    An unmarked one that neither names is ours only if the account shows no sign of another mall.
    Unless the lost time `is_dated`, nothing lies before it that could be such a sign.
    """
    ours, unmarked, is_shared = [], [], not is_dated
    for each in found:
        made_at = each.hold.created_at
        is_lost = since is None or made_at >= since
        if marks.is_ours(each.mark) or (each.mark is None and each.hold.id in known):
            ours += [each] if is_lost else []
        elif each.mark is None and is_lost and (not since or marks.may_be_ours(None, made_at)):
            unmarked.append(each)
        else:
            is_shared = True
    return SortedHolds(ours, unmarked) if is_shared else SortedHolds(ours + unmarked, [])
