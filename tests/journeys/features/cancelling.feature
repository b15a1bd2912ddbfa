Feature: Cancelling
  An approved order can be called off until it is paid for.
  No goods stay reserved, and the customer pays nothing.

  Background:
    Given the Tea House has 50 teas at $3.00
    And a registered customer
    And a hold of $9.00 on the customer's card

  Scenario: The customer cancels while a bot is picking
    When the customer orders 3 teas
    And a bot starts on the order
    And the customer cancels the order
    Then the order is cancelled with the reason "requested"
    And the bot can no longer finish picking
    And the stock is 50 teas with 0 reserved
    And the card is freed with nothing charged

  Scenario: A picked order is cancelled by its invoice, and the picked goods go back
    When the customer orders 3 teas
    And a bot picks the order but cannot find 1 tea
    Then an invoice is open for $6.00
    And a request to cancel the order is referred to the invoice

    When the customer cancels the invoice
    Then the order is cancelled with the reason "requested"
    And the counter can no longer take payment
    # The tea that could not be found is written off.
    And the stock is 49 teas with 0 reserved
    And the card is freed with nothing charged

  Scenario: An order of which nothing is found is cancelled
    When the customer orders 2 teas
    And a bot picks the order but cannot find 2 teas
    Then the order is cancelled with the reason "nothing picked"
    And there is no invoice
    And the stock is 48 teas with 0 reserved
    And the card is freed with nothing charged
