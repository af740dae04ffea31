import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { connectClient, describeWithRedis, startRedis, temporaryFolder } from '@opgate/testing';
import { FIXTURES, LONG_LIST, ORDER, signNamed, startSite } from './site';

const known = JSON.parse(readFileSync(join(FIXTURES, 'format-1.json'), 'utf8'));
const stored = (kind) => gunzipSync(readFileSync(join(FIXTURES, `format-1.${kind}.gz`)));

async function expectWhole(where, { token, continuation, requestId, approvalPath }) {
  const site = await startSite(where);
  try {
    const client = await connectClient(site.url, token);
    const create = (args) => client.call('execute_create', args);
    const sent = () => site.upstream.received.filter(({ url }) => url !== '/openapi.json');

    expect((await site.admin(`/audit?request_id=${requestId}`)).rows).toMatchObject([
      { tenant: 40, outcome: 'ok' },
    ]);
    expect((await site.admin('/audit?kind=admin')).rows).toMatchObject([
      { operation: 'connection.create' },
      { operation: 'tenant.create' },
    ]);
    expect(await create(signNamed('completed'))).toMatchObject({
      replayed: true,
      data: { id: 7 },
      store: { name: 'Forty' },
    });
    expect((await create(signNamed('unknown'))).error.code).toBe('outcome_unknown');
    expect((await create(ORDER)).error.approval_url).toBe(site.url + approvalPath);
    const rest = await client.call('execute_read', { operation_id: 'listSigns', continuation });
    expect(rest.data.at(-1)).toEqual(LONG_LIST.at(-1));
    expect(sent()).toEqual([]);

    await client.call('execute_read', { operation_id: 'listSigns' });
    expect(sent()).toMatchObject([
      { url: '/v1/signs?store_id=40', headers: { authorization: 'Bearer key-of-40' } },
    ]);
  } finally {
    await site.stop();
  }
}

test('an embedded store of format 1 opens whole', async () => {
  const dataDir = temporaryFolder();
  mkdirSync(join(dataDir, 'store'));
  writeFileSync(join(dataDir, 'store/data.mdb'), stored('mdb'));
  await expectWhole({ dataDir }, known.embedded);
});

describeWithRedis('Redis', () => {
  test('data of format 1 opens whole', async () => {
    const redis = await startRedis();
    execFileSync('redis-cli', ['-p', String(redis.port), '--pipe'], { input: stored('aof') });
    await expectWhole({ dataDir: temporaryFolder(), redisUrl: redis.url }, known.redis).finally(
      redis.stop,
    );
  });
});
