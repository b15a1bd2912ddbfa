"""In the trial, the card sandbox can reach payments, and both know the signing secret."""

from mallbots_chassis.local.downloads import from_conda
from tests.support.chart import MODES, render


def test_the_sandbox_can_send_webhooks_that_payments_accepts():
    helm = from_conda("helm", "Helm", ["kubernetes-helm=4"]) / "helm"
    made = {
        (each["kind"], each["metadata"]["name"]): each for each in render(helm, MODES["bundled"])
    }
    cards, payments = (
        made[name]["spec"]["template"]
        for name in [("StatefulSet", "mall-cards"), ("Deployment", "mall-payments")]
    )
    sender, receiver = (
        {variable["name"]: variable for variable in pod["spec"]["containers"][0]["env"]}
        for pod in (cards, payments)
    )
    policy = made["NetworkPolicy", "mall-cards-webhooks"]["spec"]

    url = sender["MALLBOTS_CARDS_WEBHOOK_URL"]["value"]
    assert url == "http://mall-payments:8000/api/v1/payments/webhook"
    secret = sender["MALLBOTS_STRIPE_WEBHOOK_SECRET"]
    assert secret == receiver["MALLBOTS_STRIPE_WEBHOOK_SECRET"]
    assert made["Secret", "mall-cards"]["data"][secret["valueFrom"]["secretKeyRef"]["key"]]
    assert policy["podSelector"]["matchLabels"].items() <= payments["metadata"]["labels"].items()
    [[peer]] = [rule["from"] for rule in policy["ingress"]]
    assert peer["podSelector"]["matchLabels"].items() <= cards["metadata"]["labels"].items()
