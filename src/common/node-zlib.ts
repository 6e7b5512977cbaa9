/** Node's own zlib, which is several times as fast as JavaScript. A page has none. */
export function nodeZlib(): typeof import('node:zlib') | undefined {
  return globalThis.process?.getBuiltinModule?.('node:zlib');
}
