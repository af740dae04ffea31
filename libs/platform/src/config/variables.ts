const REFERENCE = /\$(\$?)\{([^{}\n]*)\}/g;
const NAME_AND_DEFAULT = /^([A-Za-z_]\w*)(?::-(.*))?$/;
const [OPEN, CLOSE] = ['\ue000', '\ue001'];

/** Hides each variable's braces from YAML, which would read `{ token: ${NAME} }` as a map in a map. */
export function maskVariables(text: string): string {
  return text.replace(REFERENCE, `$$$1${OPEN}$2${CLOSE}`);
}

/** Replaces `${NAME}` and `${NAME:-default}` in one parsed value, so that none is read as YAML. */
export function fillVariables(
  masked: string,
  environment: NodeJS.ProcessEnv,
  report: (message: string) => void,
): string {
  const typed = masked.replaceAll(OPEN, '{').replaceAll(CLOSE, '}');
  return typed.replace(REFERENCE, (whole, escaped: string, inside: string) => {
    if (escaped) return whole.slice(1);
    const [, name, fallback] = NAME_AND_DEFAULT.exec(inside) ?? [];
    const value = name && (environment[name] || fallback);
    if (value !== undefined) return value;
    // Left as text, a shell's `${TOKEN:?}` would be a token that anyone can guess.
    report(
      name
        ? `set the variable ${name}`
        : 'write a variable as ${NAME} or ${NAME:-default}, or $${ for the text ${',
    );
    return '';
  });
}
