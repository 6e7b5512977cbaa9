declare module 'lerc' {
  const lerc: {
    decode(
      blob: ArrayBufferLike,
      options: { returnPixelInterleavedDims: boolean },
    ): { pixels: (Int32Array | Float32Array | Float64Array)[]; mask: Uint8Array | null; dimCount: number };
  };
  export default lerc;
}
