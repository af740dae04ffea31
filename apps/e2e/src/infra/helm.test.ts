import { parseAllDocuments } from 'yaml';
import { longestCallMs, readConfig } from '@opgate/platform';
import { describeWithProgram, temporaryFile } from '@opgate/testing';
import { dataOf, outputOf, pathOf, SERVICES } from './files';

const CHART = pathOf('infra/helm/opgate');
const DOCUMENT = 'openapi: 3.1.0\ninfo: { title: "Café {{ x }}" }\n';
const VALUES = {
  config: { api: { timeoutSeconds: 120.5 }, server: { publicUrl: '${PUBLIC_URL}' } },
  files: { 'openapi.yaml': DOCUMENT },
  secrets: { tenants: 'tenant-keys' },
  env: [{ name: 'PUBLIC_URL', value: 'https://mcp.example.com' }],
  services: { catalogue: { autoscaling: { maxReplicas: 3 } } },
  podMonitor: { enabled: true },
};

async function render(values: object) {
  const file = temporaryFile('values.json', values);
  const text = await outputOf('helm', ['template', 'shop', CHART, '--values', file]);
  const objects = parseAllDocuments(text).map((document) => document.toJS());
  return (kind: string, part: string) =>
    objects.find((object) => object.kind === kind && object.metadata.name === `shop-${part}`);
}

describeWithProgram('helm', 'the Helm chart', () => {
  let find: Awaited<ReturnType<typeof render>>;
  beforeAll(async () => void (find = await render(VALUES)));

  const podOf = (service: string) => find('Deployment', service).spec.template;
  const holdersOf = (text: string) =>
    SERVICES.filter((service) => JSON.stringify(podOf(service)).includes(text));

  test("passes helm lint, and runs the package's version", async () => {
    expect(await outputOf('helm', ['lint', '--strict', CHART])).toContain('0 chart(s) failed');
    expect(podOf('gateway').spec.containers[0].image).toBe(
      `opgate:${dataOf('package.json').version}`,
    );
  });

  test.each(SERVICES)("selects the %s's pods, and only those", (service) => {
    const { labels } = podOf(service).metadata;
    expect(labels['app.kubernetes.io/name']).toBe(`opgate-${service}`);
    expect(find('Service', service).spec.selector).toEqual(labels);
    expect(find('PodDisruptionBudget', service).spec.selector.matchLabels).toEqual(labels);
    expect(find('NetworkPolicy', service).spec.podSelector.matchLabels).toEqual(labels);
    expect(labels).toMatchObject(find('PodMonitor', 'metrics').spec.selector.matchLabels);
  });

  test('scales each service by itself', () => {
    const scaled = SERVICES.map((service) => {
      const { scaleTargetRef, maxReplicas } = find('HorizontalPodAutoscaler', service).spec;
      return `${scaleTargetRef.name} ${maxReplicas}`;
    });
    expect(scaled).toEqual(['shop-gateway 20', 'shop-catalogue 3', 'shop-executor 20']);
  });

  test.each(['catalogue', 'executor'])('lets only the gateway call the %s', (service) => {
    expect(find('NetworkPolicy', service).spec.ingress[0]).toEqual({
      ports: [{ port: 8080 }],
      from: [{ podSelector: { matchLabels: podOf('gateway').metadata.labels } }],
    });
    expect(holdersOf(`http://shop-${service}:8080`)).toEqual(['gateway']);
  });

  test('opens metrics to nobody when there are no scrapers', async () => {
    const rendered = await render({ networkPolicy: { scrapers: [] } });
    expect(rendered('NetworkPolicy', 'executor').spec.ingress).toHaveLength(1);
  });

  test('gives each secret only to the services that need it', () => {
    expect(holdersOf('tenant-keys')).toEqual(['gateway', 'executor']);
    expect(holdersOf('OPGATE_ADMIN_TOKEN')).toEqual(['gateway']);
  });

  test('writes a configuration that Opgate reads, and waits for its longest call', async () => {
    const { data } = find('ConfigMap', 'config');
    const environment = { PUBLIC_URL: 'https://mcp.example.com' };
    const config = await readConfig(temporaryFile('opgate.yaml', data['opgate.yaml']), {
      environment,
    });
    const { terminationGracePeriodSeconds: grace, containers } = podOf('executor').spec;

    expect(data['openapi.yaml']).toBe(DOCUMENT);
    expect(config.api.timeoutSeconds).toBe(120.5);
    expect(grace - containers[0].lifecycle.preStop.sleep.seconds).toBeGreaterThan(
      longestCallMs(config) / 1000,
    );
  });

  test('tells people apart behind one ingress, whatever else auth holds', async () => {
    const rendered = await render({ config: { auth: { attemptsPerMinute: 5 } } });
    const file = temporaryFile('opgate.yaml', rendered('ConfigMap', 'config').data['opgate.yaml']);
    const { auth } = await readConfig(file, { environment: {} });
    expect(auth).toMatchObject({ trustedProxies: 1, attemptsPerMinute: 5 });
  });

  test('refuses a time limit that it cannot reckon with', async () => {
    const values = { config: { api: { timeoutSeconds: '${LIMIT}' } } };
    await expect(render(values)).rejects.toThrow('must be numbers');
  });
});
