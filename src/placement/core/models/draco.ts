// Draco's decoder, with its WebAssembly built in, so that it needs no address. Import it lazily.
import wasm from 'draco3dgltf/draco_decoder_gltf.wasm?deflated';
import createDecoderModule from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { asciiBytes } from '../../../common/bytes';
import { inflateAtMost } from '../../../common/inflate';

const MAX_WASM_BYTES = 2 ** 20;

export function createDracoDecoder(): Promise<unknown> {
  return createDecoderModule({ wasmBinary: inflateAtMost(asciiBytes(atob(wasm)), MAX_WASM_BYTES) });
}
