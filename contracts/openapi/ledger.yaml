# Generated from the code by `make documents`. Do not edit.
openapi: 3.1.0
info:
  title: MallBots ledger
  version: 0.3.0
paths:
  /api/v1/ledger/receipts:
    get:
      tags:
      - ledger
      summary: List Receipts
      description: By store and number. A customer sees their own, and a store's team the store's.
      operationId: ledger_list_receipts
      security:
      - HTTPBearer: []
      parameters:
      - name: order_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          title: Order Id
      - name: store_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          title: Store Id
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The last page's `next_cursor`.
          title: Cursor
        description: The last page's `next_cursor`.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_ReceiptView_'
              examples:
                usual:
                  value:
                    items:
                    - id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      kind: receipt
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      number: 1
                      order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      order_code: text
                      refund_id: text
                      corrects: 1
                      seller:
                        name: Green tea
                        legal_name: text
                        address: text
                        tax_number: text
                      lines:
                      - name: Green tea
                        unit: each
                        unit_price: 450
                        quantity: 2
                        amount: 900
                        tax_rate: 2000
                      gross: 1
                      taxes:
                      - rate: 1
                        gross: 1
                        tax: 1
                      currency: USD
                      issued_at: '2026-01-31T09:00:00Z'
                    next_cursor: null
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/stores:
    get:
      tags:
      - ledger
      summary: List Accounts
      operationId: ledger_list_accounts
      security:
      - HTTPBearer: []
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The last page's `next_cursor`.
          title: Cursor
        description: The last page's `next_cursor`.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_PayableAccount_'
              examples:
                usual:
                  value:
                    items:
                    - gross: 1
                      commission: 1
                      held: 1
                      paid_out: 1
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      name: Green tea
                      unsent: 1
                      balance: 1
                      unsettled: 1
                      currency: USD
                      payout_account: text
                      has_bank_account: true
                    next_cursor: null
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/stores/{store_id}:
    get:
      tags:
      - ledger
      summary: Get Account
      description: For its owner and managers. It follows the counter a moment behind.
      operationId: ledger_get_account
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          title: Store Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnAccount'
              examples:
                usual:
                  value:
                    gross: 1
                    commission: 1
                    held: 1
                    paid_out: 1
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    name: Green tea
                    unsent: 1
                    balance: 1
                    unsettled: 1
                    currency: USD
                    may_read_payouts: true
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/stores/{store_id}/statement:
    get:
      tags:
      - ledger
      summary: Get Statement
      description: Newest first. The two balances are those of the whole range, on every page.
      operationId: ledger_get_statement
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          title: Store Id
      - name: first
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          description: The first day, on the mall's clock.
          title: First
        description: The first day, on the mall's clock.
      - name: last
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          description: The last day, which is included.
          title: Last
        description: The last day, which is included.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The last page's `next_cursor`.
          title: Cursor
        description: The last page's `next_cursor`.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Statement'
              examples:
                usual:
                  value:
                    items:
                    - gross: 1
                      commission: 1
                      held: 1
                      paid_out: 1
                      entry_id: text
                      day: '2026-01-31'
                      kind: sale
                      order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      payout_id: text
                      payout_stage: to_send
                      unsent: 1
                    next_cursor: null
                    opening_balance: 1
                    closing_balance: 1
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/stores/{store_id}/statement.csv:
    get:
      tags:
      - ledger
      summary: Export Statement
      description: 'Oldest first, in major units, with a running balance. `Paid out` has only what was
        sent.


        With `first`, it begins with a row `opening_balance`.'
      operationId: ledger_export_statement
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          title: Store Id
      - name: first
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          description: The first day, on the mall's clock.
          title: First
        description: The first day, on the mall's clock.
      - name: last
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          description: The last day, which is included.
          title: Last
        description: The last day, which is included.
      responses:
        '200':
          description: Successful Response
          content:
            text/csv:
              schema:
                type: string
              examples:
                usual:
                  value: text
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/stores/{store_id}/tax:
    get:
      tags:
      - ledger
      summary: Get Tax Report
      description: The receipts that are dated in those days, less the credit notes, by tax rate.
      operationId: ledger_get_tax_report
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          title: Store Id
      - name: first
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          description: The first day, on the mall's clock.
          title: First
        description: The first day, on the mall's clock.
      - name: last
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          description: The last day, which is included.
          title: Last
        description: The last day, which is included.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TaxReport'
              examples:
                usual:
                  value:
                    first: '2026-01-31'
                    last: '2026-01-31'
                    rates:
                    - rate: 1
                      gross: 1
                      tax: 1
                    gross: 1
                    tax: 1
                    currency: USD
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/stores/{store_id}/tax.csv:
    get:
      tags:
      - ledger
      summary: Export Tax Report
      description: A row for each rate, in major units.
      operationId: ledger_export_tax_report
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          title: Store Id
      - name: first
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          description: The first day, on the mall's clock.
          title: First
        description: The first day, on the mall's clock.
      - name: last
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          description: The last day, which is included.
          title: Last
        description: The last day, which is included.
      responses:
        '200':
          description: Successful Response
          content:
            text/csv:
              schema:
                type: string
              examples:
                usual:
                  value: text
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/days:
    get:
      tags:
      - ledger
      summary: List Days
      description: Each store's figures for each day on which it has any, oldest first, in one page.
      operationId: ledger_list_days
      security:
      - HTTPBearer: []
      parameters:
      - name: days
        in: query
        required: false
        schema:
          type: integer
          maximum: 62
          minimum: 1
          description: Up to and with today.
          default: 14
          title: Days
        description: Up to and with today.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_StoreDay_'
              examples:
                usual:
                  value:
                    items:
                    - gross: 1
                      commission: 1
                      held: 1
                      paid_out: 1
                      day: '2026-01-31'
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      name: Green tea
                    next_cursor: null
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/days/{day}:
    get:
      tags:
      - ledger
      summary: Get Cash Up
      description: Of a day on the mall's clock.
      operationId: ledger_get_cash_up
      security:
      - HTTPBearer: []
      parameters:
      - name: day
        in: path
        required: true
        schema:
          type: string
          format: date
          title: Day
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CashUp'
              examples:
                usual:
                  value:
                    day: '2026-01-31'
                    closed: true
                    orders: 1
                    charged: 1
                    refunded: 0
                    lost_in_disputes: 1
                    takings: 1
                    commission: 1
                    waived: 0
                    borne_by_the_mall: 1
                    transferred: 1
                    paid_from_bank: 1
                    reversed: 1
                    withdrawn_for_disputes: 1
                    fees: 1
                    paid_to_bank: 1
                    other_money: 1
                    currency: USD
                    stores:
                    - gross: 1
                      commission: 1
                      held: 1
                      paid_out: 1
                      day: '2026-01-31'
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      name: Green tea
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/journal.csv:
    get:
      tags:
      - ledger
      summary: Export Journal
      description: A row for each posting of the days from `first` to `last`, in major units.
      operationId: ledger_export_journal
      security:
      - HTTPBearer: []
      parameters:
      - name: first
        in: query
        required: false
        schema:
          type: string
          format: date
          default: '0001-01-01'
          title: First
      - name: last
        in: query
        required: false
        schema:
          type: string
          format: date
          default: '9999-12-31'
          title: Last
      responses:
        '200':
          description: Successful Response
          content:
            text/csv:
              schema:
                type: string
              examples:
                usual:
                  value: text
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/journal.beancount:
    get:
      tags:
      - ledger
      summary: Export For Beancount
      description: The whole journal, for the plain-text accounting tool. It holds no text of any user's.
      operationId: ledger_export_for_beancount
      responses:
        '200':
          description: Successful Response
          content:
            text/plain:
              schema:
                type: string
              examples:
                usual:
                  value: text
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
      security:
      - HTTPBearer: []
  /api/v1/ledger/reconciliation:
    get:
      tags:
      - ledger
      summary: Get Reconciliation
      operationId: ledger_get_reconciliation
      security:
      - HTTPBearer: []
      parameters:
      - name: day
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          description: As that day ended. With none, now.
          title: Day
        description: As that day ended. With none, now.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reconciliation'
              examples:
                usual:
                  value:
                    day: '2026-01-31'
                    books: 1
                    processor: 1
                    difference: 1
                    differences:
                    - cause: not_read_yet
                      books: 1
                      processor: 1
                      difference: 1
                      order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                      payout_id: text
                      transaction_id: text
                    balance:
                      available: 10
                      pending: 1
                      read_at: '2026-01-31T09:00:00Z'
                    claims:
                      owed_by_transfer: 1
                      own: 1
                      owed_by_bank: 1
                    currency: USD
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/payouts:
    post:
      tags:
      - ledger
      summary: Start Payout
      description: 'It takes the store''s whole balance, so of several at once only the first finds any.


        That includes what is `unsettled`, so its transfer may have to wait for funds.'
      operationId: ledger_start_payout
      security:
      - HTTPBearer: []
      parameters:
      - name: idempotency-key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Any text unique to this request. A repeat with it gets the first answer.
          title: Idempotency-Key
        description: Any text unique to this request. A repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPayout'
            examples:
              usual:
                value:
                  store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                  expected:
                    amount: 900
                    account: text
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PayoutView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    status: pending
                    stage: to_send
                    waits_for: text
                    amount: 900
                    reversed: 1
                    currency: USD
                    account: text
                    bank_account:
                      holder: text
                      number: text
                      bank_code: text
                    account_changed: true
                    reference: text
                    failure: null
                    created_at: '2026-01-31T09:00:00Z'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '408':
          description: Request Timeout
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_timeout:
                  value:
                    type: about:blank
                    title: Request Timeout
                    status: 408
                    code: request_timeout
                    detail: The body did not arrive in time. Nothing was done.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                nothing_to_pay:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: nothing_to_pay
                    detail: The store's balance is zero or less. A negative one is carried forward.
                payout_changed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: payout_changed
                    detail: The `amount` or the `account` is not the expected one, so nothing was paid.
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  value:
                    type: about:blank
                    title: Request Entity Too Large
                    status: 413
                    code: too_large
                    detail: The body is past the limit for this route.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
                idempotency_key_reused:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: idempotency_key_reused
                    detail: This key was first used with another body.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
    get:
      tags:
      - ledger
      summary: List Payouts
      description: Newest first. A store's owner may ask for that store's.
      operationId: ledger_list_payouts
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          title: Store Id
      - name: status
        in: query
        required: false
        schema:
          anyOf:
          - $ref: '#/components/schemas/mallbots_ledger__domain__payout__Status'
          - type: 'null'
          title: Status
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The last page's `next_cursor`.
          title: Cursor
        description: The last page's `next_cursor`.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_PayoutView_'
              examples:
                usual:
                  value:
                    items:
                    - id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      status: pending
                      stage: to_send
                      waits_for: text
                      amount: 900
                      reversed: 1
                      currency: USD
                      account: text
                      bank_account:
                        holder: text
                        number: text
                        bank_code: text
                      account_changed: true
                      reference: text
                      failure: null
                      created_at: '2026-01-31T09:00:00Z'
                    next_cursor: null
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/bank-payouts.csv:
    get:
      tags:
      - ledger
      summary: Export Bank Payouts
      description: The payouts that wait to be sent from the mall's bank, oldest first, in major units.
      operationId: ledger_export_bank_payouts
      responses:
        '200':
          description: Successful Response
          content:
            text/csv:
              schema:
                type: string
              examples:
                usual:
                  value: text
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
      security:
      - HTTPBearer: []
  /api/v1/ledger/payouts/{payout_id}:
    get:
      tags:
      - ledger
      summary: Get Payout
      operationId: ledger_get_payout
      security:
      - HTTPBearer: []
      parameters:
      - name: payout_id
        in: path
        required: true
        schema:
          type: string
          title: Payout Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PayoutView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    status: pending
                    stage: to_send
                    waits_for: text
                    amount: 900
                    reversed: 1
                    currency: USD
                    account: text
                    bank_account:
                      holder: text
                      number: text
                      bank_code: text
                    account_changed: true
                    reference: text
                    failure: null
                    created_at: '2026-01-31T09:00:00Z'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/calendar/opening:
    get:
      tags:
      - ledger
      summary: Preview Opening
      description: How that `opening_date` would divide the orders that were paid under release 0.1.0.
      operationId: ledger_preview_opening
      security:
      - HTTPBearer: []
      parameters:
      - name: opening_date
        in: query
        required: true
        schema:
          type: string
          format: date
          examples:
          - '2026-01-31'
          title: Opening Date
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Opening'
              examples:
                usual:
                  value:
                    settled:
                      orders: 1
                      sold: 1
                    to_pay_out:
                      orders: 1
                      sold: 1
                    currency: USD
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/calendar:
    get:
      tags:
      - ledger
      summary: Get Calendar
      operationId: ledger_get_calendar
      security:
      - HTTPBearer: []
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalendarView'
              examples:
                usual:
                  value:
                    version: 1
                    opening_date: '2026-01-31'
                    payout_days:
                    - mon
                    payout_day_of_month: 1
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
    patch:
      tags:
      - ledger
      summary: Change Calendar
      operationId: ledger_change_calendar
      security:
      - HTTPBearer: []
      parameters:
      - name: if-match
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The ETag that this change is based on.
          title: If-Match
        description: The ETag that this change is based on.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CalendarChanges'
            examples:
              usual:
                value:
                  opening_date: '2026-01-31'
                  payout_days:
                  - mon
                  payout_day_of_month: 1
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalendarView'
              examples:
                usual:
                  value:
                    version: 1
                    opening_date: '2026-01-31'
                    payout_days:
                    - mon
                    payout_day_of_month: 1
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '408':
          description: Request Timeout
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_timeout:
                  value:
                    type: about:blank
                    title: Request Timeout
                    status: 408
                    code: request_timeout
                    detail: The body did not arrive in time. Nothing was done.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                already_open:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: already_open
                    detail: The opening date is set, and money has moved on it, so it cannot change.
        '412':
          description: Precondition Failed
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                precondition_failed:
                  value:
                    type: about:blank
                    title: Precondition Failed
                    status: 412
                    code: precondition_failed
                    detail: It has changed since the caller read it.
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  value:
                    type: about:blank
                    title: Request Entity Too Large
                    status: 413
                    code: too_large
                    detail: The body is past the limit for this route.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/commission-invoices:
    get:
      tags:
      - ledger
      summary: List Commission Invoices
      description: Newest first. A store's owner may ask for that store's.
      operationId: ledger_list_commission_invoices
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          title: Store Id
      - name: month
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          description: Any day of it.
          title: Month
        description: Any day of it.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The last page's `next_cursor`.
          title: Cursor
        description: The last page's `next_cursor`.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_CommissionInvoiceView_'
              examples:
                usual:
                  value:
                    items:
                    - id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      kind: invoice
                      number: 1
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      month: '2026-01-31'
                      issuer:
                        legal_name: text
                        address: text
                        tax_number: text
                        tax_rate: 2000
                      store:
                        name: Green tea
                        legal_name: text
                        address: text
                        tax_number: text
                      gross: 1
                      tax: 1
                      currency: USD
                      issued_at: '2026-01-31T09:00:00Z'
                    next_cursor: null
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/payouts/{payout_id}/paid:
    post:
      tags:
      - ledger
      summary: Mark Paid
      description: For a store with no `payout_account`, once the bank has paid it.
      operationId: ledger_mark_paid
      security:
      - HTTPBearer: []
      parameters:
      - name: payout_id
        in: path
        required: true
        schema:
          type: string
          title: Payout Id
      - name: idempotency-key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Any text unique to this request. A repeat with it gets the first answer.
          title: Idempotency-Key
        description: Any text unique to this request. A repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PaidByHand'
            examples:
              usual:
                value:
                  reference: text
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PayoutView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    status: pending
                    stage: to_send
                    waits_for: text
                    amount: 900
                    reversed: 1
                    currency: USD
                    account: text
                    bank_account:
                      holder: text
                      number: text
                      bank_code: text
                    account_changed: true
                    reference: text
                    failure: null
                    created_at: '2026-01-31T09:00:00Z'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '408':
          description: Request Timeout
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_timeout:
                  value:
                    type: about:blank
                    title: Request Timeout
                    status: 408
                    code: request_timeout
                    detail: The body did not arrive in time. Nothing was done.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                wrong_state:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: wrong_state
                    detail: The payout has ended, or is not one that a person pays.
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  value:
                    type: about:blank
                    title: Request Entity Too Large
                    status: 413
                    code: too_large
                    detail: The body is past the limit for this route.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
                idempotency_key_reused:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: idempotency_key_reused
                    detail: This key was first used with another body.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/payouts/{payout_id}/cancel:
    post:
      tags:
      - ledger
      summary: Cancel Payout
      description: For one that a person was to pay, and has not. Its amount returns to the balance.
      operationId: ledger_cancel_payout
      security:
      - HTTPBearer: []
      parameters:
      - name: payout_id
        in: path
        required: true
        schema:
          type: string
          title: Payout Id
      - name: idempotency-key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Any text unique to this request. A repeat with it gets the first answer.
          title: Idempotency-Key
        description: Any text unique to this request. A repeat with it gets the first answer.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PayoutView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    status: pending
                    stage: to_send
                    waits_for: text
                    amount: 900
                    reversed: 1
                    currency: USD
                    account: text
                    bank_account:
                      holder: text
                      number: text
                      bank_code: text
                    account_changed: true
                    reference: text
                    failure: null
                    created_at: '2026-01-31T09:00:00Z'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                wrong_state:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: wrong_state
                    detail: The payout has ended, or is not one that a person pays.
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
                idempotency_key_reused:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: idempotency_key_reused
                    detail: This key was first used with another body.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/lost-transfers:
    post:
      tags:
      - restores
      summary: Book Lost Transfers
      description: For `mallbots recover`. One whose payout the books have is passed over.
      operationId: ledger_book_lost_transfers
      security:
      - HTTPBearer: []
      parameters:
      - name: idempotency-key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Any text unique to this request. A repeat with it gets the first answer.
          title: Idempotency-Key
        description: Any text unique to this request. A repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LostTransfers'
            examples:
              usual:
                value:
                  items:
                  - id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    payout_id: text
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    account: text
                    amount: 900
                    currency: USD
                    created_at: '2026-01-31T09:00:00Z'
                    is_marked: true
                  is_last: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BookedTransfers'
              examples:
                usual:
                  value:
                    booked: 1
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '408':
          description: Request Timeout
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_timeout:
                  value:
                    type: about:blank
                    title: Request Timeout
                    status: 408
                    code: request_timeout
                    detail: The body did not arrive in time. Nothing was done.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  value:
                    type: about:blank
                    title: Request Entity Too Large
                    status: 413
                    code: too_large
                    detail: The body is past the limit for this route.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
                idempotency_key_reused:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: idempotency_key_reused
                    detail: This key was first used with another body.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ledger/lost-bank-payouts:
    post:
      tags:
      - restores
      summary: Book Lost Bank Payout
      description: Money that the bank has sent. A payout of that amount which waits to be sent becomes
        paid.
      operationId: ledger_book_lost_bank_payout
      security:
      - HTTPBearer: []
      parameters:
      - name: idempotency-key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Any text unique to this request. A repeat with it gets the first answer.
          title: Idempotency-Key
        description: Any text unique to this request. A repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LostBankPayout'
            examples:
              usual:
                value:
                  store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                  amount: 900
                  reference: text
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PayoutView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    status: pending
                    stage: to_send
                    waits_for: text
                    amount: 900
                    reversed: 1
                    currency: USD
                    account: text
                    bank_account:
                      holder: text
                      number: text
                      bank_code: text
                    account_changed: true
                    reference: text
                    failure: null
                    created_at: '2026-01-31T09:00:00Z'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '408':
          description: Request Timeout
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_timeout:
                  value:
                    type: about:blank
                    title: Request Timeout
                    status: 408
                    code: request_timeout
                    detail: The body did not arrive in time. Nothing was done.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                already_booked:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: already_booked
                    detail: 'The store has a paid payout of this amount with this reference: `payout_id`.'
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  value:
                    type: about:blank
                    title: Request Entity Too Large
                    status: 413
                    code: too_large
                    detail: The body is past the limit for this route.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
                idempotency_key_reused:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: idempotency_key_reused
                    detail: This key was first used with another body.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ops/ledger/status:
    get:
      tags:
      - operations
      summary: Get Status
      operationId: ledger_get_status
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceStatus'
              examples:
                usual:
                  value:
                    lag: 1
                    delivered_through: '2026-01-31T09:00:00Z'
                    delivery_delay: 0.25
                    slot:
                      name: mallbots_depot
                      active: true
                      wal_status: reserved
                      retained_bytes: 1
                    parked: 1
                    dead_letters: 1
                    on_hold: text
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
      security:
      - HTTPBearer: []
  /api/v1/ops/ledger/dead-letters:
    get:
      tags:
      - operations
      summary: List Dead Letters
      description: Oldest first. `parked` lists the messages that are still being retried.
      operationId: ledger_list_dead_letters
      security:
      - HTTPBearer: []
      parameters:
      - name: status
        in: query
        required: false
        schema:
          $ref: '#/components/schemas/mallbots_chassis__messaging__parking__Status'
          default: dead
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The last page's `next_cursor`.
          title: Cursor
        description: The last page's `next_cursor`.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_DeadLetter_'
              examples:
                usual:
                  value:
                    items:
                    - id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      status: dead
                      topic: mallbots.ordering.events
                      headers:
                        ce_type: mallbots.order.ready.v2
                      value: '{}'
                      attempts: 1
                      error: 'unknown version: mallbots.order.ready.v2'
                      parked_at: '2026-01-31T09:00:00Z'
                      archive_reason: null
                    next_cursor: null
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ops/ledger/dead-letters/replay:
    post:
      tags:
      - operations
      summary: Replay Dead Letters
      operationId: ledger_replay_dead_letters
      security:
      - HTTPBearer: []
      parameters:
      - name: idempotency-key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Any text unique to this request. A repeat with it gets the first answer.
          title: Idempotency-Key
        description: Any text unique to this request. A repeat with it gets the first answer.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replayed'
              examples:
                usual:
                  value:
                    replayed: 1
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
                idempotency_key_reused:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: idempotency_key_reused
                    detail: This key was first used with another body.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ops/ledger/dead-letters/{letter_id}:
    get:
      tags:
      - operations
      summary: Get Dead Letter
      operationId: ledger_get_dead_letter
      security:
      - HTTPBearer: []
      parameters:
      - name: letter_id
        in: path
        required: true
        schema:
          type: string
          title: Letter Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeadLetter'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: dead
                    topic: mallbots.ordering.events
                    headers:
                      ce_type: mallbots.order.ready.v2
                    value: '{}'
                    attempts: 1
                    error: 'unknown version: mallbots.order.ready.v2'
                    parked_at: '2026-01-31T09:00:00Z'
                    archive_reason: null
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ops/ledger/dead-letters/{letter_id}/replay:
    post:
      tags:
      - operations
      summary: Replay Dead Letter
      description: It is tried again within a second or so, and takes effect at most once.
      operationId: ledger_replay_dead_letter
      security:
      - HTTPBearer: []
      parameters:
      - name: letter_id
        in: path
        required: true
        schema:
          type: string
          title: Letter Id
      - name: idempotency-key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Any text unique to this request. A repeat with it gets the first answer.
          title: Idempotency-Key
        description: Any text unique to this request. A repeat with it gets the first answer.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeadLetter'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: dead
                    topic: mallbots.ordering.events
                    headers:
                      ce_type: mallbots.order.ready.v2
                    value: '{}'
                    attempts: 1
                    error: 'unknown version: mallbots.order.ready.v2'
                    parked_at: '2026-01-31T09:00:00Z'
                    archive_reason: null
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
                idempotency_key_reused:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: idempotency_key_reused
                    detail: This key was first used with another body.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ops/ledger/dead-letters/{letter_id}/archive:
    post:
      tags:
      - operations
      summary: Archive Dead Letter
      operationId: ledger_archive_dead_letter
      security:
      - HTTPBearer: []
      parameters:
      - name: letter_id
        in: path
        required: true
        schema:
          type: string
          title: Letter Id
      - name: idempotency-key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Any text unique to this request. A repeat with it gets the first answer.
          title: Idempotency-Key
        description: Any text unique to this request. A repeat with it gets the first answer.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Archiving'
            examples:
              usual:
                value:
                  reason: Sent by mistake
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeadLetter'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: dead
                    topic: mallbots.ordering.events
                    headers:
                      ce_type: mallbots.order.ready.v2
                    value: '{}'
                    attempts: 1
                    error: 'unknown version: mallbots.order.ready.v2'
                    parked_at: '2026-01-31T09:00:00Z'
                    archive_reason: null
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '408':
          description: Request Timeout
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_timeout:
                  value:
                    type: about:blank
                    title: Request Timeout
                    status: 408
                    code: request_timeout
                    detail: The body did not arrive in time. Nothing was done.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                already_resolved:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: already_resolved
                    detail: The message has been handled since.
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  value:
                    type: about:blank
                    title: Request Entity Too Large
                    status: 413
                    code: too_large
                    detail: The body is past the limit for this route.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
                idempotency_key_reused:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: idempotency_key_reused
                    detail: This key was first used with another body.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ops/ledger/owed-calls:
    get:
      tags:
      - operations
      summary: List Owed Calls
      description: The calls to the outside that have yet to succeed, oldest first.
      operationId: ledger_list_owed_calls
      security:
      - HTTPBearer: []
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The last page's `next_cursor`.
          title: Cursor
        description: The last page's `next_cursor`.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_OwedCall_'
              examples:
                usual:
                  value:
                    items:
                    - id: payments:019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                      kind: void
                      order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      about: {}
                      tries: 1
                      last_error: 'The card processor failed: APIError, status 500.'
                      since: '2026-01-31T09:00:00Z'
                      next_try_at: '2026-01-31T09:00:00Z'
                    next_cursor: null
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ops/ledger/owed-calls/{call_id}/retry:
    post:
      tags:
      - operations
      summary: Retry Owed Call
      description: 'Try it now, unless a try may be under way: see `next_try_at`. 404 once it is not owed.'
      operationId: ledger_retry_owed_call
      security:
      - HTTPBearer: []
      parameters:
      - name: call_id
        in: path
        required: true
        schema:
          type: string
          title: Call Id
      - name: idempotency-key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Any text unique to this request. A repeat with it gets the first answer.
          title: Idempotency-Key
        description: Any text unique to this request. A repeat with it gets the first answer.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwedCall'
              examples:
                usual:
                  value:
                    id: payments:019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    kind: void
                    order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    about: {}
                    tries: 1
                    last_error: 'The card processor failed: APIError, status 500.'
                    since: '2026-01-31T09:00:00Z'
                    next_try_at: '2026-01-31T09:00:00Z'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  value:
                    type: about:blank
                    title: Not Found
                    status: 404
                    code: not_found
                    detail: It does not exist, or it is someone else's.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
                idempotency_key_reused:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: idempotency_key_reused
                    detail: This key was first used with another body.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ops/ledger/hold:
    get:
      tags:
      - operations
      summary: Get Hold
      description: 'A service whose database went back in time is on hold: it answers reads, and no more.'
      operationId: ledger_get_hold
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceStanding'
              examples:
                usual:
                  value:
                    checked: true
                    hold:
                      since: '2026-01-31T09:00:00Z'
                      cause: text
                      went_back_to: '2026-01-31T09:00:00Z'
                      stage: text
                      outcome: text
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
      security:
      - HTTPBearer: []
  /api/v1/ops/ledger/hold/recover:
    post:
      tags:
      - operations
      summary: Recover Service
      description: 'Start taking back what the database has forgotten. With no hold it does nothing.


        It drops the replication slot, so stop the connector and delete its offsets first.'
      operationId: ledger_recover_service
      security:
      - HTTPBearer: []
      parameters:
      - name: idempotency-key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Any text unique to this request. A repeat with it gets the first answer.
          title: Idempotency-Key
        description: Any text unique to this request. A repeat with it gets the first answer.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceStanding'
              examples:
                usual:
                  value:
                    checked: true
                    hold:
                      since: '2026-01-31T09:00:00Z'
                      cause: text
                      went_back_to: '2026-01-31T09:00:00Z'
                      stage: text
                      outcome: text
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
                idempotency_key_reused:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: idempotency_key_reused
                    detail: This key was first used with another body.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ops/ledger/hold/findings:
    get:
      tags:
      - operations
      summary: List Findings
      description: What the latest recovery has left for a person. They are kept until the next hold.
      operationId: ledger_list_findings
      security:
      - HTTPBearer: []
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: The last page's `next_cursor`.
          title: Cursor
        description: The last page's `next_cursor`.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_RecoveryFinding_'
              examples:
                usual:
                  value:
                    items:
                    - subject: customer
                      detail: text
                      task: text
                    next_cursor: null
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ops/ledger/hold/resume:
    post:
      tags:
      - operations
      summary: Resume Service
      description: Lift the hold. Every replica is at work again about a second later.
      operationId: ledger_resume_service
      security:
      - HTTPBearer: []
      parameters:
      - name: idempotency-key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Any text unique to this request. A repeat with it gets the first answer.
          title: Idempotency-Key
        description: Any text unique to this request. A repeat with it gets the first answer.
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Resumption'
            examples:
              usual:
                value:
                  done:
                  - text
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServiceStanding'
              examples:
                usual:
                  value:
                    checked: true
                    hold:
                      since: '2026-01-31T09:00:00Z'
                      cause: text
                      went_back_to: '2026-01-31T09:00:00Z'
                      stage: text
                      outcome: text
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '408':
          description: Request Timeout
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                request_timeout:
                  value:
                    type: about:blank
                    title: Request Timeout
                    status: 408
                    code: request_timeout
                    detail: The body did not arrive in time. Nothing was done.
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_recovered:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: not_recovered
                    detail: The hold stays until a recovery has finished.
                tasks_left:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: tasks_left
                    detail: The hold stays until a person says that each of `tasks` is done. See the findings.
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
        '413':
          description: Request Entity Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  value:
                    type: about:blank
                    title: Request Entity Too Large
                    status: 413
                    code: too_large
                    detail: The body is past the limit for this route.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
                idempotency_key_reused:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: idempotency_key_reused
                    detail: This key was first used with another body.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
  /api/v1/ops/ledger/checkup:
    get:
      tags:
      - operations
      summary: Get Checkup
      description: What in this service stands in the way of a real order. It changes and sends nothing.
      operationId: ledger_get_checkup
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Checkup'
              examples:
                usual:
                  value:
                    findings:
                    - code: K7M2QX
                      severity: blocks
                      problem: text
                      remedy: text
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthenticated:
                  value:
                    type: about:blank
                    title: Unauthorized
                    status: 401
                    code: unauthenticated
                    detail: The bearer token is missing, expired or not from the issuer.
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  value:
                    type: about:blank
                    title: Forbidden
                    status: 403
                    code: forbidden
                    detail: The caller's roles do not allow this.
        '422':
          description: Unprocessable Entity
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid_request:
                  value:
                    type: about:blank
                    title: Unprocessable Entity
                    status: 422
                    code: invalid_request
                    detail: The request is malformed or past a limit; `errors` names each field.
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  value:
                    type: about:blank
                    title: Service Unavailable
                    status: 503
                    code: unavailable
                    detail: Something this service depends on is down. The same work may succeed later.
      security:
      - HTTPBearer: []
components:
  schemas:
    Archiving:
      properties:
        reason:
          type: string
          maxLength: 200
          minLength: 1
          title: Reason
      additionalProperties: false
      type: object
      required:
      - reason
      title: Archiving
    BankAccount:
      properties:
        holder:
          type: string
          title: Holder
        number:
          type: string
          title: Number
        bank_code:
          anyOf:
          - type: string
          - type: 'null'
          title: Bank Code
      type: object
      required:
      - holder
      - number
      - bank_code
      title: BankAccount
    BookedTransfers:
      properties:
        booked:
          type: integer
          title: Booked
      type: object
      required:
      - booked
      title: BookedTransfers
    CalendarChanges:
      properties:
        opening_date:
          type: string
          format: date
          title: Opening Date
          description: Orders paid under release 0.1.0 from this day on are paid out from here. Earlier
            ones count as settled. It can be set only once, and at most a year ahead.
        payout_days:
          items:
            type: string
            enum:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
          type: array
          maxItems: 7
          title: Payout Days
          description: As each one begins.
        payout_day_of_month:
          anyOf:
          - type: integer
            maximum: 31.0
            minimum: 1.0
          - type: 'null'
          title: Payout Day Of Month
          description: Besides `payout_days`. A shorter month pays on its last day. Null ends it.
      additionalProperties: false
      type: object
      title: CalendarChanges
    CalendarView:
      properties:
        version:
          type: integer
          title: Version
        opening_date:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Opening Date
        payout_days:
          items:
            type: string
          type: array
          title: Payout Days
        payout_day_of_month:
          anyOf:
          - type: integer
          - type: 'null'
          title: Payout Day Of Month
      type: object
      required:
      - version
      - opening_date
      - payout_days
      - payout_day_of_month
      title: CalendarView
    CashUp:
      properties:
        day:
          type: string
          format: date
          title: Day
        closed:
          type: boolean
          title: Closed
          description: An hour after its end. What comes later goes into today.
        orders:
          type: integer
          title: Orders
        charged:
          type: integer
          title: Charged
          description: To cards.
        refunded:
          type: integer
          title: Refunded
          description: Less the refunds that failed after they were booked.
        lost_in_disputes:
          type: integer
          title: Lost In Disputes
        takings:
          type: integer
          title: Takings
          description: What the processor keeps of these three.
        commission:
          type: integer
          title: Commission
        waived:
          type: integer
          title: Waived
        borne_by_the_mall:
          type: integer
          title: Borne By The Mall
          description: Of the refunds and the lost disputes.
        transferred:
          type: integer
          title: Transferred
          description: From the processor to stores.
        paid_from_bank:
          type: integer
          title: Paid From Bank
          description: The payouts that were marked as paid on this day.
        reversed:
          type: integer
          title: Reversed
          description: Of transfers. Their stores are owed it again.
        withdrawn_for_disputes:
          type: integer
          title: Withdrawn For Disputes
          description: For disputes that are open, less what was given back or lost on this day.
        fees:
          type: integer
          title: Fees
          description: The processor's, with those for disputes.
        paid_to_bank:
          type: integer
          title: Paid To Bank
          description: From the processor to the mall's bank, less top-ups.
        other_money:
          type: integer
          title: Other Money
          description: What came into the balance, and is not the mall's trade.
        currency:
          type: string
          title: Currency
        stores:
          items:
            $ref: '#/components/schemas/StoreDay'
          type: array
          title: Stores
      type: object
      required:
      - day
      - closed
      - orders
      - charged
      - refunded
      - lost_in_disputes
      - takings
      - commission
      - waived
      - borne_by_the_mall
      - transferred
      - paid_from_bank
      - reversed
      - withdrawn_for_disputes
      - fees
      - paid_to_bank
      - other_money
      - currency
      - stores
      title: CashUp
    Cause:
      type: string
      enum:
      - not_read_yet
      - not_heard_of
      - another_day
      - not_handed_over
      - no_order
      - pending_refund
      - dispute
      - pending_payout
      - unexplained
      - unlisted
      title: Cause
    Checkup:
      properties:
        findings:
          items:
            $ref: '#/components/schemas/CheckupFinding'
          type: array
          title: Findings
      type: object
      required:
      - findings
      title: Checkup
    CheckupFinding:
      properties:
        code:
          type: string
          title: Code
          description: Stable, unlike the words.
        severity:
          $ref: '#/components/schemas/Severity'
        problem:
          type: string
          title: Problem
        remedy:
          type: string
          title: Remedy
      type: object
      required:
      - code
      - severity
      - problem
      - remedy
      title: CheckupFinding
    Claims:
      properties:
        owed_by_transfer:
          type: integer
          title: Owed By Transfer
          description: To stores that are paid from this balance.
        own:
          type: integer
          title: Own
          description: The rest. If it is negative, the mall must top up that much.
        owed_by_bank:
          type: integer
          title: Owed By Bank
          description: To the other stores. The mall pays them out of `own`.
      type: object
      required:
      - owed_by_transfer
      - own
      - owed_by_bank
      title: Claims
      description: Whose the money at the processor is, by the books.
    CommissionInvoiceView:
      properties:
        id:
          type: string
          title: Id
        kind:
          type: string
          title: Kind
          description: invoice or credit_note
          examples:
          - invoice
        number:
          type: integer
          title: Number
          description: All stores' invoices and credit notes share one series.
        store_id:
          type: string
          title: Store Id
        month:
          type: string
          format: date
          title: Month
          description: Its first day.
        issuer:
          $ref: '#/components/schemas/IssuerView'
          description: The mall.
        store:
          $ref: '#/components/schemas/SellerView'
        gross:
          type: integer
          title: Gross
          description: The commission. Positive on a credit note too.
        tax:
          type: integer
          title: Tax
          description: It is included in `gross`.
        currency:
          type: string
          title: Currency
        issued_at:
          type: string
          format: date-time
          title: Issued At
      type: object
      required:
      - id
      - kind
      - number
      - store_id
      - month
      - issuer
      - store
      - gross
      - tax
      - currency
      - issued_at
      title: CommissionInvoiceView
    DeadLetter:
      properties:
        id:
          type: string
          title: Id
        status:
          type: string
          title: Status
        topic:
          type: string
          title: Topic
        headers:
          additionalProperties:
            type: string
          type: object
          title: Headers
        value:
          type: string
          title: Value
        attempts:
          type: integer
          title: Attempts
        error:
          type: string
          title: Error
        parked_at:
          type: string
          format: date-time
          title: Parked At
        archive_reason:
          anyOf:
          - type: string
          - type: 'null'
          title: Archive Reason
      type: object
      required:
      - id
      - status
      - topic
      - headers
      - value
      - attempts
      - error
      - parked_at
      - archive_reason
      title: DeadLetter
    DifferenceView:
      properties:
        cause:
          $ref: '#/components/schemas/Cause'
          description: The likely one. docs/month-end.md explains each.
        books:
          type: integer
          title: Books
        processor:
          type: integer
          title: Processor
        difference:
          type: integer
          title: Difference
        order_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Order Id
        payment_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Payment Id
        payout_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Payout Id
        transaction_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Transaction Id
      type: object
      required:
      - cause
      - books
      - processor
      - difference
      - order_id
      - payment_id
      - payout_id
      - transaction_id
      title: DifferenceView
      description: It has at most one of the four ids.
    ExpectedPayout:
      properties:
        amount:
          type: integer
          title: Amount
        account:
          anyOf:
          - type: string
            maxLength: 255
          - type: 'null'
          title: Account
          description: Null for the mall's bank.
      additionalProperties: false
      type: object
      required:
      - amount
      - account
      title: ExpectedPayout
    IssuerView:
      properties:
        legal_name:
          type: string
          title: Legal Name
        address:
          type: string
          title: Address
        tax_number:
          anyOf:
          - type: string
          - type: 'null'
          title: Tax Number
        tax_rate:
          type: integer
          title: Tax Rate
      type: object
      required:
      - legal_name
      - address
      - tax_number
      - tax_rate
      title: IssuerView
    LostBankPayout:
      properties:
        store_id:
          type: string
          maxLength: 64
          minLength: 1
          title: Store Id
        amount:
          type: integer
          maximum: 1000000000000000.0
          minimum: 1.0
          title: Amount
        reference:
          type: string
          maxLength: 200
          minLength: 1
          title: Reference
          description: The bank's.
      additionalProperties: false
      type: object
      required:
      - store_id
      - amount
      - reference
      title: LostBankPayout
    LostTransfer:
      properties:
        id:
          type: string
          maxLength: 64
          minLength: 1
          title: Id
        payout_id:
          type: string
          maxLength: 64
          minLength: 1
          title: Payout Id
        store_id:
          type: string
          maxLength: 64
          minLength: 1
          title: Store Id
        account:
          type: string
          maxLength: 255
          minLength: 1
          title: Account
        amount:
          type: integer
          maximum: 1000000000000000.0
          minimum: 1.0
          title: Amount
        currency:
          type: string
          pattern: ^[A-Z]{3}$
          title: Currency
        created_at:
          type: string
          format: date-time
          title: Created At
        is_marked:
          type: boolean
          title: Is Marked
          description: If not, it is passed over unless its store is known.
      additionalProperties: false
      type: object
      required:
      - id
      - payout_id
      - store_id
      - account
      - amount
      - currency
      - created_at
      - is_marked
      title: LostTransfer
    LostTransfers:
      properties:
        items:
          items:
            $ref: '#/components/schemas/LostTransfer'
          type: array
          maxItems: 1000
          title: Items
        is_last:
          type: boolean
          title: Is Last
          description: No more are lost, so `resume` need not ask a person.
      additionalProperties: false
      type: object
      required:
      - items
      - is_last
      title: LostTransfers
    NewPayout:
      properties:
        store_id:
          type: string
          maxLength: 64
          minLength: 1
          title: Store Id
        expected:
          anyOf:
          - $ref: '#/components/schemas/ExpectedPayout'
          - type: 'null'
          description: What the admin was shown.
      additionalProperties: false
      type: object
      required:
      - store_id
      title: NewPayout
    OldOrders:
      properties:
        orders:
          type: integer
          title: Orders
        sold:
          type: integer
          title: Sold
          description: What their goods cost, before any waiver or refund.
      type: object
      required:
      - orders
      - sold
      title: OldOrders
    Opening:
      properties:
        settled:
          $ref: '#/components/schemas/OldOrders'
          description: Paid before the date. No store is paid for them.
        to_pay_out:
          $ref: '#/components/schemas/OldOrders'
        currency:
          type: string
          title: Currency
      type: object
      required:
      - settled
      - to_pay_out
      - currency
      title: Opening
    OwedCall:
      properties:
        id:
          type: string
          title: Id
        kind:
          type: string
          title: Kind
        order_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Order Id
        about:
          additionalProperties:
            anyOf:
            - type: string
            - type: 'null'
          type: object
          title: About
          description: What else says whose call it is.
        tries:
          type: integer
          title: Tries
        last_error:
          anyOf:
          - type: string
          - type: 'null'
          title: Last Error
        since:
          type: string
          format: date-time
          title: Since
        next_try_at:
          type: string
          format: date-time
          title: Next Try At
      type: object
      required:
      - id
      - kind
      - order_id
      - about
      - tries
      - last_error
      - since
      - next_try_at
      title: OwedCall
    OwnAccount:
      properties:
        gross:
          type: integer
          title: Gross
          description: Sales with their tax, less refunds and lost disputes.
        commission:
          type: integer
          title: Commission
        held:
          type: integer
          title: Held
          description: For open disputes, and for old orders until the books open.
        paid_out:
          type: integer
          title: Paid Out
          description: Taken off the balance for payouts, whether sent or not.
        store_id:
          type: string
          title: Store Id
        name:
          type: string
          title: Name
        unsent:
          type: integer
          title: Unsent
          description: The part of `paid_out` whose payouts are still pending.
        balance:
          type: integer
          title: Balance
          description: What a payout by hand would take. It may be negative.
        unsettled:
          type: integer
          title: Unsettled
          description: The part of `balance` that is still pending at the processor. A payout day leaves
            it for the next one.
        currency:
          type: string
          title: Currency
        may_read_payouts:
          type: boolean
          title: May Read Payouts
          description: And commission invoices. A manager may not.
      type: object
      required:
      - gross
      - commission
      - held
      - paid_out
      - store_id
      - name
      - unsent
      - balance
      - unsettled
      - currency
      - may_read_payouts
      title: OwnAccount
    Page_CommissionInvoiceView_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/CommissionInvoiceView'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      type: object
      required:
      - items
      - next_cursor
      title: Page[CommissionInvoiceView]
    Page_DeadLetter_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/DeadLetter'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      type: object
      required:
      - items
      - next_cursor
      title: Page[DeadLetter]
    Page_OwedCall_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/OwedCall'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      type: object
      required:
      - items
      - next_cursor
      title: Page[OwedCall]
    Page_PayableAccount_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/PayableAccount'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      type: object
      required:
      - items
      - next_cursor
      title: Page[PayableAccount]
    Page_PayoutView_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/PayoutView'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      type: object
      required:
      - items
      - next_cursor
      title: Page[PayoutView]
    Page_ReceiptView_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ReceiptView'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      type: object
      required:
      - items
      - next_cursor
      title: Page[ReceiptView]
    Page_RecoveryFinding_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/RecoveryFinding'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      type: object
      required:
      - items
      - next_cursor
      title: Page[RecoveryFinding]
    Page_StoreDay_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/StoreDay'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
      type: object
      required:
      - items
      - next_cursor
      title: Page[StoreDay]
    PaidByHand:
      properties:
        reference:
          type: string
          maxLength: 200
          minLength: 1
          title: Reference
          description: The bank's.
      additionalProperties: false
      type: object
      required:
      - reference
      title: PaidByHand
    PayableAccount:
      properties:
        gross:
          type: integer
          title: Gross
          description: Sales with their tax, less refunds and lost disputes.
        commission:
          type: integer
          title: Commission
        held:
          type: integer
          title: Held
          description: For open disputes, and for old orders until the books open.
        paid_out:
          type: integer
          title: Paid Out
          description: Taken off the balance for payouts, whether sent or not.
        store_id:
          type: string
          title: Store Id
        name:
          type: string
          title: Name
        unsent:
          type: integer
          title: Unsent
          description: The part of `paid_out` whose payouts are still pending.
        balance:
          type: integer
          title: Balance
          description: What a payout by hand would take. It may be negative.
        unsettled:
          type: integer
          title: Unsettled
          description: The part of `balance` that is still pending at the processor. A payout day leaves
            it for the next one.
        currency:
          type: string
          title: Currency
        payout_account:
          anyOf:
          - type: string
          - type: 'null'
          title: Payout Account
          description: It follows the store a moment behind.
        has_bank_account:
          type: boolean
          title: Has Bank Account
      type: object
      required:
      - gross
      - commission
      - held
      - paid_out
      - store_id
      - name
      - unsent
      - balance
      - unsettled
      - currency
      - payout_account
      - has_bank_account
      title: PayableAccount
    PayoutView:
      properties:
        id:
          type: string
          title: Id
        store_id:
          type: string
          title: Store Id
        status:
          type: string
          title: Status
          description: pending, paid or failed
        stage:
          $ref: '#/components/schemas/Stage'
          description: '`to_send` waits for a person, and `transferring` for the processor. `waiting`
            cannot be transferred yet. `cancelled` is an admin''s doing. `failed` is a transfer that the
            processor refused, or that an admin gave up.'
        waits_for:
          anyOf:
          - type: string
          - type: 'null'
          title: Waits For
          description: 'While `waiting`: the mall''s `funds`, the store''s `account`, or `cancellation`.'
        amount:
          type: integer
          title: Amount
        reversed:
          type: integer
          title: Reversed
          description: How much of its transfer was taken back, and is owed again.
        currency:
          type: string
          title: Currency
        account:
          anyOf:
          - type: string
          - type: 'null'
          title: Account
          description: At the processor. With none, a person pays it. One that the store no longer has
            reads `hidden`, except to an admin, since it may be an earlier owner's.
        bank_account:
          anyOf:
          - $ref: '#/components/schemas/BankAccount'
          - type: 'null'
          description: 'For one that a person pays: the store''s, as it was when the payout was made.
            Only an admin sees one that the store no longer has.'
        account_changed:
          type: boolean
          title: Account Changed
          description: It is still pending, and the store is now paid at another account.
        reference:
          anyOf:
          - type: string
          - type: 'null'
          title: Reference
          description: The bank's, or the id of the processor's transfer.
        failure:
          anyOf:
          - type: string
          - type: 'null'
          title: Failure
        created_at:
          type: string
          format: date-time
          title: Created At
      type: object
      required:
      - id
      - store_id
      - status
      - stage
      - waits_for
      - amount
      - reversed
      - currency
      - account
      - bank_account
      - account_changed
      - reference
      - failure
      - created_at
      title: PayoutView
    ProcessorBalance:
      properties:
        available:
          type: integer
          title: Available
        pending:
          type: integer
          title: Pending
        read_at:
          type: string
          format: date-time
          title: Read At
      type: object
      required:
      - available
      - pending
      - read_at
      title: ProcessorBalance
    ReceiptLine:
      properties:
        name:
          type: string
          title: Name
        unit:
          type: string
          title: Unit
        unit_price:
          type: integer
          title: Unit Price
        quantity:
          type: integer
          title: Quantity
          description: 0 for a line's share of a refund, if no goods came back.
        amount:
          type: integer
          title: Amount
        tax_rate:
          type: integer
          title: Tax Rate
      type: object
      required:
      - name
      - unit
      - unit_price
      - quantity
      - amount
      - tax_rate
      title: ReceiptLine
    ReceiptView:
      properties:
        id:
          type: string
          title: Id
        kind:
          type: string
          title: Kind
          description: receipt or credit_note
          examples:
          - receipt
        store_id:
          type: string
          title: Store Id
        number:
          type: integer
          title: Number
          description: A store's receipts and credit notes share one series.
        order_id:
          type: string
          title: Order Id
        order_code:
          type: string
          title: Order Code
        refund_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Refund Id
        corrects:
          anyOf:
          - type: integer
          - type: 'null'
          title: Corrects
          description: The number of the document that it corrects.
        seller:
          $ref: '#/components/schemas/SellerView'
        lines:
          items:
            $ref: '#/components/schemas/ReceiptLine'
          type: array
          title: Lines
          description: Their amounts add up to `gross`.
        gross:
          type: integer
          title: Gross
          description: Positive on a credit note too.
        taxes:
          items:
            $ref: '#/components/schemas/TaxView'
          type: array
          title: Taxes
        currency:
          type: string
          title: Currency
        issued_at:
          type: string
          format: date-time
          title: Issued At
      type: object
      required:
      - id
      - kind
      - store_id
      - number
      - order_id
      - order_code
      - refund_id
      - corrects
      - seller
      - lines
      - gross
      - taxes
      - currency
      - issued_at
      title: ReceiptView
    Reconciliation:
      properties:
        day:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Day
        books:
          type: integer
          title: Books
          description: The account `Assets:Processor`.
        processor:
          type: integer
          title: Processor
          description: Its balance as last read, available and pending. With a `day`, or before the first
            reading, the sum of its transactions.
        difference:
          type: integer
          title: Difference
          description: '`books - processor`'
        differences:
          items:
            $ref: '#/components/schemas/DifferenceView'
          type: array
          title: Differences
          description: They add up to `difference`.
        balance:
          anyOf:
          - $ref: '#/components/schemas/ProcessorBalance'
          - type: 'null'
          description: The latest reading, whatever the `day`.
        claims:
          anyOf:
          - $ref: '#/components/schemas/Claims'
          - type: 'null'
          description: Null with a `day`.
        currency:
          type: string
          title: Currency
      type: object
      required:
      - day
      - books
      - processor
      - difference
      - differences
      - balance
      - claims
      - currency
      title: Reconciliation
    RecoveryFinding:
      properties:
        subject:
          type: string
          title: Subject
        detail:
          type: string
          title: Detail
        task:
          anyOf:
          - type: string
          - type: 'null'
          title: Task
          description: If it has one, `resume` needs this name in `done`.
      type: object
      required:
      - subject
      - detail
      - task
      title: RecoveryFinding
    Replayed:
      properties:
        replayed:
          type: integer
          title: Replayed
      type: object
      required:
      - replayed
      title: Replayed
    Resumption:
      properties:
        done:
          items:
            type: string
            maxLength: 200
            minLength: 1
          type: array
          maxItems: 100
          title: Done
          description: The tasks that are dealt with.
          default: []
      additionalProperties: false
      type: object
      title: Resumption
    SellerView:
      properties:
        name:
          type: string
          title: Name
        legal_name:
          anyOf:
          - type: string
          - type: 'null'
          title: Legal Name
        address:
          anyOf:
          - type: string
          - type: 'null'
          title: Address
        tax_number:
          anyOf:
          - type: string
          - type: 'null'
          title: Tax Number
      type: object
      required:
      - name
      - legal_name
      - address
      - tax_number
      title: SellerView
    ServiceHold:
      properties:
        since:
          type: string
          format: date-time
          title: Since
        cause:
          type: string
          title: Cause
        went_back_to:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Went Back To
          description: About when the database's memory ends.
        stage:
          type: string
          title: Stage
          description: waiting, recovering, failed, recovered
        outcome:
          anyOf:
          - type: string
          - type: 'null'
          title: Outcome
          description: What the last recovery did, or why it failed.
      type: object
      required:
      - since
      - cause
      - went_back_to
      - stage
      - outcome
      title: ServiceHold
    ServiceStanding:
      properties:
        checked:
          type: boolean
          title: Checked
          description: Whether the database has been compared with Kafka since it last started.
        hold:
          anyOf:
          - $ref: '#/components/schemas/ServiceHold'
          - type: 'null'
      type: object
      required:
      - checked
      - hold
      title: ServiceStanding
    ServiceStatus:
      properties:
        lag:
          anyOf:
          - type: integer
          - type: 'null'
          title: Lag
          description: Records not yet handled; null while Kafka is down.
        delivered_through:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Delivered Through
          description: When the newest heartbeat that came back was sent. One goes every 10 seconds.
        delivery_delay:
          anyOf:
          - type: number
          - type: 'null'
          title: Delivery Delay
          description: Seconds that it took to come back.
        slot:
          anyOf:
          - $ref: '#/components/schemas/Slot'
          - type: 'null'
        parked:
          type: integer
          title: Parked
        dead_letters:
          type: integer
          title: Dead Letters
        on_hold:
          anyOf:
          - type: string
          - type: 'null'
          title: On Hold
          description: Why the service is on hold; null if it is not.
      type: object
      required:
      - lag
      - delivered_through
      - delivery_delay
      - slot
      - parked
      - dead_letters
      - on_hold
      title: ServiceStatus
    Severity:
      type: string
      enum:
      - blocks
      - unchecked
      - advice
      title: Severity
    Slot:
      properties:
        name:
          type: string
          title: Name
        active:
          type: boolean
          title: Active
        wal_status:
          anyOf:
          - type: string
          - type: 'null'
          title: Wal Status
        retained_bytes:
          anyOf:
          - type: integer
          - type: 'null'
          title: Retained Bytes
      type: object
      required:
      - name
      - active
      - wal_status
      - retained_bytes
      title: Slot
    Stage:
      type: string
      enum:
      - to_send
      - transferring
      - waiting
      - paid
      - cancelled
      - failed
      title: Stage
      description: A status, told apart by whether a person or the processor pays.
    Statement:
      properties:
        items:
          items:
            $ref: '#/components/schemas/StatementLine'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        opening_balance:
          type: integer
          title: Opening Balance
          description: As the day `first` began, or else 0.
        closing_balance:
          type: integer
          title: Closing Balance
          description: As the day `last` ended, or else now.
      type: object
      required:
      - items
      - next_cursor
      - opening_balance
      - closing_balance
      title: Statement
    StatementLine:
      properties:
        gross:
          type: integer
          title: Gross
          description: Sales with their tax, less refunds and lost disputes.
        commission:
          type: integer
          title: Commission
        held:
          type: integer
          title: Held
          description: For open disputes, and for old orders until the books open.
        paid_out:
          type: integer
          title: Paid Out
          description: Taken off the balance for payouts, whether sent or not.
        entry_id:
          type: string
          title: Entry Id
        day:
          type: string
          format: date
          title: Day
        kind:
          type: string
          title: Kind
          examples:
          - sale
        order_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Order Id
        payout_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Payout Id
        payout_stage:
          anyOf:
          - $ref: '#/components/schemas/Stage'
          - type: 'null'
          description: How its payout stands now.
        unsent:
          type: integer
          title: Unsent
          description: Its `paid_out`, unless that payout has been paid.
      type: object
      required:
      - gross
      - commission
      - held
      - paid_out
      - entry_id
      - day
      - kind
      - order_id
      - payout_id
      - payout_stage
      - unsent
      title: StatementLine
      description: By how much an entry of the journal has changed the store's figures.
    StoreDay:
      properties:
        gross:
          type: integer
          title: Gross
          description: Sales with their tax, less refunds and lost disputes.
        commission:
          type: integer
          title: Commission
        held:
          type: integer
          title: Held
          description: For open disputes, and for old orders until the books open.
        paid_out:
          type: integer
          title: Paid Out
          description: Taken off the balance for payouts, whether sent or not.
        day:
          type: string
          format: date
          title: Day
        store_id:
          type: string
          title: Store Id
        name:
          type: string
          title: Name
      type: object
      required:
      - gross
      - commission
      - held
      - paid_out
      - day
      - store_id
      - name
      title: StoreDay
    TaxReport:
      properties:
        first:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: First
        last:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Last
        rates:
          items:
            $ref: '#/components/schemas/TaxView'
          type: array
          title: Rates
          description: The highest first. A figure may be negative.
        gross:
          type: integer
          title: Gross
        tax:
          type: integer
          title: Tax
        currency:
          type: string
          title: Currency
      type: object
      required:
      - first
      - last
      - rates
      - gross
      - tax
      - currency
      title: TaxReport
    TaxView:
      properties:
        rate:
          type: integer
          title: Rate
        gross:
          type: integer
          title: Gross
        tax:
          type: integer
          title: Tax
          description: It is included in `gross`.
      type: object
      required:
      - rate
      - gross
      - tax
      title: TaxView
    mallbots_chassis__messaging__parking__Status:
      type: string
      enum:
      - parked
      - dead
      - resolved
      - archived
      title: ParkingStatus
    mallbots_ledger__domain__payout__Status:
      type: string
      enum:
      - pending
      - paid
      - failed
      title: PayoutStatus
    Problem:
      additionalProperties: true
      description: Some codes add members, such as `errors` or `total`.
      properties:
        type:
          title: Type
          type: string
        title:
          title: Title
          type: string
        status:
          title: Status
          type: integer
        code:
          title: Code
          type: string
        detail:
          title: Detail
          type: string
      required:
      - type
      - title
      - status
      - code
      - detail
      title: Problem
      type: object
  securitySchemes:
    HTTPBearer:
      type: http
      scheme: bearer
      bearerFormat: JWT
