// Builds the viewer, which an exported web page runs, into one script and one style sheet.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { collectModules, noticesFor } from './notices.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
/** It lacks the usual \0, which would start its file's name with an underscore. GitHub Pages hides such files. */
const MODULE_ID = /^virtual:viewer$/;
const LEFT_OUT_ID = '\0left-out-of-viewer';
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

async function buildViewer(plugins, paths) {
  const { output } = await build({
    configFile: false,
    root: ROOT,
    logLevel: 'warn',
    publicDir: false,
    plugins: [withoutLateEditors(), ...plugins, collectModules(paths)],
    build: {
      write: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
      assetsInlineLimit: Infinity,
      cssCodeSplit: false,
      modulePreload: false,
      rolldownOptions: { input: `${ROOT}src/app/viewer/main.ts`, output: { codeSplitting: false } },
    },
  });
  return {
    script: output.find(({ type }) => type === 'chunk').code,
    style: String(output.find(({ fileName }) => fileName.endsWith('.css')).source),
    notices: `${readFileSync(`${ROOT}LICENSE`, 'utf8')}\n${noticesFor(paths)}`,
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
        const viewer = await buildViewer(plugins(), paths);
        for (const path of paths) if (/^[^\0?]*\/src\/[^?]*$/.test(path)) this.addWatchFile(path);
        return `export default ${JSON.stringify(viewer)};`;
      },
    },
  };
}
