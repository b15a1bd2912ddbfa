Feature: Rejection
  An order needs a customer in good standing and the money, then the goods.
  When one of them is lacking, whatever was already set aside is given back.

  Background:
    Given the Tea House has 5 teas at $3.00

  Scenario: A visitor is rejected, and can order after registering
    Given a customer who has not registered
    And a hold of $3.00 on the customer's card

    When the customer orders 1 tea
    Then the order is rejected with the reason "customer not authorized"
    And the stock is 5 teas with 0 reserved
    And the hold is released

    Given a hold of $3.00 on the customer's card
    When the customer registers
    And the customer orders 1 tea
    Then the order is approved with a total of $3.00

  Scenario: A disabled customer is rejected
    Given a registered customer
    And a hold of $3.00 on the customer's card
    But the mall has disabled the customer

    When the customer orders 1 tea
    Then the order is rejected with the reason "customer not authorized"
    And the stock is 5 teas with 0 reserved
    And the hold is released

  Scenario: One line out of stock rejects the order and reserves no other
    Given the Pottery has 1 mug at $10.00
    And a registered customer
    And a hold of $23.00 on the customer's card

    When the customer orders 1 tea and 2 mugs
    Then the order is rejected with the reason "out of stock"
    And the stock is 5 teas with 0 reserved
    And the stock is 1 mug with 0 reserved
    And the hold is released

  Scenario: A hold that is one cent too small rejects the order and reserves no stock
    Given a registered customer
    And a hold of $5.99 on the customer's card

    When the customer orders 2 teas
    Then the order is rejected with the reason "payment refused"
    And the order has no shopping list
    And the stock is 5 teas with 0 reserved
    And the hold is still authorized
    And a search shows the order as rejected with the reason "payment refused"
