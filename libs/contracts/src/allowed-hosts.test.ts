import { isAllowedHost } from './allowed-hosts';

test.each([
  ['https://files.test/a', 'Files.Test', true],
  ['https://files.test/a', 'files.test:443', true],
  ['https://files.test:8443/a', 'files.test:8443', true],
  ['http://[::1]:81/a', '[::1]:81', true],
  ['https://files.test:8443/a', 'files.test', false],
  ['http://files.test/a', 'files.test:443', false],
  ['https://my.files.test/a', 'files.test', false],
  ['https://files.test/a', 'files.test:port', false],
])('%s under %s: %s', (url, allowed, expected) => {
  expect(isAllowedHost(new URL(url), [allowed])).toBe(expected);
});
