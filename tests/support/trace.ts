import { traceJson, traceOutcome } from '../../src/cob/core';

/** What `cob trace` prints, parsed. */
export function traceUnit(rig, lastFrame, orders, options = {}) {
  const request = { rig, lastFrame, orders, ...options };
  return JSON.parse([...traceJson(request, traceOutcome(request))].join(''));
}
