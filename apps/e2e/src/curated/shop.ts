import { parse } from 'yaml';

/** A small API with the shapes that curated tools must handle. */
export const SHOP_DOCUMENT = `
openapi: 3.1.0
info: { title: Shop, version: '1' }
paths:
  /orders:
    get:
      operationId: listOrders
      parameters:
        - { name: store_id, in: query, required: true, schema: { type: integer } }
        - { name: state, in: query, schema: { type: string } }
        - { name: archived, in: query, schema: { type: boolean } }
        - { name: limit, in: query, schema: { type: integer } }
        - { name: page, in: query, schema: { type: integer } }
        - { name: ids, in: query, schema: { type: array, items: { type: integer } } }
        - { name: where, in: query, schema: { type: object } }
    post: &create
      operationId: createOrder
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [customer]
              properties:
                channel: { type: string }
                discount: { type: [integer, 'null'] }
                due: { type: [string, 'null'] }
                body: { type: string }
                billing: { type: object, properties: { store_id: {}, vat: { type: string } } }
                customer:
                  type: object
                  required: [email]
                  properties: { email: { type: string } }
  /orders/validate:
    post: { <<: *create, operationId: validateCreateOrder }
  /orders/{id}:
    parameters: &id [{ name: id, in: path, required: true, schema: { type: integer } }]
    get: { operationId: getOrder }
    delete: { operationId: deleteOrder }
  /customers/{id}:
    parameters: *id
    get:
      operationId: getCustomer
      parameters: [{ name: depth, in: query, schema: { type: integer, maximum: 2 } }]
    delete: { operationId: deleteCustomer }
`;

export const SHOP_TOOLS = parse(`
find_orders:
  operation: listOrders
  inputs:
    state: { enum: [open, paid], default: open }
    count: { from: limit, maximum: 20 }
    page:
    where:
  fixed: { archived: false }
  select: '[].id'
first_orders: { operation: listOrders, inputs: [] }
some_orders:
  operation: listOrders
  inputs: { ids: { required: true }, state: { pattern: '^[a-z]{1,50}$' } }
related_orders:
  steps:
    order: getOrder
    related: { operation: listOrders, with: { ids: order.related } }
place_order:
  operation: createOrder
  inputs:
    email: { from: /body/customer/email }
    discount: { maximum: 10 }
    note: { from: body }
    due:
    billing:
  fixed: { channel: assistant }
  select: id
  recovery:
    conflict: Look for the order with find_orders.
    outcome_unknown: Look for the order with find_orders.
remove:
  choose: what
  operations: { order: deleteOrder, customer: deleteCustomer }
order_with_customer:
  steps:
    order: getOrder
    customer: { operation: getCustomer, with: { id: order.customer_id }, select: 'join(\`""\`, [name])' }
  inputs: [depth]
`) as object;
