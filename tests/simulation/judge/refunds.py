"""Each refund's shares, beside what the customer has still paid and each store still keeps."""

from collections import Counter
from fractions import Fraction

from tests.simulation.physical import carrying
from tests.simulation.story import require
from tests.simulation.things import Refund, half_up

THE_MALL = "mall"
# A share is rounded among the stores, among a store's tax rates, and among a rate's lines.
_PENNIES_OF_ROUNDING = 2


def still_kept(order):
    """By line, the coins that are its store's, before commission."""
    return {each: each.value - _taken(order, "kept", each) for each in order.packed}


def still_paid(order):
    """By line, the coins that the customer is out of pocket. Part of a waiver may be a fraction."""
    charged = 1 - Fraction(order.waived, order.value or 1)
    return {each: each.value * charged - _taken(order, "paid", each) for each in order.packed}


def see_refund(world, order, event):
    if event["id"] not in order.refunds:
        order.refunds[event["id"]] = _new_refund(world, order, event)
    refund = order.refunds[event["id"]]
    refund.has_failed = event["status"] == "failed"
    # Once the processor has accepted a refund, the customer leaves without the goods.
    if (event["status"] == "succeeded" or event["is_accepted"]) and not refund.has_its_goods:
        refund.has_its_goods = True
        for packed, quantity in refund.goods.items():
            if event["restock"]:
                packed.to_restock += quantity
            else:
                carrying.throw_away_returned(order, packed, quantity)


def check_invoice_lines(order, invoice):
    paid, kept = still_paid(order), still_kept(order)
    for line in invoice["lines"]:
        packed = order.packed_as(line["product_id"], line["stands_in_for"])
        require(
            abs(line["still_paid"] - paid[packed]) < 1 and line["still_kept"] == kept[packed],
            "an invoice shows what is still paid and kept",
            f"{packed.product.name} of {order.id} has {paid[packed]} and {kept[packed]}",
        )


def _new_refund(world, order, event):
    def by_line(entries, field):
        return Counter({order.packed_as(x["product_id"], x["line_id"]): x[field] for x in entries})

    shares = event["shares"]
    refund = Refund(
        paid=by_line(shares, "paid"),
        kept=by_line(shares, "kept"),
        goods=by_line(event["lines"], "quantity"),
    )
    if refund.goods:
        _check_return(world, order, refund, event)
    elif order.customer.is_meddled_with and event["amount"] > sum(still_paid(order).values()):
        # One made by hand has overtaken a clerk's, which will fail. The final figures are judged.
        require(refund.paid.total() == event["amount"], "amounts add up", order.id)
    elif event["status"] != "failed":
        _check_plain_refund(order, refund, event)
    return refund


def _check_return(world, order, refund, event):
    paid, kept = still_paid(order), still_kept(order)
    # Under a dispute, goods may come back with no money, since the bank decides about that.
    moves_no_money = not event["amount"] and any(map(world.processor.disputes_of, order.holds))
    for packed, quantity in refund.goods.items():
        at_home = packed.left - _returned(order, packed)
        require(quantity <= at_home, "no line is returned twice", order.id)
        part = _part_of_the_cost(packed, quantity, at_home)
        due, lost = paid[packed] * part, half_up(kept[packed] * part)
        lost *= event["borne_by"] != THE_MALL
        got = refund.paid[packed], refund.kept[packed]
        is_exact = paid[packed].denominator == 1
        is_due = got[0] == half_up(due) if is_exact else abs(got[0] - due) < _PENNIES_OF_ROUNDING
        require(
            (is_due and got[1] == lost) or (moves_no_money and got == (0, 0)),
            "a return gives back what is still paid, and takes what its store still keeps",
            f"{packed.product.name} of {order.id} moves {got}, and not {half_up(due), lost}",
        )
    is_own = {*+refund.paid, *+refund.kept} <= set(refund.goods)
    require(is_own and refund.paid.total() == event["amount"], "amounts add up", order.id)


def _part_of_the_cost(packed, quantity, at_home):
    whole, rest = packed.cost_of(at_home), packed.cost_of(at_home - quantity)
    return Fraction(whole - rest, whole) if whole else int(quantity == at_home)


def _check_plain_refund(order, refund, event):
    amount, bearer = event["amount"], event["borne_by"]
    paid, kept = still_paid(order), still_kept(order)
    bearing = {x: n for x, n in kept.items() if bearer in (None, x.product.store.id)}
    borne = min(amount, sum(bearing.values()))
    # When a bank has sent a return's refund back, the next refund is first of all for those goods.
    owed = +Counter(
        {x: min(paid[x], kept[x]) - x.cost_of(x.left - _returned(order, x)) for x in bearing}
    )
    if not owed:
        is_borne_fairly = _is_in_proportion(refund.kept, borne, bearing)
    elif borne <= owed.total():
        is_borne_fairly = _is_in_proportion(refund.kept, borne, owed)
    else:
        rest = Counter(bearing) - owed
        is_borne_fairly = _is_in_proportion(refund.kept - owed, borne - owed.total(), rest)
    require(
        is_borne_fairly,
        "a store bears only its own share of a refund",
        f"{amount} of {order.id}, borne by {bearer}, takes {_in_words(refund.kept)}",
    )
    if bearer == THE_MALL:
        is_fair = _is_in_proportion(refund.paid, amount, paid)
    else:
        # The customer's side follows the stores', as far as those lines are still paid for.
        is_fair = any(paid[x] != kept[x] for x in paid) or not refund.kept - refund.paid
    is_covered = all(share < paid[x] + 1 for x, share in refund.paid.items())
    require(
        is_fair and is_covered and refund.paid.total() == amount,
        "a refund is shared among the lines that were paid for",
        f"{amount} of {order.id}, borne by {bearer}, gives {_in_words(refund.paid)}",
    )


def _is_in_proportion(shares, amount, weights):
    """Which line gets an odd penny is left to payments."""
    whole = sum(weights.values()) or 1
    return shares.total() == amount == sum(shares[x] for x in weights) and all(
        abs(shares[x] - Fraction(amount * weight, whole)) < _PENNIES_OF_ROUNDING
        and shares[x] < weight + 1
        for x, weight in weights.items()
    )


def _taken(order, figure, packed):
    standing = [refund for refund in order.refunds.values() if not refund.has_failed]
    return sum(getattr(refund, figure)[packed] for refund in standing)


def _returned(order, packed):
    """Goods stay returned even if the bank later sends their refund back."""
    refunds = order.refunds.values()
    return sum(each.goods[packed] for each in refunds if each.has_its_goods or not each.has_failed)


def _in_words(shares):
    return ", ".join(f"{share} for {packed.product.name}" for packed, share in shares.items())
