import { diag } from '@opentelemetry/api';
import { getNumberFromEnv } from '@opentelemetry/core';
import {
  AlwaysOffSampler,
  AlwaysOnSampler,
  ParentBasedSampler,
  TraceIdRatioBasedSampler,
  type Sampler,
} from '@opentelemetry/sdk-trace-base';
import { choiceIn } from './otlp-settings';

const PARENT_BASED = 'parentbased_';
const SAMPLERS = ['always_on', 'always_off', 'traceidratio'].flatMap((name) => [
  name,
  PARENT_BASED + name,
]);

/** The sampler that `OTEL_TRACES_SAMPLER` names. The SDK keeps its own reader private. */
export function configuredSampler(): Sampler {
  const name = choiceIn('OTEL_TRACES_SAMPLER', SAMPLERS) ?? 'parentbased_always_on';
  const root = rootSampler(name.replace(PARENT_BASED, ''));
  return name.startsWith(PARENT_BASED) ? new ParentBasedSampler({ root }) : root;
}

function rootSampler(name: string): Sampler {
  if (name === 'always_on') return new AlwaysOnSampler();
  if (name === 'always_off') return new AlwaysOffSampler();
  const ratio = getNumberFromEnv('OTEL_TRACES_SAMPLER_ARG') ?? 1;
  if (ratio >= 0 && ratio <= 1) return new TraceIdRatioBasedSampler(ratio);
  diag.warn(`OTEL_TRACES_SAMPLER_ARG: ignoring ${ratio}; use a number from 0 to 1`);
  return new AlwaysOnSampler();
}
