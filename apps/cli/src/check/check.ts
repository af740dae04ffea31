import { compileTools } from '@opgate/catalogue';
import { locate, type Config } from '@opgate/platform';
import type { CheckFlags } from '../options';
import { documentConfig } from '../source-config';
import { renderQueryScores, scoreQueryFile } from './query-scores';
import { runCheck, type ExtraSection } from './run-check';

export async function check(document: string | undefined, flags: CheckFlags): Promise<void> {
  const config = await documentConfig(document, flags);
  const against = flags.against && locate('.', flags.against);
  const sections = [
    curatedTools(config),
    ...(flags.queries ? [queryScores(config, flags.queries)] : []),
  ];
  process.exitCode = await runCheck(config, { json: flags.json, against }, sections);
}

function curatedTools(config: Config): ExtraSection {
  return (api) => {
    const { tools, faults } = compileTools(api, config.tools);
    const data = { names: tools.map(({ name }) => name), faults };
    return { name: 'tools', data, text: faults.join('\n'), faults: faults.length };
  };
}

function queryScores(config: Config, file: string): ExtraSection {
  return async (api) => {
    const data = await scoreQueryFile(api, config.search.synonyms, file);
    return { name: 'queries', data, text: renderQueryScores(data), faults: 0 };
  };
}
