# Generated from the code by `make documents`. Do not edit.
openapi: 3.1.0
info:
  title: MallBots stores
  version: 0.3.0
paths:
  /api/v1/stores:
    post:
      tags:
      - stores
      summary: Create Store
      description: A second store of one name at one location needs an Idempotency-Key.
      operationId: stores_create_store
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
              $ref: '#/components/schemas/NewStore'
            examples:
              usual:
                value:
                  name: Corner Grocer
                  location: Level 1, unit 12
                  owner: grocer
                  participating: true
                  email: customer@example.com
                  legal_name: text
                  address: text
                  tax_number: text
                  commission_rate: 1
                  payout_account: acct_1032D82e
                  bank_account:
                    holder: text
                    number: GB82 WEST 1234 5698 7654 32
                    bank_code: text
                  scale_layouts:
                  - 21IIIIIWWWWWC
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoreView'
              examples:
                usual:
                  value:
                    version: 1
                    id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    name: Corner Grocer
                    location: Level 1, unit 12
                    participating: true
                    legal_name: text
                    address: text
                    tax_number: text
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
    get:
      tags:
      - stores
      summary: List Stores
      operationId: stores_list_stores
      parameters:
      - name: participating
        in: query
        required: false
        schema:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Participating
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
                $ref: '#/components/schemas/Page_StoreView_'
              examples:
                usual:
                  value:
                    items:
                    - version: 1
                      id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      name: Corner Grocer
                      location: Level 1, unit 12
                      participating: true
                      legal_name: text
                      address: text
                      tax_number: text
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
  /api/v1/stores/access:
    get:
      tags:
      - stores
      summary: Get Store Access
      description: For any token, since a token does not say whether its holder is in a store's team.
      operationId: stores_get_store_access
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoreAccess'
              examples:
                usual:
                  value:
                    has_store: true
                    needs_role: true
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
  /api/v1/stores/mine:
    get:
      tags:
      - stores
      summary: List Own Stores
      description: Those that the caller owns or is a member of.
      operationId: stores_list_own_stores
      security:
      - HTTPBearer: []
      parameters:
      - name: q
        in: query
        required: false
        schema:
          type: string
          maxLength: 200
          description: Part of a name.
          default: ''
          title: Q
        description: Part of a name.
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
                $ref: '#/components/schemas/Page_OwnStore_'
              examples:
                usual:
                  value:
                    items:
                    - version: 1
                      id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      name: Green tea
                      location: Level 1, unit 12
                      participating: true
                      legal_name: text
                      address: text
                      tax_number: text
                      role: text
                      owner: grocer
                      email: customer@example.com
                      commission_rate: 1
                      payout_account: text
                      bank_account:
                        holder: text
                        number: text
                        bank_code: text
                      scale_layouts:
                      - text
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
  /api/v1/stores/{store_id}/settings:
    get:
      tags:
      - stores
      summary: Get Own Store
      description: With what only its team may see.
      operationId: stores_get_own_store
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
                $ref: '#/components/schemas/OwnStore'
              examples:
                usual:
                  value:
                    version: 1
                    id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                    name: Green tea
                    location: Level 1, unit 12
                    participating: true
                    legal_name: text
                    address: text
                    tax_number: text
                    role: text
                    owner: grocer
                    email: customer@example.com
                    commission_rate: 1
                    payout_account: text
                    bank_account:
                      holder: text
                      number: text
                      bank_code: text
                    scale_layouts:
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
  /api/v1/stores/{store_id}:
    get:
      tags:
      - stores
      summary: Get Store
      operationId: stores_get_store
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
                $ref: '#/components/schemas/StoreView'
              examples:
                usual:
                  value:
                    version: 1
                    id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    name: Corner Grocer
                    location: Level 1, unit 12
                    participating: true
                    legal_name: text
                    address: text
                    tax_number: text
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
    patch:
      tags:
      - stores
      summary: Change Store
      description: 'A change of `owner` clears the last owner''s team, accounts, email, legal details
        and scale.


        Send the new owner''s with it. A value that only repeats the last owner''s is cleared too.'
      operationId: stores_change_store
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          title: Store Id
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
              $ref: '#/components/schemas/StoreChanges'
            examples:
              usual:
                value:
                  name: Corner Grocer
                  location: Level 1, unit 12
                  owner: grocer
                  participating: true
                  email: customer@example.com
                  legal_name: text
                  address: text
                  tax_number: text
                  commission_rate: 1
                  payout_account: acct_1032D82e
                  bank_account:
                    holder: text
                    number: GB82 WEST 1234 5698 7654 32
                    bank_code: text
                  scale_layouts:
                  - 21IIIIIWWWWWC
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoreView'
              examples:
                usual:
                  value:
                    version: 1
                    id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    name: Corner Grocer
                    location: Level 1, unit 12
                    participating: true
                    legal_name: text
                    address: text
                    tax_number: text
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
  /api/v1/stores/{store_id}/history:
    get:
      tags:
      - stores
      summary: Get Store History
      description: 'What happened under an earlier owner is shown only to an admin.


        A manager sees that the bank account changed, with no `data`.'
      operationId: stores_get_store_history
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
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
                $ref: '#/components/schemas/Page_StoredEvent_'
              examples:
                usual:
                  value:
                    items:
                    - version: 1
                      type: created
                      recorded_at: '2026-01-31T09:00:00Z'
                      data: {}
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
  /api/v1/stores/{store_id}/members:
    get:
      tags:
      - stores
      summary: List Members
      operationId: stores_list_members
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
                $ref: '#/components/schemas/Page_Member_'
              examples:
                usual:
                  value:
                    items:
                    - subject: customer
                      role: text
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
  /api/v1/stores/{store_id}/members/{subject}:
    put:
      tags:
      - stores
      summary: Set Member
      description: A `manager` does all but this, a `clerk` orders and stock, and a `till` stock and prices.
      operationId: stores_set_member
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          title: Store Id
      - name: subject
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 255
          description: A token's `sub`.
          title: Subject
        description: A token's `sub`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Membership'
            examples:
              usual:
                value:
                  role: manager
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
              examples:
                usual:
                  value:
                    subject: customer
                    role: text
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
    delete:
      tags:
      - stores
      summary: Remove Member
      operationId: stores_remove_member
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          title: Store Id
      - name: subject
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 255
          description: A token's `sub`.
          title: Subject
        description: A token's `sub`.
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
  /api/v1/products:
    get:
      tags:
      - products
      summary: List Products
      description: '`q` ignores the order of words, case, accents and apostrophes.'
      operationId: stores_list_products
      parameters:
      - name: sort
        in: query
        required: false
        schema:
          enum:
          - relevance
          - oldest
          - newest
          - name
          - price
          - -price
          type: string
          description: Without `q`, relevance is oldest.
          default: relevance
          title: Sort
        description: Without `q`, relevance is oldest.
      - name: collapse
        in: query
        required: false
        schema:
          type: boolean
          description: One product for each group.
          default: false
          title: Collapse
        description: One product for each group.
      - name: id
        in: query
        required: false
        schema:
          anyOf:
          - type: array
            items:
              type: string
              minLength: 1
              maxLength: 64
            maxItems: 200
          - type: 'null'
          description: May be repeated.
          title: Id
        description: May be repeated.
      - name: q
        in: query
        required: false
        schema:
          type: string
          maxLength: 200
          description: Words of a name, SKU, description, category or store.
          default: ''
          title: Q
        description: Words of a name, SKU, description, category or store.
      - name: category
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          description: With those in it.
          title: Category
        description: With those in it.
      - name: store_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Store Id
      - name: group
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Group
      - name: sku
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Sku
      - name: participating
        in: query
        required: false
        schema:
          anyOf:
          - type: boolean
          - type: 'null'
          description: Of its store.
          title: Participating
        description: Of its store.
      - name: barcode
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: Or a label of its scale. Needs `store_id`.
          title: Barcode
        description: Or a label of its scale. Needs `store_id`.
      - name: off_sale
        in: query
        required: false
        schema:
          type: boolean
          description: With those of the caller's own stores that are not `on_sale`.
          default: false
          title: Off Sale
        description: With those of the caller's own stores that are not `on_sale`.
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
                $ref: '#/components/schemas/Page_FoundProduct_'
              examples:
                usual:
                  value:
                    items:
                    - version: 1
                      id: 019c1346-5a80-7c21-9d4e-3f6b8a2c1e07
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      sku: TEA-100
                      name: Green tea
                      description: Loose leaf, 100 g.
                      price: 450
                      currency: USD
                      category: text
                      images:
                      - /static/pictures/tea.svg
                      group: text
                      options: {}
                      unit: each
                      tax_rate: 2000
                      barcode: '5012345678900'
                      min_age: null
                      perishable: true
                      substitutable: true
                      on_sale: true
                      variants:
                        title: text
                        ids:
                        - 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                        lowest_price: 1
                        highest_price: 1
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
      security:
      - {}
      - HTTPBearer: []
  /api/v1/products/categories:
    get:
      tags:
      - products
      summary: List Categories
      description: Those that have something on sale, by name.
      operationId: stores_list_categories
      parameters:
      - name: store_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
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
                $ref: '#/components/schemas/Page_Category_'
              examples:
                usual:
                  value:
                    items:
                    - name: Green tea
                      products: 1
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
  /api/v1/stores/{store_id}/products:
    post:
      tags:
      - products
      summary: Add Product
      operationId: stores_add_product
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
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
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewProduct'
            examples:
              usual:
                value:
                  unit: each
                  tax_rate: 2000
                  barcode: '5012345678900'
                  min_age: null
                  perishable: true
                  substitutable: true
                  on_sale: true
                  sku: TEA-100
                  name: Green tea
                  price: 450
                  description: Loose leaf, 100 g.
                  category: text
                  images:
                  - /static/pictures/tea.svg
                  group: text
                  options:
                    Size: M
                  stock: 1
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProductView'
              examples:
                usual:
                  value:
                    version: 1
                    id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    sku: TEA-100
                    name: Green tea
                    description: Loose leaf, 100 g.
                    price: 450
                    currency: USD
                    category: text
                    images:
                    - /static/pictures/tea.svg
                    group: text
                    options: {}
                    unit: each
                    tax_rate: 2000
                    barcode: '5012345678900'
                    min_age: null
                    perishable: true
                    substitutable: true
                    on_sale: true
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
                sku_taken:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: sku_taken
                    detail: Another product of this store has that SKU.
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
      - products
      summary: List Store Products
      description: Those on sale. The store's team and admins also get those that are off sale.
      operationId: stores_list_store_products
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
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
                $ref: '#/components/schemas/Page_ProductView_'
              examples:
                usual:
                  value:
                    items:
                    - version: 1
                      id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      sku: TEA-100
                      name: Green tea
                      description: Loose leaf, 100 g.
                      price: 450
                      currency: USD
                      category: text
                      images:
                      - /static/pictures/tea.svg
                      group: text
                      options: {}
                      unit: each
                      tax_rate: 2000
                      barcode: '5012345678900'
                      min_age: null
                      perishable: true
                      substitutable: true
                      on_sale: true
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
      security:
      - {}
      - HTTPBearer: []
  /api/v1/products/lookup:
    post:
      tags:
      - products
      summary: Look Up Products
      description: Many products with their stores, in one call. Those that are removed are left out.
      operationId: stores_look_up_products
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
              $ref: '#/components/schemas/Lookup'
            examples:
              usual:
                value:
                  ids:
                  - 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Found'
              examples:
                usual:
                  value:
                    products:
                    - version: 1
                      id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      sku: TEA-100
                      name: Green tea
                      description: Loose leaf, 100 g.
                      price: 450
                      currency: USD
                      category: text
                      images:
                      - /static/pictures/tea.svg
                      group: text
                      options: {}
                      unit: each
                      tax_rate: 2000
                      barcode: '5012345678900'
                      min_age: null
                      perishable: true
                      substitutable: true
                      on_sale: true
                    stores:
                    - version: 1
                      id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                      name: Corner Grocer
                      location: Level 1, unit 12
                      participating: true
                      legal_name: text
                      address: text
                      tax_number: text
                      owned: true
                      role: text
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
  /api/v1/products/{product_id}:
    get:
      tags:
      - products
      summary: Get Product
      operationId: stores_get_product
      parameters:
      - name: product_id
        in: path
        required: true
        schema:
          type: string
          title: Product Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProductView'
              examples:
                usual:
                  value:
                    version: 1
                    id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    sku: TEA-100
                    name: Green tea
                    description: Loose leaf, 100 g.
                    price: 450
                    currency: USD
                    category: text
                    images:
                    - /static/pictures/tea.svg
                    group: text
                    options: {}
                    unit: each
                    tax_rate: 2000
                    barcode: '5012345678900'
                    min_age: null
                    perishable: true
                    substitutable: true
                    on_sale: true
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
    patch:
      tags:
      - products
      summary: Change Product
      operationId: stores_change_product
      security:
      - HTTPBearer: []
      parameters:
      - name: product_id
        in: path
        required: true
        schema:
          type: string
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
              $ref: '#/components/schemas/ProductChanges'
            examples:
              usual:
                value:
                  unit: each
                  tax_rate: 2000
                  barcode: '5012345678900'
                  min_age: null
                  perishable: true
                  substitutable: true
                  on_sale: true
                  sku: TEA-100
                  name: Green tea
                  price: 450
                  description: Loose leaf, 100 g.
                  category: text
                  images:
                  - /static/pictures/tea.svg
                  group: text
                  options:
                    Size: M
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProductView'
              examples:
                usual:
                  value:
                    version: 1
                    id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                    store_id: 019c0e20-1b00-7a55-b3c8-6d1e9f4a7b32
                    sku: TEA-100
                    name: Green tea
                    description: Loose leaf, 100 g.
                    price: 450
                    currency: USD
                    category: text
                    images:
                    - /static/pictures/tea.svg
                    group: text
                    options: {}
                    unit: each
                    tax_rate: 2000
                    barcode: '5012345678900'
                    min_age: null
                    perishable: true
                    substitutable: true
                    on_sale: true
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
                sku_taken:
                  value:
                    type: about:blank
                    title: Conflict
                    status: 409
                    code: sku_taken
                    detail: Another product of this store has that SKU.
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
    delete:
      tags:
      - products
      summary: Remove Product
      description: Orders that hold it go on. A product that is added with its SKU gets its stock.
      operationId: stores_remove_product
      security:
      - HTTPBearer: []
      parameters:
      - name: product_id
        in: path
        required: true
        schema:
          type: string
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
  /api/v1/products/{product_id}/history:
    get:
      tags:
      - products
      summary: Get Product History
      operationId: stores_get_product_history
      security:
      - HTTPBearer: []
      parameters:
      - name: product_id
        in: path
        required: true
        schema:
          type: string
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
                $ref: '#/components/schemas/Page_StoredEvent_'
              examples:
                usual:
                  value:
                    items:
                    - version: 1
                      type: created
                      recorded_at: '2026-01-31T09:00:00Z'
                      data: {}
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
  /api/v1/stores/{store_id}/products/import:
    post:
      tags:
      - products
      summary: Import Products
      description: 'Add and update products from up to 20 MiB of CSV or XLSX, by SKU: all rows or none.


        It reads any table with a row of headings, and the exports of WooCommerce, Shopify, Square,

        SumUp, Loyverse and Open Food Network. Prices are in major units. Name an encoding other than

        UTF-8 as the `charset` in Content-Type. A refusal has the file''s `headings`, the `columns` as

        they were read, and those that are `unclear`.'
      operationId: stores_import_products
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
          title: Store Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Answer the same, and change nothing.
          default: false
          title: Dry Run
        description: Answer the same, and change nothing.
      - name: columns
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 8000
          - type: 'null'
          description: 'JSON, from our column to the file''s heading or to null, such as `{"price": "Tarif"}`.
            The store remembers it for files with these headings, and `{}` forgets it.'
          title: Columns
        description: 'JSON, from our column to the file''s heading or to null, such as `{"price": "Tarif"}`.
          The store remembers it for files with these headings, and `{}` forgets it.'
      - name: weights_in
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - kg
            - g
            type: string
          - type: 'null'
          description: For the counts by weight that name no unit.
          title: Weights In
        description: For the counts by weight that name no unit.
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
                $ref: '#/components/schemas/Imported'
              examples:
                usual:
                  value:
                    created: 1
                    updated: 1
                    unchanged: 1
                    skipped: 1
                    dry_run: true
                    currency: USD
                    layout: text
                    headings:
                    - text
                    columns: {}
                    ignored_columns:
                    - text
                    warnings:
                    - text
                    rows:
                    - row: 1
                      sku: TEA-100
                      name: Green tea
                      price: 450
                      outcome: created
                      product_id: 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
                      unit: each
                      tax_rate: 2000
                      stock: 1
                      tracked: true
                      old_price: 1
                      note: The large leaves, please
                    added_again:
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
      requestBody:
        required: true
        content:
          text/csv:
            schema:
              type: string
              examples:
              - 'sku,name,price

                TEA-100,Green tea,4.50

                '
            examples:
              usual:
                value: 'sku,name,price

                  TEA-100,Green tea,4.50

                  '
          application/octet-stream:
            schema:
              type: string
              examples:
              - 'sku,name,price

                TEA-100,Green tea,4.50

                '
              format: binary
            examples:
              usual:
                value: 'sku,name,price

                  TEA-100,Green tea,4.50

                  '
  /api/v1/stores/{store_id}/prices:
    post:
      tags:
      - products
      summary: Set Prices
      description: All of them, or none if a SKU is unknown or is given twice.
      operationId: stores_set_prices
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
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
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Prices'
            examples:
              usual:
                value:
                  prices:
                  - sku: TEA-100
                    price: 450
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Repriced'
              examples:
                usual:
                  value:
                    updated: 1
                    unchanged: 1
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
  /api/v1/stores/{store_id}/skus/lookup:
    post:
      tags:
      - products
      summary: Look Up Skus
      description: The products' ids, for someone who may count this store's stock. Depot asks it.
      operationId: stores_look_up_skus
      security:
      - HTTPBearer: []
      parameters:
      - name: store_id
        in: path
        required: true
        schema:
          type: string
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
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Skus'
            examples:
              usual:
                value:
                  skus:
                  - text
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Resolved'
              examples:
                usual:
                  value:
                    access: text
                    ids:
                    - 019c0e21-8f40-7e19-a6d2-0b5c3e8f9a14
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
  /api/v1/stores/{store_id}/products.csv:
    get:
      tags:
      - products
      summary: Export Products
      description: The catalogue, as a file that imports back unchanged. It holds no counts.
      operationId: stores_export_products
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
  /api/v1/ops/stores/status:
    get:
      tags:
      - operations
      summary: Get Status
      operationId: stores_get_status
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
  /api/v1/ops/stores/dead-letters:
    get:
      tags:
      - operations
      summary: List Dead Letters
      description: Oldest first. `parked` lists the messages that are still being retried.
      operationId: stores_list_dead_letters
      security:
      - HTTPBearer: []
      parameters:
      - name: status
        in: query
        required: false
        schema:
          $ref: '#/components/schemas/Status'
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
  /api/v1/ops/stores/dead-letters/replay:
    post:
      tags:
      - operations
      summary: Replay Dead Letters
      operationId: stores_replay_dead_letters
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
  /api/v1/ops/stores/dead-letters/{letter_id}:
    get:
      tags:
      - operations
      summary: Get Dead Letter
      operationId: stores_get_dead_letter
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
  /api/v1/ops/stores/dead-letters/{letter_id}/replay:
    post:
      tags:
      - operations
      summary: Replay Dead Letter
      description: It is tried again within a second or so, and takes effect at most once.
      operationId: stores_replay_dead_letter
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
  /api/v1/ops/stores/dead-letters/{letter_id}/archive:
    post:
      tags:
      - operations
      summary: Archive Dead Letter
      operationId: stores_archive_dead_letter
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
  /api/v1/ops/stores/owed-calls:
    get:
      tags:
      - operations
      summary: List Owed Calls
      description: The calls to the outside that have yet to succeed, oldest first.
      operationId: stores_list_owed_calls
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
  /api/v1/ops/stores/owed-calls/{call_id}/retry:
    post:
      tags:
      - operations
      summary: Retry Owed Call
      description: 'Try it now, unless a try may be under way: see `next_try_at`. 404 once it is not owed.'
      operationId: stores_retry_owed_call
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
  /api/v1/ops/stores/hold:
    get:
      tags:
      - operations
      summary: Get Hold
      description: 'A service whose database went back in time is on hold: it answers reads, and no more.'
      operationId: stores_get_hold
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
  /api/v1/ops/stores/hold/recover:
    post:
      tags:
      - operations
      summary: Recover Service
      description: 'Start taking back what the database has forgotten. With no hold it does nothing.


        It drops the replication slot, so stop the connector and delete its offsets first.'
      operationId: stores_recover_service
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
  /api/v1/ops/stores/hold/findings:
    get:
      tags:
      - operations
      summary: List Findings
      description: What the latest recovery has left for a person. They are kept until the next hold.
      operationId: stores_list_findings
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
  /api/v1/ops/stores/hold/resume:
    post:
      tags:
      - operations
      summary: Resume Service
      description: Lift the hold. Every replica is at work again about a second later.
      operationId: stores_resume_service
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
  /api/v1/ops/stores/checkup:
    get:
      tags:
      - operations
      summary: Get Checkup
      description: What in this service stands in the way of a real order. It changes and sends nothing.
      operationId: stores_get_checkup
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
      description: Where a person pays a store that has no `payout_account`.
    Category:
      properties:
        name:
          type: string
          title: Name
          description: Its levels have ` > ` between them, as in `Clothes > Shirts`.
        products:
          type: integer
          title: Products
      type: object
      required:
      - name
      - products
      title: Category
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
    Found:
      properties:
        products:
          items:
            $ref: '#/components/schemas/ProductView'
          type: array
          title: Products
        stores:
          items:
            $ref: '#/components/schemas/FoundStore'
          type: array
          title: Stores
      type: object
      required:
      - products
      - stores
      title: Found
    FoundProduct:
      properties:
        version:
          type: integer
          title: Version
        id:
          type: string
          title: Id
        store_id:
          type: string
          title: Store Id
        sku:
          type: string
          title: Sku
        name:
          type: string
          title: Name
        description:
          anyOf:
          - type: string
          - type: 'null'
          title: Description
        price:
          type: integer
          title: Price
          description: Of one, or of a kilogram. It includes tax.
        currency:
          type: string
          title: Currency
        category:
          anyOf:
          - type: string
          - type: 'null'
          title: Category
        images:
          items:
            type: string
          type: array
          title: Images
        group:
          anyOf:
          - type: string
          - type: 'null'
          title: Group
        options:
          additionalProperties:
            type: string
          type: object
          title: Options
        unit:
          type: string
          title: Unit
          description: 'each, or kg: its quantities and its stock are then grams.'
        tax_rate:
          type: integer
          title: Tax Rate
          description: 2000 is 20%.
        barcode:
          anyOf:
          - type: string
          - type: 'null'
          title: Barcode
        min_age:
          anyOf:
          - type: integer
          - type: 'null'
          title: Min Age
        perishable:
          type: boolean
          title: Perishable
        substitutable:
          type: boolean
          title: Substitutable
        on_sale:
          type: boolean
          title: On Sale
        variants:
          anyOf:
          - $ref: '#/components/schemas/Variants'
          - type: 'null'
          description: With `collapse`, the whole of its group.
      type: object
      required:
      - version
      - id
      - store_id
      - sku
      - name
      - description
      - price
      - currency
      - category
      - images
      - group
      - options
      - unit
      - tax_rate
      - barcode
      - min_age
      - perishable
      - substitutable
      - on_sale
      - variants
      title: FoundProduct
    FoundStore:
      properties:
        version:
          type: integer
          title: Version
        id:
          type: string
          title: Id
        name:
          type: string
          title: Name
        location:
          type: string
          title: Location
        participating:
          type: boolean
          title: Participating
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
        owned:
          type: boolean
          title: Owned
          description: Whether the caller owns it.
        role:
          anyOf:
          - type: string
          - type: 'null'
          title: Role
          description: 'The caller''s in it: owner, manager, clerk or till.'
      type: object
      required:
      - version
      - id
      - name
      - location
      - participating
      - legal_name
      - address
      - tax_number
      - owned
      - role
      title: FoundStore
    Imported:
      properties:
        created:
          type: integer
          title: Created
        updated:
          type: integer
          title: Updated
        unchanged:
          type: integer
          title: Unchanged
        skipped:
          type: integer
          title: Skipped
        dry_run:
          type: boolean
          title: Dry Run
        currency:
          type: string
          title: Currency
        layout:
          type: string
          title: Layout
          description: plain, prices, counts, woocommerce, shopify, square, sumup, loyverse or open_food_network.
        headings:
          items:
            type: string
          type: array
          title: Headings
        columns:
          additionalProperties:
            anyOf:
            - type: string
            - type: 'null'
          type: object
          title: Columns
          description: The heading read as each of our columns.
        ignored_columns:
          items:
            type: string
          type: array
          title: Ignored Columns
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: About the file as a whole.
        rows:
          items:
            $ref: '#/components/schemas/ImportedRow'
          type: array
          title: Rows
        added_again:
          items:
            type: string
          type: array
          title: Added Again
          description: The SKUs that got a removed product's shelf.
      type: object
      required:
      - created
      - updated
      - unchanged
      - skipped
      - dry_run
      - currency
      - layout
      - headings
      - columns
      - ignored_columns
      - warnings
      - rows
      - added_again
      title: Imported
    ImportedRow:
      properties:
        row:
          type: integer
          title: Row
          description: As a spreadsheet numbers it.
        sku:
          type: string
          title: Sku
        name:
          type: string
          title: Name
        price:
          anyOf:
          - type: integer
          - type: 'null'
          title: Price
          description: In minor units.
        outcome:
          type: string
          enum:
          - created
          - updated
          - unchanged
          - skipped
          title: Outcome
        product_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Product Id
          description: A dry run has none for a new product.
        unit:
          type: string
          title: Unit
          description: With `kg`, `price` is a kilogram's.
          default: each
        tax_rate:
          anyOf:
          - type: integer
          - type: 'null'
          title: Tax Rate
          description: The product's, after the import.
        stock:
          anyOf:
          - type: integer
          - type: 'null'
          title: Stock
          description: The file's count, in pieces or grams. It is set only for a new product.
        tracked:
          type: boolean
          title: Tracked
          description: The shop that wrote the file counts it.
          default: false
        old_price:
          anyOf:
          - type: integer
          - type: 'null'
          title: Old Price
          description: What a known product cost before.
        note:
          anyOf:
          - type: string
          - type: 'null'
          title: Note
          description: Why it was skipped, or what was not taken as written.
      type: object
      required:
      - row
      - sku
      - name
      - price
      - outcome
      - product_id
      - unit
      - tax_rate
      - stock
      - tracked
      - old_price
      - note
      title: ImportedRow
    Lookup:
      properties:
        ids:
          items:
            type: string
            maxLength: 64
            minLength: 1
          type: array
          maxItems: 2000
          title: Ids
      additionalProperties: false
      type: object
      required:
      - ids
      title: Lookup
    Member:
      properties:
        subject:
          type: string
          title: Subject
        role:
          type: string
          title: Role
      type: object
      required:
      - subject
      - role
      title: Member
    Membership:
      properties:
        role:
          type: string
          enum:
          - manager
          - clerk
          - till
          title: Role
      additionalProperties: false
      type: object
      required:
      - role
      title: Membership
    NewBankAccount:
      properties:
        holder:
          type: string
          maxLength: 200
          minLength: 1
          title: Holder
        number:
          type: string
          maxLength: 60
          title: Number
          description: An IBAN, or an account number that does not begin with two letters.
          examples:
          - GB82 WEST 1234 5698 7654 32
        bank_code:
          anyOf:
          - type: string
            maxLength: 30
            description: A BIC, a sort code, a routing number or the like.
          - type: 'null'
          title: Bank Code
      additionalProperties: false
      type: object
      required:
      - holder
      - number
      title: NewBankAccount
      description: The number and the code are stored in upper case, without spaces.
    NewProduct:
      properties:
        unit:
          type: string
          enum:
          - each
          - kg
          title: Unit
          description: With kg, the price is a kilogram's. It cannot change.
          default: each
        tax_rate:
          type: integer
          maximum: 10000.0
          minimum: 0.0
          title: Tax Rate
          description: 2000 is 20%.
          default: 0
        barcode:
          anyOf:
          - type: string
            pattern: ^[!-~]{1,64}$
          - type: 'null'
          title: Barcode
        min_age:
          anyOf:
          - type: integer
            maximum: 99.0
            minimum: 0.0
          - type: 'null'
          title: Min Age
          description: 0 is none.
        perishable:
          type: boolean
          title: Perishable
          description: Once picked, it is never restocked.
          default: false
        substitutable:
          type: boolean
          title: Substitutable
          description: Whether a picker may bring another.
          default: true
        on_sale:
          type: boolean
          title: On Sale
          description: If not, it keeps its SKU and its stock.
          default: true
        sku:
          type: string
          maxLength: 200
          minLength: 1
          title: Sku
        name:
          type: string
          maxLength: 200
          minLength: 1
          title: Name
        price:
          type: integer
          maximum: 99999999.0
          minimum: 0.0
          title: Price
          description: In minor units.
        description:
          anyOf:
          - type: string
            maxLength: 20000
          - type: 'null'
          title: Description
        category:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          title: Category
        images:
          items:
            type: string
            maxLength: 2000
            pattern: ^(https?://[^\s/@\\?#]+(/\S*)?|/static/pictures/[a-z0-9-]+\.svg)$
          type: array
          maxItems: 20
          title: Images
          description: Web addresses, the main one first.
          default: []
        group:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            description: A store's products of one group are variants.
          - type: 'null'
          title: Group
        options:
          additionalProperties:
            type: string
            maxLength: 200
            minLength: 1
          propertyNames:
            maxLength: 200
            minLength: 1
          type: object
          maxProperties: 10
          title: Options
          default: {}
          examples:
          - Size: M
        stock:
          anyOf:
          - type: integer
            maximum: 1000000000.0
            minimum: 0.0
          - type: 'null'
          title: Stock
          description: It is counted from the first moment.
      additionalProperties: false
      type: object
      required:
      - sku
      - name
      - price
      title: NewProduct
    NewStore:
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
          title: Name
        location:
          type: string
          maxLength: 200
          minLength: 1
          title: Location
        owner:
          anyOf:
          - type: string
            maxLength: 255
            minLength: 1
            description: A token's `sub`.
          - type: 'null'
          title: Owner
        participating:
          type: boolean
          title: Participating
          default: true
        email:
          anyOf:
          - type: string
            format: email
            description: Where it is told of its orders. It is not public.
          - type: 'null'
          title: Email
        legal_name:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          title: Legal Name
        address:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            description: On one line.
          - type: 'null'
          title: Address
        tax_number:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          title: Tax Number
        commission_rate:
          type: integer
          maximum: 10000.0
          minimum: 0.0
          title: Commission Rate
          description: 1250 is 12.5%.
          default: 0
        payout_account:
          anyOf:
          - type: string
            pattern: ^acct_[A-Za-z0-9_]{1,100}$
            description: At Stripe.
            examples:
            - acct_1032D82e
          - type: 'null'
          title: Payout Account
        bank_account:
          anyOf:
          - $ref: '#/components/schemas/NewBankAccount'
          - type: 'null'
        scale_layouts:
          items:
            type: string
          type: array
          maxItems: 11
          title: Scale Layouts
          description: How its scale's labels are read, by prefix. I is the item number, V a verifier,
            W grams, D tens of grams, P a price, X is not read, and C is the check digit.
          default: []
          examples:
          - - 21IIIIIWWWWWC
      additionalProperties: false
      type: object
      required:
      - name
      - location
      title: NewStore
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
    OwnStore:
      properties:
        version:
          type: integer
          title: Version
        id:
          type: string
          title: Id
        name:
          type: string
          title: Name
        location:
          type: string
          title: Location
        participating:
          type: boolean
          title: Participating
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
        role:
          type: string
          title: Role
          description: 'The caller''s: owner, manager, clerk or till.'
        owner:
          anyOf:
          - type: string
          - type: 'null'
          title: Owner
        email:
          anyOf:
          - type: string
          - type: 'null'
          title: Email
        commission_rate:
          anyOf:
          - type: integer
          - type: 'null'
          title: Commission Rate
          description: Null for a clerk or a till.
        payout_account:
          anyOf:
          - type: string
          - type: 'null'
          title: Payout Account
          description: Null for them too.
        bank_account:
          anyOf:
          - $ref: '#/components/schemas/BankAccount'
          - type: 'null'
          description: Null for all but its owner and admins.
        scale_layouts:
          items:
            type: string
          type: array
          title: Scale Layouts
      type: object
      required:
      - version
      - id
      - name
      - location
      - participating
      - legal_name
      - address
      - tax_number
      - role
      - owner
      - email
      - commission_rate
      - payout_account
      - bank_account
      - scale_layouts
      title: OwnStore
    Page_Category_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Category'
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
      title: Page[Category]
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
    Page_FoundProduct_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/FoundProduct'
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
      title: Page[FoundProduct]
    Page_Member_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Member'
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
      title: Page[Member]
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
    Page_OwnStore_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/OwnStore'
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
      title: Page[OwnStore]
    Page_ProductView_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ProductView'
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
      title: Page[ProductView]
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
    Page_StoreView_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/StoreView'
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
      title: Page[StoreView]
    Page_StoredEvent_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/StoredEvent'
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
      title: Page[StoredEvent]
    Price:
      properties:
        sku:
          type: string
          maxLength: 200
          minLength: 1
          title: Sku
        price:
          type: integer
          maximum: 99999999.0
          minimum: 0.0
          title: Price
          description: In minor units.
      additionalProperties: false
      type: object
      required:
      - sku
      - price
      title: Price
    Prices:
      properties:
        prices:
          items:
            $ref: '#/components/schemas/Price'
          type: array
          maxItems: 10000
          title: Prices
      additionalProperties: false
      type: object
      required:
      - prices
      title: Prices
    ProductChanges:
      properties:
        unit:
          type: string
          enum:
          - each
          - kg
          title: Unit
          description: With kg, the price is a kilogram's. It cannot change.
          default: each
        tax_rate:
          type: integer
          maximum: 10000.0
          minimum: 0.0
          title: Tax Rate
          description: 2000 is 20%.
          default: 0
        barcode:
          anyOf:
          - type: string
            pattern: ^[!-~]{1,64}$
          - type: 'null'
          title: Barcode
        min_age:
          anyOf:
          - type: integer
            maximum: 99.0
            minimum: 0.0
          - type: 'null'
          title: Min Age
          description: 0 is none.
        perishable:
          type: boolean
          title: Perishable
          description: Once picked, it is never restocked.
          default: false
        substitutable:
          type: boolean
          title: Substitutable
          description: Whether a picker may bring another.
          default: true
        on_sale:
          type: boolean
          title: On Sale
          description: If not, it keeps its SKU and its stock.
          default: true
        sku:
          type: string
          maxLength: 200
          minLength: 1
          title: Sku
        name:
          type: string
          maxLength: 200
          minLength: 1
          title: Name
        price:
          type: integer
          maximum: 99999999.0
          minimum: 0.0
          title: Price
          description: In minor units.
        description:
          anyOf:
          - type: string
            maxLength: 20000
          - type: 'null'
          title: Description
        category:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          title: Category
        images:
          items:
            type: string
            maxLength: 2000
            pattern: ^(https?://[^\s/@\\?#]+(/\S*)?|/static/pictures/[a-z0-9-]+\.svg)$
          type: array
          maxItems: 20
          title: Images
          description: Web addresses, the main one first.
        group:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            description: A store's products of one group are variants.
          - type: 'null'
          title: Group
        options:
          additionalProperties:
            type: string
            maxLength: 200
            minLength: 1
          propertyNames:
            maxLength: 200
            minLength: 1
          type: object
          maxProperties: 10
          title: Options
          examples:
          - Size: M
      additionalProperties: false
      type: object
      title: ProductChanges
      description: What is left out stays as it is.
    ProductView:
      properties:
        version:
          type: integer
          title: Version
        id:
          type: string
          title: Id
        store_id:
          type: string
          title: Store Id
        sku:
          type: string
          title: Sku
        name:
          type: string
          title: Name
        description:
          anyOf:
          - type: string
          - type: 'null'
          title: Description
        price:
          type: integer
          title: Price
          description: Of one, or of a kilogram. It includes tax.
        currency:
          type: string
          title: Currency
        category:
          anyOf:
          - type: string
          - type: 'null'
          title: Category
        images:
          items:
            type: string
          type: array
          title: Images
        group:
          anyOf:
          - type: string
          - type: 'null'
          title: Group
        options:
          additionalProperties:
            type: string
          type: object
          title: Options
        unit:
          type: string
          title: Unit
          description: 'each, or kg: its quantities and its stock are then grams.'
        tax_rate:
          type: integer
          title: Tax Rate
          description: 2000 is 20%.
        barcode:
          anyOf:
          - type: string
          - type: 'null'
          title: Barcode
        min_age:
          anyOf:
          - type: integer
          - type: 'null'
          title: Min Age
        perishable:
          type: boolean
          title: Perishable
        substitutable:
          type: boolean
          title: Substitutable
        on_sale:
          type: boolean
          title: On Sale
      type: object
      required:
      - version
      - id
      - store_id
      - sku
      - name
      - description
      - price
      - currency
      - category
      - images
      - group
      - options
      - unit
      - tax_rate
      - barcode
      - min_age
      - perishable
      - substitutable
      - on_sale
      title: ProductView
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
    Repriced:
      properties:
        updated:
          type: integer
          title: Updated
        unchanged:
          type: integer
          title: Unchanged
      type: object
      required:
      - updated
      - unchanged
      title: Repriced
    Resolved:
      properties:
        access:
          type: string
          title: Access
          description: granted, forbidden or not_found.
        ids:
          items:
            anyOf:
            - type: string
            - type: 'null'
          type: array
          title: Ids
          description: In the order asked; null for an unknown SKU.
      type: object
      required:
      - access
      - ids
      title: Resolved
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
    Skus:
      properties:
        skus:
          items:
            type: string
            maxLength: 200
            minLength: 1
          type: array
          maxItems: 10000
          title: Skus
      additionalProperties: false
      type: object
      required:
      - skus
      title: Skus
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
    Status:
      type: string
      enum:
      - parked
      - dead
      - resolved
      - archived
      title: Status
    StoreAccess:
      properties:
        has_store:
          type: boolean
          title: Has Store
          description: A store names the caller as its owner or as a member.
        needs_role:
          type: boolean
          title: Needs Role
          description: One names them as owner, and they are not a `merchant`.
      type: object
      required:
      - has_store
      - needs_role
      title: StoreAccess
    StoreChanges:
      properties:
        name:
          type: string
          maxLength: 200
          minLength: 1
          title: Name
        location:
          type: string
          maxLength: 200
          minLength: 1
          title: Location
        owner:
          anyOf:
          - type: string
            maxLength: 255
            minLength: 1
            description: A token's `sub`.
          - type: 'null'
          title: Owner
        participating:
          type: boolean
          title: Participating
        email:
          anyOf:
          - type: string
            format: email
            description: Where it is told of its orders. It is not public.
          - type: 'null'
          title: Email
        legal_name:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          title: Legal Name
        address:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
            description: On one line.
          - type: 'null'
          title: Address
        tax_number:
          anyOf:
          - type: string
            maxLength: 200
            minLength: 1
          - type: 'null'
          title: Tax Number
        commission_rate:
          type: integer
          maximum: 10000.0
          minimum: 0.0
          title: Commission Rate
          description: 1250 is 12.5%.
        payout_account:
          anyOf:
          - type: string
            pattern: ^acct_[A-Za-z0-9_]{1,100}$
            description: At Stripe.
            examples:
            - acct_1032D82e
          - type: 'null'
          title: Payout Account
        bank_account:
          anyOf:
          - $ref: '#/components/schemas/NewBankAccount'
          - type: 'null'
        scale_layouts:
          items:
            type: string
          type: array
          maxItems: 11
          title: Scale Layouts
          description: How its scale's labels are read, by prefix. I is the item number, V a verifier,
            W grams, D tens of grams, P a price, X is not read, and C is the check digit.
          examples:
          - - 21IIIIIWWWWWC
      additionalProperties: false
      type: object
      title: StoreChanges
    StoreView:
      properties:
        version:
          type: integer
          title: Version
        id:
          type: string
          title: Id
        name:
          type: string
          title: Name
        location:
          type: string
          title: Location
        participating:
          type: boolean
          title: Participating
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
      - version
      - id
      - name
      - location
      - participating
      - legal_name
      - address
      - tax_number
      title: StoreView
    StoredEvent:
      properties:
        version:
          type: integer
          title: Version
        type:
          type: string
          title: Type
        recorded_at:
          type: string
          format: date-time
          title: Recorded At
        data:
          additionalProperties: true
          type: object
          title: Data
      type: object
      required:
      - version
      - type
      - recorded_at
      - data
      title: StoredEvent
    Variants:
      properties:
        title:
          type: string
          title: Title
          description: What their names have in common.
        ids:
          items:
            type: string
          type: array
          title: Ids
        lowest_price:
          type: integer
          title: Lowest Price
        highest_price:
          type: integer
          title: Highest Price
      type: object
      required:
      - title
      - ids
      - lowest_price
      - highest_price
      title: Variants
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
