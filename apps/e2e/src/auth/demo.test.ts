import { describeWithBrowser, launchBrowser, startOpgate } from '@opgate/testing';
import { connectInBrowser } from './browser-client';

describeWithBrowser('opgate demo', () => {
  test('a person signs in, picks the second store and approves a call', async () => {
    const [demo, browser] = await Promise.all([
      startOpgate(['demo', '--approve', 'createBackboard']),
      launchBrowser(),
    ]);
    try {
      const page = await browser.newPage();
      const { call } = await connectInBrowser(demo.url, page, async () => {
        await page.getByRole('link', { name: 'Continue to sign-in' }).click();
        await page.getByRole('button', { name: 'Sign in as the owner' }).click();
        await page.getByLabel('Sample Neon').check();
        await page.getByRole('button', { name: 'Allow' }).click();
      });
      expect((await call('execute_read', { operation_id: 'getStore' })).data).toMatchObject({
        id: 34,
      });

      const write = {
        operation_id: 'createBackboard',
        parameters: { customiser_id: 50001 },
        body: { name: 'Walnut' },
        confirm: true,
        idempotency_key: 'walnut',
      };
      await page.goto((await call('execute_create', write)).error?.approval_url ?? '');
      expect(await page.locator('main').innerText()).toMatch(/"Walnut"[^]*The dry run passed/);
      await page.getByRole('button', { name: 'Approve once' }).click();
      await page.getByText('Approved.').waitFor();
      expect((await call('execute_create', write)).data).toMatchObject({ name: 'Walnut' });
    } finally {
      await Promise.all([demo.stop('SIGKILL'), browser.close()]);
    }
  }, 60_000);
});
