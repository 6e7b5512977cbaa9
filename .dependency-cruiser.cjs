const CORE_ENTRY = '^src/[^/]+/core/index\\.ts$';
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    rule('no-cycles', {}, { circular: true }),
    rule(
      'common-stands-alone',
      { path: '^src/common/' },
      {
        pathNot: [
          '^src/common/',
          '^node_modules/(valibot|fflate|@zip.js/zip.js|papaparse|@types/papaparse|fast-png|geotiff|lerc|zstddec|mdx-m3-viewer)/',
          '^node_modules/(@exodus/bytes|encoding-japanese|jsonc-parser)/',
        ],
      },
    ),
    rule(
      'cores-are-pure',
      { path: '^src/([^/]+)/core/' },
      { pathNot: ['^src/common/', '^src/$1/core/', CORE_ENTRY, '^node_modules/@gltf-transform/core/'] },
    ),
    rule(
      'cores-through-entry-points',
      { path: '^src/', pathNot: '^src/[^/]+/core/' },
      { path: '^src/[^/]+/core/', pathNot: CORE_ENTRY },
    ),
    rule(
      'store-only-lists-cores',
      { path: '^src/store/' },
      { pathNot: ['^src/(store|common)/', CORE_ENTRY, '^assets/', '^node_modules/zustand/'] },
    ),
    rule(
      'views-and-panels-stay-apart',
      { path: '^src/([^/]+/(?:view|panel))/' },
      { path: '^src/[^/]+/(view|panel)/', pathNot: '^src/$1/' },
    ),
    rule('shared-layers-know-no-view', { path: '^src/(render|ui)/' }, { path: '^src/[^/]+/(view|panel)/' }),
    rule('nothing-imports-the-wiring', { path: '^src/([^/]+)/' }, { path: '^src/(app|cli)/', pathNot: '^src/$1/' }),
    rule(
      'cli-has-no-browser-code',
      { path: '^src/cli/' },
      { path: ['^src/(render|ui)/', '^src/[^/]+/(view|panel)/', '^node_modules/(three|lil-gui)/'] },
    ),
    rule('node-only-in-cli', { path: '^src/', pathNot: '^src/cli/' }, { dependencyTypes: ['core'] }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
