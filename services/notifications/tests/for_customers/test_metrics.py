from tests.support.monitoring import scrape


def test_a_notification_ages_only_while_it_could_be_sent(news_with, mailpit):
    def age():
        return scrape(news.rig.service)["mallbots_oldest_unsent_notification_age_seconds", "email"]

    news = news_with()
    mailpit.stop()
    news.order("approved")
    news.deliver(minutes=20)
    assert age() == 0, "the customer is not known yet"

    news.customer()
    assert age() > 1200

    mailpit.start()
    assert news.deliver(minutes=1) == [("approved", "sent")]
    assert age() == 0
