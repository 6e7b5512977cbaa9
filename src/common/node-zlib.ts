/** Node's own zlib, which is several times as fast as JavaScript. A page has none. */
export function nodeZlib(): typeof import('node:zlib') | undefined {
  // Browser extensions and hosts may define a `process` that is not Node's.
  const { process } = globalThis as { process?: Partial<NodeJS.Process> };
  return process?.getBuiltinModule?.('node:zlib');
}
