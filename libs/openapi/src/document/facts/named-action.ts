import { VERB_CLASSES, type VerbClass } from '@opgate/contracts';
import { wordsOf } from '../text';
import {
  ACTION_WORDS,
  ALSO_NOUNS,
  DETERMINERS,
  PREPOSITIONS,
  TOPIC_WORDS,
  WRITING_VERBS,
} from './action-words';

const CLASS_OF_WORD = new Map(
  VERB_CLASSES.flatMap((verbClass) => ACTION_WORDS[verbClass].map((word) => [word, verbClass])),
);
/** What may stand before a summary's verb: "Permanently", "This method allows you to". */
const PREAMBLE =
  /^(?:(?:use )?this (?:api )?(?:endpoint|method|operation|call|api) (?:to |will )?)?(?:(?:allows|enables) .{0,30}?\bto )?(?:\w{4,}ly )?/i;

/** What a document says of an operation. The id and the summary are empty if it gives none. */
export interface Wording {
  method: string;
  path: string;
  id: string;
  summary: string;
}

export interface Action {
  word: string;
  verbClass: VerbClass;
  /** How surely the word is used as a verb. */
  verb: 'certain' | 'likely' | 'unlikely';
}

/** The id's verb: `issueDeleteComment`, `repos/update`, `refund_create`. */
export function actionOfId({ id, method, path }: Wording): Action | undefined {
  const words = wordsOf(id.slice(id.lastIndexOf('/') + 1));
  const actions = words.map((_, index) => actionAt(words, index));
  const certain = actions.find((action) => action?.verb === 'certain');
  const inPath = new Set([...wordsOf(path), 'by']);
  if (words[0] === method.toLowerCase()) {
    // An id made of the method and the path, such as PostRefunds, names no action of its own.
    if (words.slice(1).every((word) => inPath.has(word))) return undefined;
    if (method === 'POST') return certain;
  }
  const [first] = actions;
  const last = actions.at(-1);
  if (first?.verb === 'certain') return first;
  // In `refund_create`, and in `refund_list` under /refunds, the first word is the family's name.
  if (first)
    return last && (last.verb === 'certain' || inPath.has(`${first.word}s`)) ? last : first;
  const inner = actions.findLast(Boolean);
  return certain ?? (inner && { ...inner, verb: 'unlikely' });
}

/** The word that starts the path's last part: `/cancel`, `/chat.delete`, `/{name}:setPolicy`. */
export function actionOfPath({ path }: Wording): Action | undefined {
  const parts = path
    .replace(/\.(?:json|xml|php|\{\w+\})$/, '')
    .split(/[/.:=]/)
    .filter(Boolean);
  const index = parts.findLastIndex((part) => !part.startsWith('{'));
  const action = actionAt(wordsOf(parts[index] ?? ''), 0);
  if (action?.verb === 'certain') return action;
  // `/users/delete/{id}` deletes, but `/refund/{id}` is one refund.
  return action && index === parts.length - 1 ? { ...action, verb: 'unlikely' } : undefined;
}

/** The summary's first word: "Cancel an order", "Deletes the file". */
export function actionOfSummary({ summary }: Wording): Action | undefined {
  const [first = '', next = ''] = wordsOf(summary.slice(0, 120).replace(PREAMBLE, ''));
  const stem = [/$/, /s$/, /es$/]
    .map((ending) => first.replace(ending, ''))
    .concat(first.replace(/ies$/, 'y'))
    .find((word) => CLASS_OF_WORD.has(word));
  const action = actionAt([stem ?? '', next], 0);
  if (!action || !ALSO_NOUNS.has(action.word)) return action;
  if (DETERMINERS.has(next)) return { ...action, verb: 'certain' };
  if (next !== '' && !PREPOSITIONS.has(next)) return action;
  // "Refunds" and "Updates for a project" are headings.
  return stem === first ? { ...action, verb: 'unlikely' } : undefined;
}

/** A verb outside the action words that starts the id or the summary, or ends the path. */
export function writingVerbOf({ id, path, summary }: Wording): string | undefined {
  const texts = [
    id.slice(id.lastIndexOf('/') + 1),
    /\/([a-z]+)\/?$/i.exec(path)?.[1] ?? '',
    summary,
  ];
  return texts
    .map((text) => wordsOf(text.slice(0, 120)))
    .find(([verb = '', next = '']) => WRITING_VERBS.has(verb) && !TOPIC_WORDS.has(next))?.[0];
}

function actionAt(words: string[], index: number): Action | undefined {
  const word = words[index] ?? '';
  const verbClass = CLASS_OF_WORD.get(word);
  // `canDelete` and `listItemsToRemove` speak of an action, and do not take it.
  if (!verbClass || /^(?:can|to)$/.test(words[index - 1] ?? '')) return undefined;
  const isTopic = TOPIC_WORDS.has(words[index + 1] ?? '');
  if (ALSO_NOUNS.has(word)) return { word, verbClass, verb: isTopic ? 'unlikely' : 'likely' };
  return { word, verbClass, verb: isTopic && verbClass !== 'read' ? 'likely' : 'certain' };
}
