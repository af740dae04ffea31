import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { buildConfig } from '@opgate/platform';
import {
  describeWithRedis,
  eventually,
  freePort,
  startRedis,
  temporaryFolder,
} from '@opgate/testing';
import { createClient } from './client';

describeWithRedis('behind proxies that need the server name', () => {
  const cleanups: (() => unknown)[] = [];
  let key: string, cert: string;

  beforeAll(() => {
    const [keyFile, certFile] = ['key', 'cert'].map((name) => join(temporaryFolder(), name));
    const request = 'req -x509 -nodes -newkey ed25519 -subj /CN=localhost';
    execFileSync('openssl', [...request.split(' '), '-keyout', keyFile, '-out', certFile], {
      stdio: 'ignore',
    });
    [key, cert] = [keyFile, certFile].map((file) => readFileSync(file, 'utf8'));
  });
  afterEach(async () => {
    for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  });

  async function start(options = {}) {
    const redis = await startRedis(options);
    cleanups.push(redis.stop);
    return redis;
  }

  async function proxyTo(redis: { port: number }) {
    const port = await freePort();
    const proxy = createServer({ key, cert }, (socket) => {
      if (socket.servername !== 'localhost') socket.destroy();
      else pipeline(socket, connect(redis.port, '127.0.0.1'), socket, () => undefined);
    }).listen(port, '127.0.0.1');
    cleanups.push(() => proxy.close());
    return port;
  }

  async function expectWrites(port: number, settings: object) {
    const redis = { ...settings, tls: { ca: cert } };
    const config = buildConfig({ api: { document: 'unused' }, redis });
    const client = createClient(`rediss://localhost:${port}`, config.redis, {
      enableOfflineQueue: false,
    }).on('error', () => undefined);
    cleanups.push(() => client.disconnect());
    expect(await eventually(() => client.set('key', 'value'))).toBe('OK');
  }

  test('a Cluster is reached, at the address given and at the one that it announces', async () => {
    const port = await freePort();
    const settings = [
      'cluster-enabled yes',
      `cluster-port ${await freePort()}`,
      'cluster-announce-hostname localhost',
      'cluster-preferred-endpoint-type hostname',
      `cluster-announce-port ${await proxyTo({ port })}`,
    ];
    const node = await start({ port, settings });
    await node.command('cluster', 'addslotsrange', '0', '16383');
    await eventually(async () => (await node.command('cluster', 'info')).includes('state:ok'));
    await expectWrites(await proxyTo(node), { cluster: true });
  });

  test('a sentinel is reached, and the primary that it names', async () => {
    const settings = [
      'sentinel resolve-hostnames yes',
      'sentinel announce-hostnames yes',
      `sentinel monitor main localhost ${await proxyTo(await start())} 1`,
    ];
    const sentinel = await start({ sentinel: true, settings });
    await expectWrites(await proxyTo(sentinel), { sentinel: { name: 'main' } });
  });
});
