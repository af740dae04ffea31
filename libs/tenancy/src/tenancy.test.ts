import { setTimeout as sleep } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { buildConfig, createLogger, Secrets } from '@opgate/platform';
import { openBackend, StorageUnavailable } from '@opgate/storage';
import {
  describeWithRedis,
  eventually,
  startRedis,
  temporaryFolder,
  TEST_SECRET,
} from '@opgate/testing';
import { Approvals } from './approvals';
import type { Impatient } from './impatient';
import { sweepLapsedConnections } from './lapsed-connections';
import { ConcurrencyLimiter } from './limits/concurrency-limiter';
import { RateLimiter } from './limits/rate-limiter';
import { Tenancy } from './tenancy';

const [MINUTE, HOUR] = [60_000, 3_600_000];
const contextWith = (more = {}) => ({
  config: buildConfig({ api: { document: 'openapi.yaml' }, ...more }),
  secrets: new Secrets(TEST_SECRET),
});
const tenantWith = (id, key = `key-of-${id}`) => ({
  store: { id, name: id },
  headers: { Authorization: key },
  ...{ credentials: {}, bind: {}, limits: {} },
});
const setClock = (time) => jest.spyOn(Date, 'now').mockReturnValue(time);

let backend, storage, tenancy;
beforeEach(async () => {
  backend = await openBackend(contextWith(), { dataDir: temporaryFolder() });
  storage = backend.storage;
  tenancy = new Tenancy(contextWith(), storage);
  await tenancy.tenants.create(tenantWith('a'));
});
afterEach(async () => {
  jest.restoreAllMocks();
  tenancy.close();
  await backend.close();
});
const connect = (more = {}) => tenancy.tenants.connect({ tenantId: 'a', scopes: [], ...more });

test('a granted connection lapses after its last token, and one made by token never', async () => {
  const [, refreshed, plain] = await Promise.all(
    [{ clientId: 'abandoned' }, { clientId: 'refreshed' }, {}].map(connect),
  );
  await tenancy.connections.keep(refreshed.connection.id, 24 * HOUR);
  const [audit, jobs, start] = [{ record: jest.fn() }, { repeat: jest.fn() }, Date.now()];
  sweepLapsedConnections(tenancy.connections, audit, jobs);
  const leftAfter = async (hours) => {
    setClock(start + hours * HOUR);
    await jobs.repeat.mock.calls[0][2]();
    return new Set((await tenancy.connections.ofTenant('a')).map(({ id }) => id));
  };
  expect((await leftAfter(0.5)).size).toBe(3);
  expect(await leftAfter(24)).toEqual(new Set([refreshed.connection.id, plain.connection.id]));
  expect(await leftAfter(26)).toEqual(new Set([plain.connection.id]));
  expect(audit.record).toHaveBeenCalledTimes(2);
});

test('no connection made during a deletion passes to a new tenant with that id', async () => {
  let isDeleting = true;
  const deleting = tenancy.tenants.delete('a').then(() => (isDeleting = false));
  const issued = [];
  while (isDeleting) issued.push(await connect());
  await deleting;
  await tenancy.tenants.create(tenantWith('a', 'the-key-of-a-stranger'));
  for (const one of issued) expect(one && (await tenancy.authenticate(one.token))).toBeUndefined();
});

test('what a tenant of the configuration file left behind can be deleted', async () => {
  const earlier = new Tenancy(contextWith({ tenants: [{ id: 'b', name: 'B' }] }), storage);
  const { connection } = await earlier.tenants.connect({ tenantId: 'b', scopes: [] });
  earlier.close();
  expect(await tenancy.tenants.delete('b')).toBe(true);
  expect(await tenancy.connections.load(connection.id)).toBeUndefined();
  expect(await tenancy.tenants.delete('b')).toBe(false);
});

test('of two creations of one id, the loser keeps no hold on its credential', async () => {
  const create = (id, key) => tenancy.tenants.create(tenantWith(id, key));
  const [isFirst] = await Promise.all([create('b', 'first'), create('b', 'second')]);
  expect(await create('c', isFirst ? 'second' : 'first')).toBe(true);
  await expect(create('d', isFirst ? 'first' : 'second')).rejects.toThrow('share');
});

test('a claim on a credential is keyed by the secret, and holds through a rotation', async () => {
  const next = 'n'.repeat(32);
  const [accepting, rotating, rotated] = [
    new Secrets(TEST_SECRET, [next]),
    new Secrets(next, [TEST_SECRET, next]),
    new Secrets(next),
  ].map((secrets) => new Tenancy({ ...contextWith(), secrets }, storage));
  const claims = async () => {
    const keys = [];
    for await (const key of storage.keys('credential:')) keys.push(key);
    return keys;
  };
  const share = (replica, key) => replica.tenants.create(tenantWith('thief', key));
  try {
    const before = await claims();
    await tenancy.tenants.create(tenantWith('leaving'));
    await rotating.tenants.create(tenantWith('new'));
    await expect(share(rotating, 'key-of-a')).rejects.toThrow('share');
    await expect(share(accepting, 'key-of-new')).rejects.toThrow('share');
    await rotating.tenants.delete('leaving');
    await rotating.tenants.delete('new');

    await rotating.reseal();
    expect(await claims()).toHaveLength(1);
    expect(await claims()).not.toEqual(before);
    await expect(share(rotated, 'key-of-a')).rejects.toThrow('share');
  } finally {
    for (const replica of [accepting, rotating, rotated]) replica.close();
  }
});

test('a known token stays known through a long outage', async () => {
  const { token } = await connect();
  await tenancy.tenantOf(await tenancy.authenticate(token));
  jest.spyOn(storage, 'get').mockRejectedValue(new StorageUnavailable());
  setClock(Date.now() + HOUR);
  jest.spyOn(performance, 'now').mockReturnValue(performance.now() + HOUR);
  await sleep(1100);
  const caller = await tenancy.authenticate(token);
  expect(caller.store.id).toBe('a');
  await expect(tenancy.tenantOf(caller)).rejects.toThrow(StorageUnavailable);
});

describeWithRedis('on a full Redis', () => {
  test('a revocation still reaches every replica', async () => {
    const redis = await startRedis();
    const context = { ...contextWith(), log: createLogger('silent') };
    const shared = await openBackend(context, { redisUrl: redis.url });
    const [one, other] = [0, 1].map(() => new Tenancy(context, shared.storage));
    try {
      await one.tenants.create(tenantWith('a'));
      const { token, connection } = await one.tenants.connect({ tenantId: 'a', scopes: [] });
      expect(await other.authenticate(token)).toBeDefined();
      await redis.command('config', 'set', 'maxmemory', '1');
      await one.connections.revoke(connection.id);
      await eventually(async () => !(await other.authenticate(token)));
    } finally {
      for (const part of [one, other, shared]) await part.close();
      await redis.stop();
    }
  });
});

test('large approval requests use up the allowance sooner', async () => {
  const approvals = new Approvals(contextWith(), storage);
  const call = { store: { id: 'a' }, subject: 'ada' };
  const asked = Array.from({ length: 20 }, () => approvals.mayAsk(call, 'x'.repeat(250_000)));
  expect((await Promise.all(asked)).filter(Boolean)).toHaveLength(7);
});

describe('limits over two replicas', () => {
  const patient = { ask: (question) => question() } as Impatient;

  test('a minute that starts just as the last one ends is shared too', async () => {
    const start = Date.now();
    await storage.put('rate', String(start), MINUTE);
    let allowed = 0;
    for (const lateness of [1, 2]) {
      setClock(start + lateness);
      const replica = new RateLimiter(storage, patient);
      while ((await replica.take('rate', 5)) === 0) allowed++;
    }
    expect(allowed).toBe(5);
  });

  test('a long call keeps its place while its replica is denied more', async () => {
    const [one, other] = [0, 1].map(() => new ConcurrencyLimiter(storage, patient));
    const start = Date.now();
    await one.enter('places', 2);
    await other.enter('places', 2);
    const admitted = [];
    for (const seconds of [4, 8, 12, 16]) {
      setClock(start + seconds * 1000);
      admitted.push(...(await Promise.all([one, other].map((it) => it.enter('places', 2)))));
    }
    for (const replica of [one, other]) replica.close();
    expect(admitted.filter(Boolean)).toEqual([]);
  });

  test('callers within the concurrency limit are never refused, nor is it passed', async () => {
    const replicas = [0, 1].map(() => new ConcurrencyLimiter(storage, patient));
    let refused = 0;
    const caller = async (_, index) => {
      for (let turn = 0; turn < 10; turn++) {
        const exit = await replicas[(index + (turn >> (index % 3))) % 2].enter('places', 6);
        if (!exit) refused++;
        await sleep((index * 7 + turn * 3) % 20);
        exit?.();
      }
    };
    await Promise.all(Array.from({ length: 6 }, caller));
    const burst = await Promise.all(
      Array.from({ length: 20 }, (_, index) => replicas[index % 2].enter('places', 6)),
    );
    for (const replica of replicas) replica.close();
    expect(refused).toBe(0);
    expect(burst.filter(Boolean)).toHaveLength(6);
  });
});
