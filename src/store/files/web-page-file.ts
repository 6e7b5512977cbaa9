// The web page as a file: the viewer, and a level file in base64. docs/reference/web-page.md describes it.
import { asciiBytes, concatBytes, startsWithAscii, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import type { ParamValue } from '../../common/params';
import { encodeText } from '../../common/text';
import type { OnProgress } from '../../terrain/core';

/** The viewer as it was built. */
export interface ViewerBundle {
  readonly script: string;
  readonly style: string;
  /** Sandtable's licence, and those of the libraries in the script. */
  readonly notices: string;
  /** Scripts that few levels need, and which may run WebAssembly. */
  readonly addOns: readonly { readonly id: string; readonly script: string; readonly notices: string }[];
}

export interface WebPage {
  readonly title: string;
  readonly levelFile: Uint8Array;
  /** The parameters to set before the first frame, in this order. */
  readonly opening: Readonly<Record<string, ParamValue>>;
  readonly viewer: ViewerBundle;
}

export const MAX_PAGE_LEVEL_BYTES = 192 * 2 ** 20;

/** Sandtable knows its own pages by this. Pages that are out there start so, and hold their level in such blocks. */
const START = '<!doctype html>\n<!-- A Sandtable level -->\n';
const BLOCK_START = '<script type="application/octet-stream" class="level-block">';
const BLOCK_END = '</script>';
/** A browser's strings are limited, so the level is cut into blocks. */
const BLOCK_BYTES = 3 * 2 ** 18;
/** No more letters than this are passed to one call. */
const CALL_BYTES = 2 ** 15;

/** With this, the browser itself refuses any request. */
function policyOf({ addOns }: ViewerBundle): string {
  const scripts = addOns.length > 0 ? "'unsafe-inline' 'wasm-unsafe-eval'" : "'unsafe-inline'";
  return `default-src 'none'; script-src ${scripts}; style-src 'unsafe-inline'; img-src data: blob:; connect-src data: blob:`;
}

const asText = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const asJson = (data: object): string => JSON.stringify(data).replaceAll('<', '\\u003c');
/** These would end the element, or hide its end. In minified code they stand only in strings and patterns. */
const asScript = (code: string): string => code.replace(/<(?=\/script|!--)/gi, '\\x3C');

function base64Of(bytes: Uint8Array): string {
  let letters = '';
  for (let at = 0; at < bytes.length; at += CALL_BYTES)
    letters += String.fromCharCode.apply(null, bytes.subarray(at, at + CALL_BYTES) as unknown as number[]);
  return btoa(letters);
}

export function bytesOfBlocks(blocks: readonly string[]): Uint8Array {
  return concatBytes(blocks.map((block) => asciiBytes(atob(block))));
}

function headOf({ title, viewer }: WebPage): string {
  return `${START}<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyOf(viewer)}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>${asText(title)}</title>
<link rel="icon" href="data:,">
<style>${viewer.style}</style>
</head>
<body>
<main>
<canvas id="view" tabindex="0" aria-label="The level, in 3D"></canvas>
<svg id="sketch" aria-hidden="true"></svg>
<div id="notices"></div>
<div id="splash" role="status">
<h1>${asText(title)}</h1>
<p>Setting the table…</p>
<p class="patience">If nothing happens, open this file in a web browser, with JavaScript on.</p>
</div>
</main>
`;
}

function tailOf({ opening, viewer }: WebPage): string {
  const notices = [viewer, ...viewer.addOns].map((part) => part.notices).join('\n');
  const addOns = viewer.addOns.map(({ script }) => `<script>${asScript(script)}</script>\n`).join('');
  return `<script type="application/json" id="opening">${asJson(opening)}</script>
<pre id="licences" hidden>${asText(notices)}</pre>
${addOns}<script type="module">${asScript(viewer.script)}</script>
</body>
</html>
`;
}

export function writeWebPage(name: string, page: WebPage, onProgress?: OnProgress): Uint8Array {
  const { levelFile } = page;
  if (levelFile.length > MAX_PAGE_LEVEL_BYTES) {
    const mebibytes = (count: number): number => Math.ceil(count / 2 ** 20);
    throw new InputError(
      `${name}: the level packs to ${mebibytes(levelFile.length)} MiB, and a web page holds at most ${mebibytes(MAX_PAGE_LEVEL_BYTES)} MiB. Crop or resize the ground, merge its layers, or remove models.`,
    );
  }
  const parts = [encodeText(headOf(page))];
  for (let at = 0; at < levelFile.length; at += BLOCK_BYTES) {
    parts.push(encodeText(`${BLOCK_START}${base64Of(levelFile.subarray(at, at + BLOCK_BYTES))}${BLOCK_END}\n`));
    onProgress?.(at / levelFile.length);
  }
  return concatBytes([...parts, encodeText(tailOf(page))]);
}

export function isWebPage(bytes: Uint8Array): boolean {
  // Git and mail programs may have changed the ends of its lines.
  return [START, START.replaceAll('\n', '\r\n')].some((start) => startsWithAscii(bytes, start));
}

/** The level file that a page holds. Nothing of the page is run. */
export function levelFileIn({ name, bytes }: NamedBytes): Uint8Array {
  const damaged = new InputError(`${name}: its level is cut short or damaged. Ask for the page again.`);
  const blocks = new TextDecoder()
    .decode(bytes)
    .split(/\r?\n/)
    .filter((line) => line.startsWith(BLOCK_START));
  if (blocks.length === 0 || !blocks.every((line) => line.endsWith(BLOCK_END))) throw damaged;
  try {
    return bytesOfBlocks(blocks.map((line) => line.slice(BLOCK_START.length, -BLOCK_END.length)));
  } catch {
    throw damaged;
  }
}
