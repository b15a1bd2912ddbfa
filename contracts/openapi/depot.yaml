# Generated from the code by `make documents`. Do not edit.
openapi: 3.1.0
info:
  title: MallBots depot
  version: 0.3.0
paths:
  /api/v1/stock/counts:
    post:
      tags:
      - stock
      summary: Count Many
      description: A count is accepted even below what is reserved. Nothing more is then sold.
      operationId: depot_count_many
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
              $ref: '#/components/schemas/Counts'
            examples:
              usual:
                value:
                  store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                  basis: shelf
                  as_of: '2026-01-31T09:00:00Z'
                  counts:
                  - sku: TEA-100
                    quantity: 2
                  only_uncounted: true
                  dry_run: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Counted'
              examples:
                usual:
                  value:
                    updated: 1
                    unknown:
                    - text
                    short_orders:
                    - text
                    counts:
                    - sku: TEA-100
                      outcome: updated
                      before: 1
                      on_hand: 12
                      unit: each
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
  /api/v1/stock/availability:
    get:
      tags:
      - stock
      summary: Get Availability
      description: For anyone. A product that is not counted never runs out, so it is `in_stock`.
      operationId: depot_get_availability
      parameters:
      - name: product_id
        in: query
        required: true
        schema:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          maxItems: 200
          description: May be repeated.
          title: Product Id
        description: May be repeated.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Availability_'
              examples:
                usual:
                  value:
                    items:
                    - product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      level: in_stock
                    next_cursor: null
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
  /api/v1/stock/check:
    post:
      tags:
      - stock
      summary: Check Stock
      description: 'For anyone: the products of which an order would find too little. It reserves nothing.


        Items of one product add up. A product that is unknown or not counted is never short.'
      operationId: depot_check_stock
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StockCheck'
            examples:
              usual:
                value:
                  items:
                  - product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    quantity: 2
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Shortages'
              examples:
                usual:
                  value:
                    short:
                    - product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      available: 10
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
  /api/v1/stock:
    get:
      tags:
      - stock
      summary: List Stock
      description: Many products in one call. Those that are not counted are left out.
      operationId: depot_list_stock
      security:
      - HTTPBearer: []
      parameters:
      - name: product_id
        in: query
        required: true
        schema:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          maxItems: 200
          description: May be repeated.
          title: Product Id
        description: May be repeated.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_StockView_'
              examples:
                usual:
                  value:
                    items:
                    - version: 1
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      unit: each
                      on_hand: 12
                      reserved: 2
                      available: 10
                      short: 1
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
  /api/v1/stock/{product_id}:
    get:
      tags:
      - stock
      summary: Get Stock
      description: 404 for a product that is not counted, and so never runs out.
      operationId: depot_get_stock
      security:
      - HTTPBearer: []
      parameters:
      - name: product_id
        in: path
        required: true
        schema:
          type: string
          maxLength: 64
          title: Product Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StockView'
              examples:
                usual:
                  value:
                    version: 1
                    product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    unit: each
                    on_hand: 12
                    reserved: 2
                    available: 10
                    short: 1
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
    put:
      tags:
      - stock
      summary: Count Stock
      description: Count the shelf and the trolleys together, and so start counting the product.
      operationId: depot_count_stock
      security:
      - HTTPBearer: []
      parameters:
      - name: product_id
        in: path
        required: true
        schema:
          type: string
          maxLength: 64
          title: Product Id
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
              $ref: '#/components/schemas/Count'
            examples:
              usual:
                value:
                  on_hand: 12
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StockView'
              examples:
                usual:
                  value:
                    version: 1
                    product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    unit: each
                    on_hand: 12
                    reserved: 2
                    available: 10
                    short: 1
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
                below_reserved:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: below_reserved
                    detail: The count would be less than what orders have reserved.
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
  /api/v1/stock/{product_id}/adjustments:
    post:
      tags:
      - stock
      summary: Adjust Stock
      description: Add a delivery or take off a loss, whatever else is selling at that moment.
      operationId: depot_adjust_stock
      security:
      - HTTPBearer: []
      parameters:
      - name: product_id
        in: path
        required: true
        schema:
          type: string
          maxLength: 64
          title: Product Id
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
              $ref: '#/components/schemas/Adjustment'
            examples:
              usual:
                value:
                  delta: -1
                  reason: Damaged on the shelf
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StockView'
              examples:
                usual:
                  value:
                    version: 1
                    product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    unit: each
                    on_hand: 12
                    reserved: 2
                    available: 10
                    short: 1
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
                below_reserved:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: below_reserved
                    detail: The count would be less than what orders have reserved.
                request_in_progress:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: request_in_progress
                    detail: The first request with this key is still running. Send it again shortly.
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
  /api/v1/stock/{product_id}/movements:
    get:
      tags:
      - stock
      summary: List Movements
      description: Each change to `on_hand`, newest first.
      operationId: depot_list_movements
      security:
      - HTTPBearer: []
      parameters:
      - name: product_id
        in: path
        required: true
        schema:
          type: string
          maxLength: 64
          title: Product Id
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
                $ref: '#/components/schemas/Page_Movement_'
              examples:
                usual:
                  value:
                    items:
                    - made_at: '2026-01-31T09:00:00Z'
                      delta: -1
                      unit: each
                      reason: Damaged on the shelf
                      order_id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      made_by: 2e6a9c40-8d17-5b3f-a4c9-7f0b1d5e8a26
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
  /api/v1/shopping-lists:
    get:
      tags:
      - shopping lists
      summary: List Shopping Lists
      description: Oldest first or, by `slot`, in the order in which they are claimed.
      operationId: depot_list_shopping_lists
      security:
      - HTTPBearer: []
      parameters:
      - name: status
        in: query
        required: false
        schema:
          anyOf:
          - $ref: '#/components/schemas/mallbots_depot__picking__domain__Status'
          - type: 'null'
          title: Status
      - name: sort
        in: query
        required: false
        schema:
          enum:
          - oldest
          - slot
          type: string
          default: oldest
          title: Sort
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
                $ref: '#/components/schemas/Page_ShoppingListView_'
              examples:
                usual:
                  value:
                    items:
                    - id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      code: K7M2QX
                      status: assigned
                      bot_id: bot-7
                      lease_ends_at: '2026-01-31T09:00:00Z'
                      created_at: '2026-01-31T09:00:00Z'
                      stops:
                      - store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                        store_name: Corner Grocer
                        location: Level 1, unit 12
                        scale_layouts:
                        - text
                        items:
                        - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                          product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                          store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                          name: Green tea
                          quantity: 2
                          picked: 2
                          still_looking: true
                          unit: each
                          barcode: '5012345678900'
                          perishable: true
                          substitutes: true
                          note: The large leaves, please
                          substitute:
                            product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                            name: Green tea
                            quantity: 2
                            perishable: true
                      slot:
                        id: 20260131T0900Z-30
                        starts_at: '2026-01-31T09:00:00Z'
                        ends_at: '2026-01-31T09:00:00Z'
                      shelf: B2
                      chilled: true
                      version: 1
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
  /api/v1/shopping-lists/claim:
    post:
      tags:
      - shopping lists
      summary: Claim Shopping List
      description: Take the list with the earliest slot, or else the oldest.
      operationId: depot_claim_shopping_list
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
              $ref: '#/components/schemas/Bot'
            examples:
              usual:
                value:
                  bot_id: bot-7
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/ShoppingListView'
                - type: 'null'
                title: Response Depot Claim Shopping List
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    code: K7M2QX
                    status: assigned
                    bot_id: bot-7
                    lease_ends_at: '2026-01-31T09:00:00Z'
                    created_at: '2026-01-31T09:00:00Z'
                    stops:
                    - store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      store_name: Corner Grocer
                      location: Level 1, unit 12
                      scale_layouts:
                      - text
                      items:
                      - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                        name: Green tea
                        quantity: 2
                        picked: 2
                        still_looking: true
                        unit: each
                        barcode: '5012345678900'
                        perishable: true
                        substitutes: true
                        note: The large leaves, please
                        substitute:
                          product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                          name: Green tea
                          quantity: 2
                          perishable: true
                    slot:
                      id: 20260131T0900Z-30
                      starts_at: '2026-01-31T09:00:00Z'
                      ends_at: '2026-01-31T09:00:00Z'
                    shelf: B2
                    chilled: true
                    version: 1
        '204':
          description: No list is available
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
  /api/v1/shopping-lists/{order_id}:
    get:
      tags:
      - shopping lists
      summary: Get Shopping List
      operationId: depot_get_shopping_list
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
                $ref: '#/components/schemas/ShoppingListView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    code: K7M2QX
                    status: assigned
                    bot_id: bot-7
                    lease_ends_at: '2026-01-31T09:00:00Z'
                    created_at: '2026-01-31T09:00:00Z'
                    stops:
                    - store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      store_name: Corner Grocer
                      location: Level 1, unit 12
                      scale_layouts:
                      - text
                      items:
                      - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                        name: Green tea
                        quantity: 2
                        picked: 2
                        still_looking: true
                        unit: each
                        barcode: '5012345678900'
                        perishable: true
                        substitutes: true
                        note: The large leaves, please
                        substitute:
                          product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                          name: Green tea
                          quantity: 2
                          perishable: true
                    slot:
                      id: 20260131T0900Z-30
                      starts_at: '2026-01-31T09:00:00Z'
                      ends_at: '2026-01-31T09:00:00Z'
                    shelf: B2
                    chilled: true
                    version: 1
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
  /api/v1/shopping-lists/{order_id}/assign:
    post:
      tags:
      - shopping lists
      summary: Assign Shopping List
      description: Take this list, or renew the lease on it.
      operationId: depot_assign_shopping_list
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
              $ref: '#/components/schemas/Bot'
            examples:
              usual:
                value:
                  bot_id: bot-7
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShoppingListView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    code: K7M2QX
                    status: assigned
                    bot_id: bot-7
                    lease_ends_at: '2026-01-31T09:00:00Z'
                    created_at: '2026-01-31T09:00:00Z'
                    stops:
                    - store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      store_name: Corner Grocer
                      location: Level 1, unit 12
                      scale_layouts:
                      - text
                      items:
                      - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                        name: Green tea
                        quantity: 2
                        picked: 2
                        still_looking: true
                        unit: each
                        barcode: '5012345678900'
                        perishable: true
                        substitutes: true
                        note: The large leaves, please
                        substitute:
                          product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                          name: Green tea
                          quantity: 2
                          perishable: true
                    slot:
                      id: 20260131T0900Z-30
                      starts_at: '2026-01-31T09:00:00Z'
                      ends_at: '2026-01-31T09:00:00Z'
                    shelf: B2
                    chilled: true
                    version: 1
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
                    detail: The shopping list is not in a state that allows this, or is another bot's.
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
  /api/v1/shopping-lists/{order_id}/complete:
    post:
      tags:
      - shopping lists
      summary: Complete Shopping List
      description: The goods are at the depot, less those `missing`.
      operationId: depot_complete_shopping_list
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
              $ref: '#/components/schemas/Picked'
            examples:
              usual:
                value:
                  bot_id: bot-7
                  missing:
                  - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    product_id: null
                    quantity: 2
                  shelf: B2
                  chilled: true
                  expected_version: 2
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShoppingListView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    code: K7M2QX
                    status: assigned
                    bot_id: bot-7
                    lease_ends_at: '2026-01-31T09:00:00Z'
                    created_at: '2026-01-31T09:00:00Z'
                    stops:
                    - store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      store_name: Corner Grocer
                      location: Level 1, unit 12
                      scale_layouts:
                      - text
                      items:
                      - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                        name: Green tea
                        quantity: 2
                        picked: 2
                        still_looking: true
                        unit: each
                        barcode: '5012345678900'
                        perishable: true
                        substitutes: true
                        note: The large leaves, please
                        substitute:
                          product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                          name: Green tea
                          quantity: 2
                          perishable: true
                    slot:
                      id: 20260131T0900Z-30
                      starts_at: '2026-01-31T09:00:00Z'
                      ends_at: '2026-01-31T09:00:00Z'
                    shelf: B2
                    chilled: true
                    version: 1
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
                    detail: The shopping list is not in a state that allows this, or is another bot's.
                not_weighed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: not_weighed
                    detail: A line that is sold by weight has no weight yet. `line_ids` names each such
                      line.
                list_changed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: list_changed
                    detail: The list is no longer at `expected_version`. `version` is where it is now.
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
  /api/v1/shopping-lists/{order_id}/lines/{line_id}:
    put:
      tags:
      - shopping lists
      summary: Mark Line
      description: This many are in the trolley. A count of the shelf allows for them. It renews the lease.
      operationId: depot_mark_line
      security:
      - HTTPBearer: []
      parameters:
      - name: order_id
        in: path
        required: true
        schema:
          type: string
          title: Order Id
      - name: line_id
        in: path
        required: true
        schema:
          type: string
          title: Line Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Mark'
            examples:
              usual:
                value:
                  bot_id: bot-7
                  picked: 2
                  substitute:
                    product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    quantity: 2
                  still_looking: false
                  confirmed: false
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShoppingListView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    code: K7M2QX
                    status: assigned
                    bot_id: bot-7
                    lease_ends_at: '2026-01-31T09:00:00Z'
                    created_at: '2026-01-31T09:00:00Z'
                    stops:
                    - store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      store_name: Corner Grocer
                      location: Level 1, unit 12
                      scale_layouts:
                      - text
                      items:
                      - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                        name: Green tea
                        quantity: 2
                        picked: 2
                        still_looking: true
                        unit: each
                        barcode: '5012345678900'
                        perishable: true
                        substitutes: true
                        note: The large leaves, please
                        substitute:
                          product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                          name: Green tea
                          quantity: 2
                          perishable: true
                    slot:
                      id: 20260131T0900Z-30
                      starts_at: '2026-01-31T09:00:00Z'
                      ends_at: '2026-01-31T09:00:00Z'
                    shelf: B2
                    chilled: true
                    version: 1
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
                    detail: The shopping list is not in a state that allows this, or is another bot's.
                substitute_not_allowed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: substitute_not_allowed
                    detail: The line allows no substitute, or this product cannot be one.
                out_of_stock:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: out_of_stock
                    detail: Too little is in stock that no other order has reserved.
                unusual_weight:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: unusual_weight
                    detail: It is over one and a half times the ordered weight. If it is right, send `confirmed`.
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
  /api/v1/shopping-lists/{order_id}/scans:
    post:
      tags:
      - shopping lists
      summary: Scan Barcode
      description: 'One more piece or pack is in the trolley, and the rest of its line stays reserved.


        It renews the lease.'
      operationId: depot_scan_barcode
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
              $ref: '#/components/schemas/Scan'
            examples:
              usual:
                value:
                  bot_id: bot-7
                  barcode: '5012345678900'
                  store_id: null
                  grams: 1
                  confirmed: false
                  expected_version: null
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScanView'
              examples:
                usual:
                  value:
                    line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    name: Green tea
                    unit: each
                    quantity: 2
                    picked: 2
                    version: 1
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
                    detail: The shopping list is not in a state that allows this, or is another bot's.
                not_counted:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: not_counted
                    detail: The scan adds nothing, and `detail` tells the picker what to do.
                store_needed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: store_needed
                    detail: The barcode may mean something else in another of the list's stores. Send
                      `store_id`.
                check_label:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: check_label
                    detail: Nothing is marked yet. If `grams` is null, send it. Otherwise ask, and send
                      `confirmed`.
                list_changed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: list_changed
                    detail: The list is no longer at `expected_version`. `version` is where it is now.
                out_of_stock:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: out_of_stock
                    detail: Too little is in stock that no other order has reserved.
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
  /api/v1/shopping-lists/{order_id}/label:
    get:
      tags:
      - shopping lists
      summary: Read Label
      description: What a scan of a scale's label would do, and what to ask the picker. It marks nothing.
      operationId: depot_read_label
      security:
      - HTTPBearer: []
      parameters:
      - name: order_id
        in: path
        required: true
        schema:
          type: string
          title: Order Id
      - name: barcode
        in: query
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 100
          title: Barcode
      - name: store_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 64
          - type: 'null'
          title: Store Id
      - name: grams
        in: query
        required: false
        schema:
          anyOf:
          - type: integer
            maximum: 2000000
            minimum: 1
          - type: 'null'
          title: Grams
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PackView'
              examples:
                usual:
                  value:
                    line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    grams: 1
                    price: 450
                    doubts:
                    - text
                    version: 1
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
                not_counted:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: not_counted
                    detail: The scan adds nothing, and `detail` tells the picker what to do.
                store_needed:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: store_needed
                    detail: The barcode may mean something else in another of the list's stores. Send
                      `store_id`.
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
  /api/v1/shopping-lists/{order_id}/release:
    post:
      tags:
      - shopping lists
      summary: Release Shopping List
      description: Give it back for another picker, with its marks.
      operationId: depot_release_shopping_list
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
              $ref: '#/components/schemas/Bot'
            examples:
              usual:
                value:
                  bot_id: bot-7
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShoppingListView'
              examples:
                usual:
                  value:
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    code: K7M2QX
                    status: assigned
                    bot_id: bot-7
                    lease_ends_at: '2026-01-31T09:00:00Z'
                    created_at: '2026-01-31T09:00:00Z'
                    stops:
                    - store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      store_name: Corner Grocer
                      location: Level 1, unit 12
                      scale_layouts:
                      - text
                      items:
                      - line_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                        name: Green tea
                        quantity: 2
                        picked: 2
                        still_looking: true
                        unit: each
                        barcode: '5012345678900'
                        perishable: true
                        substitutes: true
                        note: The large leaves, please
                        substitute:
                          product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                          name: Green tea
                          quantity: 2
                          perishable: true
                    slot:
                      id: 20260131T0900Z-30
                      starts_at: '2026-01-31T09:00:00Z'
                      ends_at: '2026-01-31T09:00:00Z'
                    shelf: B2
                    chilled: true
                    version: 1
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
                    detail: The shopping list is not in a state that allows this, or is another bot's.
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
  /api/v1/pickup/schedule:
    put:
      tags:
      - pickup
      summary: Set Schedule
      description: Orders that have booked keep their slots.
      operationId: depot_set_schedule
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
              $ref: '#/components/schemas/NewSchedule'
            examples:
              usual:
                value:
                  hours:
                    mon:
                    - - 09:00
                      - '18:00'
                  closed_dates:
                  - '2026-12-25'
                  slot_minutes: 30
                  capacity: 10
                  lead_minutes: 60
                  place: Ground floor, by the lifts
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleView'
              examples:
                usual:
                  value:
                    version: 1
                    hours:
                      mon:
                      - - 09:00
                        - '18:00'
                    closed_dates:
                    - '2026-12-25'
                    slot_minutes: 30
                    capacity: 10
                    lead_minutes: 60
                    place: Ground floor, by the lifts
                    time_zone: Europe/London
                    stranded_orders:
                    - text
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
    get:
      tags:
      - pickup
      summary: Get Schedule
      description: A 404 until one is set.
      operationId: depot_get_schedule
      security:
      - HTTPBearer: []
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduleView'
              examples:
                usual:
                  value:
                    version: 1
                    hours:
                      mon:
                      - - 09:00
                        - '18:00'
                    closed_dates:
                    - '2026-12-25'
                    slot_minutes: 30
                    capacity: 10
                    lead_minutes: 60
                    place: Ground floor, by the lifts
                    time_zone: Europe/London
                    stranded_orders:
                    - text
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
  /api/v1/pickup/slots:
    get:
      tags:
      - pickup
      summary: List Slots
      description: Earliest first, with the full ones. They reach as far ahead as a card hold allows.
      operationId: depot_list_slots
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 2000
          minimum: 1
          default: 2000
          title: Limit
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 64
            description: From `GET /pickup/slots`.
            examples:
            - 20260131T0900Z-30
          - const: ''
            type: string
          description: The last `next_cursor`.
          default: ''
          title: Cursor
        description: The last `next_cursor`.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_OfferedSlot_'
              examples:
                usual:
                  value:
                    items:
                    - id: 20260131T0900Z-30
                      starts_at: '2026-01-31T09:00:00Z'
                      ends_at: '2026-01-31T09:00:00Z'
                      remaining: 1
                    next_cursor: null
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
  /api/v1/ops/depot/status:
    get:
      tags:
      - operations
      summary: Get Status
      operationId: depot_get_status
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
  /api/v1/ops/depot/dead-letters:
    get:
      tags:
      - operations
      summary: List Dead Letters
      description: Oldest first. `parked` lists the messages that are still being retried.
      operationId: depot_list_dead_letters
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
  /api/v1/ops/depot/dead-letters/replay:
    post:
      tags:
      - operations
      summary: Replay Dead Letters
      operationId: depot_replay_dead_letters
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
  /api/v1/ops/depot/dead-letters/{letter_id}:
    get:
      tags:
      - operations
      summary: Get Dead Letter
      operationId: depot_get_dead_letter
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
  /api/v1/ops/depot/dead-letters/{letter_id}/replay:
    post:
      tags:
      - operations
      summary: Replay Dead Letter
      description: It is tried again within a second or so, and takes effect at most once.
      operationId: depot_replay_dead_letter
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
  /api/v1/ops/depot/dead-letters/{letter_id}/archive:
    post:
      tags:
      - operations
      summary: Archive Dead Letter
      operationId: depot_archive_dead_letter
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
  /api/v1/ops/depot/owed-calls:
    get:
      tags:
      - operations
      summary: List Owed Calls
      description: The calls to the outside that have yet to succeed, oldest first.
      operationId: depot_list_owed_calls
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
  /api/v1/ops/depot/owed-calls/{call_id}/retry:
    post:
      tags:
      - operations
      summary: Retry Owed Call
      description: 'Try it now, unless a try may be under way: see `next_try_at`. 404 once it is not owed.'
      operationId: depot_retry_owed_call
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
  /api/v1/ops/depot/hold:
    get:
      tags:
      - operations
      summary: Get Hold
      description: 'A service whose database went back in time is on hold: it answers reads, and no more.'
      operationId: depot_get_hold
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
  /api/v1/ops/depot/hold/recover:
    post:
      tags:
      - operations
      summary: Recover Service
      description: 'Start taking back what the database has forgotten. With no hold it does nothing.


        It drops the replication slot, so stop the connector and delete its offsets first.'
      operationId: depot_recover_service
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
  /api/v1/ops/depot/hold/findings:
    get:
      tags:
      - operations
      summary: List Findings
      description: What the latest recovery has left for a person. They are kept until the next hold.
      operationId: depot_list_findings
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
  /api/v1/ops/depot/hold/resume:
    post:
      tags:
      - operations
      summary: Resume Service
      description: Lift the hold. Every replica is at work again about a second later.
      operationId: depot_resume_service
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
  /api/v1/ops/depot/checkup:
    get:
      tags:
      - operations
      summary: Get Checkup
      description: What in this service stands in the way of a real order. It changes and sends nothing.
      operationId: depot_get_checkup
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
    Adjustment:
      properties:
        delta:
          type: integer
          maximum: 1000000000.0
          minimum: -1000000000.0
          title: Delta
          description: Pieces, or grams.
        reason:
          type: string
          maxLength: 200
          minLength: 1
          title: Reason
      additionalProperties: false
      type: object
      required:
      - delta
      - reason
      title: Adjustment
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
    Availability:
      properties:
        product_id:
          type: string
          title: Product Id
        level:
          $ref: '#/components/schemas/Level'
      type: object
      required:
      - product_id
      - level
      title: Availability
    Bot:
      properties:
        bot_id:
          type: string
          maxLength: 200
          minLength: 1
          title: Bot Id
      additionalProperties: false
      type: object
      required:
      - bot_id
      title: Bot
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
    Count:
      properties:
        on_hand:
          type: integer
          maximum: 1000000000.0
          minimum: 0.0
          title: On Hand
          description: Pieces, or grams.
      additionalProperties: false
      type: object
      required:
      - on_hand
      title: Count
    Counted:
      properties:
        updated:
          type: integer
          title: Updated
        unknown:
          items:
            type: string
          type: array
          title: Unknown
          description: The SKUs that the store does not sell.
        short_orders:
          items:
            type: string
          type: array
          title: Short Orders
          description: The orders that there is no longer enough for.
        counts:
          items:
            $ref: '#/components/schemas/CountedSku'
          type: array
          title: Counts
      type: object
      required:
      - updated
      - unknown
      - short_orders
      - counts
      title: Counted
    CountedSku:
      properties:
        sku:
          type: string
          title: Sku
        outcome:
          type: string
          enum:
          - updated
          - stale
          - kept
          title: Outcome
          description: '`stale` is older than the product''s last count.'
        before:
          anyOf:
          - type: integer
          - type: 'null'
          title: Before
          description: On hand; null if it was not counted.
        on_hand:
          type: integer
          title: On Hand
        unit:
          anyOf:
          - type: string
          - type: 'null'
          title: Unit
          description: 'each, or kg: the figures are then grams. Null for a product just added.'
      type: object
      required:
      - sku
      - outcome
      - before
      - on_hand
      - unit
      title: CountedSku
    Counts:
      properties:
        store_id:
          type: string
          pattern: ^[A-Za-z0-9_-]{1,64}$
          title: Store Id
        basis:
          type: string
          enum:
          - shelf
          - unsold
          title: Basis
          description: 'A till''s figure is `unsold`: it has picked goods in it.'
        as_of:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: As Of
          description: When it was counted, if not just now.
        counts:
          items:
            $ref: '#/components/schemas/SkuCount'
          type: array
          maxItems: 10000
          title: Counts
        only_uncounted:
          type: boolean
          title: Only Uncounted
          description: Keep the counts that there are.
          default: false
        dry_run:
          type: boolean
          title: Dry Run
          description: Answer the same, and change nothing.
          default: false
      additionalProperties: false
      type: object
      required:
      - store_id
      - basis
      - counts
      title: Counts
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
    Level:
      type: string
      enum:
      - in_stock
      - low
      - out
      title: Level
      description: What a shop shows in place of a count.
    LineView:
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
        quantity:
          type: integer
          title: Quantity
        picked:
          anyOf:
          - type: integer
          - type: 'null'
          title: Picked
          description: As marked, until the list is completed.
        still_looking:
          type: boolean
          title: Still Looking
          description: The rest is not yet marked as missing.
        unit:
          type: string
          title: Unit
          description: 'each, or kg: its quantities are then grams.'
        barcode:
          anyOf:
          - type: string
          - type: 'null'
          title: Barcode
        perishable:
          type: boolean
          title: Perishable
        substitutes:
          type: boolean
          title: Substitutes
          description: Whether one is allowed.
        note:
          anyOf:
          - type: string
          - type: 'null'
          title: Note
          description: From the customer.
        substitute:
          anyOf:
          - $ref: '#/components/schemas/SubstituteView'
          - type: 'null'
      type: object
      required:
      - line_id
      - product_id
      - store_id
      - name
      - quantity
      - picked
      - still_looking
      - unit
      - barcode
      - perishable
      - substitutes
      - note
      - substitute
      title: LineView
    Mark:
      properties:
        bot_id:
          type: string
          maxLength: 200
          minLength: 1
          title: Bot Id
        picked:
          type: integer
          maximum: 2000000.0
          minimum: 0.0
          title: Picked
          description: For kg, the real grams.
        substitute:
          anyOf:
          - $ref: '#/components/schemas/Substitute'
          - type: 'null'
          description: For some or all of the rest.
        still_looking:
          type: boolean
          title: Still Looking
          description: The rest is not missing yet.
          default: false
          examples:
          - false
        confirmed:
          type: boolean
          title: Confirmed
          description: An unusual weight is right.
          default: false
          examples:
          - false
      additionalProperties: false
      type: object
      required:
      - bot_id
      - picked
      title: Mark
    Missing:
      properties:
        line_id:
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          title: Line Id
        product_id:
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          title: Product Id
          examples:
          - null
        quantity:
          type: integer
          maximum: 1000000.0
          minimum: 1.0
          title: Quantity
      additionalProperties: false
      type: object
      required:
      - quantity
      title: Missing
      description: It names either a line or a product.
    Movement:
      properties:
        made_at:
          type: string
          format: date-time
          title: Made At
          description: When it was recorded.
        delta:
          type: integer
          title: Delta
        unit:
          anyOf:
          - type: string
          - type: 'null'
          title: Unit
          description: 'each, or kg: the figures are then grams. Null for a product just added.'
        reason:
          type: string
          title: Reason
        order_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Order Id
        made_by:
          anyOf:
          - type: string
          - type: 'null'
          title: Made By
          description: A user's id, or the part of the mall that did it.
      type: object
      required:
      - made_at
      - delta
      - unit
      - reason
      - order_id
      - made_by
      title: Movement
    NewSchedule:
      properties:
        hours:
          additionalProperties:
            items:
              prefixItems:
              - type: string
                pattern: ^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)$
              - type: string
                pattern: ^(([01][0-9]|2[0-3]):[0-5][0-9]|24:00)$
              type: array
              maxItems: 2
              minItems: 2
            type: array
            maxItems: 8
          propertyNames:
            enum:
            - mon
            - tue
            - wed
            - thu
            - fri
            - sat
            - sun
          type: object
          title: Hours
          description: On the mall's clock. With none, the mall offers no slots.
          examples:
          - mon:
            - - 09:00
              - '18:00'
        closed_dates:
          items:
            type: string
            format: date
          type: array
          maxItems: 1000
          title: Closed Dates
          default: []
        slot_minutes:
          type: integer
          maximum: 1440.0
          minimum: 1.0
          title: Slot Minutes
          default: 30
        capacity:
          type: integer
          maximum: 1000000.0
          minimum: 0.0
          title: Capacity
          description: Orders in each slot.
          default: 10
        lead_minutes:
          type: integer
          maximum: 100000.0
          minimum: 0.0
          title: Lead Minutes
          description: The least notice.
          default: 60
        place:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          title: Place
          description: Where orders are collected. Emails give it.
      additionalProperties: false
      type: object
      required:
      - hours
      title: NewSchedule
    OfferedSlot:
      properties:
        id:
          type: string
          title: Id
        starts_at:
          type: string
          format: date-time
          title: Starts At
        ends_at:
          type: string
          format: date-time
          title: Ends At
        remaining:
          type: integer
          title: Remaining
      type: object
      required:
      - id
      - starts_at
      - ends_at
      - remaining
      title: OfferedSlot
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
    PackView:
      properties:
        line_id:
          type: string
          title: Line Id
        grams:
          anyOf:
          - type: integer
          - type: 'null'
          title: Grams
          description: Null if the label has no weight, and none was given.
        price:
          anyOf:
          - type: integer
          - type: 'null'
          title: Price
          description: The pack's, if that is what the label has.
        doubts:
          items:
            type: string
          type: array
          title: Doubts
          description: What the picker must be told before they confirm it.
        version:
          type: integer
          title: Version
          description: The list's.
      type: object
      required:
      - line_id
      - grams
      - price
      - doubts
      - version
      title: PackView
      description: What a scan of this label would add, and to which line.
    Page_Availability_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Availability'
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
      title: Page[Availability]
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
    Page_Movement_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Movement'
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
      title: Page[Movement]
    Page_OfferedSlot_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/OfferedSlot'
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
      title: Page[OfferedSlot]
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
    Page_ShoppingListView_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ShoppingListView'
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
      title: Page[ShoppingListView]
    Page_StockView_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/StockView'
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
      title: Page[StockView]
    Picked:
      properties:
        bot_id:
          type: string
          maxLength: 200
          minLength: 1
          title: Bot Id
        missing:
          items:
            $ref: '#/components/schemas/Missing'
          type: array
          maxItems: 2000
          title: Missing
          default: []
        shelf:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          title: Shelf
          description: Where the bag waits.
        chilled:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Chilled
          description: By default, if it holds perishables.
        expected_version:
          anyOf:
          - type: integer
            minimum: 1.0
          - type: 'null'
          title: Expected Version
          description: The `version` of the list that was shown.
      additionalProperties: false
      type: object
      required:
      - bot_id
      title: Picked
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
    Scan:
      properties:
        bot_id:
          type: string
          maxLength: 200
          minLength: 1
          title: Bot Id
        barcode:
          type: string
          maxLength: 100
          minLength: 1
          title: Barcode
        store_id:
          anyOf:
          - type: string
            maxLength: 64
            minLength: 1
          - type: 'null'
          title: Store Id
          description: Where it is scanned.
          examples:
          - null
        grams:
          anyOf:
          - type: integer
            maximum: 2000000.0
            minimum: 1.0
          - type: 'null'
          title: Grams
          description: For a label that has no weight.
        confirmed:
          type: boolean
          title: Confirmed
          description: The picker has been asked about this label.
          default: false
          examples:
          - false
        expected_version:
          anyOf:
          - type: integer
            minimum: 1.0
          - type: 'null'
          title: Expected Version
          description: The list's when they were asked.
          examples:
          - null
      additionalProperties: false
      type: object
      required:
      - bot_id
      - barcode
      title: Scan
    ScanView:
      properties:
        line_id:
          type: string
          title: Line Id
        name:
          type: string
          title: Name
        unit:
          type: string
          title: Unit
        quantity:
          type: integer
          title: Quantity
        picked:
          type: integer
          title: Picked
        version:
          type: integer
          title: Version
          description: The list's, just after this scan.
      type: object
      required:
      - line_id
      - name
      - unit
      - quantity
      - picked
      - version
      title: ScanView
      description: The line that a scan has added to.
    ScheduleView:
      properties:
        version:
          type: integer
          title: Version
        hours:
          additionalProperties:
            items:
              items:
                type: string
              type: array
            type: array
          type: object
          title: Hours
        closed_dates:
          items:
            type: string
            format: date
          type: array
          title: Closed Dates
        slot_minutes:
          type: integer
          title: Slot Minutes
        capacity:
          type: integer
          title: Capacity
        lead_minutes:
          type: integer
          title: Lead Minutes
        place:
          anyOf:
          - type: string
          - type: 'null'
          title: Place
        time_zone:
          type: string
          title: Time Zone
        stranded_orders:
          items:
            type: string
          type: array
          title: Stranded Orders
          description: Those not yet collected that keep a slot in which the depot is now closed.
      type: object
      required:
      - version
      - hours
      - closed_dates
      - slot_minutes
      - capacity
      - lead_minutes
      - place
      - time_zone
      - stranded_orders
      title: ScheduleView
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
    ShoppingListView:
      properties:
        id:
          type: string
          title: Id
        code:
          type: string
          title: Code
          description: The order's.
        status:
          type: string
          title: Status
        bot_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Bot Id
        lease_ends_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Lease Ends At
        created_at:
          type: string
          format: date-time
          title: Created At
        stops:
          items:
            $ref: '#/components/schemas/StopView'
          type: array
          title: Stops
        slot:
          anyOf:
          - $ref: '#/components/schemas/SlotView'
          - type: 'null'
        shelf:
          anyOf:
          - type: string
          - type: 'null'
          title: Shelf
        chilled:
          type: boolean
          title: Chilled
        version:
          type: integer
          title: Version
          description: Each mark, and each renewal of the lease, adds one.
      type: object
      required:
      - id
      - code
      - status
      - bot_id
      - lease_ends_at
      - created_at
      - stops
      - slot
      - shelf
      - chilled
      - version
      title: ShoppingListView
    Shortage:
      properties:
        product_id:
          type: string
          title: Product Id
        available:
          type: integer
          title: Available
          description: How much is for sale, which is less than was asked for.
      type: object
      required:
      - product_id
      - available
      title: Shortage
    Shortages:
      properties:
        short:
          items:
            $ref: '#/components/schemas/Shortage'
          type: array
          title: Short
      type: object
      required:
      - short
      title: Shortages
    SkuCount:
      properties:
        sku:
          type: string
          maxLength: 200
          minLength: 1
          title: Sku
        quantity:
          type: integer
          maximum: 1000000000.0
          minimum: -1000000000.0
          title: Quantity
          description: Pieces, or grams. A negative one is read as 0.
      additionalProperties: false
      type: object
      required:
      - sku
      - quantity
      title: SkuCount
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
    SlotView:
      properties:
        id:
          type: string
          title: Id
        starts_at:
          type: string
          format: date-time
          title: Starts At
        ends_at:
          type: string
          format: date-time
          title: Ends At
      type: object
      required:
      - id
      - starts_at
      - ends_at
      title: SlotView
    StockCheck:
      properties:
        items:
          items:
            $ref: '#/components/schemas/WantedItem'
          type: array
          maxItems: 2000
          title: Items
      additionalProperties: false
      type: object
      required:
      - items
      title: StockCheck
    StockView:
      properties:
        version:
          type: integer
          title: Version
        product_id:
          type: string
          title: Product Id
        unit:
          anyOf:
          - type: string
          - type: 'null'
          title: Unit
          description: 'each, or kg: the figures are then grams. Null for a product just added.'
        on_hand:
          type: integer
          title: On Hand
        reserved:
          type: integer
          title: Reserved
        available:
          type: integer
          title: Available
        short:
          type: integer
          title: Short
          description: How much of what is reserved the shelf lacks.
      type: object
      required:
      - version
      - product_id
      - unit
      - on_hand
      - reserved
      - available
      - short
      title: StockView
    StopView:
      properties:
        store_id:
          type: string
          title: Store Id
        store_name:
          type: string
          title: Store Name
        location:
          type: string
          title: Location
        scale_layouts:
          items:
            type: string
          type: array
          title: Scale Layouts
          description: How its scale's labels are read.
        items:
          items:
            $ref: '#/components/schemas/LineView'
          type: array
          title: Items
      type: object
      required:
      - store_id
      - store_name
      - location
      - scale_layouts
      - items
      title: StopView
    Substitute:
      properties:
        product_id:
          type: string
          maxLength: 64
          minLength: 1
          title: Product Id
        quantity:
          type: integer
          maximum: 2000000.0
          minimum: 1.0
          title: Quantity
      additionalProperties: false
      type: object
      required:
      - product_id
      - quantity
      title: Substitute
    SubstituteView:
      properties:
        product_id:
          type: string
          title: Product Id
        name:
          type: string
          title: Name
        quantity:
          type: integer
          title: Quantity
        perishable:
          type: boolean
          title: Perishable
      type: object
      required:
      - product_id
      - name
      - quantity
      - perishable
      title: SubstituteView
    WantedItem:
      properties:
        product_id:
          type: string
          maxLength: 64
          minLength: 1
          title: Product Id
        quantity:
          type: integer
          maximum: 1000000.0
          minimum: 1.0
          title: Quantity
          description: In grams for kg.
      additionalProperties: false
      type: object
      required:
      - product_id
      - quantity
      title: WantedItem
    mallbots_chassis__messaging__parking__Status:
      type: string
      enum:
      - parked
      - dead
      - resolved
      - archived
      title: ParkingStatus
    mallbots_depot__picking__domain__Status:
      type: string
      enum:
      - pending
      - available
      - assigned
      - completed
      - cancelled
      title: DepotStatus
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
