import { readFileSync } from 'node:fs';
import { ACTION_WORDS, WRITING_VERBS } from './action-words';
import { classify } from './verb-class';

test.each([
  ['GET /orders', 'listOrders', '', 'read'],
  ['HEAD /orders', '', '', 'read'],
  ['POST /orders', '', '', 'create'],
  ['PUT /orders/{id}/cancel', 'cancelOrder', '', 'update'],
  ['PATCH /orders/{id}', 'getOrder', '', 'update'],
  ['DELETE /orders/{id}', 'listOrders', '', 'delete'],

  ['POST /orders/{id}/cancel', '', '', 'delete'],
  ['POST /orders/{id}/refund', '', '', 'delete'],
  ['POST /orders/{id}/refunds', 'refundOrder', '', 'delete'],
  ['POST /chat.delete', 'chat_delete', '', 'delete'],
  ['POST /v1/{name}:cancel', '', '', 'delete'],
  ['POST /users/delete/{id}', '', '', 'delete'],
  ['POST /runs/{id}/stop', 'actions/force-cancel-run', '', 'delete'],
  ['POST /kick', 'kick', 'Permanently removes a user.', 'delete'],
  ['POST /v1/invoices/{id}/void', 'PostInvoicesIdVoid', 'Mark as void', 'delete'],
  ['POST /v1/refunds/{refund}', 'PostRefundsRefund', 'Updates the refund', 'update'],
  ['POST /v1/intents/{intent}', 'PostIntentsIntent', 'Updates properties on it', 'update'],
  ['POST /orders/{id}/status', 'updateStatus', '', 'update'],
  ['POST /policy', 'updateCancelPolicy', '', 'update'],

  ['POST /v1/refunds', 'PostRefunds', 'Create a refund.', 'delete'],
  ['POST /orders/{id}/refunds.json', '', '', 'delete'],

  ['POST /refunds', 'createRefund', '', 'create'],
  ['POST /refund-rules', 'refund_rule_create', '', 'create'],
  ['POST /runners/remove-token', 'actions/create-remove-token', '', 'create'],
  ['POST /cancel-reasons', 'createCancelReason', '', 'create'],
  ['POST /search', 'searchOrders', 'Search orders', 'create'],

  ['GET /auth.revoke', 'auth_revoke', 'Revokes a token.', 'delete'],
  ['GET /auth/revoke', 'GetAuthRevoke', '', 'delete'],
  ['GET /tokens/revoke', '', '', 'delete'],
  ['GET /views.update', 'views_update', 'Update an existing view.', 'update'],
  ['GET /views.open', 'views_open', 'Open a view for a user.', 'create'],
  ['GET /user', 'updateUser', '', 'update'],
  ['GET /user/logout', 'logoutUser', 'Logs out the session', 'delete'],
  ['GET /lists/{id}/unsubscribe', '', '', 'delete'],

  ['GET /people/{id}/restore', '', '', 'update'],
  ['GET /sms', 'resendWelcome', '', 'update'],
  ['GET /quote/like', '', 'Toggle the like', 'update'],
  ['GET /backups/{id}/restore', '', 'Get the last restore', 'read'],
  ['GET /backups/job', '', 'Restore status', 'read'],
  ['GET /restore-points', '', '', 'read'],
  ['POST /people/{id}/restore', '', '', 'create'],

  ['GET /refunds', '', 'Refunds', 'read'],
  ['GET /add-ons', 'getAllAddOns', 'Add-ons', 'read'],
  ['GET /delete-requests', '', '', 'read'],
  ['GET /purge-jobs', 'listPurgeJobs', '', 'read'],
  ['GET /refunds', 'Refund_List', '', 'read'],
  ['GET /refund/{id}', '', 'Refund details', 'read'],
  ['GET /orders/{id}/refund', '', '', 'read'],
  ['GET /updates', 'projectUpdates', 'Updates for a project', 'read'],
  ['GET /cancel-reasons', 'getCancelReasons', '', 'read'],
  ['GET /orders/{id}/cancel', '', 'Get the cancellation terms', 'read'],
  ['GET /issues/open', 'openIssues', 'Open issues', 'read'],
  ['GET /clients/check', 'Client_CanDelete', '', 'read'],
  ['GET /report', '', 'Enables you to retrieve a report', 'read'],
])('%s, id "%s", summary "%s" is %s', (route, id, summary, expected) => {
  const [method, path] = route.split(' ');
  expect(classify({ method, path, id, summary }).verbClass).toBe(expected);
});

test('no action word makes a write a read', () => {
  for (const word of Object.values(ACTION_WORDS).flat()) {
    for (const method of ['POST', 'PUT', 'PATCH', 'DELETE']) {
      const wording = {
        method,
        path: `/things/${word}`,
        id: `${word}Thing`,
        summary: `${word} a thing`,
      };
      expect(classify(wording).verbClass).not.toBe('read');
    }
  }
});

test('the manual publishes exactly the list in use', () => {
  const manual = readFileSync('docs/documents.md', 'utf8').replace(/ +/g, ' ');
  for (const [verbClass, words] of Object.entries(ACTION_WORDS)) {
    expect(manual).toContain(`| \`${verbClass}\` | ${words.join(', ')} |`);
  }
  expect(manual.replace(/\s+/g, ' ')).toContain(`: ${[...WRITING_VERBS].join(', ')}.`);
});
