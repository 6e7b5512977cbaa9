// What keeps the first frame's script under its limit.
import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';

/** Shaders of the materials and features that nothing here draws with. Take one off the list to use it. */
const UNUSED_SHADERS = new RegExp(
  `/(${[
    'mesh(physical|phong|toon|matcap|normal)|sprite|linedashed|shadow|vsm|distance|background(Cube)?|cube|equirect',
    'lights_(physical|phong|toon)_\\w+|(transmission|iridescence|clearcoat|gradientmap|tonemapping_pars)_\\w+',
  ].join('|')})\\.glsl\\.js$`,
);
/** The renderer always brings these, and nothing here has a headset, an environment map or a physical material. */
const STAND_INS = {
  'webxr/WebXRManager.js': `export class WebXRManager extends EventTarget {
    enabled = false; isPresenting = false; getEnvironmentBlendMode() {} setAnimationLoop() {} dispose() {} }`,
  'webgl/WebGLEnvironments.js': 'export class WebGLEnvironments { get(map) { return map; } dispose() {} }',
  'shaders/DFGLUTData.js': 'export const getDFGLUT = () => null;',
};
const GLSL = /\/\* glsl \*\/\s*`([^`]*)`/g;

function withoutComments(glsl) {
  return glsl
    .replace(/\/\*[^]*?\*\/|\/\/.*/g, '')
    .replace(/[ \t]+/g, ' ')
    .replace(/ ?\n\s*/g, '\n')
    .replace(/^[^#\n].*$/gm, (line) => line.replace(/ ?([(),;{}=*]) ?/g, '$1'));
}

/** Takes three from its source, so that each chunk gets only the modules that it uses, and trims all shaders. */
export function slimThree() {
  return {
    name: 'slim-three',
    apply: (_, { command, isSsrBuild }) => command === 'build' && !isSsrBuild,
    config: () => ({ resolve: { alias: [{ find: /^three$/, replacement: 'three/src/Three.js' }] } }),
    load: {
      filter: { id: /\/three\/src\/renderers\// },
      handler: (id) => STAND_INS[id.split('/').slice(-2).join('/')],
    },
    transform: {
      filter: { id: /\/src\/.*\.[jt]s$/, code: '/* glsl */' },
      handler: (code, id) =>
        code.replace(GLSL, (whole, glsl) => {
          if (UNUSED_SHADERS.test(id)) return '`#error This shader is left out by scripts/vite-plugins.js`';
          return glsl.includes('${') ? whole : `\`${withoutComments(glsl)}\``;
        }),
    },
  };
}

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
