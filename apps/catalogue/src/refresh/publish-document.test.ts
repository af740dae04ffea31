import { rmSync, writeFileSync } from 'node:fs';
import { SetupError } from '@opgate/contracts';
import type { ConfigInput } from '@opgate/platform';
import { followPublishedApi, openBackend, type Backend } from '@opgate/storage';
import {
  describeWithRedis,
  eventually,
  startRedis,
  temporaryFile,
  type TestRedis,
} from '@opgate/testing';
import { testContext } from '../test-catalogue';
import { publishDocument } from './publish-document';
import { documentWith, harnessFor, idsOf } from './test-refresh';

describeWithRedis('publishing the index', () => {
  const context = testContext({ api: { document: 'unused' } });
  const hidingB = { b: { hidden: true } };
  const opened: { close(): void }[] = [];
  let redis: TestRedis;
  let backend: Backend;
  let document: string;

  async function startReplica(operations?: ConfigInput['operations'], refreshSeconds?: number) {
    const harness = harnessFor({ api: { document, refreshSeconds }, operations });
    const source = await publishDocument(harness.context, backend.storage, harness.jobs);
    opened.push(source);
    return { ...harness, source };
  }

  function startFollower() {
    const follower = followPublishedApi(backend.storage, context.log);
    opened.push(follower);
    return follower;
  }

  beforeAll(async () => {
    redis = await startRedis();
    backend = await openBackend(context, { redisUrl: redis.url });
  });
  beforeEach(async () => {
    await eventually(() => backend.storage.isReady());
    await redis.command('flushall');
    document = temporaryFile('openapi.json', documentWith('a', 'b'));
  });
  afterEach(() => opened.splice(0).forEach((source) => source.close()));
  afterAll(async () => {
    await backend.close();
    await redis.stop();
  });

  test('followers swap to a new index, and only the old one expires', async () => {
    const { poll } = await startReplica();
    const follower = startFollower();
    await eventually(() => idsOf(follower) === 'a,b');
    writeFileSync(document, documentWith('c'));
    await poll();
    await eventually(() => idsOf(follower) === 'c');

    const keys = (await redis.command('keys', '*catalogue:index:*')).trim().split('\n');
    const expiring = await Promise.all(
      keys.map(async (key) => Number(await redis.command('ttl', key)) > 0),
    );
    expect(expiring.sort()).toEqual([false, true]);
  });

  test('a new replica starts from Redis though the document is gone, and raises the alert', async () => {
    await startReplica();
    rmSync(document);
    const { source, failures } = await startReplica();
    expect(idsOf(source)).toBe('a,b');
    expect(failures()).toBe(1);
  });

  test('but not from an index compiled under other settings', async () => {
    await startReplica();
    rmSync(document);
    await expect(startReplica(hidingB)).rejects.toThrow(SetupError);
  });

  test('a changed document is published at start', async () => {
    await startReplica();
    writeFileSync(document, documentWith('c'));
    const { source } = await startReplica();
    await eventually(() => idsOf(source) === 'c');
  });

  test("changed settings are published at start, and an old replica's poll leaves them", async () => {
    const old = await startReplica();
    expect(idsOf((await startReplica(hidingB)).source)).toBe('a');
    await old.poll();
    expect(idsOf(old.source)).toBe('a');
  });

  test('after a rollback, the remaining replicas publish their own settings again', async () => {
    const old = await startReplica({}, 0.001);
    (await startReplica(hidingB)).source.close();
    await eventually(() => old.poll().then(() => idsOf(old.source) === 'a,b'));
  });

  test('a flushed Redis is published again from memory', async () => {
    await startReplica();
    rmSync(document);
    await redis.command('flushall');
    const follower = startFollower();
    await eventually(() => idsOf(follower) === 'a,b');
  });

  test.each(['current', 'index:*'])(
    'a document that moves the API is refused though Redis has lost catalogue:%s',
    async (lost) => {
      const { source, poll, failures } = await startReplica();
      const { baseUrl } = source.current!;
      // Closed, so that only the poll can publish.
      source.close();
      const servers = [{ url: 'http://127.0.0.1:1' }];
      writeFileSync(document, JSON.stringify({ ...JSON.parse(documentWith('c')), servers }));
      await redis.command('del', await redis.command('keys', `*catalogue:${lost}`));
      await poll();
      expect([failures(), source.current?.baseUrl]).toEqual([1, baseUrl]);

      writeFileSync(document, documentWith('d'));
      await poll();
      expect(idsOf(source)).toBe('d');
    },
  );

  test('a document that moves a token endpoint is refused, until its host is allowed', async () => {
    const write = (id: string, tokenUrl?: string) => {
      const securitySchemes = { o: { type: 'oauth2', flows: { clientCredentials: { tokenUrl } } } };
      const components = { securitySchemes };
      writeFileSync(document, JSON.stringify({ ...JSON.parse(documentWith(id)), components }));
    };
    write('a', 'http://127.0.0.1:1/token');
    const { source, poll } = await startReplica();
    const servedAfter = (id: string, tokenUrl?: string) => {
      write(id, tokenUrl);
      return poll().then(() => idsOf(source));
    };
    expect(await servedAfter('b', 'http://127.0.0.1:2/token')).toBe('a');
    expect(await servedAfter('c')).toBe('c');
    expect(await servedAfter('d', 'http://127.0.0.1:2/token')).toBe('c');
    expect(await servedAfter('e', 'http://127.0.0.1:1/v2/token')).toBe('e');
    expect(await servedAfter('f', '/token')).toBe('f');

    write('g', 'http://127.0.0.1:2/token');
    const allowing = harnessFor({ api: { document, allowedHosts: ['127.0.0.1:2'] } });
    const next = await publishDocument(allowing.context, backend.storage, allowing.jobs);
    opened.push(next);
    expect(idsOf(next)).toBe('g');
  });

  test('while Redis is down replicas keep their index, and a new one waits for it', async () => {
    const { source, poll, failures } = await startReplica();
    await redis.kill();
    await poll();
    const late = await startReplica();
    expect([idsOf(source), failures(), idsOf(late.source)]).toEqual(['a,b', 1, undefined]);
    await redis.restart();
    await eventually(() => idsOf(late.source) === 'a,b');
  });
});
