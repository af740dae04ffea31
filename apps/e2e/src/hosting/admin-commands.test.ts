import { runOpgate, sendJson, startMockUpstream, TEST_SECRET } from '@opgate/testing';

test('a change that a proxy redirects fails, rather than pass as a read', async () => {
  const proxy = await startMockUpstream(({ url }, response) =>
    url === '/moved'
      ? sendJson(response, 200, { tenants: [] })
      : response.writeHead(301, { location: '/moved' }).end(),
  );
  const { code, stderr } = await runOpgate(['tenant', 'create', '40', '--url', proxy.url], {
    OPGATE_SECRET: TEST_SECRET,
  });
  await proxy.stop();
  expect([code, stderr]).toEqual([1, expect.stringContaining('redirects to /moved')]);
});
