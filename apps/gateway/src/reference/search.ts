import { ROOT_CONTEXT } from '@opentelemetry/api';
import { SEARCH_TOOL, toolError, type Caller, type Catalogue } from '@opgate/contracts';
import { newRequestId } from '@opgate/platform';

const LIMIT = 25;

export interface Found {
  operations: {
    operation_id: string;
    summary: string;
    method: string;
    path: string;
    docs_url: string;
    deprecated?: boolean;
  }[];
  total_matches: number;
}

/** The search box makes the tool's own call, so the two cannot differ in order or in links. */
export async function searchReference(
  catalogue: Catalogue,
  caller: Caller,
  query: string,
  publicUrl: string,
): Promise<Found> {
  const call = { requestId: newRequestId(), caller, tool: SEARCH_TOOL, publicUrl };
  const result = await catalogue.search(
    { ...call, arguments: { query, limit: LIMIT } },
    ROOT_CONTEXT,
  );
  if (result.errorCode) throw toolError(result.errorCode, 'The search failed.');
  return JSON.parse(result.json) as Found;
}
