"""The wiring."""

from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_mall.service import MallService
from mallbots_notifications import metrics, pruning
from mallbots_notifications.api import router
from mallbots_notifications.channels import Mailer, Sender, Texter
from mallbots_notifications.courier import Courier
from mallbots_notifications.domain import Channel
from mallbots_notifications.for_stores import api as webhooks_api
from mallbots_notifications.for_stores.calls import StoreMailCalls, WebhookCalls
from mallbots_notifications.handlers import handlers
from mallbots_notifications.recovery import recovery
from mallbots_notifications.settings import NotificationsSettings
from mallbots_notifications.templates import Templates


def create_app() -> MallService:
    settings = NotificationsSettings()
    senders: dict[Channel, Sender] = {
        Channel.EMAIL: Mailer(settings.smtp_url.get_secret_value(), settings.mail_from)
    }
    if (url := settings.sms_webhook_url) and (secret := settings.sms_webhook_secret):
        senders[Channel.SMS] = Texter(str(url.get_secret_value()), secret.get_secret_value())
    service = MallService(
        "notifications", settings, [router, webhooks_api.router], handlers, recovery
    )
    templates = Templates(settings, settings.mail_templates, settings.public_url)
    service.call_outside(Courier(service.database, senders, templates, settings.mail_html))
    database, mailer = service.database, senders[Channel.EMAIL]
    service.call_outside(StoreMailCalls(database, mailer, templates, settings.mail_html))
    service.call_outside(WebhookCalls(database, allow_private=settings.webhook_allow_private))
    service.expiries += pruning.expiries(settings)
    service.provide(LoggedId("order_id", key_of=("mallbots.order.",)))
    service.gauges.extend([metrics.unsent, metrics.failed])
    return service
