import { randomUUID } from 'node:crypto';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
  type Resource,
} from '@opentelemetry/resources';
import { VERSION } from '@opgate/contracts';

const INSTANCE_ID = randomUUID();

/** `OTEL_RESOURCE_ATTRIBUTES` adds to it. The name is fixed, since dashboards rely on it. */
export function resourceNamed(name: string): Resource {
  return defaultResource()
    .merge(
      resourceFromAttributes({ 'service.version': VERSION, 'service.instance.id': INSTANCE_ID }),
    )
    .merge(detectResources({ detectors: [envDetector] }))
    .merge(resourceFromAttributes({ 'service.name': name }));
}
