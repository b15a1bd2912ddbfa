from datetime import timedelta
from email.utils import parseaddr
from typing import Self

from pydantic import (
    DirectoryPath,
    HttpUrl,
    Secret,
    SecretStr,
    field_validator,
    model_validator,
)

from mallbots_chassis.settings import Seconds
from mallbots_mall.branding import Branding
from mallbots_mall.settings import MallSettings
from mallbots_mall.smtp import Mailing
from mallbots_notifications.for_customers.threads import Channel
from mallbots_notifications.sending.mime import Composer


class NotificationsSettings(MallSettings, Branding, Mailing):
    mail_templates: DirectoryPath | None = None
    mail_html: bool = True
    # Where customers reach the console, for the link by which they give another card.
    public_url: HttpUrl | None = None
    reminder_lead: Seconds = timedelta(days=1)
    notice_retention: Seconds = timedelta(days=90)
    webhook_allow_private: bool = False
    sms_webhook_url: Secret[HttpUrl] | None = None
    sms_webhook_secret: SecretStr | None = None

    @field_validator("mail_from")
    @classmethod
    def _is_an_address(cls, sender: str) -> str:
        if "@" not in parseaddr(sender)[1] or not sender.isprintable():
            raise ValueError("it must be an address, as in: The Mall <orders@example.com>")
        try:
            Composer(sender)
        except ValueError:
            raise ValueError("its address is malformed") from None
        return sender

    @model_validator(mode="after")
    def _texts_are_signed(self) -> Self:
        if self.sms_webhook_url and not self.sms_webhook_secret:
            raise ValueError("MALLBOTS_SMS_WEBHOOK_URL needs MALLBOTS_SMS_WEBHOOK_SECRET")
        return self

    @property
    def channels(self) -> list[Channel]:
        return list(Channel) if self.sms_webhook_url else [Channel.EMAIL]
