import { jest } from '@jest/globals';
import { buildConfig, createLogger, firstIdAt, newRequestId } from '@opgate/platform';
import { openBackend } from '@opgate/storage';
import { describeWithRedis, startRedis, temporaryFolder } from '@opgate/testing';
import { startAuditJobs } from './audit-jobs';
import { AuditLog } from './audit-log';
import { AUDIT_LOG, AUDIT_OUTBOX, encodeEvent } from './audit-row';

const [HOUR, DAY] = [3_600_000, 86_400_000];
const WEBHOOK = { url: 'http://127.0.0.1:1', secret: 'a-secret-of-16-characters' };
const contextWith = (audit = {}) => ({
  config: buildConfig({ api: { document: 'unused' }, audit }),
  log: createLogger('silent'),
});
const eventWith = (more = {}) => ({
  ...{ kind: 'write', request_id: newRequestId(), tenant: 12, subject: 'ada' },
  ...{ connection: 'con_1', tool: 'execute_create', operation: 'createSign', outcome: 'ok' },
  ...more,
});

describe('the audit log in the embedded store', () => {
  keepsEveryRow(async () => ({ where: { dataDir: temporaryFolder() } }));
});

describeWithRedis('the audit log in Redis', () => {
  keepsEveryRow(async () => {
    const { url, stop } = await startRedis();
    return { where: { redisUrl: url }, stop };
  });
});

function keepsEveryRow(start) {
  let place, backend, storage, audit;
  beforeEach(async () => {
    place = await start();
    backend = await openBackend(contextWith(), place.where);
    storage = backend.storage;
    audit = new AuditLog(contextWith(), storage);
  });
  afterEach(async () => {
    jest.restoreAllMocks();
    await audit.close();
    await backend.close();
    await place.stop?.();
  });

  /** Answers the ids of the new rows, newest first. */
  async function addRows(count, agoMs, apartMs = 1000, log = AUDIT_LOG) {
    const first = Date.now() - agoMs;
    const ids = Array.from(
      { length: count },
      (_, index) => firstIdAt(new Date(first + index * apartMs)) + newRequestId().slice(-16),
    );
    for (let from = 0; from < count; from += 250) {
      const append = (id) => storage.append(log, { id, value: encodeEvent(eventWith()) });
      await Promise.all(ids.slice(from, from + 250).map(append));
    }
    return ids.reverse();
  }
  async function tidy(settings = {}) {
    const repeat = jest.fn();
    startAuditJobs(contextWith(settings), storage, { repeat });
    await repeat.mock.calls[0][2]();
  }
  async function idsOf(rows) {
    const ids = [];
    for await (const { id } of rows) ids.push(id);
    return ids;
  }
  const entriesIn = (log) => storage.read(log, { limit: 10_000 });
  const sizeOf = async (log) => JSON.stringify(await entriesIn(log)).length;

  test('older rows are packed to a fraction, and read as before', async () => {
    const old = await addRows(2500, 5 * HOUR, 2000);
    const recent = await addRows(1200, 2000, 1);
    const looseSize = await sizeOf(AUDIT_LOG);
    await tidy();
    expect(await entriesIn(AUDIT_LOG)).toHaveLength(1200);
    expect(await sizeOf('audit:packs')).toBeLessThan(looseSize / 6);
    expect(await idsOf(audit.rows({}))).toEqual([...recent, ...old]);

    const { rows, next } = await audit.page({ before: old[9] }, 1100);
    expect(rows.map(({ id }) => id)).toEqual(old.slice(10, 1110));
    const [until, since] = [new Date(rows[0].time), new Date(rows[1099].time)];
    expect(await idsOf(audit.rows({ since, until }))).toEqual(old.slice(11, 1110));
    expect(await idsOf(audit.rows({ before: next }))).toEqual(old.slice(1110));
  });

  test('no row is lost or doubled by packing that fails, races, or meets a late row', async () => {
    const ids = await addRows(2500, 5 * HOUR);
    const reading = audit.rows({});
    const { value: first } = await reading.next();
    jest.spyOn(storage, 'remove').mockRejectedValueOnce(new Error('killed'));
    await expect(tidy()).rejects.toThrow('killed');
    await Promise.all([tidy(), tidy()]);
    expect([first.id, ...(await idsOf(reading))]).toEqual(ids);

    const late = await addRows(3, 5 * HOUR - 100_500);
    await tidy();
    expect(await idsOf(audit.rows({}))).toEqual([...ids, ...late].sort().reverse());
  });

  test('retention drops packs, but no row that the webhook has yet to take', async () => {
    await addRows(5, 3 * DAY);
    await addRows(5, 3 * DAY, 1000, AUDIT_OUTBOX);
    const kept = await addRows(5, DAY - 60_000);
    await tidy();
    await tidy({ retentionDays: 1, webhook: WEBHOOK });
    expect(await idsOf(audit.rows({}))).toEqual(kept);
    expect(await entriesIn(AUDIT_OUTBOX)).toHaveLength(5);
    await tidy({ retentionDays: 1 });
    expect(await entriesIn(AUDIT_OUTBOX)).toEqual([]);
  });

  test('a flood of any refusal shares rows, and costs no other connection its own', async () => {
    const refusal = (more) => eventWith({ kind: 'refusal', outcome: 'validation_failed', ...more });
    for (let batch = 0; batch < 20; batch++) {
      await Promise.all(Array.from({ length: 250 }, () => audit.record(refusal())));
    }
    await audit.record(refusal({ connection: 'con_2' }));
    await audit.close();
    const { rows } = await audit.page({ connection: 'con_1' }, 5000);
    expect(rows.length).toBeLessThan(1250);
    expect(rows.reduce((sum, { count = 1 }) => sum + count, 0)).toBe(5000);
    const [other] = (await audit.page({ connection: 'con_2' }, 1)).rows;
    expect(other).not.toHaveProperty('count');
  });
}
