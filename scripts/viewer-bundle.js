// Builds the viewer, which an exported web page runs, into one script and one style sheet.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { collectModules, noticesFor } from './notices.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
/** It lacks the usual \0, which would start its file's name with an underscore. GitHub Pages hides such files. */
const MODULE_ID = /^virtual:viewer$/;
const LEFT_OUT_ID = '\0left-out-of-viewer';
const ADD_ON_PREFIX = '\0add-on-of-viewer:';
const globalOf = (addOn) => `sandtableAddOn_${addOn}`;
/** What these load on first use is needed to show a level. All else that loads late is an editor or a file format. */
const SHOWS_LEVEL = /\/src\/(.*\/(view|looks|pictures)\/|[^/]+\/shown\.ts$|common\/zip\.ts$)/;

/** One file cannot load anything late, so it would otherwise hold every importer and exporter. */
function withoutLateEditors() {
  return {
    name: 'without-late-editors',
    enforce: 'pre',
    resolveId: (_, importer, { kind }) =>
      kind === 'dynamic-import' &&
      importer?.startsWith(`${ROOT.replaceAll('\\', '/')}src/`) &&
      !SHOWS_LEVEL.test(importer)
        ? LEFT_OUT_ID
        : undefined,
    load: {
      filter: { id: /left-out-of-viewer$/ },
      handler: () => "throw new Error('This page only shows a level. Download it, and do that in Sandtable.');",
    },
  };
}

/**
 * A late import of `NAME/add-on.ts` is left out of the viewer as well, and built into a script of its own. A page gets that
 * only if a content of its level names it. Its default export is all that it has, and it shares no module with the viewer.
 */
function withAddOnsApart(entries) {
  return {
    name: 'with-add-ons-apart',
    enforce: 'pre',
    resolveId: {
      filter: { id: /\/add-on$/ },
      async handler(source, importer) {
        const { id: path } = await this.resolve(source, importer);
        const name = path.split('/').at(-2);
        entries.set(name, path);
        return `${ADD_ON_PREFIX}${name}`;
      },
    },
    load: {
      filter: { id: /add-on-of-viewer:/ },
      handler: (id) => `export default globalThis.${globalOf(id.slice(ADD_ON_PREFIX.length))};`,
    },
  };
}

async function buildScript(plugins, input, output) {
  const result = await build({
    configFile: false,
    root: ROOT,
    logLevel: 'warn',
    publicDir: false,
    plugins,
    build: {
      write: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
      assetsInlineLimit: Infinity,
      cssCodeSplit: false,
      modulePreload: false,
      rolldownOptions: { input, preserveEntrySignatures: 'strict', output: { codeSplitting: false, ...output } },
    },
  });
  return { script: result.output.find(({ type }) => type === 'chunk').code, files: result.output };
}

async function buildViewer(plugins, allPaths) {
  async function buildPart(ownPlugins, input, output) {
    const paths = new Set();
    const built = await buildScript([...ownPlugins, ...plugins(), collectModules(paths)], input, output);
    for (const path of paths) allPaths.add(path);
    return { ...built, notices: noticesFor(paths) };
  }
  const entries = new Map();
  const viewer = await buildPart([withAddOnsApart(entries), withoutLateEditors()], `${ROOT}src/app/viewer/main.ts`);
  const addOns = [];
  for (const [id, path] of entries) {
    const { script, notices } = await buildPart([], path, { format: 'iife', name: globalOf(id) });
    addOns.push({ id, script, notices });
  }
  return {
    script: viewer.script,
    style: String(viewer.files.find(({ fileName }) => fileName.endsWith('.css')).source),
    notices: `${readFileSync(`${ROOT}LICENSE`, 'utf8')}\n${viewer.notices}`,
    addOns,
  };
}

/**
 * `import('virtual:viewer')` gives the viewer as text. It is then a late part of the app like any other, which the
 * development server builds when it is asked for, and the service worker keeps.
 */
export function viewerBundle(plugins) {
  return {
    name: 'viewer-bundle',
    resolveId: { filter: { id: MODULE_ID }, handler: (id) => id },
    load: {
      filter: { id: MODULE_ID },
      async handler() {
        const paths = new Set();
        const viewer = await buildViewer(plugins, paths);
        for (const path of paths) if (/^[^\0?]*\/src\/[^?]*$/.test(path)) this.addWatchFile(path);
        return `export default ${JSON.stringify(viewer)};`;
      },
    },
  };
}
