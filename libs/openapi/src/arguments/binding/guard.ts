import {
  isJsonObject,
  splitPointer,
  type CompiledApi,
  type Json,
  type Operation,
  type Parameter,
} from '@opgate/contracts';
import { addFaults, fault, isFull, NO_FAULTS, type Faults } from '../faults';
import { remember } from '../../remember';
import type { Shape } from '../schema/shape';
import { binds, foldedSteps, leadsTo, type Binding } from './bound-names';

export const SET_BY_OPGATE = fault('is set by Opgate and cannot be given');

/** Rails, Laravel and others let this field turn a request into one of another method. */
const METHOD_OVERRIDE = '_method';

const XML_NAME = /<([\w.:-]+)|\s([\w.:-]+)\s*=/g;

const reservedByOperation = new WeakMap<Operation, ReadonlySet<string>>();

/** Finds the places where a caller's value names something that only Opgate may set. */
export class Guard {
  readonly #reserved: ReadonlySet<string>;

  constructor(
    api: CompiledApi,
    private readonly operation: Operation,
    readonly bindings: readonly Binding[],
  ) {
    this.#reserved = remember(reservedByOperation, operation, () => reservedNames(api, operation));
  }

  /** Whether a server could take this name for a bound, credential or rehearsal parameter. */
  reserves(name: string): boolean {
    if (name === METHOD_OVERRIDE) return true;
    if (this.#reserved.size === 0 && this.bindings.length === 0) return false;
    const [first = ''] = foldedSteps(name);
    return this.#reserved.has(first) || this.bindings.some(({ steps }) => steps.at(-1) === first);
  }

  parameterFaults(parameter: Parameter, value: Json): Faults {
    if (typeof value !== 'object' || value === null) return NO_FAULTS;
    const spread = spreadsFields(parameter)
      ? topLevelFaults(value, (name) => this.reserves(name))
      : NO_FAULTS;
    return addFaults(spread, this.#boundFields(value, parameter.location, []));
  }

  /** Many servers merge a body's top-level fields with the parameters. */
  bodyFaults(body: Json, shape: Shape): Faults {
    const { dryRunParameters = [], credentialFields = [] } = this.operation;
    const isOurs = (name: string): boolean =>
      credentialFields.includes(name) ||
      dryRunParameters.some(({ parameter }) => parameter.name === name);
    const fields = Array.isArray(body) ? shape.item(0).fields : shape.fields;
    const merged = topLevelFaults(body, (name) =>
      fields.has(name) ? isOurs(name) : this.reserves(name),
    );
    const patched = this.operation.body?.mediaType.includes('json-patch')
      ? this.#patchFaults(body)
      : NO_FAULTS;
    return addFaults(addFaults(merged, patched), this.#boundFields(body, 'body', []));
  }

  /** Opgate does not rewrite XML, so it can only refuse a bound element or attribute. */
  xmlFaults(xml: string): Faults {
    if (this.bindings.length === 0) return NO_FAULTS;
    for (const [, element, attribute] of xml.matchAll(XML_NAME)) {
      const name = element ?? attribute ?? '';
      const [step] = foldedSteps(name.slice(name.indexOf(':') + 1));
      if (
        this.bindings.some(
          ({ place, steps }) => /body|anywhere/.test(place) && steps.at(-1) === step,
        )
      ) {
        return fault(`holds ${name}, which is set by Opgate and cannot be given`);
      }
    }
    return NO_FAULTS;
  }

  #boundFields(value: Json, place: string, path: string[]): Faults {
    let faults = NO_FAULTS;
    if (typeof value !== 'object' || value === null) return faults;
    if (!this.bindings.some((binding) => leadsTo(binding, place, path))) return faults;
    for (const [name, member] of Object.entries(value)) {
      const steps = Array.isArray(value) ? [] : foldedSteps(name);
      faults = addFaults(faults, this.#boundAlong(steps, member, place, path), name);
      if (isFull(faults)) break;
    }
    return faults;
  }

  /** Follows the steps of one name, such as `store_id[gt]`, and then looks inside its value. */
  #boundAlong(steps: string[], value: Json, place: string, start: string[]): Faults {
    const path = [...start];
    for (const step of steps) {
      path.push(step);
      if (this.bindings.some((binding) => binds(binding, place, path))) return SET_BY_OPGATE;
    }
    return this.#boundFields(value, place, path);
  }

  /** A JSON Patch (RFC 6902) names the fields that it changes in strings. */
  #patchFaults(patch: Json): Faults {
    if (!Array.isArray(patch)) return NO_FAULTS;
    return patch.reduce<Faults>((faults, change, at) => {
      if (!isJsonObject(change)) return faults;
      const changed = change.op === 'move' ? [change.path, change.from] : [change.path];
      const reachesBound = changed.some((pointer) => {
        if (typeof pointer !== 'string') return false;
        const steps = splitPointer(pointer).flatMap(foldedSteps);
        return this.#boundAlong(steps, change.value ?? null, 'body', []).length > 0;
      });
      return reachesBound ? addFaults(faults, SET_BY_OPGATE, at) : faults;
    }, NO_FAULTS);
  }
}

/** Whether an object's keys go on the wire as parameter names of their own. */
function spreadsFields({ location, style, explode, mediaType }: Parameter): boolean {
  if (location === 'querystring') return true;
  return location !== 'header' && explode && style !== 'deepObject' && !mediaType;
}

function topLevelFaults(value: Json, isRefused: (name: string) => boolean): Faults {
  if (Array.isArray(value)) {
    return value.reduce<Faults>(
      (faults, item, at) => addFaults(faults, topLevelFaults(item, isRefused), at),
      NO_FAULTS,
    );
  }
  return (isJsonObject(value) ? Object.keys(value) : [])
    .filter(isRefused)
    .reduce((faults, name) => addFaults(faults, SET_BY_OPGATE, name), NO_FAULTS);
}

function reservedNames(api: CompiledApi, operation: Operation): Set<string> {
  const keys = Object.values(api.securitySchemes).filter((scheme) => scheme.type === 'apiKey');
  const rehearsal = (operation.dryRunParameters ?? []).map(({ parameter }) => parameter);
  const names = [...keys, ...(operation.credentialParameters ?? []), ...rehearsal].map(
    ({ name }) => name,
  );
  // RFC 6750 lets a bearer token travel as a query or form field of this name.
  const takesBearer = Object.values(api.securitySchemes).some(
    ({ type }) => type === 'bearer' || type === 'oauth2',
  );
  const others = [...(operation.credentialFields ?? []), ...(takesBearer ? ['access_token'] : [])];
  return new Set([...names, ...others].flatMap(foldedSteps));
}
