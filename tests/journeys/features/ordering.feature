Feature: Ordering
  A customer orders from several stores at once and collects everything at one counter.
  The card is charged at the counter, and only for what the bot found.

  Background:
    Given a registered customer

  Scenario: A short pick is charged for what was found
    Given the Tea House has 10 teas at $3.00
    And the Pottery has 4 mugs at $10.00
    And a hold of $30.00 on the customer's card

    When the customer orders 3 teas and 2 mugs
    Then the order is approved with a total of $29.00
    And the stock is 10 teas with 3 reserved
    And the stock is 4 mugs with 2 reserved

    When a bot picks the order but cannot find 1 mug
    Then an invoice is open for $19.00
    And the stock is 7 teas with 0 reserved
    # The mug that could not be found is written off.
    And the stock is 2 mugs with 0 reserved
    And the card has $30.00 held and $0.00 charged

    When the counter hands the order over
    Then the receipt shows $19.00 paid from the hold
    And the order is completed with $19.00 of goods picked
    And the hold is captured
    And the card has $0.00 held and $19.00 charged
    And the customer's search for completed orders finds only this one:
      | store     | ordered | picked |
      | Tea House | 3       | 3      |
      | Pottery   | 2       | 1      |

  Scenario: A free order needs no hold
    Given the Perfumery has 2 samples at $0.00

    When the customer orders 1 sample
    And a bot picks the order
    And the counter hands the order over
    Then the receipt shows $0.00 paid with no hold
    And the order is completed with a total of $0.00
    And the stock is 1 sample with 0 reserved
