import { temporaryFolder } from '@opgate/testing';
import { StorageUnavailable } from '../storage';
import { EmbeddedStorage } from './embedded-storage';

test('a change that fails leaves the others of its commit whole', async () => {
  const storage = new EmbeddedStorage(temporaryFolder());
  const keys = ['before', 'x'.repeat(5000), 'after'];
  const [before, tooLong, after] = keys.map((key) => storage.put(key, 'value'));
  await expect(tooLong).rejects.toThrow(StorageUnavailable);
  await Promise.all([before, after]);
  expect([await storage.get('before'), await storage.get('after')]).toEqual(['value', 'value']);
  await storage.close();
});

test('closing first commits what was asked for', async () => {
  const folder = temporaryFolder();
  const storage = new EmbeddedStorage(folder);
  await Promise.all([storage.put('key', 'value'), storage.close()]);
  const reopened = new EmbeddedStorage(folder);
  expect(await reopened.get('key')).toBe('value');
  await reopened.close();
});

test('a trim of several pages leaves only the later entries', async () => {
  const storage = new EmbeddedStorage(temporaryFolder());
  const ids = Array.from({ length: 2501 }, (_, index) => String(1000 + index));
  await Promise.all(ids.map((id) => storage.append('log', { id, value: '' })));
  await storage.trim('log', '3500');
  expect(await storage.read('log', { limit: 10 })).toEqual([{ id: '3500', value: '' }]);
  await storage.close();
});

test('a key with too many bytes is absent, however few its characters', async () => {
  const storage = new EmbeddedStorage(temporaryFolder());
  expect(await storage.get('界'.repeat(1900))).toBeUndefined();
  await storage.close();
});
