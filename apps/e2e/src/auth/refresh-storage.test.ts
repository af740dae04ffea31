import {
  describeWithRedis,
  startOpgate,
  startRedis,
  temporaryFile,
  TEST_SECRET,
  temporaryFolder,
} from '@opgate/testing';
import { OAuthApp, statusWith } from './oauth-app';
import { startVendor } from './vendor';

describeWithRedis('a client that keeps refreshing', () => {
  test('fills one record, and a token that was dropped from it still revokes', async () => {
    const [vendor, redis] = await Promise.all([startVendor(), startRedis()]);
    const auth = { login: vendor.login, identity: { stores: 'stores' }, attemptsPerMinute: 1000 };
    const config = temporaryFile('opgate.json', { api: vendor.api, auth });
    const server = await startOpgate(
      ['serve', '--config', config, '--data-dir', temporaryFolder()],
      {
        OPGATE_SECRET: TEST_SECRET,
        OPGATE_REDIS_URL: redis.url,
      },
    );
    try {
      const app = await OAuthApp.register(server.url, vendor.url);
      const first = await app.connect('bob', 2);
      const abandoned = await app.refresh(first);
      let newest = first;
      for (let round = 0; round < 100; round++) {
        [newest] = await Promise.all([app.refresh(newest), app.refresh(newest)]);
        expect(newest.error).toBeUndefined();
      }
      expect((await redis.command('keys', '*oauth:RefreshToken:*')).split('\n')).toHaveLength(1);

      const unrelated = { ...first, refresh_token: `x${first.refresh_token}` };
      expect((await app.refresh(unrelated)).error).toBe('invalid_grant');
      expect(await statusWith(server.url, first.access_token)).toBe(200);
      expect((await app.refresh(abandoned)).error).toBe('invalid_grant');
      expect(await statusWith(server.url, first.access_token)).toBe(401);
    } finally {
      await Promise.all([server.stop('SIGKILL'), vendor.stop(), redis.stop()]);
    }
  }, 60_000);
});
