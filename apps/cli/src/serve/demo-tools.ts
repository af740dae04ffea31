import { load } from 'js-yaml';
import type { ConfigInput } from '@opgate/platform';
import text from './demo-tools.yaml' with { type: 'text' };

/** The `tools` section of the demo's configuration. */
export function demoTools(): ConfigInput['tools'] {
  return (load(text) as ConfigInput).tools;
}
