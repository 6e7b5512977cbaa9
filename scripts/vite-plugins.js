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
