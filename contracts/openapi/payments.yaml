# Generated from the code by `make documents`. Do not edit.
openapi: 3.1.0
info:
  title: MallBots payments
  version: 0.3.0
paths:
  /api/v1/payments/discrepancies:
    get:
      tags:
      - discrepancies
      summary: List Discrepancies
      description: Oldest first.
      operationId: payments_list_discrepancies
      security:
      - HTTPBearer: []
      parameters:
      - name: status
        in: query
        required: false
        schema:
          $ref: '#/components/schemas/DiscrepancyStatus'
          default: open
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
                $ref: '#/components/schemas/Page_DiscrepancyView_'
              examples:
                usual:
                  value:
                    items:
                    - id: 7c1d4e92-3b5a-5f68-9a07-e2d8b6c4f153
                      kind: undercharged
                      status: open
                      order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                      amount: 200
                      currency: USD
                      detail: The hold was captured at the processor, and is $2.00 short of the invoice.
                      since: '2026-01-31T09:00:00Z'
                      resolved_by: null
                      note: null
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
  /api/v1/payments/discrepancies/{discrepancy_id}/resolve:
    post:
      tags:
      - discrepancies
      summary: Resolve Discrepancy
      description: Accept it as dealt with. For an unknown hold, that also ends the tries to release it.
      operationId: payments_resolve_discrepancy
      security:
      - HTTPBearer: []
      parameters:
      - name: discrepancy_id
        in: path
        required: true
        schema:
          type: string
          title: Discrepancy Id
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
              $ref: '#/components/schemas/Resolving'
            examples:
              usual:
                value:
                  note: The customer paid the rest in cash
                  waive: false
                  expected_amount: 1
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DiscrepancyView'
              examples:
                usual:
                  value:
                    id: 7c1d4e92-3b5a-5f68-9a07-e2d8b6c4f153
                    kind: undercharged
                    status: open
                    order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    amount: 200
                    currency: USD
                    detail: The hold was captured at the processor, and is $2.00 short of the invoice.
                    since: '2026-01-31T09:00:00Z'
                    resolved_by: null
                    note: null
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
                    detail: The invoice is not in a state that allows this.
                discrepancy_changed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: discrepancy_changed
                    detail: The discrepancy is not of `expected_amount`. `amount` is what it is now.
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
  /api/v1/payments/remembered/transfers:
    get:
      tags:
      - restores
      summary: List Remembered Transfers
      description: The payouts that the processor has made for this mall, oldest first.
      operationId: payments_list_remembered_transfers
      security:
      - HTTPBearer: []
      parameters:
      - name: since
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Where a database's memory ends. The answer begins a day earlier.
          title: Since
        description: Where a database's memory ends. The answer begins a day earlier.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RememberedTransfers'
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
                not_recovered:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: not_recovered
                    detail: The hold stays until a recovery has finished.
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
  /api/v1/payments/remembered/erasures:
    get:
      tags:
      - restores
      summary: List Remembered Erasures
      description: The erasures that payments has recorded at the processor, oldest first.
      operationId: payments_list_remembered_erasures
      security:
      - HTTPBearer: []
      parameters:
      - name: since
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Where a database's memory ends. The answer begins a day earlier.
          title: Since
        description: Where a database's memory ends. The answer begins a day earlier.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RememberedErasures'
              examples:
                usual:
                  value:
                    items:
                    - customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
                      version: 1
                    is_whole: true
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
                not_recovered:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: not_recovered
                    detail: The hold stays until a recovery has finished.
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
  /api/v1/payments/stores/{store_id}/account:
    get:
      tags:
      - payments
      summary: Get Store Account
      description: For the store's owner. It is read from the processor each time.
      operationId: payments_get_store_account
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[A-Za-z0-9_-]{1,100}$
          title: Store Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoreAccountView'
              examples:
                usual:
                  value:
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    account: text
                    status: none
                    is_in_use: true
                    may_set_up: true
                    pays_its_bank: true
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
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_many_requests:
                  value:
                    type: about:blank
                    title: Too Many Requests
                    status: 429
                    code: too_many_requests
                    detail: The caller has done this too often. Send it again after `Retry-After` seconds.
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
                minimum: 1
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
  /api/v1/payments/stores/{store_id}/account/onboarding:
    post:
      tags:
      - payments
      summary: Begin Onboarding
      description: The account is made once. When it can be paid, it becomes the store's `payout_account`.
      operationId: payments_begin_onboarding
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[A-Za-z0-9_-]{1,100}$
          title: Store Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Onboarding'
            examples:
              usual:
                value:
                  return_url: text
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OnboardingLink'
              examples:
                usual:
                  value:
                    url: text
                    expires_at: '2026-01-31T09:00:00Z'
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
                has_payout_account:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: has_payout_account
                    detail: The store is paid at an account that an admin has given it. Only an admin
                      can change that.
                no_owner:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: no_owner
                    detail: An account belongs to a store's owner, and this store has none.
                connect_refused:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: connect_refused
                    detail: The card processor would not make the account or its link. See `detail`.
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
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_many_requests:
                  value:
                    type: about:blank
                    title: Too Many Requests
                    status: 429
                    code: too_many_requests
                    detail: The caller has done this too often. Send it again after `Retry-After` seconds.
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
                minimum: 1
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
  /api/v1/payments/stores/{store_id}/account/sandbox-onboarding:
    post:
      tags:
      - payments
      summary: Finish Sandbox Onboarding
      description: With the card sandbox, this takes the place of Stripe's pages. With Stripe it is a
        404.
      operationId: payments_finish_sandbox_onboarding
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[A-Za-z0-9_-]{1,100}$
          title: Store Id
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
                $ref: '#/components/schemas/StoreAccountView'
              examples:
                usual:
                  value:
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    account: text
                    status: none
                    is_in_use: true
                    may_set_up: true
                    pays_its_bank: true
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
  /api/v1/payments/balance/read:
    post:
      tags:
      - payments
      summary: Read Balance
      description: Read the balance and its new transactions now, and try the transfers that wait.
      operationId: payments_read_balance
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
              $ref: '#/components/schemas/Reading'
            examples:
              usual:
                value:
                  since: '2026-01-31T09:00:00Z'
      responses:
        '204':
          description: Successful Response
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
  /api/v1/payments:
    post:
      tags:
      - payments
      summary: Hold Card
      description: Hold an amount on a card. After a 202, send the same request again to see how it stands.
      operationId: payments_hold_card
      security:
      - HTTPBearer: []
      parameters:
      - name: idempotency-key
        in: header
        required: true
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
              $ref: '#/components/schemas/NewPayment'
            examples:
              usual:
                value:
                  amount: 900
                  payment_method: pm_card_visa
                  customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
                  reference: text
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaymentView'
              examples:
                usual:
                  value:
                    id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
                    status: authorized
                    amount: 900
                    currency: USD
                    order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    failure: null
                    owed: null
                    created_at: '2026-01-31T09:00:00Z'
                    expires_at: '2026-01-31T09:00:00Z'
                    capture_before: '2026-01-31T09:00:00Z'
                    client_secret: null
        '202':
          description: Not known yet
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaymentView'
              examples:
                usual:
                  value:
                    id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
                    status: authorized
                    amount: 900
                    currency: USD
                    order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    failure: null
                    owed: null
                    created_at: '2026-01-31T09:00:00Z'
                    expires_at: '2026-01-31T09:00:00Z'
                    capture_before: '2026-01-31T09:00:00Z'
                    client_secret: null
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                idempotency_key_required:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: idempotency_key_required
                    detail: This route needs an Idempotency-Key header.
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
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                card_declined:
                  value:
                    type: about:blank
                    title: Payment Required
                    status: 402
                    code: card_declined
                    detail: The card processor would not hold the amount.
                processor_refused:
                  value:
                    type: about:blank
                    title: Payment Required
                    status: 402
                    code: processor_refused
                    detail: The processor refused the request, and never asked the card's bank. See `detail`.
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
                card_used:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: card_used
                    detail: That `payment_method` holds a smaller amount, and serves only once. Make a
                      new one.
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
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_many_requests:
                  value:
                    type: about:blank
                    title: Too Many Requests
                    status: 429
                    code: too_many_requests
                    detail: The caller has done this too often. Send it again after `Retry-After` seconds.
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
                minimum: 1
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
  /api/v1/payments/{payment_id}:
    get:
      tags:
      - payments
      summary: Get Payment
      description: After 3-D Secure, the hold's owner sees the result here at once.
      operationId: payments_get_payment
      security:
      - HTTPBearer: []
      parameters:
      - name: payment_id
        in: path
        required: true
        schema:
          type: string
          title: Payment Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaymentView'
              examples:
                usual:
                  value:
                    id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
                    status: authorized
                    amount: 900
                    currency: USD
                    order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    failure: null
                    owed: null
                    created_at: '2026-01-31T09:00:00Z'
                    expires_at: '2026-01-31T09:00:00Z'
                    capture_before: '2026-01-31T09:00:00Z'
                    client_secret: null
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
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_many_requests:
                  value:
                    type: about:blank
                    title: Too Many Requests
                    status: 429
                    code: too_many_requests
                    detail: The caller has done this too often. Send it again after `Retry-After` seconds.
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
                minimum: 1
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
  /api/v1/payments/{payment_id}/release:
    post:
      tags:
      - payments
      summary: Release Hold
      description: For a hold that no order has taken.
      operationId: payments_release_hold
      security:
      - HTTPBearer: []
      parameters:
      - name: payment_id
        in: path
        required: true
        schema:
          type: string
          title: Payment Id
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
                $ref: '#/components/schemas/PaymentView'
              examples:
                usual:
                  value:
                    id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
                    status: authorized
                    amount: 900
                    currency: USD
                    order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    failure: null
                    owed: null
                    created_at: '2026-01-31T09:00:00Z'
                    expires_at: '2026-01-31T09:00:00Z'
                    capture_before: '2026-01-31T09:00:00Z'
                    client_secret: null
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
                hold_taken:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: hold_taken
                    detail: An order has taken the hold. Cancel the order instead.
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
  /api/v1/payments/{payment_id}/sandbox-challenge:
    post:
      tags:
      - payments
      summary: Answer Sandbox Challenge
      description: Pass or fail 3-D Secure on a test card of the card sandbox. With Stripe it is a 404.
      operationId: payments_answer_sandbox_challenge
      security:
      - HTTPBearer: []
      parameters:
      - name: payment_id
        in: path
        required: true
        schema:
          type: string
          title: Payment Id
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
              $ref: '#/components/schemas/ChallengeAnswer'
            examples:
              usual:
                value:
                  passed: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaymentView'
              examples:
                usual:
                  value:
                    id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    customer_id: 5b1f0c9e-7a42-5d36-8e19-c4a7d2f3b680
                    status: authorized
                    amount: 900
                    currency: USD
                    order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    failure: null
                    owed: null
                    created_at: '2026-01-31T09:00:00Z'
                    expires_at: '2026-01-31T09:00:00Z'
                    capture_before: '2026-01-31T09:00:00Z'
                    client_secret: null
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
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_many_requests:
                  value:
                    type: about:blank
                    title: Too Many Requests
                    status: 429
                    code: too_many_requests
                    detail: The caller has done this too often. Send it again after `Retry-After` seconds.
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
                minimum: 1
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
  /api/v1/payments/webhook:
    post:
      tags:
      - payments
      summary: Hear From Stripe
      description: For Stripe alone. If the processor cannot be read, a 503 makes it send the event again.
      operationId: payments_hear_from_stripe
      parameters:
      - name: stripe-signature
        in: header
        required: false
        schema:
          type: string
          default: ''
          title: Stripe-Signature
      responses:
        '204':
          description: Successful Response
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                bad_signature:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: bad_signature
                    detail: Stripe-Signature does not show that Stripe sent this body in the last five
                      minutes.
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
  /api/v1/invoices:
    get:
      tags:
      - invoices
      summary: List Invoices
      description: In the order in which their orders were begun.
      operationId: payments_list_invoices
      security:
      - HTTPBearer: []
      parameters:
      - name: status
        in: query
        required: false
        schema:
          anyOf:
          - $ref: '#/components/schemas/mallbots_payments__domain__invoice__Status'
          - type: 'null'
          description: '`paid` includes `charged`, which is not handed over yet.'
          title: Status
        description: '`paid` includes `charged`, which is not handed over yet.'
      - name: handed_over
        in: query
        required: false
        schema:
          anyOf:
          - type: boolean
          - type: 'null'
          description: false lists what is paid for and still at the counter.
          title: Handed Over
        description: false lists what is paid for and still at the counter.
      - name: paid_from
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Inclusive, with an offset from UTC.
          title: Paid From
        description: Inclusive, with an offset from UTC.
      - name: paid_to
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Inclusive, with an offset from UTC.
          title: Paid To
        description: Inclusive, with an offset from UTC.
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
                $ref: '#/components/schemas/Page_InvoiceView_'
              examples:
                usual:
                  value:
                    items:
                    - id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      status: open
                      reason: null
                      lines:
                      - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                        name: Green tea
                        unit_price: 450
                        quantity: 2
                        amount: 900
                        unit: each
                        tax_rate: 2000
                        min_age: null
                        stands_in_for: null
                        returned: 1
                        still_paid: 1
                        still_kept: 1
                      amount: 900
                      waived: 0
                      below_minimum: true
                      refunded: 0
                      disputed: 0
                      dispute_status: null
                      is_inquiry: true
                      currency: USD
                      payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                      collect_by: '2026-01-31T09:00:00Z'
                      min_age: null
                      needs_card: true
                      paid_at: '2026-01-31T09:00:00Z'
                      handed_over: true
                      handed_over_at: '2026-01-31T09:00:00Z'
                      hand_over:
                        staff_id: text
                        age_checked: true
                        reference: text
                      collected_by: A neighbour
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
  /api/v1/invoices/{order_id}:
    get:
      tags:
      - invoices
      summary: Get Invoice
      description: It exists from a moment after the order is ready.
      operationId: payments_get_invoice
      security:
      - HTTPBearer: []
      parameters:
      - name: order_id
        in: path
        required: true
        schema:
          type: string
          title: Order Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoiceView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: open
                    reason: null
                    lines:
                    - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      name: Green tea
                      unit_price: 450
                      quantity: 2
                      amount: 900
                      unit: each
                      tax_rate: 2000
                      min_age: null
                      stands_in_for: null
                      returned: 1
                      still_paid: 1
                      still_kept: 1
                    amount: 900
                    waived: 0
                    below_minimum: true
                    refunded: 0
                    disputed: 0
                    dispute_status: null
                    is_inquiry: true
                    currency: USD
                    payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    collect_by: '2026-01-31T09:00:00Z'
                    min_age: null
                    needs_card: true
                    paid_at: '2026-01-31T09:00:00Z'
                    handed_over: true
                    handed_over_at: '2026-01-31T09:00:00Z'
                    hand_over:
                      staff_id: text
                      age_checked: true
                      reference: text
                    collected_by: A neighbour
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
  /api/v1/invoices/{order_id}/amend:
    post:
      tags:
      - invoices
      summary: Amend Invoice
      description: Take goods off before the hand-over, back to stock. Taking all off cancels the order.
      operationId: payments_amend_invoice
      security:
      - HTTPBearer: []
      parameters:
      - name: order_id
        in: path
        required: true
        schema:
          type: string
          title: Order Id
      - name: idempotency-key
        in: header
        required: true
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
              $ref: '#/components/schemas/Amendment'
            examples:
              usual:
                value:
                  remove:
                  - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    quantity: 2
                  expected_amount: 1
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoiceView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: open
                    reason: null
                    lines:
                    - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      name: Green tea
                      unit_price: 450
                      quantity: 2
                      amount: 900
                      unit: each
                      tax_rate: 2000
                      min_age: null
                      stands_in_for: null
                      returned: 1
                      still_paid: 1
                      still_kept: 1
                    amount: 900
                    waived: 0
                    below_minimum: true
                    refunded: 0
                    disputed: 0
                    dispute_status: null
                    is_inquiry: true
                    currency: USD
                    payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    collect_by: '2026-01-31T09:00:00Z'
                    min_age: null
                    needs_card: true
                    paid_at: '2026-01-31T09:00:00Z'
                    handed_over: true
                    handed_over_at: '2026-01-31T09:00:00Z'
                    hand_over:
                      staff_id: text
                      age_checked: true
                      reference: text
                    collected_by: A neighbour
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                idempotency_key_required:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: idempotency_key_required
                    detail: This route needs an Idempotency-Key header.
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
                    detail: The invoice is not in a state that allows this.
                invoice_changed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: invoice_changed
                    detail: The invoice is not for `expected_amount`. `amount` is what it is now.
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
  /api/v1/invoices/{order_id}/hold:
    post:
      tags:
      - invoices
      summary: Change Hold
      description: Put a new hold of the customer's on an open invoice. The old one is released.
      operationId: payments_change_hold
      security:
      - HTTPBearer: []
      parameters:
      - name: order_id
        in: path
        required: true
        schema:
          type: string
          title: Order Id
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
              $ref: '#/components/schemas/NewHold'
            examples:
              usual:
                value:
                  payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoiceView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: open
                    reason: null
                    lines:
                    - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      name: Green tea
                      unit_price: 450
                      quantity: 2
                      amount: 900
                      unit: each
                      tax_rate: 2000
                      min_age: null
                      stands_in_for: null
                      returned: 1
                      still_paid: 1
                      still_kept: 1
                    amount: 900
                    waived: 0
                    below_minimum: true
                    refunded: 0
                    disputed: 0
                    dispute_status: null
                    is_inquiry: true
                    currency: USD
                    payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    collect_by: '2026-01-31T09:00:00Z'
                    min_age: null
                    needs_card: true
                    paid_at: '2026-01-31T09:00:00Z'
                    handed_over: true
                    handed_over_at: '2026-01-31T09:00:00Z'
                    hand_over:
                      staff_id: text
                      age_checked: true
                      reference: text
                    collected_by: A neighbour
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
                    detail: The invoice is not in a state that allows this.
                payment_refused:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: payment_refused
                    detail: The hold is not this customer's, is too small, or is no longer free.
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
  /api/v1/invoices/{order_id}/pay:
    post:
      tags:
      - invoices
      summary: Pay Invoice
      description: Capture the hold. An answer of `paid` is the hand-over; after a 202, ask again.
      operationId: payments_pay_invoice
      security:
      - HTTPBearer: []
      parameters:
      - name: order_id
        in: path
        required: true
        schema:
          type: string
          title: Order Id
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
              $ref: '#/components/schemas/Paying'
            examples:
              usual:
                value:
                  payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                  collected_by: A neighbour
                  age_checked: true
                  reference: text
                  expected_amount: 1
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoiceView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: open
                    reason: null
                    lines:
                    - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      name: Green tea
                      unit_price: 450
                      quantity: 2
                      amount: 900
                      unit: each
                      tax_rate: 2000
                      min_age: null
                      stands_in_for: null
                      returned: 1
                      still_paid: 1
                      still_kept: 1
                    amount: 900
                    waived: 0
                    below_minimum: true
                    refunded: 0
                    disputed: 0
                    dispute_status: null
                    is_inquiry: true
                    currency: USD
                    payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    collect_by: '2026-01-31T09:00:00Z'
                    min_age: null
                    needs_card: true
                    paid_at: '2026-01-31T09:00:00Z'
                    handed_over: true
                    handed_over_at: '2026-01-31T09:00:00Z'
                    hand_over:
                      staff_id: text
                      age_checked: true
                      reference: text
                    collected_by: A neighbour
        '202':
          description: Not known yet
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoiceView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: open
                    reason: null
                    lines:
                    - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      name: Green tea
                      unit_price: 450
                      quantity: 2
                      amount: 900
                      unit: each
                      tax_rate: 2000
                      min_age: null
                      stands_in_for: null
                      returned: 1
                      still_paid: 1
                      still_kept: 1
                    amount: 900
                    waived: 0
                    below_minimum: true
                    refunded: 0
                    disputed: 0
                    dispute_status: null
                    is_inquiry: true
                    currency: USD
                    payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    collect_by: '2026-01-31T09:00:00Z'
                    min_age: null
                    needs_card: true
                    paid_at: '2026-01-31T09:00:00Z'
                    handed_over: true
                    handed_over_at: '2026-01-31T09:00:00Z'
                    hand_over:
                      staff_id: text
                      age_checked: true
                      reference: text
                    collected_by: A neighbour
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
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                hold_gone:
                  value:
                    type: about:blank
                    title: Payment Required
                    status: 402
                    code: hold_gone
                    detail: The hold has lapsed. Pay with a new one, as `payment_id`.
                not_charged:
                  value:
                    type: about:blank
                    title: Payment Required
                    status: 402
                    code: not_charged
                    detail: The processor did not take the amount. Keep the goods, or pay with a new hold.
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
                    detail: The invoice is not in a state that allows this.
                payment_refused:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: payment_refused
                    detail: The hold is not this customer's, is too small, or is no longer free.
                age_check_needed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: age_check_needed
                    detail: A line is age-restricted. Check, and send `age_checked`, or take it off. See
                      `min_age`.
                invoice_changed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: invoice_changed
                    detail: The invoice is not for `expected_amount`. `amount` is what it is now.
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
  /api/v1/invoices/{order_id}/cancel:
    post:
      tags:
      - invoices
      summary: Cancel Invoice
      description: Cancels the order too. The hold or the charge is given back, and the goods are restocked.
      operationId: payments_cancel_invoice
      security:
      - HTTPBearer: []
      parameters:
      - name: order_id
        in: path
        required: true
        schema:
          type: string
          title: Order Id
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
                $ref: '#/components/schemas/InvoiceView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: open
                    reason: null
                    lines:
                    - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      name: Green tea
                      unit_price: 450
                      quantity: 2
                      amount: 900
                      unit: each
                      tax_rate: 2000
                      min_age: null
                      stands_in_for: null
                      returned: 1
                      still_paid: 1
                      still_kept: 1
                    amount: 900
                    waived: 0
                    below_minimum: true
                    refunded: 0
                    disputed: 0
                    dispute_status: null
                    is_inquiry: true
                    currency: USD
                    payment_id: 019c1345-e2c0-7b83-8f07-9a4d6c1b5e28
                    collect_by: '2026-01-31T09:00:00Z'
                    min_age: null
                    needs_card: true
                    paid_at: '2026-01-31T09:00:00Z'
                    handed_over: true
                    handed_over_at: '2026-01-31T09:00:00Z'
                    hand_over:
                      staff_id: text
                      age_checked: true
                      reference: text
                    collected_by: A neighbour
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
                    detail: The invoice is not in a state that allows this.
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
  /api/v1/invoices/{order_id}/refunds:
    post:
      tags:
      - refunds
      summary: Refund Invoice
      description: Give back some or all of what was paid. After a 202, send the same request again.
      operationId: payments_refund_invoice
      security:
      - HTTPBearer: []
      parameters:
      - name: order_id
        in: path
        required: true
        schema:
          type: string
          title: Order Id
      - name: idempotency-key
        in: header
        required: true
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
              $ref: '#/components/schemas/NewRefund'
            examples:
              usual:
                value:
                  amount: 900
                  lines: null
                  restock: false
                  borne_by: mall
                  reason: A box was crushed
                  expected_refunds: 0
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RefundView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: pending
                    amount: 900
                    currency: USD
                    reason: A box was crushed
                    failure: null
                    needs_funds: true
                    is_accepted: true
                    made_by: 2e6a9c40-8d17-5b3f-a4c9-7f0b1d5e8a26
                    created_at: '2026-01-31T09:00:00Z'
                    lines:
                    - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      quantity: 2
                      amount: 900
                    restock: true
                    borne_by: mall
                    shares:
                    - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      paid: 1
                      kept: 1
        '202':
          description: Not known yet
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RefundView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: pending
                    amount: 900
                    currency: USD
                    reason: A box was crushed
                    failure: null
                    needs_funds: true
                    is_accepted: true
                    made_by: 2e6a9c40-8d17-5b3f-a4c9-7f0b1d5e8a26
                    created_at: '2026-01-31T09:00:00Z'
                    lines:
                    - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      quantity: 2
                      amount: 900
                    restock: true
                    borne_by: mall
                    shares:
                    - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      paid: 1
                      kept: 1
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                idempotency_key_required:
                  value:
                    type: about:blank
                    title: Bad Request
                    status: 400
                    code: idempotency_key_required
                    detail: This route needs an Idempotency-Key header.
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
        '402':
          description: Payment Required
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                refund_failed:
                  value:
                    type: about:blank
                    title: Payment Required
                    status: 402
                    code: refund_failed
                    detail: The card processor would not make the refund.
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
                refund_too_large:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: refund_too_large
                    detail: With those made and those pending, it is more than was charged. See `refundable`.
                wrong_state:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: wrong_state
                    detail: The invoice is not in a state that allows this.
                disputed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: disputed
                    detail: The cardholder has disputed the charge, so a refund could pay them twice.
                refunds_changed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: refunds_changed
                    detail: The invoice does not have `expected_refunds` refunds, so this one may be a
                      repeat.
                already_returned:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: already_returned
                    detail: Some of those goods have been returned before.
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
      - refunds
      summary: List Refunds
      description: Oldest first.
      operationId: payments_list_refunds
      security:
      - HTTPBearer: []
      parameters:
      - name: order_id
        in: path
        required: true
        schema:
          type: string
          title: Order Id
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
                $ref: '#/components/schemas/Page_RefundView_'
              examples:
                usual:
                  value:
                    items:
                    - id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      status: pending
                      amount: 900
                      currency: USD
                      reason: A box was crushed
                      failure: null
                      needs_funds: true
                      is_accepted: true
                      made_by: 2e6a9c40-8d17-5b3f-a4c9-7f0b1d5e8a26
                      created_at: '2026-01-31T09:00:00Z'
                      lines:
                      - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        quantity: 2
                        amount: 900
                      restock: true
                      borne_by: mall
                      shares:
                      - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        paid: 1
                        kept: 1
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
  /api/v1/payments/transfers/{payout_id}/cancel:
    post:
      tags:
      - payments
      summary: Cancel Transfer
      description: For one that waits. Unless it has just been made, its payout fails within two minutes.
      operationId: payments_cancel_transfer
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
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TransferView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    status: pending
                    waits_for: funds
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
                    detail: The invoice is not in a state that allows this.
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
  /api/v1/ops/payments/status:
    get:
      tags:
      - operations
      summary: Get Status
      operationId: payments_get_status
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
  /api/v1/ops/payments/dead-letters:
    get:
      tags:
      - operations
      summary: List Dead Letters
      description: Oldest first. `parked` lists the messages that are still being retried.
      operationId: payments_list_dead_letters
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
  /api/v1/ops/payments/dead-letters/replay:
    post:
      tags:
      - operations
      summary: Replay Dead Letters
      operationId: payments_replay_dead_letters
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
  /api/v1/ops/payments/dead-letters/{letter_id}:
    get:
      tags:
      - operations
      summary: Get Dead Letter
      operationId: payments_get_dead_letter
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
  /api/v1/ops/payments/dead-letters/{letter_id}/replay:
    post:
      tags:
      - operations
      summary: Replay Dead Letter
      description: It is tried again within a second or so, and takes effect at most once.
      operationId: payments_replay_dead_letter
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
  /api/v1/ops/payments/dead-letters/{letter_id}/archive:
    post:
      tags:
      - operations
      summary: Archive Dead Letter
      operationId: payments_archive_dead_letter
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
  /api/v1/ops/payments/owed-calls:
    get:
      tags:
      - operations
      summary: List Owed Calls
      description: The calls to the outside that have yet to succeed, oldest first.
      operationId: payments_list_owed_calls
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
  /api/v1/ops/payments/owed-calls/{call_id}/retry:
    post:
      tags:
      - operations
      summary: Retry Owed Call
      description: 'Try it now, unless a try may be under way: see `next_try_at`. 404 once it is not owed.'
      operationId: payments_retry_owed_call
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
  /api/v1/ops/payments/hold:
    get:
      tags:
      - operations
      summary: Get Hold
      description: 'A service whose database went back in time is on hold: it answers reads, and no more.'
      operationId: payments_get_hold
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
  /api/v1/ops/payments/hold/recover:
    post:
      tags:
      - operations
      summary: Recover Service
      description: 'Start taking back what the database has forgotten. With no hold it does nothing.


        It drops the replication slot, so stop the connector and delete its offsets first.'
      operationId: payments_recover_service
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
  /api/v1/ops/payments/hold/findings:
    get:
      tags:
      - operations
      summary: List Findings
      description: What the latest recovery has left for a person. They are kept until the next hold.
      operationId: payments_list_findings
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
  /api/v1/ops/payments/hold/resume:
    post:
      tags:
      - operations
      summary: Resume Service
      description: Lift the hold. Every replica is at work again about a second later.
      operationId: payments_resume_service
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
  /api/v1/ops/payments/checkup:
    get:
      tags:
      - operations
      summary: Get Checkup
      description: What in this service stands in the way of a real order. It changes and sends nothing.
      operationId: payments_get_checkup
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
    AccountStatus:
      type: string
      enum:
      - none
      - unfinished
      - under_review
      - ready
      - rejected
      - unknown
      title: AccountStatus
    Amendment:
      properties:
        remove:
          items:
            $ref: '#/components/schemas/Part'
          type: array
          maxItems: 4000
          minItems: 1
          title: Remove
        expected_amount:
          anyOf:
          - type: integer
            maximum: 99999999.0
            minimum: 0.0
            description: In minor units.
          - type: 'null'
          title: Expected Amount
          description: The invoice's `amount`, as the clerk saw it.
      additionalProperties: false
      type: object
      required:
      - remove
      title: Amendment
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
    ChallengeAnswer:
      properties:
        passed:
          type: boolean
          title: Passed
      additionalProperties: false
      type: object
      required:
      - passed
      title: ChallengeAnswer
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
    DiscrepancyStatus:
      type: string
      enum:
      - open
      - settled
      - resolved
      title: DiscrepancyStatus
    DiscrepancyView:
      properties:
        id:
          type: string
          title: Id
        kind:
          type: string
          title: Kind
          description: captured_early, undercharged, overcharged, capture_refused, unknown_hold, refund_returned,
            refund_needs_funds, return_unpaid, dispute, dispute_lost, forgotten_charge
        status:
          type: string
          title: Status
          description: open; settled, if it went away by itself; or resolved
        order_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Order Id
        payment_id:
          type: string
          title: Payment Id
        amount:
          type: integer
          title: Amount
        currency:
          type: string
          title: Currency
        detail:
          type: string
          title: Detail
        since:
          type: string
          format: date-time
          title: Since
        resolved_by:
          anyOf:
          - type: string
          - type: 'null'
          title: Resolved By
        note:
          anyOf:
          - type: string
          - type: 'null'
          title: Note
      type: object
      required:
      - id
      - kind
      - status
      - order_id
      - payment_id
      - amount
      - currency
      - detail
      - since
      - resolved_by
      - note
      title: DiscrepancyView
    HandOverView:
      properties:
        staff_id:
          type: string
          title: Staff Id
        age_checked:
          type: boolean
          title: Age Checked
        reference:
          anyOf:
          - type: string
          - type: 'null'
          title: Reference
          description: That of the try which was told to hand over.
      type: object
      required:
      - staff_id
      - age_checked
      - reference
      title: HandOverView
    InvoiceLineView:
      properties:
        line_id:
          type: string
          title: Line Id
        product_id:
          type: string
          title: Product Id
        store_id:
          type: string
          title: Store Id
        name:
          type: string
          title: Name
        unit_price:
          type: integer
          title: Unit Price
        quantity:
          type: integer
          title: Quantity
          description: How many were picked.
        amount:
          type: integer
          title: Amount
        unit:
          type: string
          title: Unit
        tax_rate:
          type: integer
          title: Tax Rate
        min_age:
          anyOf:
          - type: integer
          - type: 'null'
          title: Min Age
        stands_in_for:
          anyOf:
          - type: string
          - type: 'null'
          title: Stands In For
          description: For a substitute, the order's line.
        returned:
          type: integer
          title: Returned
          description: How many of them have been brought back.
        still_paid:
          type: integer
          title: Still Paid
          description: What a return of the rest would give the customer.
        still_kept:
          type: integer
          title: Still Kept
          description: What it would take from the line's store.
      type: object
      required:
      - line_id
      - product_id
      - store_id
      - name
      - unit_price
      - quantity
      - amount
      - unit
      - tax_rate
      - min_age
      - stands_in_for
      - returned
      - still_paid
      - still_kept
      title: InvoiceLineView
    InvoiceView:
      properties:
        id:
          type: string
          title: Id
        status:
          type: string
          title: Status
          description: open, paying, paid or cancelled
        reason:
          anyOf:
          - type: string
          - type: 'null'
          title: Reason
          description: Why it was cancelled, or `waived` if an admin did that.
        lines:
          items:
            $ref: '#/components/schemas/InvoiceLineView'
          type: array
          title: Lines
          description: Empty if release 0.1.0 opened the invoice.
        amount:
          type: integer
          title: Amount
          description: What the picked goods cost.
        waived:
          type: integer
          title: Waived
          description: How much of that was not charged, being under the minimum.
        below_minimum:
          type: boolean
          title: Below Minimum
          description: It is open, and paying it will waive all of it.
        refunded:
          type: integer
          title: Refunded
          description: The sum of the refunds that have succeeded.
        disputed:
          type: integer
          title: Disputed
          description: The sum of the disputes that are open or lost.
        dispute_status:
          anyOf:
          - type: string
          - type: 'null'
          title: Dispute Status
          description: open, won or lost; null with no dispute.
        is_inquiry:
          type: boolean
          title: Is Inquiry
          description: The open dispute takes no money, and allows a refund.
        currency:
          type: string
          title: Currency
        payment_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Payment Id
        collect_by:
          type: string
          format: date-time
          title: Collect By
        min_age:
          anyOf:
          - type: integer
          - type: 'null'
          title: Min Age
          description: The age to check, if a line is restricted.
        needs_card:
          type: boolean
          title: Needs Card
          description: It is open, and its hold cannot pay it.
        paid_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Paid At
          description: Null too if release 0.1.0 took the payment.
        handed_over:
          type: boolean
          title: Handed Over
          description: While a paid invoice has false, its goods are still at the counter.
        handed_over_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Handed Over At
        hand_over:
          anyOf:
          - $ref: '#/components/schemas/HandOverView'
          - type: 'null'
        collected_by:
          anyOf:
          - type: string
          - type: 'null'
          title: Collected By
          description: Only a GET has it, since the answer to a POST is stored for repeats.
      type: object
      required:
      - id
      - status
      - reason
      - lines
      - amount
      - waived
      - below_minimum
      - refunded
      - disputed
      - dispute_status
      - is_inquiry
      - currency
      - payment_id
      - collect_by
      - min_age
      - needs_card
      - paid_at
      - handed_over
      - handed_over_at
      - hand_over
      - collected_by
      title: InvoiceView
    NewHold:
      properties:
        payment_id:
          type: string
          maxLength: 64
          minLength: 1
          title: Payment Id
      additionalProperties: false
      type: object
      required:
      - payment_id
      title: NewHold
    NewPayment:
      properties:
        amount:
          type: integer
          maximum: 99999999.0
          minimum: 1.0
          title: Amount
          description: In minor units.
        payment_method:
          type: string
          pattern: ^pm_[A-Za-z0-9_]{1,200}$
          title: Payment Method
          examples:
          - pm_card_visa
        customer_id:
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          title: Customer Id
          description: For an admin who acts for a customer.
        reference:
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          title: Reference
          description: What the hold is for, such as a basket's id. Asking again gives the same hold,
            or releases that one if the card is another. A `payment_method` serves once, so it can be
            asked again only for the same amount or less.
      additionalProperties: false
      type: object
      required:
      - amount
      - payment_method
      title: NewPayment
    NewRefund:
      properties:
        amount:
          anyOf:
          - type: integer
            maximum: 99999999.0
            minimum: 0.0
          - type: 'null'
          title: Amount
          description: In minor units. Beside `lines` it can only be 0, which moves no money.
        lines:
          anyOf:
          - items:
              $ref: '#/components/schemas/Part'
            type: array
            maxItems: 4000
            minItems: 1
          - type: 'null'
          title: Lines
          description: Goods that came back, in place of `amount`.
        restock:
          type: boolean
          title: Restock
          description: They go on sale again. If not, they are lost.
          default: false
        borne_by:
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          title: Borne By
          description: '`mall` or a store''s id. By default, the sellers.'
        reason:
          type: string
          maxLength: 200
          minLength: 1
          title: Reason
          description: The customer can read it.
        expected_refunds:
          anyOf:
          - type: integer
            minimum: 0.0
          - type: 'null'
          title: Expected Refunds
          description: How many refunds, of any status, the caller has seen.
      additionalProperties: false
      type: object
      required:
      - reason
      title: NewRefund
    Onboarding:
      properties:
        return_url:
          type: string
          maxLength: 2083
          minLength: 1
          format: uri
          title: Return Url
          description: Where Stripe sends the owner when they finish or leave, or the link is stale.
      additionalProperties: false
      type: object
      required:
      - return_url
      title: Onboarding
    OnboardingLink:
      properties:
        url:
          type: string
          title: Url
          description: Send the owner there at once. It serves once.
        expires_at:
          type: string
          format: date-time
          title: Expires At
      type: object
      required:
      - url
      - expires_at
      title: OnboardingLink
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
    Page_DiscrepancyView_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/DiscrepancyView'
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
      title: Page[DiscrepancyView]
    Page_InvoiceView_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/InvoiceView'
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
      title: Page[InvoiceView]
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
    Page_RefundView_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/RefundView'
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
      title: Page[RefundView]
    Part:
      properties:
        line_id:
          type: string
          maxLength: 100
          minLength: 1
          title: Line Id
        quantity:
          type: integer
          maximum: 2000000.0
          minimum: 1.0
          title: Quantity
          description: Grams, for kg.
      additionalProperties: false
      type: object
      required:
      - line_id
      - quantity
      title: Part
    Paying:
      properties:
        payment_id:
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          title: Payment Id
          description: A new hold, to pay with instead.
        collected_by:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          title: Collected By
          description: Who takes the goods.
        age_checked:
          type: boolean
          title: Age Checked
          default: false
        reference:
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          title: Reference
          description: Tells this try from another clerk's.
        expected_amount:
          anyOf:
          - type: integer
            maximum: 99999999.0
            minimum: 0.0
            description: In minor units.
          - type: 'null'
          title: Expected Amount
          description: The invoice's `amount`, as the clerk saw it.
      additionalProperties: false
      type: object
      title: Paying
    PaymentView:
      properties:
        id:
          type: string
          title: Id
        customer_id:
          type: string
          title: Customer Id
        status:
          type: string
          title: Status
        amount:
          type: integer
          title: Amount
        currency:
          type: string
          title: Currency
        order_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Order Id
        failure:
          anyOf:
          - type: string
          - type: 'null'
          title: Failure
        owed:
          anyOf:
          - type: string
          - type: 'null'
          title: Owed
          description: 'What the processor has yet to do: authorize, capture or void. A released hold
            is still on the card while its void is owed.'
        created_at:
          type: string
          format: date-time
          title: Created At
        expires_at:
          type: string
          format: date-time
          title: Expires At
          description: When it is released, unless an order has taken it.
        capture_before:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Capture Before
          description: When the card's bank lets it lapse.
        client_secret:
          anyOf:
          - type: string
          - type: 'null'
          title: Client Secret
          description: For Stripe.js, on `requires_action`. Only the hold's owner gets it.
      type: object
      required:
      - id
      - customer_id
      - status
      - amount
      - currency
      - order_id
      - failure
      - owed
      - created_at
      - expires_at
      - capture_before
      - client_secret
      title: PaymentView
    Reading:
      properties:
        since:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Since
          description: Read all from then on again, should a transaction have been missed.
      additionalProperties: false
      type: object
      title: Reading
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
    RefundView:
      properties:
        id:
          type: string
          title: Id
        order_id:
          type: string
          title: Order Id
        status:
          type: string
          title: Status
        amount:
          type: integer
          title: Amount
        currency:
          type: string
          title: Currency
        reason:
          type: string
          title: Reason
        failure:
          anyOf:
          - type: string
          - type: 'null'
          title: Failure
        needs_funds:
          type: boolean
          title: Needs Funds
          description: It is pending until enough of the mall's balance is available.
        is_accepted:
          type: boolean
          title: Is Accepted
          description: The processor has accepted it as pending, so any goods count as returned.
        made_by:
          anyOf:
          - type: string
          - type: 'null'
          title: Made By
          description: A user's id; `processor` if it was made there; null if it was not recorded.
        created_at:
          type: string
          format: date-time
          title: Created At
        lines:
          items:
            $ref: '#/components/schemas/ReturnedLine'
          type: array
          title: Lines
        restock:
          type: boolean
          title: Restock
        borne_by:
          anyOf:
          - type: string
          - type: 'null'
          title: Borne By
        shares:
          anyOf:
          - items:
              $ref: '#/components/schemas/ShareView'
            type: array
          - type: 'null'
          title: Shares
          description: Null if the invoice has no lines.
      type: object
      required:
      - id
      - order_id
      - status
      - amount
      - currency
      - reason
      - failure
      - needs_funds
      - is_accepted
      - made_by
      - created_at
      - lines
      - restock
      - borne_by
      - shares
      title: RefundView
    RememberedErasure:
      properties:
        customer_id:
          type: string
          title: Customer Id
        version:
          type: integer
          title: Version
          description: The customer's, once erased.
      type: object
      required:
      - customer_id
      - version
      title: RememberedErasure
    RememberedErasures:
      properties:
        items:
          items:
            $ref: '#/components/schemas/RememberedErasure'
          type: array
          title: Items
        is_whole:
          type: boolean
          title: Is Whole
          description: Whether erasures were recorded there by `since`.
      type: object
      required:
      - items
      - is_whole
      title: RememberedErasures
    RememberedTransfer:
      properties:
        id:
          type: string
          title: Id
        payout_id:
          type: string
          title: Payout Id
        store_id:
          type: string
          title: Store Id
        account:
          type: string
          title: Account
        amount:
          type: integer
          title: Amount
          description: As it was made. A reversal is booked by itself.
        currency:
          type: string
          title: Currency
        created_at:
          type: string
          format: date-time
          title: Created At
        is_marked:
          type: boolean
          title: Is Marked
          description: With this mall's id. If not, it is this mall's only if its store is.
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
      title: RememberedTransfer
    RememberedTransfers:
      properties:
        items:
          items:
            $ref: '#/components/schemas/RememberedTransfer'
          type: array
          title: Items
      type: object
      required:
      - items
      title: RememberedTransfers
    Replayed:
      properties:
        replayed:
          type: integer
          title: Replayed
      type: object
      required:
      - replayed
      title: Replayed
    Resolving:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          title: Note
        waive:
          type: boolean
          title: Waive
          description: Pay the open invoice with what the processor keeps, and waive the rest.
          default: false
        expected_amount:
          anyOf:
          - type: integer
          - type: 'null'
          title: Expected Amount
          description: What the admin was shown.
      additionalProperties: false
      type: object
      title: Resolving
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
    ReturnedLine:
      properties:
        line_id:
          type: string
          title: Line Id
          description: The order's. A substitute has it too, with its own product.
        product_id:
          type: string
          title: Product Id
        quantity:
          type: integer
          title: Quantity
        amount:
          type: integer
          title: Amount
          description: What those goods were sold for.
      type: object
      required:
      - line_id
      - product_id
      - quantity
      - amount
      title: ReturnedLine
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
    ShareView:
      properties:
        line_id:
          type: string
          title: Line Id
          description: The order's, as in `lines`.
        product_id:
          type: string
          title: Product Id
        paid:
          type: integer
          title: Paid
          description: What the customer gets back for this line.
        kept:
          type: integer
          title: Kept
          description: What this line's store gives up.
      type: object
      required:
      - line_id
      - product_id
      - paid
      - kept
      title: ShareView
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
    StoreAccountView:
      properties:
        store_id:
          type: string
          title: Store Id
        account:
          anyOf:
          - type: string
          - type: 'null'
          title: Account
        status:
          $ref: '#/components/schemas/AccountStatus'
          description: A `ready` one takes transfers. The processor does not know an `unknown` one.
        is_in_use:
          type: boolean
          title: Is In Use
          description: It is the store's `payout_account`.
        may_set_up:
          type: boolean
          title: May Set Up
          description: If not, it has no owner, or an admin gave it this account.
        pays_its_bank:
          type: boolean
          title: Pays Its Bank
          description: If not, the processor keeps the store's money until it has what it asks for.
      type: object
      required:
      - store_id
      - account
      - status
      - is_in_use
      - may_set_up
      - pays_its_bank
      title: StoreAccountView
    TransferView:
      properties:
        id:
          type: string
          title: Id
          description: Its payout's.
        status:
          type: string
          title: Status
        waits_for:
          anyOf:
          - $ref: '#/components/schemas/WaitsFor'
          - type: 'null'
      type: object
      required:
      - id
      - status
      - waits_for
      title: TransferView
    WaitsFor:
      type: string
      enum:
      - funds
      - account
      - cancellation
      title: WaitsFor
    mallbots_chassis__messaging__parking__Status:
      type: string
      enum:
      - parked
      - dead
      - resolved
      - archived
      title: ParkingStatus
    mallbots_payments__domain__invoice__Status:
      type: string
      enum:
      - open
      - paying
      - charged
      - paid
      - cancelled
      title: InvoiceStatus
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
