// The import rules. docs/architecture.md draws them, and tests/architecture breaks each one to see that it fails.
const SHELL = 'store|render|ui';
const WIRING = 'app|cli';
/** Any other folder of src is a mechanic's. It captures the folder's name as $1. */
const MECHANIC = `^src/(?!(?:common|${SHELL}|${WIRING})/)([^/]+)/`;
const ANY_MECHANIC = MECHANIC.replace('([^/]+)', '[^/]+');
const TERRAIN_CORE = '^src/terrain/core/index\\.ts$';
/** These search the triangles of props with three-mesh-bvh, which needs three's geometry and maths but no page. */
const TRIANGLE_SEARCH = '^src/placement/core/solid/(triangles|rays)\\.ts$';
/** package.json's `imports` gives it to the command line alone. */
const NODE_ZLIB = '^src/common/zlib/in-node\\.ts$';
const LISTS = '^src/(mechanics|app/pages|app/viewer/pages|cli/parts)\\.ts$';

/** The other mechanics that each may import, besides terrain's core, which is everyone's. */
const TIES = {
  placement: ['terrain', 'views'],
  flight: ['terrain', 'placement', 'mounts'],
  cob: ['placement', 'mounts'],
  atmosphere: ['placement'],
  mounts: ['terrain', 'placement', 'atmosphere'],
  'spring-map': ['terrain', 'placement', 'cob'],
};
/** The rest can be removed, so whatever is taken from one of them passes through the taker's ties.ts. */
const PERMANENT = 'terrain|placement|views';

const libraries = (...names) => `^node_modules/(${names.join('|')})/`;
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

const tieRules = [
  ...Object.entries(TIES).map(([mechanic, others]) =>
    rule(
      'ties-are-declared',
      { path: `^src/${mechanic}/` },
      { path: ANY_MECHANIC, pathNot: [`^src/(${[mechanic, ...others].join('|')})/`, TERRAIN_CORE] },
    ),
  ),
  rule(
    'ties-are-declared',
    { path: MECHANIC, pathNot: `^src/(${Object.keys(TIES).join('|')})/` },
    { path: ANY_MECHANIC, pathNot: ['^src/$1/', TERRAIN_CORE] },
  ),
  rule(
    'ties-use-entry-points',
    { path: MECHANIC },
    { path: ANY_MECHANIC, pathNot: ['^src/$1/', '^src/[^/]+/((core|model)/index|page-extensions)\\.ts$'] },
  ),
  rule(
    'ties-to-removable-mechanics-are-in-one-file',
    { path: MECHANIC, pathNot: '^src/[^/]+/ties\\.ts$' },
    { path: ANY_MECHANIC, pathNot: ['^src/$1/', `^src/(${PERMANENT})/`] },
  ),
];

module.exports = {
  forbidden: [
    // The state holds the registry, whose descriptions read the state, so their types must refer to each other.
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    rule(
      'common-stands-alone',
      { path: '^src/common/', pathNot: NODE_ZLIB },
      {
        pathNot: [
          '^src/common/',
          libraries('valibot', 'fflate', '@zip.js/zip.js', 'papaparse', '@types/papaparse', 'jsonc-parser'),
          libraries('@exodus/bytes', 'encoding-japanese', 'fast-png', 'geotiff', 'lerc', 'zstddec', 'mdx-m3-viewer'),
          libraries('proj4', 'geotiff-geokeys-to-proj4', 'seek-bzip'),
          libraries('jpeg-js'),
          libraries('wasmoon-lua5.1', '7z-wasm'),
          '^node_modules/three/(examples/jsm/loaders/EXRLoader|src/constants)\\.js$',
        ],
      },
    ),
    rule(
      'cores-are-pure',
      { path: '^src/([^/]+)/core/', pathNot: TRIANGLE_SEARCH },
      {
        pathNot: [
          '^src/common/',
          '^src/$1/core/',
          '^src/[^/]+/core/index\\.ts$',
          libraries(
            '@gltf-transform/(core|extensions)',
            'meshoptimizer',
            'draco3dgltf',
            'flatqueue',
            '@rgrove/parse-xml',
          ),
        ],
      },
    ),
    rule(
      'cores-are-pure',
      { path: TRIANGLE_SEARCH },
      { pathNot: ['^src/common/', '^src/placement/core/', libraries('three', 'three-mesh-bvh')] },
    ),
    rule(
      'cores-through-entry-points',
      { path: '^src/', pathNot: '^src/[^/]+/core/' },
      { path: '^src/[^/]+/core/', pathNot: '^src/[^/]+/core/index\\.ts$' },
    ),
    rule(
      'models-are-headless',
      { path: '^src/[^/]+/(model/|ties\\.ts$)' },
      { pathNot: ['^src/(common|store)/', '^src/[^/]+/(core/|model/|ties\\.ts$)', '^assets/', libraries('lucide')] },
    ),
    rule(
      'store-is-headless',
      { path: '^src/store/' },
      { pathNot: ['^src/(store|common)/', ANY_MECHANIC, libraries('zustand', 'lucide', '@noble/hashes')] },
    ),
    rule(
      'store-through-its-entry-point',
      { path: '^src/', pathNot: '^src/store/' },
      { path: '^src/store/', pathNot: '^src/store/index\\.ts$' },
    ),
    rule(
      'only-the-lists-name-mechanics',
      { path: `^src/(${SHELL}|${WIRING})/`, pathNot: LISTS },
      { path: ANY_MECHANIC, pathNot: TERRAIN_CORE },
    ),
    rule(
      'only-entry-files-import-the-lists',
      { path: '^src/', pathNot: '^src/(app/(main|job-worker|viewer/main)|cli/main)\\.ts$' },
      { path: LISTS },
    ),
    ...tieRules,
    rule('views-and-panels-stay-apart', { path: '^src/[^/]+/view/' }, { path: '^src/[^/]+/panel/' }),
    rule('views-and-panels-stay-apart', { path: '^src/[^/]+/panel/' }, { path: '^src/[^/]+/view/' }),
    rule('nothing-imports-the-app', { path: '^src/', pathNot: '^src/app/' }, { path: '^src/app/' }),
    rule('only-commands-import-the-cli', { path: '^src/', pathNot: '(^src|^src/[^/]+)/cli[/.]' }, { path: '/cli[/.]' }),
    rule(
      'cli-has-no-browser-code',
      { path: '(^src|^src/[^/]+)/cli[/.]' },
      {
        path: [
          '^src/(render|ui)/',
          '^src/[^/]+/(view/|panel/|(page|shown|viewer)\\.ts$)',
          libraries('three', 'lil-gui'),
        ],
      },
    ),
    rule(
      'node-only-in-cli',
      { path: '^src/', pathNot: ['(^src|^src/[^/]+)/cli[/.]', NODE_ZLIB] },
      { dependencyTypes: ['core'] },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
