import type { VerbClass } from '@opgate/contracts';

const words = (list: string): string[] => list.split(/\s+/);

/** The published list. Only the word that names an operation's action is looked up in it. */
export const ACTION_WORDS: Record<VerbClass, string[]> = {
  read: words(`get list read retrieve fetch find search query lookup show view describe return
    check count download export preview validate`),
  create: words(`create add insert send submit upload invite register post publish push share
    open`),
  update: words(`update edit modify change patch set replace rename upsert move
    enable disable activate deactivate archive unarchive reset`),
  delete: words(`delete remove cancel refund void revoke destroy purge erase wipe terminate
    uninstall unregister deregister unsubscribe invalidate logout`),
};

/** Verbs that make a reading method an update. They leave the class of a write as it is. */
export const WRITING_VERBS = new Set(
  words(`approve reject resend restore restart reboot shutdown reload regenerate save toggle
    unlock unblock unban unassign unlink unpublish disconnect`),
);

/** Action words that often name a thing instead: a refund, the latest update, a data set. */
export const ALSO_NOUNS = new Set(
  words(`list search query view return check count download export preview
    upload invite register post publish push share open
    update edit change patch set move archive reset refund void`),
);

/** After an action word, these can make it a topic: "refund status" refunds nothing. */
export const TOPIC_WORDS = new Set(
  words(`status history info information details reasons policy preview log logs requests on ons`),
);

/** After a word, these show that it is a verb: "refund an order". */
export const DETERMINERS = new Set(words(`a an the all one this your any existing`));

/** After a word, these show that it is a noun: "updates for a project". */
export const PREPOSITIONS = new Set(words(`for of by in on to from with and`));
