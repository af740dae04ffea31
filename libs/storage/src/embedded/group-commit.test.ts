import { setTimeout as sleep } from 'node:timers/promises';
import { open } from 'lmdb';
import { temporaryFolder } from '@opgate/testing';
import { GroupCommit } from './group-commit';

test('a change that joins an overdue group has a time limit of its own', async () => {
  const root = open(temporaryFolder(), { noSubdir: false });
  const commits = new GroupCommit(root);
  let endStall = () => {};
  const stall = new Promise<void>((resolve) => (endStall = resolve));
  void root.transaction(() => stall);
  const committing = commits.add(() => 1).catch(() => 'overdue');
  await sleep(50);
  const waiting = commits.add(() => 2).catch(() => 'overdue');
  expect(await Promise.all([committing, waiting])).toEqual(['overdue', 'overdue']);

  const late = commits.add(() => 3).catch(() => 'overdue');
  endStall();
  expect(await late).toBe(3);
  await root.close();
});
