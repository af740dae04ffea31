import {
  CURATED_READ_ARGUMENTS,
  CURATED_WRITE_ARGUMENTS,
  pointerOf,
  type CompiledApi,
  type CuratedInput,
  type CuratedRoute,
  type InputTarget,
  type Json,
  type Operation,
} from '@opgate/contracts';
import type { InputDeclaration } from '@opgate/platform';
import { stepsReadBy } from './expressions';
import { fitting, offer, type Offer } from './narrow';
import { suggestion, type Report } from './report';
import { contains, Slots, targetOf, type Slot } from './slots';

/** Leaves room for a prefix within the 64 characters that clients allow an argument's name. */
const MAX_NAME_LENGTH = 50;

/** Gathers what a declaration says of one operation. Each place gets its value from one source. */
export class RouteBuilder {
  readonly offers: Offer[] = [];
  readonly slots: Slots;
  private readonly fixed: CuratedRoute['fixed'] = [];
  private readonly links: CuratedRoute['links'] = [];

  constructor(
    private readonly api: CompiledApi,
    readonly name: string,
    readonly operation: Operation,
    private readonly select?: string,
  ) {
    this.slots = new Slots(api, operation);
  }

  /** The arguments that Opgate itself gives a tool of this class. */
  get reservedNames(): string[] {
    const isRead = this.operation.verbClass === 'read';
    return Object.keys(isRead ? CURATED_READ_ARGUMENTS : CURATED_WRITE_ARGUMENTS);
  }

  fix(values: Record<string, Json>, report: Report): void {
    for (const [key, value] of Object.entries(values)) {
      const slot = this.claim(key, report.at(key));
      if (!slot) continue;
      this.fixed.push({ ...targetOf(slot), value: fitting(this.api, slot, value, report.at(key)) });
    }
  }

  link(links: Record<string, string>, earlier: Map<string, Operation>, report: Report): void {
    for (const [key, expression] of Object.entries(links)) {
      const slot = this.claim(key, report.at(key));
      const steps = stepsReadBy(this.api, expression, earlier, report.at(key));
      if (slot) this.links.push({ ...targetOf(slot), expression, steps });
    }
  }

  offer(name: string, from: string, declared: InputDeclaration, report: Report): void {
    const slot = this.claim(from, report);
    if (slot) this.offers.push(offer(this.api, name, slot, declared, report));
  }

  /** Offers, under names of their own, all the places that are left, or those that are required. */
  offerRest(all: boolean, usedNames: string[], report: Report): void {
    const used = new Set([...usedNames, ...this.reservedNames]);
    for (const slot of this.slots.besides(this.taken)) {
      if (!all && !slot.isNeeded) continue;
      const name = freeName(slot, used);
      used.add(name);
      this.offers.push(offer(this.api, name, slot, {}, report));
    }
  }

  /** Whether a fixed value, a link or an input already fills any of what this name stands for. */
  isTaken(name: string): boolean {
    return this.slots.find(name).some((slot) => this.overlapping(slot));
  }

  build(show: (offer: Offer) => CuratedInput): CuratedRoute {
    const { id, verbClass, scopeAlternatives, destructive, openWorld, idempotency } =
      this.operation;
    const [body] = this.slots.find('/body');
    return {
      name: this.name,
      operationId: id,
      verbClass,
      scopeAlternatives,
      destructive,
      openWorld,
      idempotency,
      hasDryRun: this.operation.dryRunOperationId !== null,
      needsBody: body?.isRequired === true && !this.offers.some((one) => contains(one, body)),
      inputs: this.offers.map(show),
      fixed: this.fixed,
      links: this.links,
      select: this.select,
    };
  }

  private get taken(): InputTarget[] {
    return [...this.fixed, ...this.links, ...this.offers];
  }

  private overlapping(slot: Slot): InputTarget | undefined {
    return this.taken.find((other) => contains(other, slot) || contains(slot, other));
  }

  private claim(name: string, report: Report): Slot | undefined {
    const found = this.slots.find(name);
    const [slot] = found;
    const other = slot && this.overlapping(slot);
    if (!slot) {
      const fix = suggestion(name, this.slots.names);
      report.fault(`${this.operation.id} has no input ${name}. ${fix}`);
    } else if (found.length > 1) {
      const pointers = found.map(pointerOf).join(' or ');
      report.fault(`${this.operation.id} has two inputs called ${name}. Write ${pointers}.`);
    } else if (other) {
      report.fault(`${pointerOf(other)} already has a value in this tool. Remove one of the two.`);
    } else {
      return slot;
    }
    return undefined;
  }
}

/** The operation's own name where it is free; else `body_confirm`, `query_select` and the like. */
function freeName({ path, bindables: [outermost] }: Slot, used: Set<string>): string {
  const words = (path.length > 1 ? path.slice(1) : path).join(' ').match(/[\w-]+/g) ?? ['value'];
  const own = words.join('_').slice(0, MAX_NAME_LENGTH);
  const place = outermost && 'location' in outermost ? outermost.location : 'body';
  let name = used.has(own) ? `${place}_${own}` : own;
  for (let count = 2; used.has(name); count++) name = `${own}_${count}`;
  return name;
}
