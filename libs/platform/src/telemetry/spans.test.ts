import { addTraceHeaders, traceFrom } from './spans';

const traceparent = '00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01';

test('a tracestate that is not text is ignored', () => {
  const headers = {};
  addTraceHeaders(traceFrom({ traceparent, tracestate: [{ toString: 1 }] }), headers);
  expect(headers).toEqual({ traceparent });
});
