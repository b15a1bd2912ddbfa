"""A bank account as people type it, checked as far as that can be done without asking the bank."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from mallbots_chassis.http.models import Body, Name

_IBAN = re.compile(r"[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}")
# Some countries write their numbers in parts, as in 19-2000145399/0800.
_NUMBER_IN_PARTS = re.compile(r"[A-Z0-9]+([-./][A-Z0-9]+)*")


def _without_spaces(typed: str) -> str:
    return "".join(typed.split()).upper()


def _is_meant_as_iban(number: str) -> bool:
    """It begins with a country's letters, so a mistyped IBAN cannot pass as another number."""
    return number[:2].isalpha()


def _checked_iban(number: str) -> str:
    iban = number.removeprefix("IBAN").removeprefix(":").replace("-", "")
    if not _IBAN.fullmatch(iban):
        raise ValueError("an IBAN is two letters, two digits, and 11 to 30 letters or digits")
    # ISO 13616: the first four characters go to the end, and A to Z stand for 10 to 35.
    digits = "".join(str(int(character, 36)) for character in iban[4:] + iban[:4])
    if int(digits) % 97 != 1:
        raise ValueError("this IBAN's check digits do not fit, so look for a typing mistake")
    return iban


def _checked_number(typed: str) -> str:
    number = _without_spaces(typed)
    if _is_meant_as_iban(number):
        return _checked_iban(number)
    if not _NUMBER_IN_PARTS.fullmatch(number):
        raise ValueError("enter an IBAN, or an account number of digits and letters")
    return number


def _checked_bank_code(typed: str) -> str:
    code = _without_spaces(typed)
    if not _NUMBER_IN_PARTS.fullmatch(code):
        raise ValueError("a bank code has digits and letters, such as 20-00-00 or DEUTDEFF")
    return code


Number = Annotated[
    str,
    Field(
        max_length=60,
        description="An IBAN, or an account number that does not begin with two letters.",
        examples=["GB82 WEST 1234 5698 7654 32"],
    ),
    AfterValidator(_checked_number),
]
BankCode = Annotated[
    str,
    Field(max_length=30, description="A BIC, a sort code, a routing number or the like."),
    AfterValidator(_checked_bank_code),
]


class NewBankAccount(Body):
    """The number and the code are stored in upper case, without spaces."""

    holder: Name
    number: Number
    bank_code: BankCode | None = Field(None, validate_default=True)

    @field_validator("bank_code")
    @classmethod
    def _given_unless_iban(cls, code: str | None, info: ValidationInfo) -> str | None:
        # A number that has been refused is not among the data.
        number = info.data.get("number")
        if number and not code and not _is_meant_as_iban(number):
            raise ValueError("an account number that is not an IBAN needs its bank's code")
        return code
