/** Whether `api.allowedHosts` has the URL's host. A name with no port stands for the scheme's own. */
export function isAllowedHost({ protocol, host }: URL, allowedHosts: string[] = []): boolean {
  return allowedHosts.some((allowed) => URL.parse(`${protocol}//${allowed}`)?.host === host);
}
