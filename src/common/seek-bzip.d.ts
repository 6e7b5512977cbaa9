declare module 'seek-bzip' {
  const bzip2: { decode(packed: Uint8Array, output: { writeByte(byte: number): void }): void };
  export default bzip2;
}
