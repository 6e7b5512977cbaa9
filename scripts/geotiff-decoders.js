// src/common/tiff/blocks.ts unpacks a TIFF's blocks, so geotiff's own decoders never run. The library still refers to
// each with import(), which would put them all in the build.
const DECODER_REGISTRY = /\/geotiff\/dist-module\/compression\/index\.js$/;
const DECODER_OR_WORKER = /\/geotiff\/dist-module\/(compression\/(?!index\.js|basedecoder\.js)|worker\/)/;

/** A Vite plugin that takes those imports out, and fails the build if a decoder or geotiff's worker gets in anyway. */
export function withoutGeotiffDecoders() {
  return {
    name: 'without-geotiff-decoders',
    transform: {
      filter: { id: DECODER_REGISTRY },
      handler: (code) =>
        code.replace(/import\('\.\/\w+\.js'\)/g, 'Promise.reject(new Error("This decoder is left out of the build."))'),
    },
    generateBundle(_, bundle) {
      const modules = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds);
      const unwanted = modules.filter((id) => DECODER_OR_WORKER.test(id));
      if (unwanted.length > 0) this.error(`Unused parts of geotiff are in the build: ${unwanted.join(', ')}`);
    },
  };
}
