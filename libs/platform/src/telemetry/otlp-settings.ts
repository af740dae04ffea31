import { diag } from '@opentelemetry/api';
import { getBooleanFromEnv, getStringFromEnv, getStringListFromEnv } from '@opentelemetry/core';
import { SetupError } from '@opgate/contracts';

const PROTOCOLS = ['http/protobuf', 'http/json'] as const;

export type OtlpProtocol = (typeof PROTOCOLS)[number];
type Signal = 'TRACES' | 'METRICS';

/** How the standard variables ask for a signal to be exported, if they do. */
export function otlpProtocol(signal: Signal): OtlpProtocol | undefined {
  if (getBooleanFromEnv('OTEL_SDK_DISABLED')) return undefined;
  const endpointVariable = variableFor(signal, 'ENDPOINT');
  const endpoint = getStringFromEnv(endpointVariable);
  if (!(namesOtlp(`OTEL_${signal}_EXPORTER`) ?? endpoint)) return undefined;
  // The exporter would send to localhost instead.
  if (endpoint && !/^https?:$/.test(URL.parse(endpoint)?.protocol ?? '')) {
    throw new SetupError(`${endpointVariable} must start with http:// or https://.`);
  }
  return choiceIn(variableFor(signal, 'PROTOCOL'), PROTOCOLS) ?? 'http/protobuf';
}

/**
 * The specification has an unknown choice reported and ignored: a platform may set these variables
 * for every process that it runs.
 */
export function choiceIn<T extends string>(
  variable: string,
  choices: readonly T[],
  value = getStringFromEnv(variable),
): T | undefined {
  const choice = choices.find((one) => one === value?.trim().toLowerCase());
  if (value && !choice) diag.warn(`${variable}: ignoring ${value}; use ${choices.join(' or ')}`);
  return choice;
}

/** Undefined if the variable names no exporter that Opgate knows. */
function namesOtlp(variable: string): boolean | undefined {
  const known = (getStringListFromEnv(variable) ?? []).flatMap(
    (name) => choiceIn(variable, ['otlp', 'none'], name) ?? [],
  );
  return known.length > 0 ? known.includes('otlp') : undefined;
}

/** A signal's own variable wins over the common one. */
function variableFor(signal: Signal, setting: string): string {
  const own = `OTEL_EXPORTER_OTLP_${signal}_${setting}`;
  return getStringFromEnv(own) ? own : `OTEL_EXPORTER_OTLP_${setting}`;
}
