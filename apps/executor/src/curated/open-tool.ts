import {
  CURATED_READ_ARGUMENTS,
  CURATED_WRITE_ARGUMENTS,
  findOperation,
  perApi,
  toolError,
  type CompiledApi,
  type CuratedRoute,
  type CuratedTool,
  type InputTarget,
  type JsonObject,
  type Operation,
} from '@opgate/contracts';
import { isTargetBound, remember } from '@opgate/openapi';
import type { Run } from '../invocation';

export interface OpenRoute extends CuratedRoute {
  operation: Operation;
  /** Every argument that a call by this route may have. Inputs are checked later, by their place. */
  argumentSchemas: Record<string, JsonObject>;
}

/** A curated tool for one tenant: whatever the tenant binds is no longer the tool's to set. */
export interface OpenTool extends CuratedTool {
  routes: [OpenRoute, ...OpenRoute[]];
}

// Any `confirm` but true is answered later, by `confirmation_required`.
const WRITE_ARGUMENTS = { ...CURATED_WRITE_ARGUMENTS, confirm: {} };

const openedIn = perApi(() => new Map<string, OpenTool>());

export function openTool({ api, call, tenant }: Run): OpenTool {
  const boundNames = Object.keys(tenant.bind);
  return remember(openedIn(api), JSON.stringify([call.tool, boundNames]), () => {
    const tool = api.tools?.find(({ name }) => name === call.tool);
    // The gateway has seen the tool, so the two are reading different versions for a moment.
    if (!tool) throw toolError('unavailable', 'The executor does not have this tool yet.');
    return { ...tool, routes: openRoutes(api, tool, boundNames) as OpenTool['routes'] };
  });
}

function openRoutes(api: CompiledApi, tool: CuratedTool, boundNames: string[]): OpenRoute[] {
  const isOpen = (target: InputTarget): boolean => !isTargetBound(boundNames, target);
  return tool.routes.map((route) => {
    const offered = (tool.isJoined ? tool.routes : [route]).flatMap(({ inputs }) => inputs);
    const names = [tool.choose ?? [], offered.filter(isOpen).map(({ name }) => name)].flat();
    return {
      ...route,
      operation: findOperation(api, route.operationId),
      inputs: route.inputs.filter(isOpen),
      fixed: route.fixed.filter(isOpen),
      links: route.links.filter(isOpen),
      argumentSchemas: {
        ...Object.fromEntries(names.map((name) => [name, {}])),
        ...(tool.verbClass === 'read' ? CURATED_READ_ARGUMENTS : WRITE_ARGUMENTS),
      },
    };
  });
}
