// Rewrites the manual's generated tables.
import { writeFileSync } from 'node:fs';
import { pages, withFreshTables } from './manual';

for (const page of pages()) writeFileSync(page, await withFreshTables(page));
