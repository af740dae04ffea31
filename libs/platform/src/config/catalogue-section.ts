import { z } from 'zod';

/** The keys under `api` that govern the catalogue. */
export const catalogueKeys = {
  refreshSeconds: z
    .number()
    .positive()
    // A timer set for over 24.8 days fires at once.
    .max(7 * 24 * 3600)
    .default(60)
    .describe('How often the document is checked for changes.'),
};

export const searchSection = z.strictObject({
  synonyms: z
    .array(z.array(z.string().min(1)).min(2))
    .default([])
    .describe('Groups of words or phrases that mean the same in this API.'),
});

export const referenceSection = z.strictObject({
  public: z.boolean().default(false).describe('Serves the pages under /docs without a token.'),
});
