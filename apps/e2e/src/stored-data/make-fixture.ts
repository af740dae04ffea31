// Run once for each format version: npx tsx apps/e2e/src/stored-data/make-fixture.ts VERSION
// A released version's fixture is never made again.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildConfig, createLogger, silentTelemetry } from '@opgate/platform';
import { openBackend } from '@opgate/storage';
import { packAuditRows } from '@opgate/tenancy';
import { connectClient, startRedis, temporaryFolder } from '@opgate/testing';
import { FIXTURES, ORDER, signNamed, startSite } from './site';

/** A server does this by itself once the rows' hour is over. */
async function packRows({ dataDir, redisUrl }, until) {
  const config = buildConfig({ api: { document: 'unused' } });
  const context = { config, log: createLogger('silent'), ...silentTelemetry.of('gateway') };
  const backend = await openBackend(context, redisUrl ? { redisUrl } : { dataDir });
  await packAuditRows(backend.storage, until);
  await backend.close();
}

async function fill(where) {
  const site = await startSite(where);
  await site.admin('/tenants', {
    id: 40,
    name: 'Forty',
    headers: { Authorization: 'Bearer key-of-40' },
    bind: { store_id: 40 },
  });
  const { token } = await site.admin('/tenants/40/connections', {
    scopes: ['*'],
    subject: 'owner',
  });
  const client = await connectClient(site.url, token);
  const connectedAt = new Date();
  const written = await client.call('execute_create', signNamed('completed'));
  await client.call('execute_create', signNamed('unknown'));
  const { error } = await client.call('execute_create', ORDER);
  const { continuation } = await client.call('execute_read', { operation_id: 'listSigns' });
  await site.stop();
  await packRows(where, connectedAt);
  return {
    token,
    continuation,
    requestId: written.request_id,
    approvalPath: new URL(error.approval_url).pathname,
  };
}

const name = `format-${process.argv[2]}`;
const keep = (file, source) =>
  writeFileSync(join(FIXTURES, `${name}.${file}.gz`), gzipSync(readFileSync(source)), {
    flag: 'wx',
  });

const dataDir = temporaryFolder();
const embedded = await fill({ dataDir });
keep('mdb', join(dataDir, 'store/data.mdb'));

const server = await startRedis();
const redis = await fill({ dataDir, redisUrl: server.url });
const folder = (await server.command('config', 'get', 'dir')).split('\n')[1];
keep('aof', join(folder, 'appendonlydir/appendonly.aof.1.incr.aof'));
await server.stop();

writeFileSync(join(FIXTURES, `${name}.json`), `${JSON.stringify({ embedded, redis }, null, 2)}\n`);
