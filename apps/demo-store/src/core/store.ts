import type { Data } from './fields';
import { conflict } from './problem';
import type { Resource, Row } from './resource';
import { plural } from './words';

/** With the limits in the schemas, these two bound the store's memory. */
export const MAX_ROWS = 2000;
export const OUTBOX_SIZE = 200;

export interface Profile {
  id: number;
  name: string;
  currency: string;
  country: string;
  contact_email: string;
}

/** A mail or webhook that a real store would have sent. */
export interface Message {
  id: number;
  channel: 'mail' | 'webhook';
  to: string;
  subject: string;
  body: string;
  webhook_subscription_id?: number;
  created_at: string;
}

class Table<T extends Data = Data> {
  private readonly rows = new Map<number, Row<T>>();

  constructor(
    readonly resource: Resource<T>,
    public nextId: number,
    private readonly now: () => string,
  ) {}

  all(): Row<T>[] {
    return [...this.rows.values()];
  }

  get(id: number): Row<T> | undefined {
    return this.rows.get(id);
  }

  checkRoom(count: number): void {
    if (this.rows.size + count <= MAX_ROWS) return;
    throw conflict(`A store holds at most ${MAX_ROWS} ${plural(this.resource.name)}.`);
  }

  /** `values` may be a copy of another row: it gets an id and dates of its own. */
  insert(values: T): Row<T> {
    const id = this.nextId++;
    const now = this.now();
    const row = Object.assign({ id }, values, { id, created_at: now, updated_at: now });
    this.rows.set(id, row);
    return row;
  }

  update(row: Row<T>, changes: Partial<T>): Row<T> {
    return Object.assign(row, changes, { updated_at: this.now() });
  }

  delete(id: number): void {
    this.rows.delete(id);
  }
}

/** One merchant's data. A request is handed its key's store, and can reach no other. */
export class Store {
  readonly tables = new Map<string, Table>();
  readonly outbox: Message[] = [];
  /** Set while seeding, to give the sample data a past. */
  backdatedTo?: Date;

  constructor(
    readonly profile: Profile,
    private readonly firstId: number,
    resources: Resource[],
  ) {
    for (const resource of resources) {
      this.tables.set(resource.name, new Table(resource, firstId, () => this.now()));
    }
  }

  now(): string {
    return (this.backdatedTo ?? new Date()).toISOString();
  }

  table<T extends Data>(resource: Resource<T>): Table<T> {
    return this.tables.get(resource.name) as Table<T>;
  }

  send(message: Omit<Message, 'id' | 'created_at'>): Message {
    const id = (this.outbox.at(-1)?.id ?? this.firstId - 1) + 1;
    const sent = { id, ...message, created_at: this.now() };
    if (this.outbox.push(sent) > OUTBOX_SIZE) this.outbox.shift();
    return sent;
  }

  snapshot(): StoreSnapshot {
    const tables = [...this.tables].map(
      ([name, table]) => [name, { nextId: table.nextId, rows: table.all() }] as const,
    );
    return structuredClone({ tables: Object.fromEntries(tables), outbox: this.outbox });
  }
}

export interface StoreSnapshot {
  tables: Record<string, { nextId: number; rows: Row[] }>;
  outbox: Message[];
}
