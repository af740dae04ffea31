import {
  amount,
  country,
  fixed,
  formatted,
  group,
  id,
  listOf,
  managed,
  nullable,
  oneOf,
  optional,
  text,
  withDefault,
} from '../core/fields';
import type { ValueOf } from '../core/fields';
import { conflict, invalid } from '../core/problem';
import { resource, type Place, type RowOf } from '../core/resource';
import type { Message, Store } from '../core/store';
import { formField } from '../parts/storefront';
import {
  DESIGN_FIELDS,
  offered,
  resolveDesign,
  type Design,
  type Refuse,
  type Sign,
} from './design';
import { priceOrder, priceSign, QUOTE, type Line } from './prices';
import { product, refuseDesign } from './products';
import { quantity } from './quotes';
import { announce } from './webhooks';

export const STATUS = oneOf('Where the order stands.', [
  'pending',
  'paid',
  'shipped',
  'cancelled',
  'refunded',
]);

const ANSWER = group('An answer.', {
  form_field_id: id('The form field.'),
  value: text('The answer.', 200),
});

const FIELDS = {
  customer: group('Who ordered it.', {
    name: text('A person or business.'),
    email: formatted('Where mail about the order goes.', 'email'),
  }),
  shipping_address: group('Where it goes.', {
    street: text('The street and number.', 120),
    city: text('The town or city.'),
    postcode: text('The postal code.', 12),
    country: country('The country'),
  }),
  reference: nullable(text('The customer’s own reference, such as a purchase order number.')),
  product_id: fixed(nullable(id('A ready-made product. Give this or a design.'))),
  design: fixed(optional(group('A custom sign. Give this or a product_id.', DESIGN_FIELDS))),
  quantity: fixed(quantity),
  discount_code: fixed(nullable(text('A discount code to apply.', 30))),
  answers: fixed(
    withDefault(listOf('Answers to the customiser’s form fields.', ANSWER, { maxItems: 20 }), []),
  ),
  status: managed(withDefault(STATUS, 'pending')),
  price: managed(QUOTE),
  paid_at: managed(nullable(formatted('When it was paid.', 'date-time'))),
  refunded_cents: managed(withDefault(amount('How much has been paid back'), 0)),
  tracking_number: managed(nullable(text('The carrier’s number for the parcel.'))),
  cancellation_reason: managed(nullable(text('Why it was cancelled.', 300))),
  notes: managed(
    withDefault(
      listOf(
        'Staff notes, oldest first. Customers never see them.',
        group('A note.', { text: text('What it says.', 300), at: formatted('When.', 'date-time') }),
      ),
      [],
    ),
  ),
};
export type Order = RowOf<{ fields: typeof FIELDS }>;

const isOpen = ({ status }: Pick<Order, 'status'>): boolean =>
  status === 'pending' || status === 'paid';

export const order = resource({
  name: 'order',
  about: 'An order is a customer’s purchase of one sign design, priced when it is placed.',
  area: 'orders',
  path: '/orders',
  fields: FIELDS,
  filters: ['status'],
  newestFirst: true,
  examples: {
    create: {
      customer: { name: 'Example Bakery', email: 'bakery@example.com' },
      shipping_address: {
        street: '1 Sample Street',
        city: 'Sampleton',
        postcode: '00001',
        country: 'US',
      },
      design: { customiser_id: 1, text: 'Open late', colour_id: 2 },
    },
    update: { reference: 'PO-1042' },
  },
  derive(draft, { store }) {
    const { sign, lines } = goodsOf(store, draft.product_id, draft.design);
    if (sign.customiser.status !== 'published') {
      throw conflict(`Customiser ${sign.customiser.id} is a draft, and takes no orders.`);
    }
    checkAnswers(sign.place, draft.answers);
    const terms = { ...draft, country: draft.shipping_address.country };
    return { design: sign.design, price: priceOrder(sign, lines, terms, refuseTerms) };
  },
  check(draft, { before }) {
    if (!before) return;
    if (!isOpen(before)) throw conflict(`A ${before.status} order cannot be changed.`);
    if (draft.shipping_address.country !== before.shipping_address.country) {
      throw refuseTerms(
        'country',
        'The country cannot change: delivery and tax were priced for it.',
      );
    }
  },
  uses: (row) => (isOpen(row) ? { ...row.design, product_id: row.product_id } : {}),
  afterCreate(row, store) {
    mailCustomer(store, row);
    announce(store, 'order.created', row.id);
  },
});

const refuseTerms: Refuse = (field, detail) =>
  invalid(field === 'country' ? 'shipping_address/country' : field, detail);

function goodsOf(
  store: Store,
  productId: number | null,
  design: Design | undefined,
): { sign: Sign; lines: Line[] } {
  if (design && productId === null) {
    const sign = resolveDesign(store, design, refuseDesign);
    return { sign, lines: priceSign(sign, refuseDesign) };
  }
  if (design || productId === null)
    throw invalid('design', 'Give either a design or a product_id.');
  const item = store.table(product).get(productId);
  if (!item?.on_sale) throw invalid('product_id', `There is no product ${productId} on sale.`);
  return {
    sign: resolveDesign(store, item.design, (_, detail) => invalid('product_id', detail)),
    lines: [{ label: item.name, cents: Number(item.price_cents) }],
  };
}

function checkAnswers(place: Place, answers: ValueOf<typeof ANSWER>[]): void {
  const unanswered = new Map(offered(formField, place).map((field) => [field.id, field]));
  answers.forEach(({ form_field_id, value }, index) => {
    const field = unanswered.get(form_field_id);
    const refuse = (detail: string): Error => invalid(`answers/${index}`, detail);
    if (!field) throw refuse(`Form field ${form_field_id} is not on offer, or is answered twice.`);
    if (value.length > field.max_length) throw refuse(`Keep to ${field.max_length} characters.`);
    if (field.choices.length > 0 && !field.choices.includes(value)) {
      throw refuse(`Choose one of: ${field.choices.join(', ')}.`);
    }
    unanswered.delete(form_field_id);
  });
  const missing = [...unanswered.values()].find((field) => field.required);
  if (missing)
    throw invalid('answers', `Form field ${missing.id}, "${missing.name}", is required.`);
}

/** Tells the customer where the order now stands. */
export function mailCustomer(store: Store, row: Order): Message {
  const money = (cents: number): string => `${(cents / 100).toFixed(2)} ${row.price.currency}`;
  const lines = [
    `${row.quantity} × "${row.design?.text}", ${money(row.price.total_cents)} in all.`,
    row.tracking_number && `Tracking number: ${row.tracking_number}`,
    row.refunded_cents > 0 && `Refunded: ${money(row.refunded_cents)}`,
  ];
  return store.send({
    channel: 'mail',
    to: row.customer.email,
    subject: `${store.profile.name}: order ${row.id} is ${row.status}`,
    body: lines.filter(Boolean).join('\n'),
  });
}
