"""The wiring."""

from mallbots_chassis.logged_id import LoggedId
from mallbots_chassis.service import Service
from mallbots_notifications import metrics
from mallbots_notifications.api import router
from mallbots_notifications.channels import Mailer, Sender, Texter
from mallbots_notifications.courier import Courier
from mallbots_notifications.domain import Channel
from mallbots_notifications.handlers import handlers
from mallbots_notifications.recovery import recovery
from mallbots_notifications.settings import NotificationsSettings
from mallbots_notifications.templates import Templates


def create_app() -> Service:
    settings = NotificationsSettings()
    senders: dict[Channel, Sender] = {
        Channel.EMAIL: Mailer(settings.smtp_url.get_secret_value(), settings.mail_from)
    }
    if (url := settings.sms_webhook_url) and (secret := settings.sms_webhook_secret):
        senders[Channel.SMS] = Texter(str(url.get_secret_value()), secret.get_secret_value())
    service = Service("notifications", settings, [router], handlers, recovery)
    templates = Templates(settings, settings.mail_templates)
    service.call_outside(Courier(service.database, senders, templates, settings.mail_html))
    service.provide(LoggedId("order_id", key_of=("mallbots.order.",)))
    service.gauges.extend([metrics.unsent, metrics.failed])
    return service
