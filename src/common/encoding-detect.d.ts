// The package has types only for its main entry, which would add 40 kB of Japanese tables to the page and each worker.
declare module 'encoding-japanese/src/encoding-detect.js' {
  export function isUTF8(bytes: Uint8Array): boolean;
  export function isUTF16BE(bytes: Uint8Array): boolean;
  export function isUTF16LE(bytes: Uint8Array): boolean;
}
