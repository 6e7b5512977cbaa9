import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';

/** `import text from './file?deflated'` gives base64 of the packed file. Base64 of the file itself packs badly. */
export function deflatedImports() {
  return {
    name: 'deflated-imports',
    enforce: 'pre',
    load: {
      filter: { id: /\?deflated$/ },
      handler(id) {
        const packed = deflateRawSync(readFileSync(id.replace(/\?deflated$/, '')), { level: 9 });
        return `export default '${packed.toString('base64')}';`;
      },
    },
  };
}

/**
 * The table of EPSG codes comes with a polyfill whose last resort for finding the global object is to evaluate text.
 * That is never reached, but nothing in the build may be able to turn text into code.
 */
export function withoutEvaluatedGlobal() {
  return {
    name: 'without-evaluated-global',
    transform: {
      filter: { id: /\/geotiff-geokeys-to-proj4\// },
      handler: (code) => code.replace(/Function\(["']return this["']\)\(\)/g, 'globalThis'),
    },
  };
}

/** seek-bzip keeps its tables in Node's Buffer, which a page lacks, and whose constructor makes Node print a warning. */
export function bzip2WithoutBuffer() {
  const asHex = "Array.from(buf, (byte) => byte.toString(16).padStart(2, '0')).join('')";
  return {
    name: 'bzip2-without-buffer',
    transform: {
      filter: { id: /\/seek-bzip\/lib\// },
      handler: (code) => code.replaceAll('new Buffer(', 'new Uint8Array(').replace("buf.toString('hex')", asHex),
    },
  };
}

/** 7-Zip is handed its WebAssembly. It also names the file, which the build would then ship a second time. */
export function sevenZipWithoutAddress() {
  return {
    name: 'seven-zip-without-address',
    enforce: 'pre',
    transform: {
      filter: { id: /\/7z-wasm\/7zz\.es6\.js/ },
      handler: (code) => code.replace('new URL("7zz.wasm",import.meta.url).href', '""'),
    },
  };
}

/**
 * For tests. Vitest looks each imported name up through getters whenever it is used, which costs tests a fifth of their time.
 * The source has no import cycles and exports no variables, so its names can be looked up once.
 */
export function importsAsConstants() {
  return {
    name: 'imports-as-constants',
    enforce: 'post',
    apply: (_, { mode }) => mode === 'test',
    transform: {
      filter: { id: /^(?!.*\/node_modules\/).*\/src\/.*\.ts$/ },
      handler(code) {
        const bind = (_, names, source, at) =>
          `import * as module$${at} from ${source}; const {${names.replaceAll(' as ', ': ')}} = module$${at};`;
        // Each import stays on its line, so the source map still holds.
        return { code: code.replace(/^import \{(.*)\} from ("\..*");$/gm, bind), map: null };
      },
    },
  };
}
