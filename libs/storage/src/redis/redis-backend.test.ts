import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer } from 'node:tls';
import { jest } from '@jest/globals';
import { SetupError } from '@opgate/contracts';
import { buildConfig, createLogger, silentTelemetry, type ConfigInput } from '@opgate/platform';
import {
  describeWithRedis,
  eventually,
  freePort,
  startRedis,
  startRedisCluster,
  temporaryFolder,
  type RedisOptions,
  type TestRedis,
} from '@opgate/testing';
import { openBackend, type Backend } from '../backend';
import { StorageRefused, StorageUnavailable } from '../storage';

const HIDE_CONFIG = 'rename-command CONFIG ""';
const log = createLogger('silent');
const backends: Backend[] = [];
const servers: TestRedis[] = [];

async function server(...settings: string[]) {
  return serverWith({ settings });
}

async function serverWith(options: RedisOptions) {
  const redis = await startRedis(options);
  servers.push(redis);
  return redis;
}

async function open(redisUrl: string, redis: ConfigInput['redis'] = {}) {
  const config = buildConfig({ api: { document: 'unused' }, redis });
  const backend = await openBackend(
    { config, log, ...silentTelemetry.of('executor') },
    { redisUrl },
  );
  backends.push(backend);
  await backend.checkDurability();
  return backend;
}

async function primaryAndReplica() {
  const primary = await server('repl-diskless-sync-delay 0');
  const replica = await server(`replicaof 127.0.0.1 ${primary.port}`);
  await eventually(async () => (await primary.command('info')).includes('state=online'));
  return { primary, replica };
}

const takesWrites = ({ storage }: Backend) =>
  eventually(() => storage.put('probe', '').then(() => true));

afterEach(async () => {
  await Promise.all(backends.splice(0).map((backend) => backend.close()));
  await Promise.all(servers.splice(0).map((redis) => redis.stop()));
  jest.restoreAllMocks();
});

test.each([
  'localhost:6379',
  'http://127.0.0.1',
  'redis://:hunter2@127.0.0.1/zero',
  'redis://:hunter2@127.0.0.1:1?db=3',
  'redis://localhost:1#hunter2@127.0.0.1',
])('%s is refused without being quoted', async (url) => {
  await expect(open(url)).rejects.toThrow(/^OPGATE_REDIS_URL must look like (?!.*hunter2)/);
});

describeWithRedis('the durability check', () => {
  test.each([
    [['appendonly no'], '`appendonly yes`'],
    [['appendfsync everysec'], '`appendfsync always`'],
    [['no-appendfsync-on-rewrite yes'], '`no-appendfsync-on-rewrite no`'],
    [['maxmemory-policy volatile-lru'], '`maxmemory-policy noeviction`'],
    [[HIDE_CONFIG, 'appendonly no'], '`appendonly yes`'],
    [['user default on nopass ~* &* +@all -config', 'maxmemory-policy allkeys-lru'], 'noeviction'],
  ])('refuses %j, naming the fix, unless the loss is accepted', async (settings, fix) => {
    const { url } = await server(...settings);
    await expect(open(url)).rejects.toThrow(fix);
    await takesWrites(await open(url, { acceptDataLoss: true }));
  });

  test('refuses hidden settings unless the operator vouches for them, and never wrong ones', async () => {
    const error = jest.spyOn(log, 'error');
    const vouched = { hiddenSettingsAreDurable: true };
    const { url } = await server(HIDE_CONFIG);
    await expect(open(url)).rejects.toThrow(/`appendfsync always`.*hiddenSettingsAreDurable/);
    await takesWrites(await open(url, vouched));
    const unsafe = await server(HIDE_CONFIG, 'appendonly no');
    await expect(open(unsafe.url, vouched)).rejects.toThrow('`appendonly yes`');
    // Whoever starts the process prints what is thrown.
    expect(error).not.toHaveBeenCalled();
  });

  test('takes no write from a Redis that comes up unsafe, until it is put right', async () => {
    const port = await freePort();
    const backend = await open(`redis://127.0.0.1:${port}`);
    expect(await backend.storage.isReady()).toBe(false);
    const redis = await serverWith({ port, settings: ['appendfsync no'] });
    await eventually(() => backend.storage.get('key').then(() => true));
    await expect(backend.storage.putIfAbsent('key', '')).rejects.toThrow(StorageRefused);
    expect(await backend.storage.isReady()).toBe(false);
    await redis.command('config', 'set', 'appendfsync', 'always');
    await takesWrites(backend);
    expect(await backend.storage.get('key')).toBeUndefined();

    await redis.kill();
    await redis.restart();
    await eventually(() => backend.storage.get('key').then(() => true));
    await expect(backend.storage.putIfAbsent('key', '')).rejects.toThrow('appendfsync always');
  });

  test('covers every primary of a cluster, and tells a cluster from a single server', async () => {
    const nodes = await startRedisCluster();
    servers.push(...nodes);
    await expect(open(nodes[0].url)).rejects.toThrow('redis.cluster: true');

    const backend = await open(nodes[0].url, { cluster: true });
    const keys = [...'abcdefghij'];
    const putAll = () => Promise.all(keys.map((key) => backend.storage.put(key, '')));
    const listAll = async () => {
      const found = [];
      for await (const key of backend.storage.keys('')) found.push(key);
      return found.sort();
    };
    await eventually(putAll);
    await nodes[1].kill();
    await expect(listAll()).rejects.toThrow(StorageUnavailable);
    await nodes[1].restart();
    expect(await eventually(listAll)).toEqual(keys);
    await eventually(putAll);

    await nodes[2].command('config', 'set', 'appendfsync', 'no');
    await expect(open(nodes[0].url, { cluster: true })).rejects.toThrow('appendfsync always');
    await nodes[0].command('config', 'set', 'requirepass', 'secret');
    await expect(open(nodes[0].url, { cluster: true })).rejects.toThrow('password');
  });
});

describeWithRedis('reaching Redis', () => {
  test('with a password and a database', async () => {
    const { port } = await server('requirepass p@ss/word');
    await takesWrites(await open(` redis://:p%40ss%2Fword@127.0.0.1:${port}/3?family=0\n`));
    await expect(open(`redis://:wrong@127.0.0.1:${port}`)).rejects.toThrow(SetupError);
    await expect(open(`redis://127.0.0.1:${port}`)).rejects.toThrow('password');
  });

  test('never in database 0 in place of one that it refuses', async () => {
    const port = await freePort();
    const early = await open(`redis://127.0.0.1:${port}/99`);
    early.jobs.repeat('count', 50, async () => undefined);
    const redis = await serverWith({ port });
    await expect(open(`${redis.url}/99`)).rejects.toThrow('refused the database');
    await eventually(async () =>
      /cmdstat_select:calls=\d\d/.test(await redis.command('info', 'commandstats')),
    );
    await expect(early.storage.put('key', '')).rejects.toThrow(StorageRefused);
    expect(await redis.command('dbsize')).toBe('0');
  });

  test('as a user with only the documented rights', async () => {
    const rights = '~opgate* ~{opgate-jobs}* +@all -@dangerous +info +config|get';
    const { port } = await server(`user opgate on >secret ${rights}`);
    const backend = await open(`redis://opgate:secret@127.0.0.1:${port}`);
    let count = 0;
    backend.jobs.repeat('count', 50, async () => {
      count = await backend.storage.increment('runs', 1, 60_000);
    });
    await eventually(() => count > 1);
  });

  test('over TLS, naming the host that it wants', async () => {
    const names: string[] = [];
    const port = await freePort();
    const proxy = createServer({
      SNICallback: (name, done) => (names.push(name), done(new Error('No route.'))),
    }).listen(port, '127.0.0.1');
    await open(`rediss://localhost:${port}`).finally(() => proxy.close());
    expect(names).toContain('localhost');
  });

  test('over TLS, only with a certificate that it trusts', async () => {
    const folder = temporaryFolder();
    const [keyFile, certFile] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
    const request =
      'req -x509 -nodes -newkey ed25519 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', keyFile, '-out', certFile], {
      stdio: 'ignore',
    });
    const port = await freePort();
    await server(
      `tls-port ${port}`,
      `tls-key-file "${keyFile}"`,
      `tls-cert-file "${certFile}"`,
      `tls-ca-cert-file "${certFile}"`,
    );
    const [key, cert] = [keyFile, certFile].map((file) => readFileSync(file, 'utf8'));
    const url = `rediss://127.0.0.1:${port}`;

    await takesWrites(await open(url, { tls: { ca: cert, cert, key } }));
    expect(await (await open(url, { tls: { cert, key } })).storage.isReady()).toBe(false);
    await expect(open(`redis://127.0.0.1:${port}`, { tls: { ca: cert } })).rejects.toThrow(
      'rediss://',
    );
  });

  test('a write counts only once the replicas have it', async () => {
    const { primary, replica } = await primaryAndReplica();
    const backend = await open(primary.url, { waitForReplicas: 1 });
    await takesWrites(backend);
    replica.freeze();
    await expect(backend.storage.put('key', '')).rejects.toThrow(StorageUnavailable);
    replica.thaw();
    await takesWrites(backend);
  });

  test('through Sentinel, it keeps a claim across a failover', async () => {
    const { primary, replica } = await primaryAndReplica();
    const settings = [
      `sentinel monitor main 127.0.0.1 ${primary.port} 1`,
      'sentinel down-after-milliseconds main 1000',
    ];
    const sentinel = await serverWith({ sentinel: true, settings });
    const backend = await open(`redis://127.0.0.1:${await freePort()}`, {
      sentinel: { name: 'main' },
      otherNodes: [`127.0.0.1:${sentinel.port}`],
      waitForReplicas: 1,
    });
    await eventually(() => backend.storage.putIfAbsent('claim', 'mine').then(() => true));
    await eventually(async () =>
      /master-link-status\nok/.test(await sentinel.command('sentinel', 'replicas', 'main')),
    );

    await primary.kill();
    await eventually(async () => (await replica.command('role')).startsWith('master'));
    expect(await eventually(() => backend.storage.get('claim'))).toBe('mine');
    // The new primary has no replica of its own yet.
    await expect(backend.storage.put('key', '')).rejects.toThrow(StorageUnavailable);
  });
});

describeWithRedis('jobs on Redis', () => {
  test('start once Redis is up, outlive its data, and close while it is down', async () => {
    const port = await freePort();
    const backend = await open(`redis://127.0.0.1:${port}`);
    let runs = 0;
    backend.jobs.repeat('count', 50, async () => void runs++);
    const redis = await serverWith({ port });
    await eventually(() => runs > 0);

    await redis.command('flushall');
    await redis.kill();
    runs = 0;
    await redis.restart();
    await eventually(() => runs > 1);

    await redis.kill();
    await backend.close();
  });

  test('rest while Redis refuses writes, say so once, and carry on afterwards', async () => {
    const redis = await server();
    const backend = await open(redis.url);
    const warn = jest.spyOn(log, 'warn');
    let runs = 0;
    backend.jobs.repeat('count', 50, async () => void runs++);
    await eventually(() => runs > 0);

    await redis.command('config', 'set', 'min-replicas-to-write', '1');
    await eventually(() => warn.mock.calls.length);
    await redis.command('config', 'resetstat');
    await sleep(500);
    const refusals = /total_error_replies:(\d+)/.exec(await redis.command('info', 'stats'));
    expect(Number(refusals?.[1])).toBeLessThan(50);
    expect(warn).toHaveBeenCalledTimes(1);

    runs = 0;
    await redis.command('config', 'set', 'min-replicas-to-write', '0');
    await eventually(() => runs > 1, 30_000);
  }, 45_000);

  test('close although Redis never came up', async () => {
    const backend = await open(`redis://127.0.0.1:${await freePort()}`);
    backend.jobs.repeat('count', 50, async () => undefined);
    await expect(backend.close()).resolves.toBeUndefined();
  });
});
